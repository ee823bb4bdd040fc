"""The exercises in the reader's browser: a JupyterLite that needs no host but the site's own."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

FOLDER = "lite"


def lite_link(assignment: str) -> str:
    """The address that opens an assignment in the browser, relative to the site's root."""
    return f"{FOLDER}/notebooks/index.html?path={quote(assignment)}.ipynb"


def add_lite(html_dir: Path, notebooks: Mapping[str, Path]) -> None:
    """Write `html_dir/lite`. `notebooks` maps each assignment to its blank notebook."""
    from course_lib.book.lite.app import cached_app
    from course_lib.book.lite.contents import add_notebooks, add_page_script
    from course_lib.book.lite.packages import add_library

    app = cached_app()
    lite = html_dir / FOLDER
    if lite.exists():
        shutil.rmtree(lite)
    shutil.copytree(app, lite)
    add_library(lite / "static" / "pyodide")
    add_notebooks(lite, notebooks)
    add_page_script(lite)
