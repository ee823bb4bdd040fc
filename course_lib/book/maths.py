"""Turn TeX into MathML as the site is built, so that a page needs no script to show it."""

import html
import re

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

logger = logging.getLogger(__name__)
converter = LatexToMathML(fancy_error=False)

# Markdown leaves the inside of these elements alone, but JupyterLab typesets maths there.
LABEL = re.compile(r"<(summary|figcaption)\b.*?</\1>", re.DOTALL)
DOLLARS = re.compile(r"\\\$|(?<!\w)\$(?P<tex>[^\s$][^$]*)(?<![\s\\])\$(?!\d)")


def mathml(tex: str, where: nodes.Node, display: bool = False) -> str:
    try:
        return converter.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        logger.warning("bad TeX in $%s$: %s", tex, error, location=where)
        return ""


def write_inline(writer: HTML5Translator, node: nodes.math) -> None:
    tex = node.astext()
    if re.match(r"[\s,.;:)]", tex):
        logger.warning("$%s$ was read as maths: write a currency sign as \\$", tex, location=node)
    else:
        writer.body.append(mathml(tex, node))
    raise nodes.SkipNode


def side_by_side(tex: str) -> list[str]:
    """The formulas that `tex` sets apart with \\qquad, so that a narrow screen can stack them."""
    parts = tex.split(r"\qquad")
    pairs = [("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")]
    whole = all(part.count(start) == part.count(end) for part in parts for start, end in pairs)
    return [part for part in parts if part.strip()] if whole else [tex]


def write_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    formula = "".join(mathml(tex, node, display=True) for tex in side_by_side(node.astext()))
    # The theme lets the keyboard scroll an element of this class when it is too wide.
    writer.body.append(f'<div class="formula pst-scrollable-table-container">{formula}</div>\n')
    raise nodes.SkipNode


def typeset(label: str, where: nodes.Node) -> str:
    """`label` with its maths as MathML, and each escaped dollar as a plain one."""
    return DOLLARS.sub(lambda m: mathml(html.unescape(m["tex"]), where) if m["tex"] else "$", label)


def typeset_labels(app: Sphinx, page: nodes.document, docname: str) -> None:
    for raw in page.findall(nodes.raw):
        raw.children = [nodes.Text(LABEL.sub(lambda m: typeset(m[0], page), raw.astext()))]


def hold_punctuation(app: Sphinx, page: nodes.document, docname: str) -> None:
    """A browser would let the full stop after a formula start a new line."""
    for formula in list(page.findall(nodes.math)):
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)”]+", after)):
            formula.parent.replace(after, nodes.Text(after[marks.end() :]))
            unbroken = nodes.inline(classes=["unbroken"])
            formula.parent.replace(formula, unbroken)
            unbroken.extend([formula, nodes.Text(marks[0])])


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (write_inline, None), (write_block, None))
    app.connect("doctree-resolved", typeset_labels)
    app.connect("doctree-resolved", hold_punctuation)
