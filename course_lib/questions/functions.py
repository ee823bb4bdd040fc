"""Questions answered by writing a function, which is tried on several inputs."""

import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from course_lib.questions import mistakes as m
from course_lib.questions.calling import (
    NOT_A_FUNCTION,
    RAISED,
    RETURNS_NOTHING,
    OffLimits,
    Outcome,
    call,
    describe_error,
    raised_in_numpy,
    ready_made_losses,
)
from course_lib.questions.question import BLANK, Case, Fault, Mistake, Question, Recipe, is_blank
from course_lib.questions.values import as_numbers

UNKNOWN = "Its results match no mistake that this check knows."
HIDDEN = "It fails on an input that the exercise does not show. It must work for any input."

TELLTALE_WORDS = {
    m.IF_ON_AN_ARRAY: ("truth value of an array",),
    m.ARRAY_FOR_NUMBER: ("Python scalars",),
    m.MATH_LOG_OF_ZERO: ("math domain error", "expected a positive input", "a nonnegative input"),
    m.LOGIC_ON_NUMBERS: ("ufunc 'bitwise_and'", "ufunc 'bitwise_or'", "ufunc 'invert'"),
    m.CARET_FOR_POWER: ("ufunc 'bitwise_xor'", "operand type(s) for ^"),
    m.NUMBER_CALLED: tuple(
        f"{kind}' object is not callable" for kind in ("'int", "'float", "float64", "ndarray")
    ),
}
"""The mistakes that an error's message gives away, as Python and NumPy word it."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Function(Question):
    """`right` and each mistake take the same arguments as the learner's function.

    A list in a case arrives as an array of floats. The lists in one case hold the same few
    examples, so that dropping an example from them all leaves a smaller case.
    """

    right: Recipe
    cases: Sequence[Case]
    off_limits: OffLimits = ready_made_losses
    one_at_a_time: bool = False
    """Whether a function written for a single example, with `if`, is welcome too."""
    general_mistakes = (m.BORROWED, m.ROUNDED_RESULT, m.MAX_FOR_MAXIMUM, *TELLTALE_WORDS)

    def fault(self, answer: Any, hidden: Sequence[Case] = ()) -> Fault | None:
        if is_blank(answer):
            return BLANK
        if not callable(answer):
            return NOT_A_FUNCTION
        tried = [(case, self.attempt(answer, case)) for case in (*self.cases, *hidden)]
        if all(outcome.blank for _, outcome in tried):
            return RETURNS_NOTHING
        if any(outcome.borrowed for _, outcome in tried):
            return Fault.of(m.BORROWED)
        failed = [pair for pair in tried if not agrees(self.right, *pair)]
        if not failed:
            return None

        error = failed[0][1].error
        mistake = self.diagnose(lambda form: all(agrees(form, *pair) for pair in tried))
        if error:
            mistake = behind(error)
        elif not mistake and self.is_rounded(tried):
            mistake = m.ROUNDED_RESULT
        evidence = "" if hidden else self.evidence(answer, *self.smallest(answer, failed))
        if mistake:
            return Fault.of(mistake, evidence)
        return Fault(HIDDEN if hidden else RAISED if error else UNKNOWN, evidence=evidence)

    def is_rounded(self, tried: list[tuple[Case, Outcome]]) -> bool:
        """Is every result the right one, rounded to the same few decimal places?"""

        def rounded(places: int) -> Recipe:
            return lambda *case: np.round(self.right(*case), places)

        return any(all(agrees(rounded(places), *pair) for pair in tried) for places in range(1, 7))

    def attempt(self, function: Recipe, case: Case) -> Outcome:
        """Call `function` on the whole case, or on each example if it can only take one."""
        whole = call(function, case, self.off_limits)
        if not (self.one_at_a_time and wants_one_number(whole.error)):
            return whole
        each = [call(function, rows(case, row), self.off_limits) for row in range(len(case[0]))]
        error = next((one.error for one in each if one.error), None)
        return Outcome([one.value for one in each], error, any(one.borrowed for one in each))

    def smallest(
        self, function: Recipe, failed: list[tuple[Case, Outcome]]
    ) -> tuple[Case, Outcome]:
        """The fewest examples, taken from any failed case, on which `function` fails that way."""
        error = type(failed[0][1].error)
        for case in smaller_cases([case for case, _ in failed]):
            outcome = self.attempt(function, case)
            makes_sense = call(self.right, case).error is None
            if (
                makes_sense
                and type(outcome.error) is error
                and not agrees(self.right, case, outcome)
            ):
                return case, outcome
        return failed[0]

    def evidence(self, function: Recipe, case: Case, outcome: Outcome) -> str:
        names = inspect.signature(self.right).parameters
        given = ", ".join(f"{name}={show(x)}" for name, x in zip(names, case, strict=True))
        if outcome.error:
            result = f"yours raised {describe_error(outcome.error, function)}"
        else:
            result = f"yours returned {show(outcome.value)}"
        expected = show(call(self.right, case).value)
        return (
            f"The smallest failing input found:\n    {given}\n    expected {expected}\n    {result}"
        )


def agrees(recipe: Recipe, case: Case, outcome: Outcome) -> bool:
    """Did the learner's function give what `recipe` gives? A tiny guard inside a log is fine."""
    given, target = as_numbers(outcome.value), as_numbers(call(recipe, case).value)
    if outcome.error or given is None or target is None or given.shape != target.shape:
        return False
    return np.allclose(given, target, rtol=1e-5, atol=1e-7, equal_nan=True)


def behind(error: BaseException | None) -> Mistake | None:
    """The slip in Python or NumPy that raises this error, if it is a well-known one."""
    if isinstance(error, TypeError) and raised_in_numpy(error, ("max", "min", "amax", "amin")):
        return m.MAX_FOR_MAXIMUM
    told = (slip for slip, words in TELLTALE_WORDS.items() if any(w in str(error) for w in words))
    return next(told, None)


def wants_one_number(error: BaseException | None) -> bool:
    """Is this NumPy objecting to `if`, `max` or a `math` function being given a whole array?"""
    return behind(error) in (m.IF_ON_AN_ARRAY, m.ARRAY_FOR_NUMBER)


def rows(case: Case, kept: int | list[int]) -> Case:
    """`case` with only some of its examples, or with one example as plain numbers."""
    return tuple(
        np.array(x, dtype=float)[kept].tolist() if isinstance(x, list) else x for x in case
    )


def smaller_cases(cases: list[Case]) -> Iterator[Case]:
    """Every selection of examples from each case, the smallest selections first."""
    sized = [(case, len(x)) for case in cases for x in case[:1] if isinstance(x, list)]
    for size in range(1, max((count for _, count in sized), default=0)):
        for case, count in sized:
            for kept in combinations(range(count), size):
                yield rows(case, list(kept))


def show(value: object) -> str:
    """A value as a learner would type it, cut short if it is long."""
    if as_numbers(value) is None:
        return repr(value)[:200]
    numbers = np.asarray(value, dtype=float) + 0.0
    text = np.array2string(
        numbers, separator=", ", threshold=30, formatter={"float_kind": "{:.7g}".format}
    )
    return " ".join(text.split())
