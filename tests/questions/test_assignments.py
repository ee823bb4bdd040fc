"""The assignments as a whole: their notebooks, their mix of work, and what their messages say."""

import ast
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from course_lib.questions.assignments import MODULES, every_question, questions_of
from course_lib.questions.choices import Choice
from course_lib.questions.values import Number, close
from tests.courses import ROOT
from tests.questions.assignments import EXERCISES, NOTEBOOKS, by_id, cells, nbgrader, of_kind

assignments = pytest.mark.parametrize("assignment", MODULES)


@assignments
def test_the_notebook_asks_exactly_the_questions_in_the_library(assignment):
    asked = [exercise.id for exercise in EXERCISES if exercise.assignment == assignment]
    assert asked == [question.id for question in questions_of(assignment)]


def test_there_are_over_fifty_questions_of_five_kinds_with_unique_ids():
    assert len({question.id for question in every_question()}) == len(EXERCISES) >= 50
    work = Counter(question.work for question in every_question())
    assert len(work) == 5
    assert min(work.values()) >= 5


def test_at_least_half_the_points_cannot_be_copied_from_a_lesson():
    fresh = sum(exercise.points for exercise in EXERCISES if not exercise.question.in_lesson)
    assert fresh >= sum(exercise.points for exercise in EXERCISES) / 2


@pytest.mark.parametrize("exercise", EXERCISES, ids=by_id)
def test_a_question_has_hints_a_lesson_and_a_worked_solution(exercise):
    question = exercise.question
    assert len(set(question.hints)) >= 2
    assert (ROOT / "lessons" / f"{question.lesson}.ipynb").exists()
    assert exercise.worked["metadata"] == {"tags": ["worked-solution"]}
    assert all(text.isascii() for text in [*question.hints, *sum(question.mistakes, ())])


@pytest.mark.parametrize("exercise", of_kind(Number), ids=by_id)
def test_no_hint_or_advice_states_the_answer(exercise):
    question = exercise.question
    text = " ".join([*question.hints, *question.known_mistakes().values()])
    stated = [float(number) for number in re.findall(r"\d+\.?\d*", text)]
    assert all(map(question.fault, stated))
    # One number is never right for a list, so look for all of a list's numbers together.
    sizes = np.abs(np.ravel(question.right()))
    assert not all(close(stated, size, question.decimals).any() for size in sizes)


@pytest.mark.parametrize("exercise", of_kind(Choice), ids=by_id)
def test_the_prompt_offers_the_options_that_the_check_knows(exercise):
    (prompt,) = (
        cell for cell in cells(exercise.assignment) if f"`{exercise.id}`" in cell["source"]
    )
    assert set(re.findall(r'`"(.+?)"`', prompt["source"])) == set(exercise.question.options())


@assignments
def test_each_prompt_states_the_points_that_are_given(assignment):
    stated = [re.search(r"· (\d+) point", cell["source"]) for cell in cells(assignment)]
    given = [nbgrader(cell)["points"] for cell in cells(assignment) if nbgrader(cell).get("grade")]
    assert [int(match[1]) for match in stated if match] == given


@pytest.mark.parametrize("assignment", ["04-log-loss", "06-capstone"])
def test_a_written_answer_keeps_to_its_rubric_and_length(assignment):
    ((prompt, answer),) = (
        (before, cell)
        for before, cell in pairwise(cells(assignment))
        if cell["cell_type"] == "markdown" and nbgrader(cell).get("grade")
    )
    rubric = re.findall(r"^\| (\d) \|", prompt["source"], flags=re.M)
    assert sum(map(int, rubric)) == nbgrader(answer)["points"]
    least, most = map(int, re.search(r"(\d+) to (\d+) words", prompt["source"]).groups())
    assert least <= len(answer["source"].split()) <= most


@assignments
def test_links_lead_somewhere_and_imports_work_in_the_browser(assignment):
    for cell in cells(assignment):
        if cell["cell_type"] == "markdown":
            for link in re.findall(r"\]\((\.\./[^)#]+)", cell["source"]):
                assert (NOTEBOOKS[assignment].parent / link).exists(), link
            continue
        for node in ast.walk(ast.parse(cell["source"])):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name)
                assert module in ("numpy", "course_lib", "course_lib.datasets")


def test_the_classic_mistakes_are_each_recognised_somewhere():
    named = {name for exercise in EXERCISES for name in exercise.wrong}
    assert named >= {
        *("Sum for mean", "RMSE for MSE", "MSE for RMSE", "A stray half", "A missing half"),
        *("No absolute value", "Mean for median", "Median for mean", "E left in"),
        *("Middle without sorting", "Middle without averaging", "Euros for thousands"),
        *("Percentage for fraction", "Broadcast to all pairs", "Gradient's sign"),
        *("Testing r > delta", "Pieces that do not meet", "Divided by delta"),
        *("Log base 10 or 2", "No minus sign", "No (1 - y) term", "p where 1 - p belongs"),
        *("NaN at p = 0 or 1", "Sigmoid twice", "Hinge on 0/1 labels", "Quantile reversed"),
    }
