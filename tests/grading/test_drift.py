import shutil

import pytest

from course_lib.grading.settings import load_settings
from course_lib.project import Course
from tests.grading.drift import has_drifted
from tests.grading.tiny import ROOT

ASSIGNMENTS = sorted(path.parent.name for path in ROOT.glob("solutions/*/*.ipynb"))


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_exercises_are_what_solutions_release(name, tmp_path):
    for folder in ("solutions", "exercises"):
        shutil.copytree(ROOT / folder / name, tmp_path / folder / name)
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    assert not has_drifted(load_settings(Course(tmp_path)), name), "run `course release`"


def test_every_exercise_has_a_solution():
    assert sorted({path.parent.name for path in ROOT.glob("exercises/*/*.ipynb")}) == ASSIGNMENTS
