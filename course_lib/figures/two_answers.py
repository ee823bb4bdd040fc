"""Figures for lesson 2: one set of prices, two best constants."""

import numpy as np

from course_lib.datasets import five_houses
from course_lib.figures.canvas import Picture, axes, live, still, styled
from course_lib.figures.style import INK, MUTED, colour, look
from course_lib.figures.tables import number
from course_lib.fitting import best_constant
from course_lib.losses import AbsoluteError, SquaredError, cost

SQUARED, ABSOLUTE = SquaredError(), AbsoluteError()
NAMES, PRICES = five_houses().names, five_houses().prices


@styled
def move_the_guess() -> Picture:
    """Live: one guess c on the MSE curve and on the MAE curve."""
    panels = axes(columns=2, height=3.2)
    guesses = np.arange(100, 501, 2)
    mean, median = best_constant(SQUARED, PRICES), best_constant(ABSOLUTE, PRICES)
    for ax, loss, title in zip(panels, (SQUARED, ABSOLUTE), ("MSE", "MAE"), strict=True):
        best = best_constant(loss, PRICES)
        ax.plot(guesses, [cost(loss, PRICES, c) for c in guesses], **look(loss))
        ax.plot(best, cost(loss, PRICES, best), "^", color=colour(loss), markersize=9)
        ax.annotate(
            f"lowest at {best:g}",
            (best, cost(loss, PRICES, best)),
            xytext=(0, -21),
            textcoords="offset points",
            ha="center",
            color=colour(loss),
        )
        ax.set(title=title, xlabel="the guess c (k€)", xlim=(90, 510))
        ax.yaxis.set_major_formatter("{x:,.0f}")
    panels[0].set(ylim=(65_000, 140_000), ylabel="cost (k€²)")
    panels[1].set(ylim=(110, 330), ylabel="cost (k€)")

    def move(c: float) -> str:
        costs = cost(SQUARED, PRICES, c), cost(ABSOLUTE, PRICES, c)
        for ax, height in zip(panels, costs, strict=True):
            ax.axvline(c, ymin=0.15, color=MUTED, linewidth=1, alpha=0.5)
            ax.plot(c, height, "o", color=INK, markersize=8)
        return f"At c = {c:g}: MSE {number(costs[0])} and MAE {number(costs[1], 1)}."

    return live(
        panels[0],
        move,
        sorted({*range(100, 501, 10), mean} - {340}),
        start=280,
        label="The guess c",
        caption=f"One guess, judged twice. Anywhere between {median:g} and {mean:g}, a move that "
        "lowers one cost raises the other. Neither vertical axis starts at 0.",
        alt=f"Two plots of cost against the guess. MSE is a smooth bowl, lowest at {mean:g}. "
        f"MAE is made of straight pieces, lowest at {median:g}.",
    )


@styled
def who_pulls() -> Picture:
    """Each house's pull on the guess, at each loss's best constant."""
    panels = axes(columns=2, height=3.1, sharey=True)
    for ax, loss, title in zip(panels, (SQUARED, ABSOLUTE), ("MSE", "MAE"), strict=True):
        best = best_constant(loss, PRICES)
        pulls = PRICES - best if loss is SQUARED else np.sign(PRICES - best)
        bars = ax.barh(NAMES, pulls, height=0.55, color=colour(loss))
        ax.bar_label(bars, [number(pull) for pull in pulls], padding=4)
        ax.axvline(0, color=MUTED, linewidth=1)
        reach = 1.45 * pulls.max()
        ax.set(title=f"{title}, at c = {best:g}", xlim=(-reach, reach), xticks=[])
        ax.set_xlabel("← pulls down      pulls up →")
        ax.spines[["left", "bottom"]].set_visible(False)
        ax.tick_params(length=0, labelleft=True)
    panels[0].invert_yaxis()
    return still(
        panels[0],
        caption="Each answer is where a tug of war comes to rest. Under MSE a house pulls as "
        "hard as it is missed, so E alone balances the other four. Under MAE every missed house "
        "pulls equally.",
        alt="Two bar charts. At the mean, four short bars point down and E's one long bar points "
        "up. At the median, two equal bars point down, two point up, and C has none.",
    )


@styled
def move_the_penthouse() -> Picture:
    """Live: E's price, with the mean and the median."""
    ax = axes()
    ax.bar(range(4), PRICES[:4], width=0.55, color=MUTED, alpha=0.45)
    ax.set_xticks(range(5), NAMES)
    ax.set(xlim=(-0.6, 5.05), ylim=(0, 1250), xlabel="house", ylabel="price (k€)")
    losses = (SQUARED, ABSOLUTE)
    for loss in losses:
        ax.plot([], [], **look(loss))
    ax.legend(loc="upper left", title="Best single price under", alignment="left")

    def move(price: float) -> str:
        ax.bar(4, price, width=0.55, color=MUTED, alpha=0.8)
        mean, median = (best_constant(loss, [*PRICES[:4], price]) for loss in (SQUARED, ABSOLUTE))
        for loss, best, is_upper in (
            (SQUARED, mean, mean >= median),
            (ABSOLUTE, median, mean < median),
        ):
            ax.plot([-0.6, 4.45], [best, best], **look(loss))
            height = best + (1 if is_upper else -1) * max(0, 45 - abs(mean - median) / 2)
            ax.text(
                4.53, height, f"{best:g}", color=colour(loss), va="center", weight="bold", size=14
            )
        return (
            f"With E at {number(price)} k€, squared error predicts {mean:g} "
            f"and absolute error {median:g}."
        )

    return live(
        ax,
        move,
        range(100, 1201, 50),
        start=PRICES[4],
        label="Price of house E",
        caption="Squared error's answer, the mean, follows E wherever it goes. Absolute error's, "
        "the median, stays put unless E drops below house C.",
        alt="Five bars of house prices, E's by far the tallest. A line at the mean passes above "
        "four of the bars; a line at the median is level with house C.",
    )
