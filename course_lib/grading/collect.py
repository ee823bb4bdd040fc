"""Copying a downloaded folder or zip into grading/submitted/. The download is only ever read."""

import io
import json
import shutil
import stat
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Self

from course_lib.grading.names import Owner, names_nobody, owners, safe
from course_lib.grading.notebooks import MAX_FILE_MB, digest
from course_lib.grading.roster import fold, spellings
from course_lib.grading.settings import Grading
from course_lib.grading.submission import files_in, is_clutter, is_notebook
from course_lib.project import CourseError

MAX_DOWNLOAD_MB, MAX_DOWNLOAD_FILES = 2000, 50_000
MAX_STUDENT_MB, MAX_STUDENT_FILES = 2 * MAX_FILE_MB, 500
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


@dataclass(frozen=True)
class File:
    size: int
    read: Callable[[], bytes]


@dataclass
class Receipt:
    """What collecting knew about a submission, kept in its folder."""

    name: str = ""
    id: str = ""
    late: bool = False
    content: str = ""
    problems: list[str] = field(default_factory=list)
    corrects: str = field(default="", compare=False)  # the content of the download it replaced

    FILE = ".receipt.json"

    @classmethod
    def read(cls, folder: Path) -> Self:
        with suppress(OSError, ValueError, TypeError):
            return cls(**json.loads((folder / cls.FILE).read_bytes()))
        return cls()


def collect(settings: Grading, assignment: str, source: Path) -> list[str]:
    """Give each student's files a folder, and return what the instructor should know."""
    if source.is_file() and is_notebook(source) and names_nobody(source.name, assignment):
        raise CourseError(
            f"{source.name} does not say whose it is. Give the file the student's name, as in "
            "grades.csv or on the roster, and try again."
        )
    with ExitStack() as stack:
        files = _open(source, settings, stack)
        placed = owners(list(files), assignment, source.stem)
        if not placed:
            raise CourseError(f"{source} holds no notebooks.")
        arriving = {owner for owner, _ in placed.values()}
        unnamed = sorted(owner.student for owner in arriving if not owner.on_platform)
        known = _known_students(settings, assignment, arriving) if unnamed else {}
        found = {name: _identify(name, known) for name in unnamed}
        said = [f"{a} was taken to be {b.student}." for a, b in found.items() if a != b.student]
        # The platform's files go first, so that any sent in beside them correct them.
        by_owner: dict[tuple[bool, Owner], dict[PurePosixPath, File]] = defaultdict(dict)
        for path, (owner, inside) in placed.items():
            theirs = by_owner[(False, owner) if owner.on_platform else (True, found[owner.student])]
            while inside in theirs:
                inside = inside.with_stem(f"{inside.stem} copy")
            theirs[inside] = files[path]
        for (is_correction, owner), theirs in sorted(by_owner.items()):
            said.append(_store(settings, assignment, owner, theirs, is_correction))
    if strays := [str(path) for path in files if path not in placed]:
        said.append(f"Skipped, as they belong to no student: {', '.join(strays[:10])}.")
    return list(filter(None, said))


def _known_students(
    settings: Grading, assignment: str, arriving: Iterable[Owner]
) -> dict[str, list[Owner]]:
    """Those whom a learning platform has named, by folded name with and without their number."""
    stored = {}
    for folder in settings.submitted("", "").glob("*/"):
        # Moodle numbers people afresh for each assignment. Canvas's number is in the folder's name.
        for work in (folder / assignment, *folder.iterdir()):
            if (receipt := Receipt.read(work)).name or receipt.id:
                id = receipt.id if work.name == assignment or receipt.id in folder.name else ""
                stored[folder.name] = Owner(folder.name, receipt.name, id)
                break
    new = {owner for owner in arriving if owner.on_platform and owner.student not in stored}
    known = defaultdict(list)
    for owner in (*stored.values(), *new):
        for key in {fold(owner.student), fold(owner.name), fold(owner.name + owner.id)}:
            known[key].append(owner)
    return known


def _identify(name: str, known: dict[str, list[Owner]]) -> Owner:
    """A file that came by another route joins the student whom the platform has already named."""
    found = {other for key in spellings(name) for other in known.get(key, [])}
    if len(found) > 1:
        names = sorted(f"{one.name}_{one.id}" if one.id else one.student for one in found)
        raise CourseError(
            f"{name} could be {' or '.join(names)}. Give the file one of these names, "
            "and try again."
        )
    return next(iter(found), Owner(name))


