"""Each lesson's test module lists, in SLIDERS, the numbers that its live figures must show."""

import importlib
import json

import nbformat
from bs4 import BeautifulSoup

from tests.lessons.quotes import disagreement
from tests.lessons.test_prose import LESSONS, each


def expected_numbers(lesson):
    return importlib.import_module(f"tests.lessons.test_{lesson.stem[:2]}").SLIDERS


def stored_sliders(lesson):
    cells = nbformat.read(lesson, 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    page = BeautifulSoup("".join(output.get("text/html", "") for output in outputs), "html.parser")
    return [json.loads(data.text) for data in page.select("script[type='application/json']")]


@each(LESSONS)
def test_every_state_of_every_slider_shows_the_librarys_numbers(path):
    sliders, expected = stored_sliders(path), expected_numbers(path)
    assert sorted(slider["label"] for slider in sliders) == sorted(expected)
    for slider in sliders:
        assert len(set(slider["drawings"])) > 1
        for value, readout in zip(slider["values"], slider["readouts"], strict=True):
            assert not disagreement(readout, expected[slider["label"]](float(value))), readout
