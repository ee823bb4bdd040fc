import pytest
from bs4 import BeautifulSoup

from course_lib.book.maths import side_by_side, typeset


@pytest.mark.parametrize(
    ("label", "text", "formulas"),
    [
        (r"Is $r &lt; \delta$?", "Is r<δ?", 1),
        ("$a$ or $b$", "a or b", 2),
        ("From 160 k$ to 185 k$, in k$.", "From 160 k$ to 185 k$, in k$.", 0),
        (r"From 160 k\$ to 185 k\$", "From 160 k$ to 185 k$", 0),
        ("Between $5 and $10", "Between $5 and $10", 0),
        ("3 k$ when $p$ is small", "3 k$ when p is small", 1),
    ],
)
def test_a_label_tells_maths_from_money(label, text, formulas):
    shown = BeautifulSoup(typeset(label, where=None), "html.parser")
    assert (shown.text, len(shown.select("math"))) == (text, formulas)


def test_a_formula_is_split_only_between_whole_parts():
    assert side_by_side(r"a = 1 \qquad b = \frac{1}{2}") == ["a = 1 ", r" b = \frac{1}{2}"]
    for tex in (r"\frac{a \qquad b}{2}", r"\begin{aligned} a \qquad b \end{aligned}"):
        assert side_by_side(tex) == [tex]
