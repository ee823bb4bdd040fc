"""Assignment 5: unequal costs, rare classes, and a loss for each of four jobs."""

import numpy as np

from course_lib.fitting import best_constant
from course_lib.inputs import Array
from course_lib.losses import LogLoss, Pinball, cost
from course_lib.questions import mistakes as m
from course_lib.questions.choices import Choice
from course_lib.questions.functions import Function
from course_lib.questions.question import Mistake
from course_lib.questions.values import Number

COSTS, RARE, CHOOSING = "10-unequal-costs", "11-rare-classes", "12-where-losses-come-from"
LOG = LogLoss()

DEMAND = np.array([42.0, 55, 38, 61, 47, 90, 50, 44, 72, 53])
CAUGHT, MISSED, FALSE_ALARMS, LOANS = 7, 13, 5, 400
ONE_IN_TWENTY = np.repeat([1.0, 0.0], [1, 19])

COSTS_SWAPPED = Mistake(
    "Costs swapped", "Check which cost goes with a miss and which with a false alarm."
)
WRONG_CLASS = Mistake("Weight on the wrong class", "The extra weight is for examples with y = 1.")


def pinball(y: Array, y_hat: Array, quantile: float) -> Array:
    return Pinball(quantile)(y, y_hat)


def bills(y: Array, alarm: Array, miss: float, false_alarm: float) -> Array:
    return np.where(alarm, false_alarm * (1 - y), miss * y)


def weights(y: Array, weight: float) -> Array:
    return np.where(y == 1, weight, 1.0)


def weighted_forecast(weight: float) -> float:
    return best_constant(LOG, ONE_IN_TWENTY, weights(ONE_IN_TWENTY, weight))


def loan_scores(recall_out_of: int) -> Array:
    return np.array([1 - (MISSED + FALSE_ALARMS) / LOANS, CAUGHT / recall_out_of])


