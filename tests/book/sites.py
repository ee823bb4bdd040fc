"""Making, building and serving courses for the site's tests."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import yaml

from course_lib.book.serving import open_server

ROOT = Path(__file__).parents[2]
TOC = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
PAGES = [TOC["root"], *(entry["file"] for part in TOC["parts"] for entry in part["chapters"])]
LESSONS = [page for page in PAGES if page.removeprefix("lessons/")[0].isdigit()]
EXERCISES = [page for page in PAGES if page.startswith("exercises/")]


def run(folder, *arguments):
    command = [sys.executable, "-X", "utf8", "-m", "course_lib.cli", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def course(folder, *arguments):
    """Run a `course` command that must succeed, and return what it printed."""
    done = run(folder, *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_from_checkout(folder, *names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)


def everything_in(site):
    """The text of every file, for searching."""
    files = (file for file in site.rglob("*") if file.is_file())
    return "\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files)


@contextmanager
def serving(folder):
    with open_server(folder, port=0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
