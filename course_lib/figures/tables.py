"""Small tables of results that read well in a notebook and on the site."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any


@dataclass(frozen=True)
class Table:
    markdown: str = field(repr=False)

    def _repr_markdown_(self) -> str:
        return self.markdown


def number(value: float, decimals: int = 0) -> str:
    """A number as the course prints it: 78,016 or −162."""
    return f"{value:z,.{decimals}f}".replace("-", "−").replace("inf", "∞")


def table(columns: Mapping[str, Any], decimals: int = 2) -> Table:
    """A table with a column per entry, as in `table({"price": prices, "residual": r})`.

    A column of numbers shows as many decimals as it needs, up to `decimals`.
    """
    lengths = {name: len(values) for name, values in columns.items()}
    if len(set(lengths.values())) != 1:
        raise ValueError(f"every column must have the same length, but they have {lengths}")
    cells = [_column(name, list(values), decimals) for name, values in columns.items()]
    return Table("\n".join(f"| {' | '.join(row)} |" for row in zip(*cells, strict=True)))


def _column(name: str, values: list[Any], decimals: int) -> list[str]:
    if not all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        return [_text(name), ":--", *(_text(str(value)) for value in values)]
    needed = next(
        places
        for places in range(decimals + 1)
        if all(round(value, places) == round(value, decimals) for value in values)
    )
    return [_text(name), "--:", *(number(float(value), needed) for value in values)]


def _text(text: str) -> str:
    """Text that Markdown will show as it is. (Jupyter finds maths first, hence the span.)"""
    return re.sub(r"([\\`*_\[\]<>|])", r"\\\1", " ".join(text.split())).replace(
        "$", r"<span>\$</span>"
    )
