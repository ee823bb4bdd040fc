"""Assignment 4: accuracy, log loss and hinge."""

import numpy as np

from course_lib.fitting import best_constant
from course_lib.inputs import Array
from course_lib.losses import Hinge, LogLoss, ZeroOne, cost, sigmoid
from course_lib.questions import mistakes as m
from course_lib.questions.functions import Function
from course_lib.questions.question import Case, Mistake, Mistakes, Recipe
from course_lib.questions.values import Number

ACCURACY, LOG_LOSS = "07-why-accuracy-cannot-train", "08-log-loss"
HONEST = "09-honest-probabilities"
LOG, HINGE = LogLoss(), Hinge()

THREE = np.array([1.0, 0, 1]), np.array([0.8, 0.3, 0.2])
TIMID, INFORMATIVE = np.full(4, 0.6), np.array([0.99, 0.99, 0.99, 0.51])
SOLD = np.array([1.0, 0, 1, 0, 1])
BEFORE, AFTER = np.array([0.7, 0.4, 0.1, 0.8, 0.6]), np.array([0.9, 0.2, 0.4, 0.6, 0.8])
MARGINS = np.array([1.0, 1, -1, -1]), np.array([2.5, 0.4, -0.7, 1.5])
FORTY = np.repeat([1.0, 0.0], [14, 26])

FORECASTS: list[Case] = [
    ([1, 0, 0, 1], [0.7, 0.1, 0.6, 0.25]),
    ([0, 0], [0.2, 0.95]),
    ([1, 1, 0, 1, 0], [0.5, 0.9, 0.35, 0.05, 0.45]),
    ([1], [0.4]),
]
SCORES: list[Case] = [
    ([1, 0, 0, 1], [2, -1.5, 0.5, -0.25]),
    ([0, 0], [-0.4, 3]),
    ([1, 1, 0, 1, 0], [0, 4, -3, 0.75, -1]),
]

SIGMOID_TWICE = Mistake(
    "Sigmoid twice", "A score needs one sigmoid to become a probability. Count how many it gets."
)
NO_FLOOR = Mistake("No floor at 0", "Past the margin, hinge stops at 0. It never goes negative.")
NO_MARGIN = Mistake(
    "No margin", "Being on the right side is not enough: hinge wants room to spare."
)
HINGE_ON_ZERO_ONE = Mistake(
    "Hinge on 0/1 labels",
    "A label of 0 wipes out the score that it multiplies. Hinge needs labels of -1 and +1.",
)


def log_loss(y: Array, p: Array) -> float:
    return cost(LOG, y, p)


def accuracy(y: Array, p: Array) -> float:
    return 1 - cost(ZeroOne(), y, p)


def in_other_bases(natural: Recipe) -> tuple[Recipe, Recipe]:
    return (
        lambda *case: np.divide(natural(*case), np.log(10)),
        lambda *case: np.divide(natural(*case), np.log(2)),
    )


def slips(use: Recipe) -> Mistakes:
    """The usual slips in log loss. `use(loss, ...)` makes an answer from a per-example loss."""
    return {
        m.LOG_BASE: in_other_bases(lambda *case: use(LOG, *case)),
        m.NO_MINUS: lambda *case: -use(LOG, *case),
        m.NO_SECOND_TERM: lambda *case: use(lambda y, p: -y * np.log(p), *case),
        m.P_FOR_COMPLEMENT: lambda *case: use(lambda y, p: -np.log(p), *case),
    }


def two_terms(y: Array, p: Array) -> Array:
    """The formula's bracket taken literally, which multiplies 0 by infinity when p is 0 or 1."""
    return y * np.log(p) + (1 - y) * np.log(1 - p)


def textbook(y: Array, p: Array) -> float:
    return -float(np.mean(two_terms(y, p)))


def clipped(margin: float) -> Recipe:
    return lambda y, p: log_loss(y, np.clip(p, margin, 1 - margin))


def two_models() -> Array:
    return np.array([log_loss(np.ones(4), p) for p in (TIMID, INFORMATIVE)])


def both_scores(p: Array) -> Array:
    return np.array([accuracy(SOLD, p), log_loss(SOLD, p)])


def honest_forecast() -> Array:
    p = best_constant(LOG, FORTY)
    return np.array([p, cost(LOG, FORTY, p)])


