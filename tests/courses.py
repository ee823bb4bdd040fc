"""Copying the course, running the real commands in the copy, and reading what they write."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def copy_from_checkout(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)


def release_afresh(folder):
    """A course with blank exercises. The checkout's own may hold a learner's work."""
    copy_from_checkout(folder, "solutions", "_toc.yml", "nbgrader_config.py")
    (folder / "exercises").mkdir()
    run(folder, "course", "release")
    return folder


def edit(path, old, new, count=-1):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, count), encoding="utf-8")


def command(*words):
    module = {"course": "course_lib.cli", "nbgrader": "nbgrader"}[words[0]]
    return [sys.executable, "-m", module, *map(str, words[1:])]


def run(folder, *words, status=0, env=None, **options):
    """Run `course` or `nbgrader`, which must end with `status`. Returns the finished process."""
    env = {"PYTHONIOENCODING": "utf-8"} | (env or os.environ)
    done = subprocess.run(
        command(*words), cwd=folder, capture_output=True, encoding="utf-8", env=env, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def rows(root):
    """The rows of grades.csv, by student."""
    with (root / "grading/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    by_student = {row["student"]: row for row in table}
    assert len(by_student) == len(table)
    return by_student
