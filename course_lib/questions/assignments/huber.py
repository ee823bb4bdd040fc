"""Assignment 2: Huber's loss, its slope and its best constant."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.datasets import five_houses
from course_lib.fitting import best_constant
from course_lib.inputs import Array
from course_lib.losses import HalfSquaredError, Huber
from course_lib.questions import mistakes as m
from course_lib.questions.calling import the_checker
from course_lib.questions.choices import Choice
from course_lib.questions.functions import Function
from course_lib.questions.question import Case, Mistake, Mistakes, Recipe
from course_lib.questions.values import Number

LESSON = "03-huber"

PRICES = five_houses().prices
BY_HAND, DOUBLED = np.array([-7.0, 3, 12]), np.array([10.0, 20])
STREETS = [np.array([300.0, 310, 320, 330, fifth]) for fifth in (700, 7000, 70)]

MEDIAN_FOR_HUBER = Mistake(
    "Median for Huber", "With this delta, near houses pull by their distance."
)
NUDGES = (0.01, 0.001, 0.0001, 0.00001)
NUDGED = Mistake(
    "Measured with a nudge",
    "A nudge comes close, which makes it a good test. This question wants the exact formula.",
)

RESIDUALS: list[Case] = [
    ([0.5, -1, 3, -6, 0], 2),
    ([-0.25, 0.5, 4, -0.75], 0.5),
    ([-30, 50, 690, -80], 50),
    ([-1, 0.5, 10], 1),
]


def huber(r: ArrayLike, delta: float) -> Array:
    return Huber(delta)(r, 0)


def slope(r: ArrayLike, delta: float) -> Array:
    return -Huber(delta).gradient(r, 0)


def with_tail(tail: Recipe) -> Recipe:
    """Half squared error up to delta, then `tail(size of the miss, delta)`."""
    return lambda r, delta: np.where(abs(r) <= delta, r**2 / 2, tail(abs(r), delta))


def slips(use: Recipe) -> Mistakes:
    """The usual slips in Huber. `use(loss, ...)` makes an answer from a loss of `(r, delta)`."""

    def using(*losses: Recipe) -> tuple[Recipe, ...]:
        return tuple(lambda *case, loss=loss: use(loss, *case) for loss in losses)

    return {
        m.ONE_SIDED: using(lambda r, delta: np.where(r > delta, huber(r, delta), r**2 / 2)),
        m.PIECES_APART: using(
            with_tail(lambda miss, delta: delta * miss),
            with_tail(lambda miss, delta: miss),
            with_tail(lambda miss, delta: miss - delta / 2),
            with_tail(lambda miss, delta: delta * (miss - delta)),
            with_tail(lambda miss, delta: delta * (miss - 0.5)),
            with_tail(lambda miss, delta: delta * miss - delta / 2),
        ),
        m.DIVIDED_BY_DELTA: using(lambda r, delta: huber(r, delta) / delta),
        m.MISSING_HALF: using(
            lambda r, delta: np.where(abs(r) <= delta, r**2, huber(r, delta)),
            lambda r, delta: 2 * huber(r, delta),
        ),
        m.NO_ABSOLUTE: using(
            lambda r, delta: np.where(abs(r) <= delta, r**2 / 2, delta * (r - delta / 2))
        ),
    }


def nudged(nudge: float) -> Recipe:
    return lambda r, delta: (huber(r + nudge, delta) - huber(r, delta)) / nudge


def lopsided(r: Array, below: float, above: float) -> Array:
    return np.where(r < 0, huber(r, below), huber(r, above))


def ten_and_twenty(loss: Recipe) -> Array:
    return np.concatenate([HalfSquaredError()(DOUBLED, 0), loss(DOUBLED, 1)])


def delta_for(loss: float, r: float) -> Array:
    """Both solutions of delta * (r - delta / 2) = loss, the smaller first."""
    return np.sort(np.roots([0.5, -r, loss]))


QUESTIONS = [
    Number(
        id="huber-by-hand",
        lesson=LESSON,
        work="arithmetic",
        right=lambda: huber(BY_HAND, 4),
        mistakes=slips(lambda loss: loss(BY_HAND, 4)),
        hints=[
            "For each residual, first decide which piece applies: is its size above delta?",
            "Two of the three are on the straight piece. Use their sizes, without the sign.",
        ],
    ),
    Number(
        id="ten-and-twenty",
        lesson=LESSON,
        work="predict",
        in_lesson=True,
        right=lambda: ten_and_twenty(huber),
        mistakes={
            m.MISSING_HALF: lambda: ten_and_twenty(huber) * [2, 2, 1, 1],
            m.PIECES_APART: lambda: ten_and_twenty(lambda r, delta: delta * r),
        },
        hints=[
            "Half squared error is half of r times r, however large r is.",
            "Both residuals are beyond delta, so Huber uses delta * (r - delta / 2) for each.",
        ],
    ),
    Function(
        id="huber",
        lesson=LESSON,
        work="function",
        in_lesson=True,
        one_at_a_time=True,
        cases=RESIDUALS,
        right=lambda r, delta: huber(r, delta),
        mistakes={**m.not_averaging(huber), **slips(lambda loss, r, delta: loss(r, delta))},
        hints=[
            "Work out both pieces for every residual, then choose between them by its size.",
            "np.where(np.abs(r) <= delta, a, b) takes a for the small misses and b for the rest.",
        ],
    ),
    Function(
        id="huber-slope",
        lesson=LESSON,
        work="function",
        in_lesson=True,
        one_at_a_time=True,
        cases=RESIDUALS,
        right=slope,
        mistakes={
            m.GRADIENT_SIGN: lambda r, delta: -slope(r, delta),
            m.NO_CAP: lambda r, delta: r,
            m.ONE_SIDED: lambda r, delta: np.minimum(r, delta),
            m.DIVIDED_BY_DELTA: lambda r, delta: slope(r, delta) / delta,
            Mistake("Slope without its sign", "To the left of 0 the curve runs downhill."): (
                lambda r, delta: np.where(abs(r) <= delta, r, delta),
                lambda r, delta: abs(slope(r, delta)),
            ),
            NUDGED: tuple(map(nudged, NUDGES)),
        },
        hints=[
            "Take the pieces in turn. How steep is the bowl at r? And each straight piece?",
            "Keep r, but never let it above delta or below -delta. Look up np.clip.",
        ],
    ),
    Choice(
        id="expose-the-bug",
        lesson=LESSON,
        work="bug",
        right=lambda: "c",
        mistakes={
            Mistake("Delta of 1 hides it", "What does multiplying or dividing by 1 change?"): (
                lambda: "a",
                lambda: "b",
            ),
            Mistake("A residual of 0 hides it", "Any multiple of Huber is 0 there."): lambda: "d",
        },
        hints=[
            "Compare the code with the formula, piece by piece. Both are off by the same factor.",
            "Work out true Huber for each test, and run the suspect on it. Three of them agree.",
        ],
    ),
    Function(
        id="fix-huber-gradient",
        lesson=LESSON,
        work="bug",
        in_lesson=True,
        cases=[
            ([200, 180, 900, 100], [210, 175, 215, 300], 50),
            ([10, 12, 7], [10, 11.5, 14], 2),
            ([3, 8], [3.25, 6], 0.5),
        ],
        right=lambda y, y_hat, delta: Huber(delta).gradient(y, y_hat),
        mistakes={
            Mistake(
                "Both bugs still there",
                "Check which way each gradient points, and try a prediction that is far too high.",
            ): lambda y, y_hat, delta: np.minimum(y - y_hat, delta),
            m.GRADIENT_SIGN: lambda y, y_hat, delta: slope(y - y_hat, delta),
            m.ONE_SIDED: (
                lambda y, y_hat, delta: -np.minimum(y - y_hat, delta),
                lambda y, y_hat, delta: np.minimum(y_hat - y, delta),
            ),
        },
        hints=[
            "Take a prediction that is too low. If it rises, should the loss go up or down?",
            "Now take one that is 500 too high, with delta = 50. How steep can Huber get?",
        ],
    ),
    Number(
        id="huber-constant",
        lesson=LESSON,
        work="arithmetic",
        in_lesson=True,
        right=lambda: best_constant(Huber(50), PRICES),
        mistakes={
            m.NO_CAP: lambda: PRICES.mean(),
            m.CAP_AS_ZERO: lambda: PRICES[:4].mean(),
            MEDIAN_FOR_HUBER: lambda: np.median(PRICES),
            m.EUROS: lambda: 1000 * best_constant(Huber(50), PRICES),
        },
        hints=[
            "Which houses will be within delta of the answer? How hard does each of the five pull?",
            "Solve (180 - c) + (200 - c) + (210 - c) + (220 - c) + 50 = 0.",
        ],
    ),
    Number(
        id="move-the-outlier",
        lesson=LESSON,
        work="predict",
        right=lambda: [best_constant(Huber(40), street) for street in STREETS],
        mistakes={
            m.NO_CAP: lambda: [street.mean() for street in STREETS],
            m.CAP_AS_ZERO: lambda: [street[:4].mean() for street in STREETS],
            MEDIAN_FOR_HUBER: lambda: [np.median(street) for street in STREETS],
            Mistake("Pull without its sign", "A very cheap house pulls the constant down."): (
                lambda: [best_constant(Huber(40), STREETS[0])] * 3
            ),
        },
        hints=[
            "In each case, is the fifth house beyond delta? How hard does it pull, and which way?",
            "Without it the constant would be 315. A pull of 40 is shared among four houses.",
        ],
    ),
    Number(
        id="which-delta",
        lesson=LESSON,
        work="arithmetic",
        right=lambda: delta_for(32, 10)[0],
        mistakes={
            Mistake("The wrong piece", "With that delta, which piece is a residual of 10 on?"): (
                lambda: delta_for(32, 10)[1]
            ),
            m.PIECES_APART: lambda: 32 / 10,
        },
        hints=[
            "On the curved piece the loss would be 50. So this residual is on the straight piece.",
            "Try whole numbers below 10 in delta * (10 - delta / 2).",
        ],
    ),
    Function(
        id="lopsided-huber",
        lesson=LESSON,
        work="function",
        off_limits=the_checker,
        one_at_a_time=True,
        cases=[([-6, -1, 0, 3, 9], 2, 5), ([-40, -8, 0.25, 0.75], 10, 0.5), ([-0.75, 4], 0.25, 3)],
        right=lopsided,
        mistakes={
            **m.not_averaging(lopsided),
            Mistake("Sides swapped", "`below` is the delta for residuals below 0."): (
                lambda r, below, above: lopsided(r, above, below)
            ),
            Mistake("One delta for both sides", "Each residual needs the delta for its side."): (
                lambda r, below, above: huber(r, below),
                lambda r, below, above: huber(r, above),
            ),
        },
        hints=[
            "Nothing about the formula changes, except that delta now differs between residuals.",
            "Make an array of deltas with np.where(r < 0, below, above), and use it as before.",
        ],
    ),
]
