"""A small assignment with plain asserts, as an instructor might write their own."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.courses import copy_from_checkout

HIDDEN_INPUT = "7391"


def cell(make, source, name, **role):
    flags = {"grade": False, "solution": False, "locked": "solution" not in role, "task": False}
    nbgrader = flags | role | {"grade_id": name, "schema_version": 3}
    return make(source, id=name, metadata={"nbgrader": nbgrader})


def question(name, points, answer, visible, hidden):
    test = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return [
        cell(new_markdown_cell, f"## The {name}\n\nWork out the {name}.", f"{name}-prompt"),
        cell(new_code_cell, answer, f"{name}-answer", solution=True),
        cell(new_code_cell, test, name, grade=True, points=points),
    ]


def solution():
    """Worth 1, 2, 4 and 8 points, so that a total tells which questions passed, and 3 by hand."""
    cells = [
        new_markdown_cell("# Tiny", id="title"),
        cell(
            new_code_cell,
            "from math import isclose\n\nimport numpy as np\n\nprices = [1, 2, 6]",
            "set-up",
        ),
        *question(
            "total",
            1,
            "total = ...\n### BEGIN SOLUTION\ntotal = sum(prices)\n### END SOLUTION",
            "assert total > 0",
            "assert abs(total - 9) < 0.1",
        ),
        *question(
            "mean",
            2,
            "def mean(x):\n    ### BEGIN SOLUTION\n    return sum(x) / len(x)\n"
            "    ### END SOLUTION",
            "assert isclose(mean([1, 3]), 2)",
            f"assert np.isclose(mean([{HIDDEN_INPUT}, 1, 1]), ({HIDDEN_INPUT} + 2) / 3)",
        ),
        new_markdown_cell("Add, then divide.", id="how", metadata={"tags": ["worked-solution"]}),
        *question(
            "middle",
            4,
            "middle = ...\n### BEGIN SOLUTION\nmiddle = sorted(prices)[1]\n### END SOLUTION",
            "assert middle > 0",
            "middle == 2",
        ),
        *question(
            "ends",
            8,
            "ends = ...\n### BEGIN SOLUTION\nends = min(prices), max(prices)\n### END SOLUTION",
            "assert len(ends) == 2",
            "4 * (ends[0] == 1) + 4 * (ends[1] == 6)",
        ),
        cell(new_markdown_cell, "## Why\n\nWhy is the mean larger?", "why-prompt"),
        cell(new_markdown_cell, "The six pulls it up.", "why", solution=True, grade=True, points=3),
        new_markdown_cell("Now hand it in.", id="end"),
    ]
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernelspec})


def make_course(root):
    """A course whose one assignment is `tiny`, not yet released."""
    for folder in ("solutions/tiny", "exercises", "lessons"):
        (root / folder).mkdir(parents=True)
    (root / "_toc.yml").touch()
    copy_from_checkout(root, "nbgrader_config.py")
    nbformat.write(solution(), root / "solutions/tiny/tiny.ipynb")
    return root
