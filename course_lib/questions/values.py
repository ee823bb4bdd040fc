"""Questions answered with a number, or with a short list of numbers."""

import math
import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.inputs import Array
from course_lib.questions.mistakes import CUT_SHORT, ROUNDED_TOO_FAR, WRONG_ORDER
from course_lib.questions.question import BLANK, Case, Fault, Question, Recipe, is_blank

UNKNOWN = "It matches no mistake that this check knows, so go through your working step by step."
COMMAS = "In Python a comma separates two numbers, so write 1234.5 and not 1,234.5."


def is_real(value: object) -> bool:
    """An int, float, Fraction, Decimal or NumPy number, but not True or False."""
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "iuf"
    return isinstance(value, numbers.Number) and not isinstance(value, bool | complex)


def as_numbers(value: object) -> Array | None:
    """`value` as floats with no axis of length one, or None if it is anything but real numbers."""
    try:
        if isinstance(value, list | tuple):  # its items may be a mix of numbers and small arrays
            value = [np.squeeze(item) if isinstance(item, np.ndarray) else item for item in value]
        if is_real(value) or all(map(is_real, np.asarray(value, dtype=object).flat)):
            return np.asarray(value, dtype=float).squeeze()
    except (TypeError, ValueError, OverflowError):
        pass
    return None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Number(Question):
    """`right()` gives the number or numbers. An answer must agree to `decimals` places."""

    right: Recipe
    decimals: int = 2
    general_mistakes = (ROUNDED_TOO_FAR, CUT_SHORT, WRONG_ORDER)

    def fault(self, answer: Any, hidden: Sequence[Case] = ()) -> Fault | None:
        if is_blank(answer):
            return BLANK
        given, right = as_numbers(answer), self.right()
        if given is None:
            return Fault(f"Give {self.wanted(right)}: no quotes or units, and not True or False.")
        if self.matches(given, right):
            return None
        if mistake := self.diagnose(lambda form: self.matches(given, form())):
            return Fault.of(mistake)
        if given.shape != self.shape(right):
            count = f"Give {self.wanted(right)}; you gave {given.size}."
            too_many = given.size > math.prod(self.shape(right))
            split = too_many and any(part.is_integer() for part in given.flat[:-1])
            return Fault(f"{count} {COMMAS}" if split else count)
        if not np.isfinite(given).all():
            return Fault("Your answer holds nan or inf. Look for a division by 0 or a log of 0.")
        return self.near_miss(given, right)

    def shape(self, right: Any) -> tuple[int, ...]:
        return np.shape(right)

    def wanted(self, right: Any) -> str:
        return f"a list of {len(right)} numbers" if self.shape(right) else "one number"

    def matches(self, given: Array, target: Any) -> bool:
        return given.shape == np.shape(target) and bool(close(given, target, self.decimals).all())

    def near_miss(self, given: Array, right: Any) -> Fault:
        """What can be said of an answer of the right shape that fits no listed mistake."""
        off = ~close(given, right, self.decimals)
        if is_rounded(given[off], np.asarray(right)[off], self.decimals):
            return Fault.of(ROUNDED_TOO_FAR)
        if is_cut_short(given[off], np.asarray(right)[off], self.decimals):
            return Fault.of(CUT_SHORT)
        if given.ndim == 0:
            return Fault(UNKNOWN)
        if self.matches(np.sort(given), np.sort(right)):
            return Fault.of(WRONG_ORDER)
        places = " and ".join(ordinal(place + 1) for place in np.flatnonzero(off).tolist())
        return Fault(f"Of your {given.size} numbers, look again at the {places}. {UNKNOWN}")


class AnyBetween(Number):
    """Any one number in a range is right. `right()` gives its ends, and so may a mistake."""

    def shape(self, right: Any) -> tuple[int, ...]:
        return ()

    def matches(self, given: Array, target: Any) -> bool:
        return given.ndim == 0 and bool(np.min(target) - 1e-6 <= given <= np.max(target) + 1e-6)

    def near_miss(self, given: Array, right: Any) -> Fault:
        return Fault(UNKNOWN)


def close(given: Array, target: Any, decimals: int) -> Any:
    """Is each number within half a unit of the last decimal place that counts?"""
    return np.isclose(given, target, rtol=1e-7, atol=0.5 * 10.0**-decimals)


def ordinal(place: int) -> str:
    """A place in a short list."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")


def is_cut_short(given: Array, right: Array, decimals: int) -> bool:
    """Is `given` what dropping the digits after the last place that counts would leave?"""
    return np.allclose(given * 10**decimals, np.trunc(right * 10**decimals), rtol=0, atol=1e-6)


def is_rounded(given: Array, right: Array, decimals: int) -> bool:
    """Is `given` near `right`, and just what rounding it to too few places would leave?"""
    return np.allclose(given, right, rtol=0.05, atol=0) and any(
        (given == given.round(places)).all() and close(given, right, places).all()
        for places in range(decimals)
    )
