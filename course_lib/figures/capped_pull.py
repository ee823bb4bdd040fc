"""Figures for lesson 3: Huber's loss, its capped slope, and what the cap does to the houses."""

import numpy as np

from course_lib.datasets import five_houses
from course_lib.figures.canvas import Picture, axes, live, styled
from course_lib.figures.style import INK, MUTED, colour, look
from course_lib.figures.tables import number
from course_lib.fitting import best_constant
from course_lib.losses import AbsoluteError, HalfSquaredError, Huber, SquaredError

NAMES, PRICES = five_houses().names, five_houses().prices
MEAN, MEDIAN = np.mean(PRICES), np.median(PRICES)


@styled
def move_the_join() -> Picture:
    """Live: δ, on Huber's loss and on its slope, with half squared error for comparison."""
    value, slope = axes(columns=2, height=3.4)
    half, far = HalfSquaredError(), 4
    r = np.linspace(-5, 5, 81)
    value.plot(r, half(r, 0), **look(half), linewidth=1.4)
    slope.plot(r, -half.gradient(r, 0), **look(half), linewidth=1.4)
    slope.axhline(0, color=MUTED, linewidth=0.8)
    value.plot([], [], **look(Huber()) | {"label": "Huber"})
    value.legend(loc="upper center")
    value.set(title="The loss", ylim=(-0.5, 16), yticks=[0, 5, 10])
    slope.set(title="Its slope", ylim=(-5.3, 5.3), yticks=[-4, -2, 0, 2, 4])
    for ax in (value, slope):
        ax.set(xlabel="residual r", xlim=(-5, 5), xticks=[-4, -2, 0, 2, 4])

    def move(delta: float) -> str:
        huber, joins = Huber(delta), np.array([-delta, delta])
        corners = np.array([r[0], *joins, r[-1]])
        value.plot(r, huber(r, 0), **look(huber), linewidth=2.8)
        value.plot(joins, huber(joins, 0), "o", color=INK)
        slope.plot(corners, -huber.gradient(corners, 0), **look(huber), linewidth=2.8)
        slope.plot(joins, joins, "o", color=INK)
        return (
            f"With δ = {delta:g}, a miss of {far} has a loss of {huber(far, 0):g} and a slope of "
            f"{-huber.gradient(far, 0):g}. Half squared error gives {half(far, 0):g} and "
            f"{-half.gradient(far, 0):g}."
        )

    return live(
        value,
        move,
        np.arange(0.25, 4.6, 0.25),
        start=1.5,
        label="The join δ",
        caption="Between the two dots, Huber is half squared error. Beyond them it carries "
        "straight on, so its slope stops growing.",
        alt="On the left, Huber's loss follows a bowl near zero and then leaves it along straight "
        "lines. On the right, its slope rises from −δ to δ and is level outside them.",
    )


@styled
def move_the_penthouse(huber: Huber) -> Picture:
    """Live: three best constants against E's price, in full and in close-up."""
    whole, close = axes(columns=2, height=3.5)
    losses = {"mean": SquaredError(), "Huber": huber, "median": AbsoluteError()}
    prices = sorted({*range(100, 300, 10), *range(300, 1001, 50), _where_e_is_capped(huber)})
    answers = {
        name: [best_constant(loss, [*PRICES[:4], price]) for price in prices]
        for name, loss in losses.items()
    }
    for ax in (whole, close):
        for name, loss in losses.items():
            ax.plot(prices, answers[name], **look(loss) | {"label": name})
        ax.set_xlabel("price of E (k€)")
    whole.set(title="The three answers", ylabel="best constant (k€)", ylim=(170, 375))
    whole.set(xlim=(70, 1030), xticks=[200, 500, 900], yticks=[200, 250, 300, 350])
    whole.legend(loc="upper left")
    close.set(title="Close up", xlim=(85, 365), ylim=(178, 236), yticks=[180, 200, 220])

    def move(price: float) -> str:
        best = {name: best_constant(loss, [*PRICES[:4], price]) for name, loss in losses.items()}
        for ax in (whole, close):
            for name, marker in zip(losses, "oDs", strict=True):
                ax.plot(price, best[name], marker, color=colour(losses[name]), markersize=8)
        return (
            f"With E at {number(price)} k€, the mean is {best['mean']:g}, "
            f"Huber's answer {best['Huber']:g} and the median {best['median']:g}."
        )

    return live(
        whole,
        move,
        prices,
        start=350,
        label="Price of house E",
        caption=f"With δ = {huber.delta:g}, Huber's answer is the mean for as long as E looks like "
        f"the other houses. Once E is more than {huber.delta:g} k€ from that answer, "
        "Huber stops following.",
        alt="Three lines of best constant against E's price. The mean rises without end. Huber's "
        f"line follows it briefly and levels off at {answers['Huber'][-1]:g}, just above the "
        f"median at {answers['median'][-1]:g}.",
    )


@styled
def from_median_to_mean() -> Picture:
    """Live: δ, with each house's pull and the best constant at which they balance."""
    pulls, answer = axes(columns=2, height=3.2)
    pulls.axvline(0, color=MUTED, linewidth=1)
    pulls.set(title="Who pulls", xlabel="← down      up →", xlim=(-400, 760), xticks=[])
    pulls.set(yticks=range(5), yticklabels=NAMES, ylim=(4.6, -0.6))
    pulls.spines[["left", "bottom"]].set_visible(False)
    pulls.tick_params(length=0)

    deltas = [1, 10, 20, 30, 40, *range(50, 551, 50), PRICES[4] - MEAN, 600, 700]
    for name, level, loss in [("mean", MEAN, SquaredError()), ("median", MEDIAN, AbsoluteError())]:
        answer.axhline(level, **look(loss), linewidth=1.4)
        answer.text(350, level + 4, name, ha="center", color=colour(loss))
    answer.plot(deltas, [best_constant(Huber(d), PRICES) for d in deltas], **look(Huber()))
    answer.set(title="Best constant (k€)", xlabel="δ (k€)", xlim=(-20, 720), ylim=(195, 360))
    answer.set_yticks([MEDIAN, 250, 300, MEAN])

    def move(delta: float) -> str:
        huber = Huber(delta)
        best = best_constant(huber, PRICES)
        forces = -huber.gradient(PRICES, best)
        bars = pulls.barh(range(5), forces, height=0.55, color=colour(huber))
        pulls.bar_label(bars, [number(force, 1).removesuffix(".0") for force in forces], padding=4)
        answer.plot(delta, best, "o", color=INK, markersize=8)
        return f"With δ = {delta:g}, E pulls with {forces[4]:g} and the best constant is {best:g}."

    return live(
        pulls,
        move,
        deltas,
        start=200,
        label="δ for the houses",
        caption="The harder E is allowed to pull, the further it drags the answer from the median, "
        "until there is nothing left to cap and the answer is the mean.",
        alt="On the left, a bar for each house's pull: E's points up and balances the rest. On the "
        f"right, the best constant climbs with δ from {MEDIAN:g} to {MEAN:g} and then stays level.",
    )


def _where_e_is_capped(huber: Huber) -> float:
    return round(best_constant(huber, PRICES) + huber.delta)
