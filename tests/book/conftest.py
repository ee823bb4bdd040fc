import os
import shutil

import pytest
from filelock import FileLock

from tests.book.sites import serving
from tests.courses import copy_from_checkout, release_afresh, run


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    """The whole course's site, with solutions. It is built once, by whichever worker asks first."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder = shared / "whole course é"
    site = folder / "_build" / "html"
    with FileLock(shared / "site.lock"):
        if not site.exists():
            shutil.rmtree(folder, ignore_errors=True)
            copy_from_checkout(release_afresh(folder), "lessons", "_config.yml")
            run(folder, "course", "build")
    return site


@pytest.fixture(scope="session")
def site_url(site_dir):
    """The site's address, which lies under a sub-path as it does on GitHub Pages."""
    with serving(site_dir.parent) as address:
        yield f"{address}{site_dir.name}/"
