"""Assignment 3: gradients, the training loop, leverage, and choosing delta."""

from functools import cache

import numpy as np

from course_lib.datasets import ames
from course_lib.fitting import descend, fit
from course_lib.inputs import Array
from course_lib.losses import AbsoluteError, HalfSquaredError, Huber, Loss, SquaredError, cost
from course_lib.questions import mistakes as m
from course_lib.questions.assignments.huber import NUDGED, NUDGES
from course_lib.questions.calling import ready_made_fits, the_checker
from course_lib.questions.choices import Choice
from course_lib.questions.functions import Function
from course_lib.questions.question import Mistake, Recipe
from course_lib.questions.values import Number

DOWNHILL, STEERING, DELTA = "04-walking-downhill", "05-who-steers-the-line", "06-choosing-delta"
SQUARED, ABSOLUTE = SquaredError(), AbsoluteError()

THREE, FAR_AWAY = np.array([100.0, 140, 240]), np.array([400.0, 420, 470])
SIZES_AND_RESIDUALS = {"P": (60, 400), "Q": (900, 25), "R": (1200, -5)}
MISSES = np.array([-30.0, 4, 10, 22, 400, -8, 15])
DELTAS = (1, 30, 300, 3000)

ONE_STEP_OUT = Mistake("One step out", "Count how many steps are taken.")
SIZE_LEFT_OUT = Mistake(
    "Size left out", "Raise the line's slope by 1 and a house's prediction rises by its size."
)


def mse_gradient(y: Array, c: float) -> float:
    return SQUARED.gradient(y, c).mean()


def nudged(nudge: float) -> Recipe:
    return lambda y, c: (cost(SQUARED, y, c + nudge) - cost(SQUARED, y, c)) / nudge


def one_step(factor: float = 1, rate: float = 0.1) -> list[float]:
    gradient = factor * mse_gradient(THREE, 120)
    return [gradient, 120 - rate * gradient]


def walk(y: Array, loss: Loss, start: float, rate: float, steps: int) -> float:
    """Unlike `descend`, this follows a mistaken walk wherever it goes."""
    for _ in range(steps):
        start = start - rate * loss.gradient(y, start).mean()
    return start


def special_rates(multiple: float) -> Array:
    """The rate that lands in one step and the rate that bounces, for `multiple` times r squared."""
    return np.array([1, 2]) / (multiple * SQUARED.gradient(0, 1))


def pulls(size: float, last: Loss) -> Array:
    losses = (HalfSquaredError(), ABSOLUTE, last)
    return size * np.array([loss.gradient(80, 0) for loss in losses])


def hardest_pull() -> str:
    pull = {name: abs(x * Huber(20).gradient(r, 0)) for name, (x, r) in SIZES_AND_RESIDUALS.items()}
    return max(pull, key=pull.__getitem__)


def line_gradient(x: Array, y: Array, intercept: float, slope: float, delta: float) -> Array:
    each = Huber(delta).gradient(y, intercept + slope * x)
    return np.array([each.mean(), (each * x).mean()])


def without_cap(x: Array, y: Array, intercept: float, slope: float, delta: float) -> Array:
    return line_gradient(x, y, intercept, slope, np.inf)


def typical_distance(centre: float) -> float:
    return float(np.median(ABSOLUTE(MISSES, centre)))


def scored(x: Array, y: Array, fit_on: np.ndarray, score_on: np.ndarray) -> float:
    model = fit(SQUARED, x[fit_on], y[fit_on])
    return cost(ABSOLUTE, y[score_on], model.predict(x[score_on]))


def held_out_mae(x: Array, y: Array, fold: Array, k: int) -> float:
    """Refuses a line through one house, so that a failure is never shrunk that far."""
    if np.sum(fold != k) < 2:
        raise ValueError("a line needs two houses to train on")
    return scored(x, y, fold != k, fold == k)


