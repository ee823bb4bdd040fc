"""Notebooks as plain cells, read without nbformat: it is slow to load and strict about damage."""

import ast
import hashlib
import json
import threading
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from course_lib.project import CourseError
from course_lib.released import blank_cells

MAX_FILE_MB = 100
MAX_CELLS = 2000
MAX_SOURCE_CHARACTERS = 1_000_000

# Parsing a student's cell is not the moment to warn about its escape sequences.
warnings.filterwarnings("ignore", module="submitted cell")
PARSING = threading.Lock()  # before Python 3.11.8, `ast.parse` can fail when threads overlap


class Unreadable(CourseError):
    """A submission that cannot be given a score. The message is the cause."""


@dataclass(frozen=True, eq=False)
class Cell:
    """A cell without its outputs. `nbgrader` is the metadata that gives it a role."""

    type: str
    source: str
    nbgrader: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.nbgrader.get("grade_id") or "")

    @property
    def is_answer(self) -> bool:
        return bool(self.nbgrader.get("solution"))

    @property
    def has_points(self) -> bool:
        return bool(self.nbgrader.get("grade") or self.nbgrader.get("task"))

    @property
    def is_test(self) -> bool:
        return bool(self.nbgrader.get("grade")) and not self.is_answer and self.type == "code"

    @property
    def is_locked(self) -> bool:
        return not self.is_answer and bool(
            self.nbgrader.get("grade") or self.nbgrader.get("locked")
        )

    @property
    def points(self) -> float:
        return float(self.nbgrader.get("points", 0))

    @cached_property
    def text(self) -> str:
        """The source without the blank lines and trailing spaces that editors add and remove."""
        return "\n".join(line.rstrip() for line in self.source.splitlines() if line.strip())

    @property
    def is_as_released(self) -> bool:
        """Whether the cell still matches the checksum that nbgrader gave it."""
        graded = bool(self.nbgrader.get("grade"))
        parts = [self.source, self.type, graded, self.is_answer, self.is_locked, self.name]
        if graded and isinstance(self.nbgrader.get("points"), int | float):
            parts.append(self.points)
        checksum = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
        return checksum.hexdigest() == self.nbgrader.get("checksum")

    @cached_property
    def defines(self) -> frozenset[str]:
        """The names that the cell's top level assigns or defines."""
        names = set()
        for statement in statements(self.source):
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names.add(statement.name)
            else:
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        names.add(node.id)
        return frozenset(names)

    @cached_property
    def imports(self) -> frozenset[str]:
        """The names that the cell's top level imports."""
        return frozenset(
            alias.asname or alias.name.partition(".")[0]
            for statement in statements(self.source)
            if isinstance(statement, ast.Import | ast.ImportFrom)
            for alias in statement.names
        )


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    metadata: dict[str, Any]

    @property
    def assignment(self) -> object:
        """The name that the release recorded, unless an editor has removed it."""
        return _mapping(self.metadata.get("course")).get("assignment")

    @property
    def blank(self) -> list[Cell] | None:
        """The cells as they were released, unless an editor has removed the record."""
        cells = blank_cells(self.metadata)
        return None if cells is None else [_parse_cell(_mapping(cell)) for cell in cells]


def statements(source: str) -> list[ast.stmt]:
    """A cell's top-level statements, leaving out IPython's magics; none if it does not parse."""
    lines = [line for line in source.splitlines() if not line.startswith(("%", "!"))]
    try:
        with PARSING:
            return ast.parse("\n".join(lines), filename="submitted cell").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def digest(value: object) -> str:
    """A short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def fingerprint(cells: Iterable[Cell]) -> str:
    """Changes when a cell is written in, and not when the notebook is only run and saved."""
    return digest([(c.type, c.text, c.name, c.nbgrader.get("checksum")) for c in cells if c.text])


def read_notebook(path: Path) -> Notebook:
    """Read a notebook however it was saved, or raise Unreadable with the cause."""
    try:
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise Unreadable(f"{path.name} is larger than the limit of {MAX_FILE_MB} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"{path.name} cannot be opened: {error.strerror}.") from error
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{path.name} {_what_it_is(data)}.") from error
    if not isinstance(_mapping(content).get("cells"), list):
        raise Unreadable(f"{path.name} is JSON, but not a notebook: it has no list of cells.")
    if len(content["cells"]) > MAX_CELLS:
        raise Unreadable(f"{path.name} has more than the limit of {MAX_CELLS:,} cells.")
    notebook = parse_notebook(content)
    if sum(len(cell.source) for cell in notebook.cells) > MAX_SOURCE_CHARACTERS:
        raise Unreadable(
            f"{path.name} has more than the limit of {MAX_SOURCE_CHARACTERS:,} typed characters."
        )
    return notebook


def parse_notebook(content: dict[str, Any]) -> Notebook:
    cells = [_parse_cell(_mapping(cell)) for cell in content["cells"]]
    return Notebook(cells, _mapping(content.get("metadata")))


def _parse_cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source") or ""
    source = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return Cell(
        type=str(cell.get("cell_type", "code")),
        source=source.encode(errors="replace").decode().replace("\r\n", "\n"),
        nbgrader=_mapping(_mapping(cell.get("metadata")).get("nbgrader")),
        attachments=_mapping(cell.get("attachments")),
    )


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _what_it_is(data: bytes) -> str:
    start = data[:200].lstrip(b"\xef\xbb\xbf \t\r\n")
    if not start:
        return "is empty"
    if start.startswith(b"{"):
        return "is cut off or damaged: it is not complete JSON in UTF-8"
    for signature, kind in {b"%PDF": "a PDF", b"PK": "a zip archive", b"<": "a web page"}.items():
        if start.startswith(signature):
            return f"is {kind}, not a notebook"
    return "is not a notebook"
