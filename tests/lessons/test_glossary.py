"""The glossary is in order, and sends the reader to a lesson that really uses each term."""

import re

import nbformat

from tests.lessons.notebooks import FOLDER

PAGE = (FOLDER / "glossary.md").read_text(encoding="utf-8")
ENTRIES = re.findall(r"^### ([^\n]+)\n[^#]*\[Lesson (\d+)\]\((.+?)\)", PAGE, re.MULTILINE)
SPELT_IN_LESSONS = {"Zero–one loss": "0–1 loss", "Training": "trained"}


def prose(name):
    cells = nbformat.read(FOLDER / name, 4).cells
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return " ".join(text.replace("*", "").lower().split())


def test_terms_are_in_alphabetical_order():
    terms = [term.lower() for term, _, _ in ENTRIES]
    assert terms == sorted(set(terms)) and len(terms) == PAGE.count("### ")


def test_each_term_appears_in_the_lesson_it_links_to():
    lessons = {name: prose(name) for name in {name for _, _, name in ENTRIES}}
    for term, number, name in ENTRIES:
        assert int(name[:2]) == int(number), term
        found = SPELT_IN_LESSONS.get(term, term).lower() in lessons[name]
        assert found, f"{name} does not mention {term}"