QUESTIONS = [
    Number(
        id="pinball-by-hand",
        lesson=COSTS,
        work="arithmetic",
        right=lambda: Pinball(0.8)([300, 300], [260, 340]),
        mistakes={
            m.TAU_REVERSED: lambda: Pinball(0.2)([300, 300], [260, 340]),
            m.NO_ABSOLUTE: lambda: Pinball(0.8)([300, 300], [260, 340]) * [1, -1],
        },
        hints=[
            "Both predictions miss by 40. One is too low and the other too high.",
            "Each unit too low costs the quantile, and each unit too high costs 1 minus it.",
        ],
    ),
    Function(
        id="pinball",
        lesson=COSTS,
        work="function",
        in_lesson=True,
        cases=[
            ([200, 150, 320], [210, 120, 320], 0.9),
            ([40, 55, 18, 31], [70, 50, 18.5, 30.75], 0.25),
            ([8, 3, 12, 6.5], [5, 4, 20, 6], 0.5),
        ],
        right=lambda y, y_hat, quantile: cost(Pinball(quantile), y, y_hat),
        mistakes={
            **m.averaging(pinball),
            m.TAU_REVERSED: lambda y, y_hat, q: pinball(y, y_hat, 1 - q).mean(),
            m.NO_ABSOLUTE: lambda y, y_hat, q: np.mean(pinball(y, y_hat, q) * np.sign(y - y_hat)),
        },
        hints=[
            "Find the residuals. A positive one means that the prediction was too low.",
            "Weigh each miss's size by quantile if r > 0, and by 1 - quantile if not. Average.",
        ],
    ),
    Number(
        id="quantile-from-costs",
        lesson=COSTS,
        work="arithmetic",
        right=lambda: 17 / (17 + 3),
        mistakes={
            m.TAU_REVERSED: lambda: 3 / (17 + 3),
            m.ODDS_FOR_SHARE: (lambda: 17 / 3, lambda: 3 / 17),
            m.PERCENTAGE: lambda: 100 * 17 / (17 + 3),
        },
        hints=[
            "Should the florist aim above or below a typical day? So is the quantile above 0.5?",
            "Pinball charges q per unit short and 1 - q per unit over. Make those 17 to 3.",
        ],
    ),
    Number(
        id="how-many-to-bake",
        lesson=COSTS,
        work="predict",
        right=lambda: best_constant(Pinball(3 / (3 + 1)), DEMAND),
        mistakes={
            m.TAU_REVERSED: lambda: best_constant(Pinball(1 / (3 + 1)), DEMAND),
            m.SAME_BOTH_WAYS: (lambda: DEMAND.mean(), lambda: np.median(DEMAND)),
            Mistake(
                "Interpolated quantile",
                "np.quantile blends two neighbouring days. Work out what each of the two costs.",
            ): lambda: np.quantile(DEMAND, 3 / (3 + 1)),
        },
        hints=[
            "Sort the days. One more pie gains 3 on each day above it and loses 1 on each other.",
            "Keep adding pies while more than a quarter of the days would still sell out.",
        ],
    ),
    Function(
        id="fix-coverage",
        lesson=COSTS,
        work="bug",
        in_lesson=True,
        cases=[
            ([200, 90, 400, 250, 180], [150, 100, 220, 200, 180], [260, 170, 380, 250, 230]),
            ([10, 20, 30], [12, 15, 35], [18, 25, 45]),
        ],
        right=lambda y, low, high: np.mean((low <= y) & (y <= high)),
        mistakes={
            Mistake("Either end for both", "Every price passes one of the two tests."): (
                lambda y, low, high: np.mean((low <= y) | (y <= high))
            ),
            Mistake("One end only", "A price can leave its band at either end."): (
                lambda y, low, high: np.mean(low <= y),
                lambda y, low, high: np.mean(y <= high),
            ),
            Mistake("Ends left out", "A price exactly on an end counts as inside."): (
                lambda y, low, high: np.mean((low < y) & (y < high))
            ),
            m.COUNT_FOR_FRACTION: lambda y, low, high: np.sum((low <= y) & (y <= high)),
            m.PERCENTAGE: lambda y, low, high: 100 * np.mean((low <= y) & (y <= high)),
        },
        hints=[
            "Try a price of 1,000 with a band from 100 to 200. Which tests does it pass?",
            "Between arrays of True and False, | means 'or' and & means 'and'.",
        ],
    ),
    Number(
        id="accuracy-and-recall",
        lesson=RARE,
        work="arithmetic",
        decimals=4,
        right=lambda: loan_scores(CAUGHT + MISSED),
        mistakes={
            Mistake("Precision for recall", "Recall is a share of the loans that defaulted."): (
                lambda: loan_scores(CAUGHT + FALSE_ALARMS)
            ),
            Mistake("One kind of error left out", "Misses and false alarms are both errors."): (
                lambda: [1 - MISSED / LOANS, CAUGHT / (CAUGHT + MISSED)],
                lambda: [1 - FALSE_ALARMS / LOANS, CAUGHT / (CAUGHT + MISSED)],
            ),
            m.PERCENTAGE: lambda: 100 * loan_scores(CAUGHT + MISSED),
        },
        hints=[
            "Count the defaults that were missed, and the good loans that were flagged.",
            "Accuracy is the share of all 400 that are neither. Recall is the share of 20 caught.",
        ],
    ),
    Number(
        id="threshold-from-costs",
        lesson=RARE,
        work="arithmetic",
        decimals=4,
        right=lambda: 60 / (60 + 440),
        mistakes={
            COSTS_SWAPPED: lambda: 440 / (60 + 440),
            m.ODDS_FOR_SHARE: (lambda: 60 / 440, lambda: 440 / 60),
            m.PERCENTAGE: lambda: 100 * 60 / (60 + 440),
        },
        hints=[
            "At probability p, staying away costs 440 * p on average. What does a visit waste?",
            "A visit is wasted with probability 1 - p. Solve 440 * p = 60 * (1 - p).",
        ],
    ),
    Function(
        id="decision-cost",
        lesson=RARE,
        work="function",
        cases=[
            ([1, 0, 0, 1, 0], [0.1, 0.3, 0.05, 0.8, 0.6], 0.2, 440, 60),
            ([1, 0, 1], [0.4, 0.4, 0.7], 0.4, 9, 2),
            ([1, 1, 0, 0], [0.6, 0.2, 0.9, 0.7], 0.75, 1, 5),
        ],
        right=lambda y, p, threshold, miss, false_alarm: np.mean(
            bills(y, p >= threshold, miss, false_alarm)
        ),
        mistakes={
            **m.averaging(lambda y, p, t, miss, alarm: bills(y, p >= t, miss, alarm)),
            COSTS_SWAPPED: lambda y, p, t, miss, alarm: bills(y, p >= t, alarm, miss).mean(),
            Mistake("Threshold ignored", "Use the threshold that is passed in, not 0.5."): (
                lambda y, p, t, *costs: bills(y, p >= 0.5, *costs).mean()
            ),
            Mistake("Tie goes the wrong way", "A probability equal to the threshold is a yes."): (
                lambda y, p, t, *costs: bills(y, p > t, *costs).mean()
            ),
        },
        hints=[
            "Make the decisions first: p >= threshold is an array of True and False.",
            "A miss is (y == 1) & (p < threshold). Count both kinds, price them, divide by len(y).",
        ],
    ),
    Function(
        id="weighted-log-loss",
        lesson=RARE,
        work="function",
        cases=[([1, 0, 0, 0], [0.3, 0.1, 0.4, 0.2], 9), ([0, 1, 1], [0.7, 0.9, 0.5], 2.5)],
        right=lambda y, p, weight: cost(LOG, y, p, weights(y, weight)),
        mistakes={
            Mistake("Divided by the count", "A weighted mean divides by the total weight."): (
                lambda y, p, weight: np.mean(weights(y, weight) * LOG(y, p))
            ),
            m.SUM_FOR_MEAN: lambda y, p, weight: weights(y, weight) @ LOG(y, p),
            WRONG_CLASS: lambda y, p, weight: cost(LOG, y, p, weights(1 - y, weight)),
            m.NO_MINUS: lambda y, p, weight: -cost(LOG, y, p, weights(y, weight)),
        },
        hints=[
            "Make two arrays: each example's log loss, and each example's weight.",
            "Multiply them, add up, and divide by the sum of the weights.",
        ],
    ),
    Number(
        id="weights-bend-probabilities",
        lesson=RARE,
        work="predict",
        right=lambda: weighted_forecast(9),
        mistakes={
            Mistake("Weights ignored", "That is the honest answer. The weights change it."): (
                lambda: weighted_forecast(1)
            ),
            Mistake("Divided by the count", "The extra copies add to the total as well."): (
                lambda: 9 * weighted_forecast(1)
            ),
            WRONG_CLASS: lambda: weighted_forecast(1 / 9),
        },
        hints=[
            "A weight of 9 is the same as having nine copies of that roof in the data.",
            "Take 20 roofs, make the copies, and find what share of the new pile leaks.",
        ],
    ),
    Choice(
        id="entry-errors",
        lesson=CHOOSING,
        work="choose",
        in_lesson=True,
        right=lambda: ("MAE", "Huber"),
        mistakes={
            Mistake("Lets typos steer", "That loss listens hardest to the largest misses."): (
                lambda: "MSE"
            ),
            m.NOT_YES_OR_NO: lambda: "log loss",
        },
        hints=[
            "A price with an extra zero leaves a huge residual. Should the model chase it?",
            "Look for a loss whose slope stops growing as the miss grows.",
        ],
    ),
    Choice(
        id="loan-default",
        lesson=CHOOSING,
        work="choose",
        in_lesson=True,
        right=lambda: "log loss",
        mistakes={
            Mistake("Gives no probability", "That loss wants a side and a margin, no more."): (
                lambda: "hinge"
            ),
            Mistake("No slope to follow", "That is flat nearly everywhere, and deaf to doubt."): (
                lambda: "accuracy"
            ),
            Mistake("Median of yes and no", "The median of 0s and 1s is a 0 or a 1, not a rate."): (
                lambda: "MAE"
            ),
        },
        hints=[
            "The bank needs 0.03 and 0.3 to mean what they say. Both of them are a 'no'.",
            "Which loss is lowest when the prediction equals the true probability?",
        ],
    ),
    Choice(
        id="bakery",
        lesson=CHOOSING,
        work="choose",
        in_lesson=True,
        right=lambda: "pinball",
        mistakes={m.SAME_BOTH_WAYS: (lambda: "MSE", lambda: "MAE", lambda: "Huber")},
        hints=[
            "Compare the cost of ten loaves too many with the cost of ten too few.",
            "Three of these losses are mirror images about r = 0. You need the one that is not.",
        ],
    ),
    Choice(
        id="deliveries",
        lesson=CHOOSING,
        work="choose",
        in_lesson=True,
        right=lambda: "MSE",
        mistakes={
            Mistake(
                "Grows in a straight line",
                "Under that loss, one miss of 60 minutes costs just what six of 10 cost.",
            ): (lambda: "MAE", lambda: "pinball"),
            m.NOT_YES_OR_NO: lambda: "hinge",
        },
        hints=[
            "Score both days under each loss: one miss of 60, and six misses of 10.",
            "You want a loss that grows faster than the miss does.",
        ],
    ),
]
