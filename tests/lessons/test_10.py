"""Unequal costs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import QuantileRegressor

from course_lib import AbsoluteError, Pinball, SquaredError, best_constant, cost, fit
from course_lib.datasets import ames, five_houses

PRICES = five_houses().prices
DEMAND = np.array(
    [44, 38, 47, 52, 61, 78, 55, 41, 46, 35, 50, 64, 86, 58, 43, 49, 40, 53, 57, 71, 66]
)
AMES = ames()
AREA, PRICE, HELD_OUT = AMES.living_area, AMES.price, AMES.fold == 0


def prediction(loss, held_out=HELD_OUT):
    return fit(loss, AREA[~held_out], PRICE[~held_out]).predict(AREA[held_out])


def coverage(promise, held_out=HELD_OUT):
    low, high = (prediction(Pinball(0.5 + side * promise / 2), held_out) for side in (-1, 1))
    return np.mean((low <= PRICE[held_out]) & (PRICE[held_out] <= high))


def bakery(tau):
    loaves = best_constant(Pinball(tau), DEMAND)
    return [tau, loaves, np.sum(loaves < DEMAND), len(DEMAND)]


SLIDERS = {
    "The quantile τ": bakery,
    "Promised coverage, %": lambda share: [share, 100 * coverage(share / 100), HELD_OUT.sum()],
}


@given(st.lists(st.integers(0, 1000), min_size=1), st.integers(1, 50), st.integers(1, 50))
def test_the_quantile_from_two_costs_has_the_lowest_bill(y, too_low, too_high):
    def bill(c):
        return sum(too_low * (v - c) if v > c else too_high * (c - v) for v in y)

    loss = Pinball(too_low / (too_low + too_high))
    best = best_constant(loss, y)
    assert bill(best) == approx(min(map(bill, y)), abs=1e-6)
    assert bill(best) == approx((too_low + too_high) * len(y) * cost(loss, y, best))


def test_the_agents_price_counts_sides_and_not_distances():
    assert [best_constant(Pinball(0.75), [*PRICES[:4], e]) for e in (900, 9000)] == [220, 220]
    assert cost(Pinball(0.8), PRICES, 220) == approx(cost(Pinball(0.8), PRICES, 900))
    assert best_constant(Pinball(0.81), PRICES) == 900


def test_equal_costs_give_half_of_absolute_error():
    assert Pinball(0.5)(PRICES, 215) == approx(AbsoluteError()(PRICES, 215) / 2)


def test_the_baker_bakes_numpys_quantile():
    assert best_constant(Pinball(0.8), DEMAND) == np.quantile(DEMAND, 0.8, method="inverted_cdf")


def test_the_agents_line_is_scikit_learns():
    reference = QuantileRegressor(quantile=0.75, alpha=0)
    reference.fit(AREA[~HELD_OUT, None], PRICE[~HELD_OUT])
    assert prediction(Pinball(0.75)) == approx(reference.predict(AREA[HELD_OUT, None]))


@pytest.mark.parametrize("fold", range(5))
def test_the_findings_hold_whichever_fold_is_held_out(fold):
    held_out = AMES.fold == fold
    losses = SquaredError(), AbsoluteError(), Pinball(0.75)
    lines = [prediction(loss, held_out) for loss in losses]
    assert np.argmin([cost(Pinball(0.75), PRICE[held_out], line) for line in lines]) == 2
    assert np.argmax([cost(AbsoluteError(), PRICE[held_out], line) for line in lines]) == 2
    assert coverage(0.8, held_out) == approx(0.8, abs=0.035)
