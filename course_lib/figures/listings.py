"""How Part II draws a listing: a filled dot if it sold, and a hollow one if it did not."""

from typing import Any

from matplotlib.axes import Axes

from course_lib.figures.style import INK
from course_lib.inputs import Array


def mark_listings(ax: Axes, x: Array, height: Array, sold: Array, **options: Any) -> None:
    """A dot per listing, labelled for a legend. `options` go to `ax.plot`."""
    for label, name, fill in ((1, "sold", "full"), (0, "not sold", "none")):
        these = sold == label
        ax.plot(x[these], height[these], "o", color=INK, fillstyle=fill, label=name, **options)
