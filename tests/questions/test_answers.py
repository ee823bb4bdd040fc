"""Every question, marked through its notebook's own test cell."""

import re

import numpy as np
import pytest

from course_lib.questions.calling import arguments, call
from course_lib.questions.choices import Choice
from course_lib.questions.functions import Function
from course_lib.questions.lines import BestLine
from course_lib.questions.mistakes import BORROWED
from course_lib.questions.values import Number
from tests.questions.assignments import EXERCISES, by_id, of_kind

every = pytest.mark.parametrize("exercise", EXERCISES, ids=by_id)
functions = pytest.mark.parametrize("exercise", of_kind(Function), ids=by_id)


@every
def test_the_model_answer_and_two_others_pass(exercise, capsys):
    assert len(set(exercise.right)) >= 2
    for source in (exercise.model, *exercise.right):
        assert exercise.mark(source) is None, source
        out, err = capsys.readouterr()
        assert f"Correct: {exercise.id}\n" in out
        assert err == ""


@every
def test_a_blank_is_not_attempted(exercise):
    blank = re.sub(r"### BEGIN SOLUTION.*### END SOLUTION", "", exercise.model, flags=re.S)
    failure = exercise.mark(blank)
    assert not failure.attempted
    assert "not attempted" in str(failure)


@every
def test_each_known_mistake_gets_its_own_message(exercise):
    assert set(exercise.wrong) == {mistake.name for mistake in exercise.question.mistakes}
    advice = set()
    for name, source in exercise.wrong.items():
        failure = exercise.mark(source)
        assert failure, name
        assert (failure.mistake, failure.attempted) == (name, True)
        assert failure.advice == exercise.question.known_mistakes()[name]
        advice.add(failure.advice)
    assert len(advice) == len(exercise.wrong) > 0


@every
def test_every_form_of_a_mistake_is_told_from_the_others(exercise):
    question = exercise.question
    for mistake, form in question.mistaken():
        if isinstance(question, Function):
            answer = replay(form, question.cases)
        else:
            answer = form if isinstance(question, BestLine) else form()
        if exercise.id == "mae-constant-without-e":
            answer = np.mean(answer)
        assert question.fault(answer).mistake == mistake.name


def replay(function, cases):
    """A function that knows the results for `cases` by heart, and answers 0 to anything else."""
    results = {repr(arguments(case)): call(function, case).value for case in cases}
    return lambda *given: results.get(repr(list(given)), 0)


@functions
def test_memorising_the_visible_cases_fails_the_hidden_ones(exercise):
    memorised = replay(exercise.question.right, exercise.question.cases)
    exec(exercise.visible_test, {**exercise.answer(""), exercise.name: memorised})
    with pytest.raises(AssertionError, match="an input that the exercise does not show") as failure:
        exec(exercise.test, {**exercise.answer(""), exercise.name: memorised})
    assert not re.search(r"\d", str(failure.value))


@functions
def test_handing_back_the_checkers_own_answer_earns_nothing(exercise):
    source = f"from course_lib.questions import find\n{exercise.name} = find({exercise.id!r}).right"
    assert exercise.mark(source).mistake == BORROWED.name


@functions
def test_visible_cases_are_small_enough_to_shrink(exercise):
    for case in exercise.question.cases:
        (length,) = {len(x) for x in case if isinstance(x, list)}
        assert length <= 6


@pytest.mark.parametrize("exercise", of_kind(Number), ids=by_id)
def test_the_stated_rounding_passes_and_the_next_value_does_not(exercise):
    question = exercise.question
    unit = 10.0**-question.decimals
    rounded = np.round(question.right(), question.decimals)
    if exercise.id == "mae-constant-without-e":
        right, wrong = list(rounded), list(rounded + np.array([-unit, unit]))
    else:
        right, wrong = [rounded], [rounded + 1.01 * unit, rounded - 1.01 * unit]
    assert not any(map(question.fault, right))
    assert all(map(question.fault, wrong))


def numbers_in(text):
    found = re.findall(r"-?\d[\d,]*\.?\d*", text.replace("−", "-"))
    return np.array([float(number.replace(",", "")) for number in found])


@pytest.mark.parametrize("exercise", of_kind(Number), ids=by_id)
def test_the_worked_solution_states_the_computed_answer(exercise):
    stated = numbers_in(" ".join(re.findall(r"\*\*(.+?)\*\*", exercise.worked["source"])))
    for value in np.ravel(exercise.question.right()):
        assert np.abs(stated - value).min() <= 0.5 * 10.0**-exercise.question.decimals


@pytest.mark.parametrize("exercise", of_kind(Choice), ids=by_id)
def test_listing_every_option_fails(exercise):
    options = exercise.question.options()
    assert len(options) >= 3
    for answer in (options, tuple(options), set(options), " or ".join(options), "".join(options)):
        assert "exactly one" in exercise.question.fault(answer).advice
