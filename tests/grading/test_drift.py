import pytest

from benchmarks.classes import ASSIGNMENTS
from tests.courses import ROOT, copy_from_checkout
from tests.grading.classes import settings_of
from tests.grading.drift import has_drifted


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_exercises_are_what_solutions_release(name, tmp_path):
    copy_from_checkout(tmp_path, f"solutions/{name}", f"exercises/{name}", "nbgrader_config.py")
    assert not has_drifted(settings_of(tmp_path), name), "run `course release`"


def test_every_exercise_has_a_solution():
    assert sorted({path.parent.name for path in ROOT.glob("exercises/*/*.ipynb")}) == ASSIGNMENTS
