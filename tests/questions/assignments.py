"""The assignments as tests need them: each question's cells, and a way to mark any answer."""

import json
from functools import cache
from typing import NamedTuple

from benchmarks.classes import known_answers
from course_lib.questions import CheckFailed, find
from tests.courses import ROOT

NOTEBOOKS = {path.stem: path for path in sorted(ROOT.glob("solutions/*/*.ipynb"))}


@cache
def cells(assignment):
    """Each cell of the solved notebook, with its source as one string."""
    notebook = json.loads(NOTEBOOKS[assignment].read_text(encoding="utf-8"))
    return [{**cell, "source": "".join(cell["source"])} for cell in notebook["cells"]]


def nbgrader(cell):
    return cell["metadata"].get("nbgrader", {})


class Exercise(NamedTuple):
    id: str
    assignment: str
    given: str
    model: str
    test: str
    points: int
    worked: dict
    right: list[str]
    wrong: dict[str, str]

    @property
    def question(self):
        return find(self.id)

    @property
    def visible_test(self):
        return self.test.partition("### BEGIN HIDDEN TESTS")[0]

    @property
    def name(self):
        """What the test cell hands to `check`."""
        return self.visible_test.split(",")[1].strip(" )\n")

    def answer(self, source):
        """The variables after `source` has run, with no other question answered."""
        names = {}
        exec(compiled(self.given), names)
        exec(source, names)
        return names

    def mark(self, source, test=None):
        """The failure that the test cell raises for this answer cell, or None if it passes."""
        try:
            exec(compiled(test or self.test), self.answer(source))
        except CheckFailed as failure:
            return failure
        return None


@cache
def compiled(source):
    return compile(source, "<cell>", "exec")


def exercises_of(assignment):
    answers = known_answers(assignment)
    source = {nbgrader(cell).get("grade_id"): cell["source"] for cell in cells(assignment)}
    for cell, following in zip(cells(assignment), cells(assignment)[1:], strict=False):
        if cell["cell_type"] == "code" and nbgrader(cell).get("grade"):
            id, points = nbgrader(cell)["grade_id"], nbgrader(cell)["points"]
            given = source["set-up"] + "\n" + source.get(f"{id}-given", "")
            model = source[f"{id}-answer"]
            yield Exercise(
                id, assignment, given, model, source[id], points, following, **answers[id]
            )


EXERCISES = [exercise for assignment in NOTEBOOKS for exercise in exercises_of(assignment)]


def of_kind(*kinds):
    return [exercise for exercise in EXERCISES if isinstance(exercise.question, kinds)]


def by_id(exercise):
    return exercise.id
