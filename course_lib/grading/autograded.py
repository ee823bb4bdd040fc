"""The notebook that formgrader shows. It opens in the instructor's session, so nothing is live."""

import re
from typing import Any

from course_lib.grading.assignment import Assignment
from course_lib.grading.execution import pictures
from course_lib.grading.marking import Marked


def autograded_notebook(assignment: Assignment, marked: Marked, kernelspec: Any) -> dict[str, Any]:
    cells = []
    for index, cell in enumerate(marked.cells):
        made: dict[str, Any] = {
            "id": f"cell-{index}",
            "cell_type": cell.type,
            "source": assignment.full_tests.get(cell.name, cell.source),
            "metadata": {"nbgrader": cell.nbgrader} if cell.nbgrader else {},
        }
        if outcome := marked.outcomes.get(cell):
            stop = {"output_type": "stream", "name": "stderr", "text": f"Cell {outcome.stopped}."}
            made |= {"outputs": [stop] if outcome.stopped else outcome.outputs}
            made |= {"execution_count": None}
        elif cell not in assignment.cells:
            made["source"] = re.sub(r"<(?=[A-Za-z/!?])", "< ", cell.source)  # no longer a tag
        if cell.type != "code" and cell.attachments:
            made["attachments"] = {name: pictures(data) for name, data in cell.attachments.items()}
        cells.append(made)
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    metadata |= {"kernelspec": kernelspec} if kernelspec else {}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
