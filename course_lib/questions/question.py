"""What every question has, and what can be wrong with an answer to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

Case = tuple[Any, ...]
"""The arguments for one call of a learner's function."""

Recipe = Callable[..., Any]
"""Computes an answer, right or mistaken, when a check first needs it."""


class Mistake(NamedTuple):
    """A known way to go wrong: a short name for reports, and advice that keeps the answer back."""

    name: str
    advice: str


Mistakes = Mapping[Mistake, Recipe | tuple[Recipe, ...]]


class Fault(NamedTuple):
    """Why an answer fails. Only `evidence` may hold anything that the learner's code made."""

    advice: str
    mistake: str | None = None
    evidence: str = ""
    attempted: bool = True

    @classmethod
    def of(cls, mistake: Mistake, evidence: str = "") -> "Fault":
        return cls(mistake.advice, mistake.name, evidence)


class CheckFailed(AssertionError):
    """An answer is blank or wrong.

    `question` is its id and `lesson` the file stem of the lesson that covers it. `mistake` names
    the likely mistake, or is None. `advice` is the message without anything that the learner's
    own code produced.
    """

    def __init__(self, fault: Fault, question: str, lesson: str) -> None:
        super().__init__(fault, question, lesson)
        self.question, self.lesson = question, lesson
        self.attempted, self.mistake = fault.attempted, fault.mistake
        self.advice, self.evidence = fault.advice, fault.evidence

    def __str__(self) -> str:
        verdict = "not right yet" if self.attempted else "not attempted"
        diagnosis = f" Likely mistake: {self.mistake}." if self.mistake else ""
        way_on = f'For a nudge, run hint("{self.question}") in a new cell.'
        parts = (f"{self.question}: {verdict}.{diagnosis}", self.advice, self.evidence, way_on)
        return "\n".join(filter(None, parts))

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through the checker."""
        return str(self).splitlines()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Question(ABC):
    """One automatically marked question. Its wording is in the assignment's notebook."""

    id: str
    lesson: str
    """The file stem of the lesson that covers it."""
    work: Literal["arithmetic", "function", "predict", "bug", "choose"]
    in_lesson: bool = False
    """Whether the answer can be copied from a lesson."""
    mistakes: Mistakes
    """The answer that each known mistake leads to. A tuple holds one mistake's several forms."""
    hints: Sequence[str]
    general_mistakes: ClassVar[tuple[Mistake, ...]] = ()
    """Those that every question of this kind recognises."""

    @abstractmethod
    def fault(self, answer: Any, hidden: Sequence[Case] = ()) -> Fault | None:
        """What is wrong with `answer`, or None if it is right."""

    def mistaken(self) -> Iterator[tuple[Mistake, Recipe]]:
        """Every form of every known mistake."""
        for mistake, forms in self.mistakes.items():
            for form in forms if isinstance(forms, tuple) else (forms,):
                yield mistake, form

    def known_mistakes(self) -> dict[str, str]:
        """The advice for each mistake that a check of this question can name."""
        return dict([*self.mistakes, *self.general_mistakes])

    def diagnose(self, matches: Callable[[Recipe], bool]) -> Mistake | None:
        """The mistake whose recipe `matches`, provided that no other mistake's does."""
        found = {mistake for mistake, form in self.mistaken() if matches(form)}
        return found.pop() if len(found) == 1 else None


def is_blank(answer: object) -> bool:
    return answer is None or answer is ...


BLANK = Fault(
    "Put your answer in place of the ..., run that cell, and check again.", attempted=False
)
