"""The questions, one module per assignment. A module is imported when a check first needs it."""

from collections.abc import Iterator
from importlib import import_module

from course_lib.questions.question import Question

MODULES = {
    "01-five-houses": "five_houses",
    "02-huber": "huber",
    "03-fitting": "fitting",
    "04-log-loss": "log_loss",
    "05-values": "values",
    "06-capstone": "capstone",
}


def questions_of(assignment: str) -> list[Question]:
    return import_module(f"{__name__}.{MODULES[assignment]}").QUESTIONS


def every_question() -> Iterator[Question]:
    for assignment in MODULES:
        yield from questions_of(assignment)


def find(id: str) -> Question:
    """The question with this id, or an error that suggests ids like it."""
    if not isinstance(id, str):
        raise TypeError('the id of the question comes first, in quotes, as in hint("mse")')
    for question in every_question():
        if question.id == id:
            return question

    from difflib import get_close_matches  # only a mistyped id pays for this import

    near = get_close_matches(id.lower(), [question.id for question in every_question()])
    advice = (
        f"Did you mean {' or '.join(map(repr, near))}?" if near else "See its heading for its id."
    )
    raise ValueError(f"there is no question {id!r}. {advice}")
