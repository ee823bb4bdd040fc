"""`course init`: lay out the course that came with the package."""

import re
from functools import partial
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
    course = packaged_course()
    new, kept = copy_missing(course, folder, names, read=partial(_without_answers, course))
    return (
        f"Wrote {len(new)} files to {folder}"
        + (f", and left {len(kept)} that were already there." if kept else ".")
        + "\nIn that folder, `course serve` opens the site and `course lab` opens the notebooks."
    )


def _without_answers(course: Path, path: Path) -> bytes | None:
    """Someone may have worked in a checkout. Their notebooks and answers are not handed on."""
    step = path.relative_to(course).parts[0]
    if step == "exercises":
        if not (course / "solutions" / path.relative_to(course / step)).is_file():
            return None  # no release put it there
    elif step == "lessons" and path.suffix == ".ipynb":
        pages = re.findall(r"lessons/([\w-]+)", (course / "_toc.yml").read_text(encoding="utf-8"))
        if path.stem not in pages:
            return None
    if step != "exercises" or path.suffix != ".ipynb":
        return path.read_bytes()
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
