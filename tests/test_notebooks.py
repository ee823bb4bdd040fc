"""nbval runs every notebook in a real kernel, strictly against its stored outputs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

from tests.lessons.test_prose import NOTEBOOKS

ROOT = Path(__file__).parents[1]
SOLUTIONS = sorted(ROOT.glob("solutions/*/*.ipynb"))


def nbval(*notebooks, mode="--nbval", cwd=ROOT):
    sanitize = ["--nbval-sanitize-with", ROOT / "tests" / "nbval-sanitize.cfg"]
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    return subprocess.run(
        [*pytest, mode, "--nbval-current-env", *sanitize, *notebooks],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(cwd), "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )


def test_lessons_give_their_stored_outputs():
    result = nbval(*NOTEBOOKS)
    assert result.returncode == 0, result.stdout[-8000:]


def test_solutions_give_their_stored_outputs():
    for path in SOLUTIONS:  # nbval would pass a notebook that has never been run
        code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        assert all(cell.execution_count for cell in code), path
    result = nbval(*SOLUTIONS)
    assert result.returncode == 0, result.stdout[-8000:]


def test_blank_exercises_run_to_their_end(tmp_path):
    """They are released afresh, because a learner may be working in exercises/."""
    shutil.copytree(ROOT / "solutions", tmp_path / "solutions")
    for name in ("_toc.yml", "nbgrader_config.py"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "exercises").mkdir()
    subprocess.run([sys.executable, "-m", "course_lib.cli", "release"], cwd=tmp_path, check=True)
    blanks = sorted(tmp_path.glob("exercises/*/*.ipynb"))
    assert len(blanks) == len(SOLUTIONS)
    result = nbval(*blanks, mode="--nbval-lax")
    assert result.returncode == 0, result.stdout[-8000:]


def test_a_changed_formula_is_noticed(tmp_path):
    shutil.copytree(ROOT / "course_lib", tmp_path / "course_lib")
    losses = tmp_path / "course_lib" / "losses.py"
    source = losses.read_text(encoding="utf-8")
    changed = source.replace("return (y - y_hat) ** 2", "return 1.01 * (y - y_hat) ** 2")
    assert changed != source
    losses.write_text(changed, encoding="utf-8")
    result = nbval(shutil.copy(ROOT / "lessons/02-five-houses.ipynb", tmp_path), cwd=tmp_path)
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout
