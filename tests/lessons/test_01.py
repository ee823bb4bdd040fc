"""How wrong?"""

import numpy as np
from pytest import approx

from course_lib import AbsoluteError, SquaredError, cost
from course_lib.datasets import five_houses

SIZES, PRICES = five_houses().sizes[:4], five_houses().prices[:4]
SQUARED, ABSOLUTE = SquaredError(), AbsoluteError()
ANA, BEN = 2.2, 2.4


def residuals(theta):
    return PRICES - theta * SIZES


def height(loss, theta):
    return cost(loss, PRICES, theta * SIZES)


SLIDERS = {"The parameter θ": lambda theta: [theta, *residuals(theta), height(SQUARED, theta)]}


def test_each_agent_is_closer_on_two_houses():
    assert (abs(residuals(BEN)) < abs(residuals(ANA))).tolist() == [True, True, False, False]


def test_the_two_losses_pick_different_winners():
    assert [height(ABSOLUTE, theta) for theta in (ANA, BEN)] == approx([15.5, 19.5])
    assert [height(SQUARED, theta) for theta in (ANA, BEN)] == approx([618.5, 509])
    assert residuals(ANA)[0] ** 2 > (residuals(BEN) ** 2).sum()


def test_each_loss_trains_a_model_nearer_to_its_winner():
    thetas = np.arange(1, 4, 0.01)
    best = [min(thetas, key=lambda theta: height(loss, theta)) for loss in (ABSOLUTE, SQUARED)]
    assert best == approx([2.21, 2.34])
    assert best[1] == approx(np.linalg.lstsq(SIZES[:, None], PRICES)[0].item(), abs=0.005)


def test_odd_powers_of_the_residual_reward_predicting_too_high():
    for power in (1, 3):
        costs = [np.mean(residuals(theta) ** power) for theta in (ANA, BEN, 10, 100)]
        assert costs == sorted(costs, reverse=True) and costs[-1] < 0


def test_both_losses_slope_towards_the_valley_and_a_count_does_not():
    for theta, sign in [(2.0, -1), (2.6, 1)]:
        for loss in (SQUARED, ABSOLUTE):
            assert np.sign(height(loss, theta + 0.01) - height(loss, theta)) == sign
        assert (abs(residuals(theta)) > 10).all() and (abs(residuals(theta + 0.01)) > 10).all()
    assert (abs(residuals(ANA)) > 10).sum() == 2
