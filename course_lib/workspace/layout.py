"""`course init`: lay out the course that came with the package."""

from importlib import metadata
from pathlib import Path

import nbformat

import course_lib
from course_lib.project import CourseError
from course_lib.released import blank_cells
from course_lib.workspace.copying import copy_missing

FOR_EVERYONE = ("lessons", "exercises", "_config.yml", "_toc.yml", "LICENSE", ".gitignore")
FOR_INSTRUCTORS = ("solutions", "nbgrader_config.py")


def lay_out(folder: Path, student: bool) -> str:
    """Copy the course into `folder`, and say what was done."""
    if student and (folder / "solutions").exists():
        raise CourseError(f"{folder} holds solutions/. Give a learner's copy a folder of its own.")
    names = FOR_EVERYONE if student else FOR_EVERYONE + FOR_INSTRUCTORS
    new, kept = copy_missing(packaged_course(), folder, names, read=_without_answers)
    return (
        f"Wrote {len(new)} files to {folder}"
        + (f", and left {len(kept)} that were already there." if kept else ".")
        + "\nIn that folder, `course serve` opens the site and `course lab` opens the notebooks."
    )


def _without_answers(path: Path) -> bytes | None:
    """Someone may have worked in a checkout's exercises/. Their work is not handed on."""
    if path.suffix != ".ipynb" or path.parents[1].name != "exercises":
        return path.read_bytes()
    if path.stem != path.parent.name:  # their own copy, beside the original
        return None
    notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    if (blank := blank_cells(notebook.metadata)) is None:
        raise CourseError(f"{path} may hold answers. Move it away, and run `course release`.")
    notebook.cells = nbformat.from_dict(blank)
    return (nbformat.writes(notebook) + "\n").encode()


def packaged_course() -> Path:
    """The checkout that this package runs from, or else the copy that its wheel installed."""
    checkout = Path(course_lib.__file__).parents[1]
    if (checkout / "_toc.yml").is_file():
        return checkout
    for file in metadata.files("loss-course") or []:
        if file.name == "_toc.yml":
            return Path(str(file.locate())).resolve().parent
    raise CourseError("this installation has no lessons in it. Install the package again.")