@cache
def trials() -> dict[str, list[float]]:
    """Three ways of scoring a Huber line for each delta, when some training prices are mistyped."""
    sales = ames()
    x, y, held = sales.living_area, sales.price, sales.fold == 0
    typed = np.where(np.arange(len(y)) % 50 == 7, 10 * y, y)
    lines = {d: fit(Huber(d), x[~held], typed[~held]).predict(x) for d in DELTAS}
    return {
        "held out": [cost(ABSOLUTE, y[held], line[held]) for line in lines.values()],
        "training": [cost(ABSOLUTE, typed[~held], line[~held]) for line in lines.values()],
        "huber": [cost(Huber(d), y[held], line[held]) for d, line in lines.items()],
    }


def winner(chosen_by: str, reported: str) -> list[float]:
    best = int(np.argmin(trials()[chosen_by]))
    return [DELTAS[best], trials()[reported][best]]


QUESTIONS = [
    Number(
        id="one-step",
        lesson=DOWNHILL,
        work="arithmetic",
        right=one_step,
        mistakes={
            m.GRADIENT_SIGN: (lambda: one_step(-1), lambda: one_step(-1, rate=-0.1)),
            m.UPHILL: lambda: one_step(rate=-0.1),
            m.STRAY_HALF: lambda: one_step(0.5),
            m.SUM_FOR_MEAN: lambda: one_step(len(THREE)),
        },
        hints=[
            "One house's squared error changes by -2 * r for each unit that c rises.",
            "Average that over the three houses. Then the new c is c - rate * gradient.",
        ],
    ),
    Function(
        id="mse-gradient",
        lesson=DOWNHILL,
        work="function",
        in_lesson=True,
        cases=[([180, 200, 260], 150), ([90, 410], 300), ([12.5, 3, 8, 20], 0), ([1.5, 2], 2)],
        right=mse_gradient,
        mistakes={
            **m.averaging(SQUARED.gradient),
            m.GRADIENT_SIGN: lambda y, c: -mse_gradient(y, c),
            m.STRAY_HALF: lambda y, c: mse_gradient(y, c) / 2,
            NUDGED: tuple(map(nudged, NUDGES)),
        },
        hints=[
            "The cost is a mean of losses, so its gradient is the mean of their gradients.",
            "The slope of r squared is 2 * r, and r falls by 1 whenever c rises by 1.",
        ],
    ),
    Function(
        id="walk",
        lesson=DOWNHILL,
        work="function",
        in_lesson=True,
        off_limits=ready_made_fits,
        cases=[
            ([180, 200, 260], SQUARED, 100, 0.1, 3),
            ([90, 410, 130], ABSOLUTE, 81, 7, 5),
            ([20, 24, 90, 31], Huber(10), 0, 0.5, 8),
        ],
        right=lambda y, loss, start, rate, steps: (
            descend(loss, None, y, rate, steps, start).intercept
        ),
        mistakes={
            m.UPHILL: lambda y, loss, c, rate, steps: walk(y, loss, c, -rate, steps),
            m.SUM_FOR_MEAN: lambda y, loss, c, rate, steps: walk(y, loss, c, rate * len(y), steps),
            m.NO_MEAN._replace(advice="Average the houses' gradients before each step."): (
                lambda y, *rest: [walk(house, *rest) for house in y[:, None]]
            ),
            Mistake(
                "Start ignored", "The lesson's loop sets off from 0. This one is told where."
            ): (lambda y, loss, c, rate, steps: walk(y, loss, 0, rate, steps)),
            Mistake("Gradient found only once", "The slope changes as you move. Ask every time."): (
                lambda y, loss, c, rate, steps: walk(y, loss, c, rate * steps, 1)
            ),
            Mistake("Only one step", "Is your `return` inside the loop, or is c never updated?"): (
                lambda y, loss, c, rate, steps: walk(y, loss, c, rate, 1)
            ),
            ONE_STEP_OUT: (
                lambda y, loss, c, rate, steps: walk(y, loss, c, rate, steps - 1),
                lambda y, loss, c, rate, steps: walk(y, loss, c, rate, steps + 1),
            ),
        },
        hints=[
            "Begin with c = start, and repeat the same update `steps` times.",
            "Each time, average loss.gradient(y, c), and take rate times that away from c.",
        ],
    ),
    Number(
        id="two-rates",
        lesson=DOWNHILL,
        work="predict",
        right=lambda: special_rates(5),
        mistakes={
            Mistake("Rates for plain squared error", "This loss is five times as steep."): (
                lambda: special_rates(1)
            ),
            Mistake("Rates from the lesson", "Those suit half squared error. This is steeper."): (
                lambda: special_rates(0.5)
            ),
            m.STRAY_HALF._replace(advice="The slope of r squared is 2 * r, and not r."): (
                lambda: special_rates(2.5)
            ),
        },
        hints=[
            "Take one house that sold for 1, and start at c = 0. What is the gradient there?",
            "Which rate makes the step exactly 1 long? Which makes it land as far off as it began?",
        ],
    ),
    Number(
        id="mae-crawl",
        lesson=DOWNHILL,
        work="predict",
        right=lambda: walk(FAR_AWAY, ABSOLUTE, 130, 2, 50),
        mistakes={
            Mistake("Assumed that it arrives", "That is where it is going. How long is a step?"): (
                lambda: np.median(FAR_AWAY)
            ),
            m.UPHILL: lambda: walk(FAR_AWAY, ABSOLUTE, 130, -2, 50),
            ONE_STEP_OUT: (
                lambda: walk(FAR_AWAY, ABSOLUTE, 130, 2, 49),
                lambda: walk(FAR_AWAY, ABSOLUTE, 130, 2, 51),
            ),
            Mistake("Distance for position", "That is how far it walks. Where did it start?"): (
                lambda: walk(FAR_AWAY, ABSOLUTE, 130, 2, 50) - 130
            ),
        },
        hints=[
            "While c is below every price, what is each house's gradient under absolute error?",
            "The mean gradient is the same at every step, so all 50 steps are the same length.",
        ],
    ),
    Number(
        id="one-house-pull",
        lesson=STEERING,
        work="arithmetic",
        right=lambda: pulls(120, Huber(30)),
        mistakes={
            m.GRADIENT_SIGN: lambda: -pulls(120, Huber(30)),
            SIZE_LEFT_OUT: (lambda: pulls(1, Huber(30)), lambda: pulls(-1, Huber(30))),
            m.NO_CAP: lambda: pulls(120, HalfSquaredError()),
        },
        hints=[
            "Raise b by a little. How far does the residual move, and which way?",
            "Multiply the pull by minus the size. The pull is r, its sign, or r capped at delta.",
        ],
    ),
    Choice(
        id="who-steers",
        lesson=STEERING,
        work="predict",
        right=hardest_pull,
        mistakes={
            Mistake(
                "Residual alone", "Huber caps what a residual can do. What is left uncapped?"
            ): (lambda: "P"),
            Mistake(
                "Size alone", "A house that is nearly on the line has little reason to pull."
            ): (lambda: "R"),
        },
        hints=[
            "A house's effect on the slope is its pull times its lever.",
            "Cap each residual at 20, multiply by the size, and ignore the signs.",
        ],
    ),
    Function(
        id="line-gradient",
        lesson=STEERING,
        work="function",
        in_lesson=True,
        off_limits=ready_made_fits,
        cases=[
            ([60, 85, 110], [180, 200, 900], 100, 1.5, 50),
            ([2, 5, 9, 4], [7, 3, 20, 9.5], 1, 2, 3),
            ([40, 75], [90, 260], 0, 3, 100),
        ],
        right=line_gradient,
        mistakes={
            m.GRADIENT_SIGN: lambda *case: -line_gradient(*case),
            m.SUM_FOR_MEAN: lambda *case: len(case[0]) * line_gradient(*case),
            m.NO_CAP: without_cap,
            SIZE_LEFT_OUT: lambda *case: line_gradient(*case)[[0, 0]],
            Mistake(
                "One sign reversed",
                "The two gradients need the same minus sign. A pull lacks it, and "
                "Huber(delta).gradient has it already.",
            ): (
                lambda *case: line_gradient(*case) * [1, -1],
                lambda *case: line_gradient(*case) * [-1, 1],
            ),
            m.WRONG_ORDER: lambda *case: line_gradient(*case)[::-1],
            Mistake("Mean size for each size", "Multiply house by house, and then average."): (
                lambda *case: line_gradient(*case)[0] * np.array([1, case[0].mean()])
            ),
        },
        hints=[
            "Predict every house, then find each one's gradient with respect to its prediction.",
            "Their mean is the intercept's gradient. For the slope, first multiply each by its x.",
        ],
    ),
    Number(
        id="starting-delta",
        lesson=DELTA,
        work="arithmetic",
        decimals=1,
        right=lambda: 1.345 * 1.4826 * typical_distance(np.median(MISSES)),
        mistakes={
            Mistake("Distances from 0", "Measure each distance from the median residual."): (
                lambda: 1.345 * 1.4826 * typical_distance(0)
            ),
            m.MEAN_FOR_MEDIAN: lambda: 1.345 * 1.4826 * cost(ABSOLUTE, MISSES, np.median(MISSES)),
            Mistake("A factor left out", "There are two numbers to multiply by."): (
                lambda: typical_distance(np.median(MISSES)),
                lambda: 1.345 * typical_distance(np.median(MISSES)),
                lambda: 1.4826 * typical_distance(np.median(MISSES)),
            ),
        },
        hints=[
            "Sort the residuals to find their median, then list the seven distances from it.",
            "Sort those distances too, and multiply the middle one by both factors.",
        ],
    ),
    Function(
        id="fix-held-out",
        lesson=DELTA,
        work="bug",
        in_lesson=True,
        off_limits=the_checker,
        cases=[
            ([50, 60, 80, 90, 120, 70], [150, 170, 240, 230, 400, 180], [0, 1, 2, 0, 1, 2], 1),
            ([1, 2, 3, 4, 6], [3, 4, 9, 8, 11], [0, 1, 0, 1, 1], 0),
        ],
        right=held_out_mae,
        mistakes={
            Mistake("Trained on the held-out rows", "The model has seen what it is tested on."): (
                lambda x, y, fold, k: scored(x, y, fold >= 0, fold == k),
                lambda x, y, fold, k: scored(x, y, fold == k, fold == k),
            ),
            m.SCORED_ON_TRAINING: lambda x, y, fold, k: scored(x, y, fold != k, fold != k),
            Mistake("Sets swapped", "Fold k is the one to hold out, not the one to learn from."): (
                lambda x, y, fold, k: scored(x, y, fold == k, fold != k)
            ),
        },
        hints=[
            "Which rows does `fit` get to see?",
            "x[fold != k] keeps the rows that are not in fold k. Do the same to y.",
        ],
    ),
    Number(
        id="choose-delta",
        lesson=DELTA,
        work="choose",
        right=lambda: winner("held out", "held out"),
        mistakes={
            Mistake(
                "Chosen by the Huber cost",
                "The Huber cost shrinks with delta whatever the fit. Use one yardstick for all.",
            ): lambda: winner("huber", "huber"),
            m.SCORED_ON_TRAINING: lambda: winner("training", "training"),
            Mistake(
                "Chosen by one score, reported by another",
                "That delta does not have the lowest held-out MAE. Choose by the score you report.",
            ): lambda: winner("huber", "held out"),
        },
        hints=[
            "For each delta, fit(Huber(delta), train_area, train_price) gives a model.",
            "Score it with cost(AbsoluteError(), held_price, model.predict(held_area)).",
        ],
    ),
]
