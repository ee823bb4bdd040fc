"""Finding the notebook to grade among the files that a student handed in."""

from pathlib import Path, PurePath

from course_lib.grading.assignment import Assignment
from course_lib.grading.notebooks import Unreadable, read_notebook
from course_lib.grading.repair import Repaired, repair

CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages")
MAX_NOTEBOOKS = 50


def is_clutter(path: PurePath) -> bool:
    """Hidden files, checkpoints and whatever else systems leave in a folder."""
    return any(part.startswith((".", "~$")) or part in CLUTTER for part in path.parts)


def files_in(folder: Path) -> list[Path]:
    """The real files under a folder. A link could lead to the solutions, and is not followed."""
    files = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    return sorted(path for path in files if not is_clutter(path.relative_to(folder)))


def is_notebook(path: PurePath) -> bool:
    """Browsers and mail programs save notebooks as `name.ipynb.txt` and `name.json` too."""
    name = path.name.lower()
    return name.endswith((".ipynb", ".ipynb.txt", ".json"))


def choose(assignment: Assignment, folder: Path) -> tuple[Path, Repaired]:
    """The one notebook that holds answers. Where that is in doubt, raise Unreadable."""
    files = files_in(folder)
    paths = [path for path in files if is_notebook(path)]
    if not paths:
        found = ", ".join(path.name for path in files[:5]) or "nothing"
        raise Unreadable(f"There is no notebook (.ipynb) in the submission. It holds {found}.")
    if len(paths) > MAX_NOTEBOOKS:
        raise Unreadable(f"The submission has more than the limit of {MAX_NOTEBOOKS} notebooks.")

    readable: dict[Path, Repaired] = {}
    problems: dict[Path, str] = {}
    for path in paths:
        try:
            readable[path] = repair(assignment, read_notebook(path))
        except Unreadable as why:
            problems[path] = str(why) if path.name in str(why) else f"{path.name}: {why}"
    answered = {tuple(work.work): path for path, work in reversed(readable.items()) if work.work}
    if len(answered) > 1:
        names = ", ".join(sorted(str(path.relative_to(folder)) for path in answered.values()))
        raise Unreadable(f"Several notebooks hold different answers: {names}. Only one can count.")
    # Beside a blank notebook, a broken one is probably the real work.
    broken = [why for path, why in problems.items() if ".ipynb" in path.name.lower()]
    if not readable or (broken and not answered):
        raise Unreadable(" ".join((broken or list(problems.values()))[:3]))

    path = next(iter(answered.values() or readable))
    work = readable[path]
    if any(other.work != work.work for other in readable.values()):
        work.doubts.append(f"{path.name} was graded, and a blank notebook beside it was not.")
    work.doubts += [f"Not graded: {why}" for why in broken[:3]]
    return path, work
