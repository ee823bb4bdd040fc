"""A question answered by fitting a line that beats a rival on sales it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from course_lib.fitting import LinearModel
from course_lib.inputs import Array
from course_lib.questions.calling import (
    NOT_A_FUNCTION,
    RAISED,
    RETURNS_NOTHING,
    call,
    describe_error,
)
from course_lib.questions.question import BLANK, Case, Fault, Question, Recipe, is_blank
from course_lib.questions.values import as_numbers

NOT_A_LINE = Fault("Return one straight line: a model made by `fit`, or [intercept, slope].")
ELSEWHERE = Fault("On other sales it loses to least squares. Does it fit the sales it is given?")


class Split(NamedTuple):
    x: Array
    y: Array
    held_x: Array
    held_y: Array


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BestLine(Question):
    """The learner's function takes training sales `(x, y)` and returns a line.

    A line is two numbers, so it has no room for held-out prices. Each mistake returns a line too.
    """

    split: Recipe
    """Makes the main `Split`, or another from the arguments in a case."""
    cases: Sequence[Case]
    score: Recipe
    """The cost of `(y, y_hat)`."""
    rival: Recipe
    saving: float
    """The share of the rival's cost to save on the main split. On the others, any will do."""

    def fault(self, answer: Any, hidden: Sequence[Case] = ()) -> Fault | None:
        if is_blank(answer):
            return BLANK
        if not callable(answer):
            return NOT_A_FUNCTION
        if fault := self.fault_on(answer, self.split(), self.saving):
            return fault._replace(evidence="") if hidden else fault
        others = (self.split(*case) for case in (*self.cases, *hidden))
        return ELSEWHERE if any(self.fault_on(answer, other, 0) for other in others) else None

    def fault_on(self, function: Recipe, split: Split, saving: float) -> Fault | None:
        outcome = call(function, split[:2])
        if outcome.blank:
            return RETURNS_NOTHING
        if outcome.error:
            evidence = describe_error(outcome.error, function)
            return Fault(RAISED, evidence=evidence)
        line = as_line(outcome.value)
        if line is None:
            return NOT_A_LINE

        def cost_of(line: Any) -> float:
            return self.score(split.held_y, line[0] + line[1] * split.held_x)

        with np.errstate(all="ignore"):
            own, rival = cost_of(line), cost_of(self.rival(*split[:2]))
        if own < (1 - saving) * rival:
            return None
        evidence = f"On the held-out sales your line costs {own:.1f} and least squares {rival:.1f}."
        if mistake := self.diagnose(lambda form: np.allclose(line, form(*split[:2]), rtol=0.01)):
            return Fault.of(mistake, evidence)
        return Fault(f"It must cost at least {saving:.0%} less than least squares.", None, evidence)


def as_line(value: Any) -> Array | None:
    """The intercept and slope of a fitted model or a pair, or None if `value` is not a line."""
    if isinstance(value, LinearModel):
        value = value.intercept, value.slopes
    line = as_numbers(value)
    return line if line is not None and line.shape == (2,) else None
