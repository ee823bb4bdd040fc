"""`course init`: lay out the course that came with the package."""

from importlib import metadata
from pathlib import Path

import course_lib
from course_lib.project import CourseError
from course_lib.workspace.copying import copy_missing

FOR_EVERYONE = ("lessons", "exercises", "_config.yml", "_toc.yml", "LICENSE", ".gitignore")
FOR_INSTRUCTORS = ("solutions", "nbgrader_config.py")


def lay_out(folder: Path, student: bool) -> str:
    """Copy the course into `folder`, and say what was done."""
    if student and (folder / "solutions").exists():
        raise CourseError(f"{folder} holds solutions/. Give a learner's copy a folder of its own.")
    names = FOR_EVERYONE if student else FOR_EVERYONE + FOR_INSTRUCTORS
    new, kept = copy_missing(packaged_course(), folder, names)
    return (
        f"Wrote {len(new)} files to {folder}"
        + (f", and left {len(kept)} that were already there." if kept else ".")
        + "\nIn that folder, `course serve` opens the site and `course lab` opens the notebooks."
    )


def packaged_course() -> Path:
    """The checkout that this package runs from, or else the copy that its wheel installed."""
    checkout = Path(course_lib.__file__).parents[1]
    if (checkout / "_toc.yml").is_file():
        return checkout
    for file in metadata.files("loss-course") or []:
        if file.name == "_toc.yml":
            return Path(str(file.locate())).resolve().parent
    raise CourseError("this installation has no lessons in it. Install the package again.")
