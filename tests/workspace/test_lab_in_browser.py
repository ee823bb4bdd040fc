"""`course lab`, as a learner meets it."""

import os
import re
import subprocess

import psutil
import pytest

from course_lib.cli import main
from tests.courses import command
from tests.lessons.quotes import disagreement
from tests.lessons.test_02 import SLIDERS


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """A page of JupyterLab on a learner's copy of the course, and that copy's folder."""
    home = tmp_path_factory.mktemp("home")
    folder = home / "mon cours d'été"
    main(["init", str(folder), "--student"])
    private = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("DATA", "CONFIG", "RUNTIME")}
    with psutil.Popen(
        command("course", "lab", "--no-browser"),
        cwd=folder / "lessons",
        env=os.environ | private,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            found = (re.search(r"(http://127.0.0.1:\d+)\S*(\?token=\w+)", x) for x in server.stderr)
            address, token = next(filter(None, found)).groups()
            page = browser.new_page(viewport={"width": 1300, "height": 1000})
            page.set_default_timeout(90_000)

            def open_notebook(path):
                page.goto(f"{address}/lab/tree/{path}{token}&reset")
                page.get_by_role("button", name=re.compile(r"\| Idle")).or_(
                    page.get_by_text("| Idle")
                ).first.wait_for()
                return page

            yield open_notebook, folder
            page.close()
        finally:
            server.terminate()
            server.communicate()


def test_a_slider_moves_by_keyboard_before_any_cell_is_run(lab):
    open_notebook, _ = lab
    page = open_notebook("lessons/02-five-houses.ipynb")
    slider = page.get_by_role("slider", name="The guess c")
    for _ in range(30):  # JupyterLab draws only the cells that are in view
        if slider.is_visible():
            break
        page.mouse.move(800, 500)
        page.mouse.wheel(0, 300)
        page.wait_for_timeout(200)
    figure = page.locator("figure", has=slider)
    before = figure.locator("img").get_attribute("src")
    slider.press("ArrowRight")
    slider.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == "300"
    readout = figure.locator(".course-readout").inner_text()
    assert not disagreement(readout, SLIDERS["The guess c"](300))
    assert figure.locator("img").get_attribute("src") != before
