"""Questions answered by naming one option."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.losses import Loss
from course_lib.questions.question import BLANK, Case, Fault, Question, Recipe, is_blank

FILLER = {"the", "mean", "loss", "error", "house", "option", "function"}

SYNONYMS = {
    "mse": ("squared", "square", "l2", "least squares", "quadratic"),
    "mae": ("absolute", "abs", "l1"),
    "log": ("cross entropy", "binary cross entropy", "bce", "logistic", "negative log likelihood"),
    "pinball": ("quantile", "asymmetric"),
    "accuracy": ("0-1", "zero one"),
    "huber": ("smooth l1",),
    "same": ("equal", "tie", "both"),
}


def plain(text: str) -> str:
    """The words that matter, run together: "Log-loss" and "the log loss" are both "log"."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)
    words = re.findall(r"[^\W_]+", spaced.casefold())
    return "".join(word for word in words if word not in FILLER).removesuffix("loss")


def meaning(text: str) -> str:
    """One spelling for all the usual names of the same thing."""
    words = plain(text)
    return next((name for name, rest in SYNONYMS.items() if words in map(plain, rest)), words)


def as_text(answer: Any) -> str:
    """The answer's words. A loss stands for its own name, and a list of one for its item."""
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    if isinstance(answer, list | tuple | set) and len(answer) == 1:
        (answer,) = answer
    if isinstance(answer, Loss):
        answer = type(answer)
    if isinstance(answer, type):
        return answer.__name__
    return answer if isinstance(answer, str) else ""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Choice(Question):
    """`right()` gives the right option, or a tuple if several are. Every other is a mistake."""

    right: Recipe

    def accepted(self) -> tuple[str, ...]:
        right = self.right()
        return right if isinstance(right, tuple) else (right,)

    def options(self) -> list[str]:
        """Every option, in an order that gives nothing away."""
        wrong = [form() for _, form in self.mistaken()]
        return sorted([*self.accepted(), *wrong], key=str.casefold)

    def fault(self, answer: Any, hidden: Sequence[Case] = ()) -> Fault | None:
        if is_blank(answer):
            return BLANK
        chosen = meaning(as_text(answer))
        if chosen in map(meaning, self.accepted()):
            return None
        if mistake := self.diagnose(lambda form: meaning(form()) == chosen):
            return Fault.of(mistake)
        options = ", ".join(f'"{option}"' for option in self.options())
        return Fault(f"Give exactly one of these, in quotes: {options}.")