QUESTIONS = [
    Number(
        id="accuracy",
        lesson=ACCURACY,
        work="arithmetic",
        in_lesson=True,
        right=lambda: accuracy(*THREE),
        mistakes={
            m.PERCENTAGE: tuple(lambda n=n: round(100 * accuracy(*THREE), n) for n in range(3)),
            Mistake("Error rate for accuracy", "That is the share that the model gets wrong."): (
                lambda: 1 - accuracy(*THREE)
            ),
            m.COUNT_FOR_FRACTION: lambda: 3 * accuracy(*THREE),
        },
        hints=[
            "Turn each probability into a yes or a no first.",
            "Count the houses where that decision matches what happened, out of three.",
        ],
    ),
    Number(
        id="three-losses",
        lesson=LOG_LOSS,
        work="arithmetic",
        in_lesson=True,
        right=lambda: LOG(*THREE),
        mistakes={
            **slips(lambda loss: loss(*THREE)),
            Mistake("No log taken", "Those are the right probabilities. Now price each one."): (
                lambda: np.exp(-LOG(*THREE))
            ),
        },
        hints=[
            "For each house, find the probability that the model gave to what really happened.",
            "The second house did not sell, so use 1 - p there. Then take minus the natural log.",
        ],
    ),
    Number(
        id="mean-log-loss",
        lesson=LOG_LOSS,
        work="arithmetic",
        in_lesson=True,
        right=lambda: log_loss(*THREE),
        mistakes={
            **slips(lambda loss: loss(*THREE).mean()),
            m.SUM_FOR_MEAN: lambda: LOG(*THREE).sum(),
        },
        hints=[
            "Each house costs minus the natural log of the probability given to what happened.",
            "Add the three losses and divide by three. Round only at the end.",
        ],
    ),
    Number(
        id="timid-informative",
        lesson=LOG_LOSS,
        work="predict",
        in_lesson=True,
        right=two_models,
        mistakes={
            m.LOG_BASE: in_other_bases(two_models),
            m.NO_MINUS: lambda: -two_models(),
            m.SUM_FOR_MEAN: lambda: 4 * two_models(),
        },
        hints=[
            "All four houses sold, so the probability given to what happened is p itself.",
            "For each model, average -np.log(p) over its four probabilities.",
        ],
    ),
    Number(
        id="a-better-model",
        lesson=ACCURACY,
        work="predict",
        right=lambda: both_scores(AFTER) - both_scores(BEFORE),
        mistakes={
            m.NEW_FOR_CHANGE: lambda: both_scores(AFTER),
            Mistake("Change reversed", "Take before from after, so that a fall is negative."): (
                lambda: both_scores(BEFORE) - both_scores(AFTER)
            ),
            m.SUM_FOR_MEAN: lambda: len(SOLD) * (both_scores(AFTER) - both_scores(BEFORE)),
            m.LOG_BASE: in_other_bases(lambda: both_scores(AFTER) - both_scores(BEFORE)),
        },
        hints=[
            "Did any probability cross 0.5? Nothing else can change the accuracy.",
            "Find the mean log loss of each row. Use 1 - p for the two houses that did not sell.",
        ],
    ),
    Number(
        id="undo-the-log",
        lesson=LOG_LOSS,
        work="arithmetic",
        right=lambda: 1 - np.exp(-1.2),
        mistakes={
            m.P_FOR_COMPLEMENT: lambda: np.exp(-1.2),
            m.LOG_BASE: (lambda: 1 - 10**-1.2, lambda: 1 - 2**-1.2),
            m.NO_MINUS: (lambda: 1 - np.exp(1.2), lambda: np.exp(1.2)),
        },
        hints=[
            "np.exp undoes np.log. First find the probability given to what happened.",
            "That probability is np.exp(-loss), and what happened was that the house did not sell.",
        ],
    ),
    Function(
        id="log-loss",
        lesson=LOG_LOSS,
        work="function",
        in_lesson=True,
        cases=FORECASTS,
        right=log_loss,
        mistakes={**m.averaging(LOG), **slips(lambda loss, y, p: loss(y, p).mean())},
        hints=[
            "First make an array of the probability given to what happened: p or 1 - p.",
            "np.where(y == 1, a, b) picks a where y is 1, and b elsewhere. Then log, minus, mean.",
        ],
    ),
    Function(
        id="fix-certainty",
        lesson=LOG_LOSS,
        work="bug",
        in_lesson=True,
        cases=[([1, 0, 1], [1, 0, 0.5]), ([0, 1], [1, 0.8]), ([1, 0], [0, 0.3]), *FORECASTS],
        right=log_loss,
        mistakes={
            Mistake(
                "NaN at p = 0 or 1",
                "The term that should vanish is 0 times the log of 0, and 0 times infinity is nan. "
                "Do not work that term out at all.",
            ): textbook,
            Mistake(
                "Probabilities clipped",
                "Clipping gets rid of the nan, but lets a certain, wrong model off with a finite "
                "loss. This question wants the true value.",
            ): (*(clipped(10.0**-n) for n in range(2, 17)), clipped(2.0**-52)),
            Mistake(
                "NaN skipped",
                "Skipping the nan leaves that house out of the mean. It should count, at no cost.",
            ): lambda y, p: -np.nanmean(two_terms(y, p)),
            **m.averaging(LOG),
        },
        hints=[
            "Work out both terms by hand for y = 1 and p = 1. What is 0 * np.log(0)?",
            "Choose between p and 1 - p first, with np.where, and take just one log afterwards.",
        ],
    ),
    Function(
        id="fix-scores",
        lesson=LOG_LOSS,
        work="bug",
        cases=SCORES,
        right=lambda y, score: log_loss(y, sigmoid(score)),
        mistakes={
            SIGMOID_TWICE: lambda y, score: log_loss(y, sigmoid(sigmoid(score))),
            Mistake("No sigmoid", "A raw score is not a probability. It needs one sigmoid."): (
                textbook,
                lambda y, score: -np.mean(np.log(np.where(y == 1, score, 1 - score))),
            ),
            Mistake("Score's sign", "A high score should be cheap only if the house sold."): (
                lambda y, score: log_loss(y, sigmoid(-score)),
                lambda y, score: np.mean(np.logaddexp(0, score)),
            ),
            **m.averaging(lambda y, score: LOG(y, sigmoid(score))),
            **slips(lambda loss, y, score: loss(y, sigmoid(score)).mean()),
        },
        hints=[
            "Follow a score of -8 through the code by hand. What is it when it reaches the log?",
            "chance_of_outcome was written to take raw scores. What is it being given?",
        ],
    ),
    Number(
        id="honest-forecast",
        lesson=HONEST,
        work="predict",
        right=honest_forecast,
        mistakes={
            Mistake("The other outcome", "Give the probability of selling, not of staying."): (
                lambda: [1 - honest_forecast()[0], honest_forecast()[1]]
            ),
            m.SUM_FOR_MEAN: lambda: honest_forecast() * [1, len(FORTY)],
            m.LOG_BASE: lambda: honest_forecast() / [1, np.log(10)],
            m.NO_SECOND_TERM: lambda: [FORTY.mean(), -FORTY.mean() * np.log(FORTY.mean())],
        },
        hints=[
            "Log loss rewards honesty. What is the honest chance that one of these flats sells?",
            "At that p, 14 flats each cost -ln(p) and the other 26 each cost -ln(1 - p).",
        ],
    ),
    Number(
        id="past-the-margin",
        lesson=HONEST,
        work="arithmetic",
        right=lambda: HINGE(*MARGINS),
        mistakes={
            NO_FLOOR: lambda: 1 - np.multiply(*MARGINS),
            NO_MARGIN: lambda: np.maximum(0, -np.multiply(*MARGINS)),
            HINGE_ON_ZERO_ONE: lambda: HINGE.formula(MARGINS[0].clip(0), MARGINS[1]),
            Mistake("Score for margin", "For a house that did not sell, a low score is good."): (
                lambda: np.maximum(0, 1 - MARGINS[1])
            ),
        },
        hints=[
            "Multiply each score by +1 if the house sold and by -1 if it did not.",
            "The loss is how far that product falls short of 1, or 0 if it does not fall short.",
        ],
    ),
    Function(
        id="hinge",
        lesson=HONEST,
        work="function",
        in_lesson=True,
        cases=SCORES,
        right=lambda y, score: cost(HINGE, y, score),
        mistakes={
            **m.averaging(HINGE),
            HINGE_ON_ZERO_ONE: lambda y, score: HINGE.formula(y, score).mean(),
            NO_FLOOR: lambda y, score: np.mean(1 - (2 * y - 1) * score),
            NO_MARGIN: lambda y, score: np.maximum(0, (1 - 2 * y) * score).mean(),
        },
        hints=[
            "The labels arrive as 0 and 1. The hinge formula wants -1 and +1.",
            "2 * y - 1 converts them. np.maximum(0, ...) puts a floor under every entry.",
        ],
    ),
]
