"""Read a notebook for the site."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_lib.project import CourseError


def read_notebook(path: Path) -> NotebookNode:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} cannot be read as a notebook: {error}") from error