def _open(source: Path, settings: Grading, stack: ExitStack) -> dict[PurePosixPath, File]:
    submitted = settings.submitted("", "").resolve()
    if source.resolve().is_relative_to(submitted) or submitted.is_relative_to(source.resolve()):
        raise CourseError(f"{source} overlaps {submitted}. To grade what is there, drop --from.")
    if source.is_dir() or (source.is_file() and is_notebook(source)):
        folder = source if source.is_dir() else source.parent
        paths = files_in(source) if source.is_dir() else [source]
        files = {
            PurePosixPath(*path.relative_to(folder).parts): File(
                path.stat().st_size, path.read_bytes
            )
            for path in paths
        }
    elif not source.exists():
        raise CourseError(f"{source} does not exist.")
    else:
        try:
            files = _members(stack.enter_context(zipfile.ZipFile(source)))
        except DAMAGED as error:
            raise CourseError(f"{source} cannot be used as a zip archive: {error}.") from error
    if excess := _excess(files, MAX_DOWNLOAD_MB, MAX_DOWNLOAD_FILES):
        raise CourseError(f"{source} {excess}. Nothing was collected.")
    return files


def _members(archive: zipfile.ZipFile) -> dict[PurePosixPath, File]:
    """An archive's files. zipfile never gives more bytes than a member declares."""
    files = {}
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & 0x800:  # macOS and Info-ZIP write UTF-8 without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        path = PureWindowsPath(name)  # understands both kinds of slash
        if path.root or ".." in path.parts:
            raise ValueError(f"{name!r} would unpack outside its folder")
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        if not (is_link or name.endswith(("/", "\\")) or is_clutter(path)):
            files[PurePosixPath(*path.parts)] = File(
                member.file_size, partial(_read, archive, member)
            )
    return files


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it uses an unusual kind of compression")  # whose growth has no bound
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _excess(files: dict[PurePosixPath, File], megabytes: int, most: int) -> str:
    if len(files) > most:
        return f"has more than the limit of {most:,} files"
    if sum(file.size for file in files.values()) > megabytes * 2**20:
        return f"unpacks to more than the limit of {megabytes:,} MB"
    return ""


def _contents(
    files: dict[PurePosixPath, File], problems: list[str]
) -> Iterator[tuple[PurePosixPath, bytes]]:
    """One student's files, with any zip of their own unpacked."""
    if excess := _excess(files, MAX_STUDENT_MB, MAX_STUDENT_FILES):
        problems.append(f"The submission {excess}.")
        return
    unpacked = dict(files)
    for path, file in files.items():
        try:
            data = file.read()
            if path.suffix.lower() != ".zip":
                yield path, data
                continue
            inner = _members(zipfile.ZipFile(io.BytesIO(data)))
            inner = {path.with_suffix("") / name: member for name, member in inner.items()}
            if excess := _excess(unpacked | inner, MAX_STUDENT_MB, MAX_STUDENT_FILES):
                raise ValueError(f"it {excess}")
            unpacked |= inner
            yield from ((name, member.read()) for name, member in inner.items())
        except DAMAGED as error:
            problems.append(f"{path.name} cannot be unpacked: {error}.")


def _store(
    settings: Grading,
    assignment: str,
    owner: Owner,
    files: dict[PurePosixPath, File],
    is_correction: bool,
) -> str:
    """Put a submission in place in one step, and move any earlier one to grading/replaced/.

    The platform's download does not undo a file that was sent in to correct it. Returns any note.
    """
    taken_by = Receipt.read(settings.submitted(owner.student, assignment)).id
    if taken_by and owner.id and taken_by != owner.id:  # two students with one name
        owner = replace(owner, student=f"{owner.student}_{owner.id}")
    target = settings.submitted(owner.student, assignment)
    earlier = Receipt.read(target)
    receipt = Receipt(owner.name, owner.id, earlier.late if is_correction else owner.late)
    contents = dict(_contents(files, receipt.problems))
    receipt.content = digest(
        {str(path): sha256(data).hexdigest() for path, data in contents.items()}
    )
    if receipt == earlier:
        return ""
    if is_correction:
        receipt.corrects = earlier.corrects or earlier.content
    elif receipt.content == earlier.corrects:
        return f"{owner.student} keeps the file that you added after this download."

    staging = settings.course.grading / ".collecting"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    for path, data in contents.items():
        try:
            file = staging.joinpath(*(_short(part) for part in path.parts))
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("xb") as stream:
                stream.write(data)
        except (FileExistsError, NotADirectoryError):
            receipt.problems.append(f"{path.name} has the same name as another file.")
    (staging / Receipt.FILE).write_text(json.dumps(asdict(receipt)), encoding="utf-8")
    if target.exists():
        shelf = settings.course.grading / "replaced" / owner.student / assignment
        shelf.mkdir(parents=True, exist_ok=True)
        target.rename(next(shelf / str(n) for n in count(1) if not (shelf / str(n)).exists()))
    target.parent.mkdir(parents=True, exist_ok=True)
    staging.rename(target)
    return ""


def _short(name: str) -> str:
    path = PurePosixPath(name)
    return safe(path.stem) + (f".{safe(path.suffix)}" if path.suffix else "")
