"""Figures for lesson 4: gradient descent on one constant."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes

from course_lib.datasets import five_houses
from course_lib.figures.canvas import Picture, axes, live, still, styled
from course_lib.figures.style import INK, MUTED, colour, look
from course_lib.figures.tables import number
from course_lib.fitting import best_constant, descend
from course_lib.inputs import Array
from course_lib.losses import AbsoluteError, HalfSquaredError, Huber, Loss, cost

HALF_SQUARED, ABSOLUTE, HUBER = HalfSquaredError(), AbsoluteError(), Huber(50)
PRICES = five_houses().prices
GUESS = "the guess c (k€)"


@styled
def step_by_step() -> Picture:
    """Live: a walk down the half squared cost, with the slope underfoot."""
    ax = axes()
    _bowl(ax, -40, 560)
    ax.set(ylim=(30_000, 115_000))
    rate, last = 0.5, 8
    walk = _walk(HALF_SQUARED, [rate] * last)

    def move(steps: float) -> str:
        so_far = walk[: int(steps) + 1]
        c, heights = so_far[-1], _heights(so_far)
        gradient = HALF_SQUARED.gradient(PRICES, c).mean()
        reach = np.array([-55, 55])
        ax.plot(so_far, heights, "o:", color=MUTED, linewidth=1.2)
        ax.plot(c + reach, heights[-1] + gradient * reach, color=INK)
        ax.plot(c, heights[-1], "o", color=INK, markersize=9)
        return (
            f"Step {steps:g}: c = {number(c, 2)} and the gradient is {number(gradient, 2)}, "
            f"so the next move is {number(-rate * gradient, 2)} to the right."
        )

    return live(
        ax,
        move,
        range(last + 1),
        start=1,
        label="Steps taken",
        caption="The walker knows only the tilt of the short straight line. The ground levels out "
        "towards the bottom, so the moves shorten. The cost axis does not start at 0.",
        alt="A bowl-shaped cost curve. A dot moves down its left side in ever shorter hops, "
        "with a straight line through it showing the slope at that point.",
    )


@styled
def three_walks() -> Picture:
    """The same loop under three losses, in close-up and in full."""
    early, whole = axes(columns=2, height=3.4, sharey=True)
    losses = (HALF_SQUARED, HUBER, ABSOLUTE)
    ends = [f"{best_constant(loss, PRICES):g}" for loss in losses]
    for loss in losses:
        walk = descend(loss, None, PRICES, rate=0.5, steps=700).path[:, 0]
        early.plot(walk[:21], **look(loss))
        whole.plot(walk, **look(loss))
    for end, lift in zip(ends, (5, 5, -15), strict=True):
        whole.annotate(end, (700, float(end)), (0, lift), textcoords="offset points", ha="right")
    early.set(title="The first 20 steps", xlabel="step", ylabel=GUESS, ylim=(0, 385))
    whole.set(title="The long run", xlabel="step")
    early.figure.legend(handles=early.lines, loc="outside lower center", ncols=3)
    return still(
        early,
        caption="One loop, one start, one learning rate. The loss decides where the walk ends, "
        "and also how long it takes.",
        alt=f"The guess plotted against the step. Half squared error leaps to {ends[0]}, Huber "
        f"climbs steadily to {ends[1]}, and absolute error takes hundreds of steps to {ends[2]}.",
    )


@styled
def turn_up_the_rate() -> Picture:
    """Live: ten steps under half squared error, at each learning rate."""
    bowl, trace = axes(columns=2, height=3.3)
    mean, steps = best_constant(HALF_SQUARED, PRICES), 10
    limits = (mean - 620, mean + 620)
    _bowl(bowl, *limits)
    bowl.set(title="On the cost", ylim=(20_000, 230_000), yticks=[], xticks=[0, mean, 2 * mean])
    trace.axhline(mean, color=MUTED, linewidth=1)
    trace.set(title="Step by step", xlabel="step", ylabel=GUESS, xlim=(-0.4, steps + 0.4))
    trace.set(ylim=limits, yticks=[0, mean, 2 * mean])

    def move(rate: float) -> str:
        walk = _walk(HALF_SQUARED, [rate] * steps)
        for ax, points in ((bowl, (walk, _heights(walk))), (trace, (range(steps + 1), walk))):
            ax.plot(*points, "o-", color=INK, linewidth=1.1, markersize=4.5)
        return (
            f"At rate {rate:g}, {steps} steps end at c = {number(walk[-1], 1)}. "
            f"The bottom is at {mean:g}."
        )

    return live(
        bowl,
        move,
        [0.02, 0.05, *(tenths / 10 for tenths in range(1, 23))],
        start=0.1,
        label="Learning rate",
        caption="Ten steps from c = 0 under half squared error. Try 1, then 1.8, then 2, then 2.1.",
        alt="A walk drawn on the cost bowl, and again against the step number. At a small rate it "
        "creeps down one side. At larger rates it zigzags across the bowl, then climbs out of it.",
    )


@styled
def crawl_or_jitter() -> Picture:
    """Absolute error with a small rate, a large rate and a shrinking one."""
    fixed, shrinking = axes(columns=2, height=3.2, sharey=True)
    median, steps = best_constant(ABSOLUTE, PRICES), np.arange(31)
    walks = [
        (fixed, np.full(30, 3.0), "rate 3: crawls", (11, 12)),
        (fixed, np.full(30, 60.0), "rate 60: jitters", (11, 242)),
        (shrinking, 60 * 0.9 ** steps[:-1], "from 60: settles", (11, 242)),
    ]
    for ax, rates, name, place in walks:
        ax.plot(steps, _walk(ABSOLUTE, rates), ".-", color=colour(ABSOLUTE), linewidth=1.3)
        ax.text(*place, name)
    for ax, title in ((fixed, "A fixed rate"), (shrinking, "A shrinking rate")):
        ax.axhline(median, color=MUTED, linewidth=1, zorder=0)
        ax.set(title=title, xlabel="step")
    fixed.set(ylabel=GUESS, ylim=(0, 270), yticks=[0, 100, median])
    return still(
        fixed,
        caption="Under absolute error a fixed rate forces a choice between slow and shaky. "
        "A rate that starts large and shrinks avoids both.",
        alt=f"Three walks towards {median:g}. One is far short after 30 steps, one zigzags across "
        "the target without end, and one arrives quickly with zigzags that die away.",
    )


def _walk(loss: Loss, rates: Iterable[float]) -> Array:
    """The guesses from 0, with a rate per step. Taken a step at a time, a runaway can be drawn."""
    guesses = [0.0]
    for rate in rates:
        guesses.append(descend(loss, None, PRICES, rate, steps=1, start=guesses[-1]).intercept)
    return np.array(guesses)


def _heights(guesses: Array) -> list[float]:
    return [cost(HALF_SQUARED, PRICES, c) for c in guesses]


def _bowl(ax: Axes, low: float, high: float) -> None:
    guesses = np.linspace(low, high, 81)
    ax.plot(guesses, _heights(guesses), **look(HALF_SQUARED))
    ax.set(xlabel=GUESS, ylabel="cost (k€²)", xlim=(low, high))
    ax.yaxis.set_major_formatter("{x:,.0f}")
