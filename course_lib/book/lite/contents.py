"""The notebooks that JupyterLite offers, and the script that ties their page to the site."""

import json
import shutil
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

SCRIPT = Path(__file__).with_name("page.js")


def add_notebooks(lite: Path, notebooks: Mapping[str, Path]) -> None:
    """Publish the notebooks unchanged, with the listing that a Jupyter server would give.

    They lie in the top folder because a download is named after its whole path.
    """
    files, index = lite / "files", lite / "api" / "contents"
    files.mkdir(exist_ok=True)
    index.mkdir(parents=True, exist_ok=True)
    copies = [shutil.copyfile(path, files / f"{name}.ipynb") for name, path in notebooks.items()]
    listing = {"content": [describe(copy) for copy in copies]}
    (index / "all.json").write_text(json.dumps(listing), encoding="utf-8")


def describe(notebook: Path) -> dict[str, object]:
    """A notebook's entry in the listing, as Jupyter's contents API defines it."""
    now = datetime.now(UTC).isoformat()
    return {
        "name": notebook.name,
        "path": notebook.name,
        "type": "notebook",
        "size": notebook.stat().st_size,
        "created": now,
        "last_modified": now,
        "writable": True,
        "content": None,
        "format": None,
        "mimetype": None,
    }


def add_page_script(lite: Path) -> None:
    page = lite / "notebooks" / "index.html"
    script = f'<script type="module">\n{SCRIPT.read_text(encoding="utf-8")}</script>'
    icon = '<link rel="icon" href="favicon.ico">'  # or the browser looks outside the site for one
    html = page.read_text(encoding="utf-8").replace("</head>", f"{icon}{script}</head>")
    page.write_text(html, encoding="utf-8")
