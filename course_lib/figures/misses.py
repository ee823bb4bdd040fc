"""Figures for lesson 1: four houses priced by the square metre, and the misses that follow."""

import numpy as np
from matplotlib.axes import Axes

from course_lib.datasets import five_houses
from course_lib.figures.canvas import Picture, axes, live, still, styled
from course_lib.figures.style import INK, MUTED, PAPER, colour, look
from course_lib.figures.tables import number
from course_lib.losses import AbsoluteError, SquaredError, cost

SQUARED, ABSOLUTE = SquaredError(), AbsoluteError()
NAMES, SIZES, PRICES = five_houses().names[:4], five_houses().sizes[:4], five_houses().prices[:4]
THETA = "θ (k€ per m²)"


@styled
def two_agents(agents: dict[str, float]) -> Picture:
    """Each agent's line through the houses, with the misses drawn in."""
    panels = axes(columns=len(agents), height=3.3, sharey=True)
    for ax, (agent, theta) in zip(panels, agents.items(), strict=True):
        _draw_houses(ax)
        _draw_rule(ax, theta)
        ax.set(title=f"{agent}: {theta:g} × size", ylim=(110, 260))
    panels[0].set_ylabel("price (k€)")
    return still(
        panels[0],
        caption="Dots are the real prices, and the line is what the agent predicts. Each upright "
        "stroke is a residual: positive for a house above the line, negative for one below.",
        alt="Two plots of price against size. The first agent's line passes through houses C and "
        "D and far below A. The second's is closer to A and B, and passes above C and D.",
    )


@styled
def two_judges(agents: dict[str, float]) -> Picture:
    """Each agent's four losses stacked up, under absolute error and under squared error."""
    panels = axes(columns=2, height=3.3)
    winners = []
    for ax, loss, unit in zip(panels, (ABSOLUTE, SQUARED), ("k€", "k€²"), strict=True):
        losses = {agent: loss(PRICES, theta * SIZES) for agent, theta in agents.items()}
        tallest = max(values.sum() for values in losses.values())
        for agent, values in losses.items():
            bottoms = values.cumsum() - values
            blocks = ax.bar([agent] * 4, values, 0.6, bottoms, color=colour(loss), edgecolor=PAPER)
            names = np.where(values > 0.08 * tallest, NAMES, "")  # a sliver has no room for a name
            ax.bar_label(blocks, names, label_type="center", color=PAPER)
            ax.text(agent, values.sum() + 0.02 * tallest, number(values.sum()), ha="center")
        ax.set(title=look(loss)["label"].capitalize(), ylabel=f"total loss ({unit})")
        ax.set(xlim=(-0.6, 1.6), ylim=(0, 1.12 * tallest), yticks=[])
        ax.tick_params(labelcolor=INK, length=0)
        winners.append(min((values.sum(), agent) for agent, values in losses.items())[1])
    return still(
        panels[0],
        caption="The same misses, piled up twice. Each cost is a quarter of its pile. Absolute "
        f"error prefers {winners[0]}. Squaring swells the one large miss, on house A, and squared "
        f"error prefers {winners[1]}.",
        alt=f"Two pairs of stacked bars, with a block for each house. {winners[0]}'s stack is the "
        f"shorter under absolute error, and {winners[1]}'s under squared error.",
    )


@styled
def turn_the_dial() -> Picture:
    """Live: one value of θ, as a line through the houses and as a point on the cost landscape."""
    street, landscape = axes(columns=2, height=3.3)
    _draw_houses(street)
    street.set(title="The misses", ylabel="price (k€)", ylim=(65, 320))
    _draw_landscape(landscape)
    landscape.set_title("The cost")

    def move(theta: float) -> str:
        _draw_rule(street, theta)
        landscape.plot(theta, _height(theta), "o", color=INK, markersize=9)
        residuals = ", ".join(number(r, 2).rstrip("0").rstrip(".") for r in PRICES - theta * SIZES)
        return (
            f"At θ = {theta:g} the residuals are {residuals}, "
            f"and the cost is {number(_height(theta), 1)}."
        )

    return live(
        street,
        move,
        np.linspace(1.7, 3, 27).round(2),
        start=1.9,
        label="The parameter θ",
        caption="A whole line on the left is a single point on the right. The height of that "
        "point is the mean of the four squared misses.",
        alt="On the left, four houses and a line that tilts with θ. On the right, the cost against "
        "θ is a bowl, and a dot on it marks the current line.",
    )


@styled
def slope_or_stairs(tolerance: float, theta: float) -> Picture:
    """The view from `theta` on the squared-error landscape, and on a count of large misses."""
    bowl, stairs = axes(columns=2, height=3.1)
    _draw_landscape(bowl)
    bowl.set_title("Squared error")
    bowl.plot(theta, _height(theta), "o", color=INK, markersize=9)
    bowl.text(theta + 0.08, _height(theta), "downhill →")

    def count(theta: float) -> int:
        return int((ABSOLUTE(PRICES, theta * SIZES) > tolerance).sum())

    edges = np.sort([1.65, *(PRICES - tolerance) / SIZES, *(PRICES + tolerance) / SIZES, 3.2])
    counts = [count(middle) for middle in (edges[:-1] + edges[1:]) / 2]
    stairs.stairs(counts, edges, baseline=None, color=MUTED, linewidth=2.2)
    stairs.plot(theta, count(theta), "o", color=INK, markersize=9)
    stairs.text(theta, count(theta) + 0.3, "which way?", ha="center")
    stairs.set(title="Complaints", xlabel=THETA, ylabel=f"misses over {tolerance:g} k€")
    stairs.set(xlim=bowl.get_xlim(), ylim=(0, 4.9), xticks=bowl.get_xticks(), yticks=range(5))
    return still(
        bowl,
        caption=f"Standing at θ = {theta:g} on two landscapes. Both have low ground nearby, but "
        "only one lets you feel where it is.",
        alt="On the left, a dot on the sloping side of a smooth bowl. On the right, a dot on a "
        "level stretch of a landscape made of flat steps and sheer drops.",
    )


def _height(theta: float) -> float:
    return cost(SQUARED, PRICES, theta * SIZES)


def _draw_houses(ax: Axes) -> None:
    ax.plot(SIZES, PRICES, "o", color=INK, markersize=7, zorder=3)
    ax.set(xlabel="size (m²)", xlim=(52, 108), xticks=[60, 80, 100])
    for name, size in zip(NAMES, SIZES, strict=True):
        ax.text(size, 0.02, name, ha="center", transform=ax.get_xaxis_transform())


def _draw_rule(ax: Axes, theta: float) -> None:
    ends = np.array([55, 105])
    ax.plot(ends, theta * ends, color=MUTED, linewidth=1.6)
    for size, price in zip(SIZES, PRICES, strict=True):
        ax.plot([size, size], [theta * size, price], color=INK, solid_capstyle="butt")


def _draw_landscape(ax: Axes) -> None:
    thetas = np.linspace(1.65, 3.05, 71)
    ax.plot(thetas, [_height(theta) for theta in thetas], **look(SQUARED))
    ax.set(xlabel=THETA, ylabel="cost J(θ)", xlim=(1.6, 3.1), ylim=(0, 4400), xticks=[2, 2.5, 3])
    ax.set_yticks([0, 2000, 4000], ["0", "2,000", "4,000"])
