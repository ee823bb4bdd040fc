"""Turning solutions/ into exercises/, with nbgrader's preprocessors and three of our own."""

import ast
import copy
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor, SaveCells
from nbgrader.utils import find_all_files, is_grade, is_solution
from traitlets.utils.importstring import import_item

from course_lib.grading.cells import Cell
from course_lib.grading.notebooks import (
    Unreadable,
    read_notebook,
)
from course_lib.grading.settings import Grading
from course_lib.project import CourseError
from course_lib.released import stamp

Resources = dict[str, Any]
Processed = tuple[NotebookNode, Resources]


class DropWorkedSolutions(NbGraderPreprocessor):
    """Leave out the cells tagged `worked-solution`, and the times at which the others ran."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Processed:
        nb.cells = [c for c in nb.cells if "worked-solution" not in c.metadata.get("tags", [])]
        for cell in nb.cells:
            cell.metadata.pop("execution", None)
        return nb, resources


class StubSolutions(ClearSolutions):
    """Replace each solution by a comment, and tag the cells that fail until they are answered."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Processed:
        cell, resources = super().preprocess_cell(cell, resources, index)
        if cell.cell_type != "code":
            return cell, resources
        raises = is_grade(cell) and not is_solution(cell)
        if is_solution(cell):
            lines = cell.source.split("\n")
            quiet = [
                line
                for above, line in zip(["", *lines], lines, strict=False)
                if (above.strip(), line.strip())
                != ("# YOUR CODE HERE", "raise NotImplementedError()")
            ]
            try:
                ast.parse(TransformerManager().transform_cell("\n".join(quiet)))
                cell.source = "\n".join(quiet)
            except SyntaxError:
                raises = True
        if raises and "raises-exception" not in cell.metadata.setdefault("tags", []):
            cell.metadata.tags.append("raises-exception")
        return cell, resources


class Stamp(NbGraderPreprocessor):
    """Record what was released, so that later writing in the notebook can be recognised."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Processed:
        stamp(nb, resources["nbgrader"]["assignment"])
        return nb, resources


@dataclass(frozen=True)
class Release:
    """One assignment at each stage between the instructor's notebook and the student's."""

    source: Path
    files: list[Path]  # data beside the notebook, which students get too
    solved: NotebookNode
    master: NotebookNode  # stubs for answers, hidden tests still in
    blank: NotebookNode
    destination: Path  # its folder in exercises/

    def target(self, file: Path) -> Path:
        """Where the notebook, or a file beside it, is released to."""
        return self.destination / file.relative_to(self.source.parent)


def assignment_names(settings: Grading) -> list[str]:
    return sorted({path.parent.name for path in settings.course.solutions.glob("[!.]*/*.ipynb")})


def prepare(settings: Grading, name: str) -> Release:
    """Run the configured release steps in memory, leaving the gradebook alone."""
    if name not in (names := assignment_names(settings)):
        raise CourseError(f"There is no assignment {name!r}. Choose from: {', '.join(names)}.")
    folder = settings.course.solutions / name
    source, *others = sorted(folder.glob("[!.]*.ipynb"))
    if others:
        raise CourseError(f"{folder} holds several notebooks. Give each a folder of its own.")
    resources: Resources = {
        "nbgrader": {"assignment": name, "notebook": source.stem},
        "metadata": {"path": str(folder)},
    }
    steps = GenerateAssignment(settings.folders, config=settings.config).preprocessors
    try:
        solved = nbformat.reads(source.read_text(encoding="utf-8-sig"), as_version=4)
        master = notebook = copy.deepcopy(solved)
        for step in steps:
            kind = import_item(step) if isinstance(step, str) else step
            if kind is SaveCells:
                master = copy.deepcopy(notebook)
            else:
                notebook, resources = kind(config=settings.config)(notebook, resources)
    except (ValueError, RuntimeError, nbformat.ValidationError) as error:
        raise CourseError(f"{source} is not a valid assignment: {error}") from error
    files = find_all_files(str(folder), [*settings.folders.ignore, "*.ipynb"])
    destination = settings.course.exercises / name
    return Release(source, sorted(map(Path, files)), solved, master, notebook, destination)


def writing(cells: list[Cell]) -> list[tuple[object, ...]]:
    """What changes when a cell is written in, and not when the notebook is only run and saved."""
    return [(c.type, c.text, c.name, c.nbgrader.get("checksum")) for c in cells if c.text]


def has_answers(path: Path) -> bool:
    """Whether someone has written in a released notebook."""
    try:
        notebook = read_notebook(path)
    except Unreadable:
        return True
    if blank := notebook.blank:
        return writing(blank) != writing(notebook.cells)
    answers = [cell for cell in notebook.cells if cell.is_answer]
    return not answers or not all(cell.is_as_released for cell in answers)


def release(settings: Grading) -> Iterator[str]:
    """Bring exercises/ up to date, yielding a line about each assignment."""
    refused = []
    for name in assignment_names(settings):
        prepared = prepare(settings, name)
        target = prepared.target(prepared.source)
        if target.exists() and has_answers(target):
            refused.append(str(target.relative_to(settings.course.root)))
            continue
        for file in [prepared.source, *prepared.files]:
            prepared.target(file).parent.mkdir(parents=True, exist_ok=True)
        for file in prepared.files:
            shutil.copyfile(file, prepared.target(file))
        content = (nbformat.writes(prepared.blank) + "\n").encode()
        changed = not target.exists() or target.read_bytes() != content
        if changed:
            target.write_bytes(content)
        yield f"{name}: {'released' if changed else 'up to date'}"
    if refused:
        raise CourseError(
            f"Someone has written in {', '.join(refused)}, so it was left as it is. "
            "Move that work out of exercises/, then run `course release` again."
        )
