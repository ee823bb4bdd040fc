"""The waits before anything happens: the first import, and a command's help."""

from collections.abc import Iterator
from functools import partial

from benchmarks.bench import Bench
from benchmarks.table import Limit, Row
from benchmarks.timing import command, race

FIRST_CHECK = "from course_lib import check; check('mse-constant', 342)"


def first_check(bench: Bench) -> Iterator[Row]:
    python = partial(command, bench.scratch, "python", "-c")
    times = race(partial(python, FIRST_CHECK), partial(python, "import numpy"), bench.size(25))
    yield Limit("`import course_lib` and a first `check`", "`import numpy`", *times, must=1.3)


def help_text(bench: Bench) -> Iterator[Row]:
    run = partial(command, bench.scratch)
    times = race(
        partial(run, "course", "--help"), partial(run, "nbgrader", "--help"), bench.size(5)
    )
    yield Row("`course --help`", "`nbgrader --help`", *times, must=5)
