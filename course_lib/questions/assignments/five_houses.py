"""Assignment 1: residuals, MSE and MAE, and the constant that each of them prefers."""

import numpy as np

from course_lib.datasets import five_houses
from course_lib.inputs import Array
from course_lib.losses import AbsoluteError, SquaredError, cost
from course_lib.questions import mistakes as m
from course_lib.questions.calling import ready_made_fits
from course_lib.questions.choices import Choice
from course_lib.questions.functions import Function
from course_lib.questions.question import Case, Mistake, Recipe
from course_lib.questions.values import AnyBetween, Number

HOW_WRONG, FIVE_HOUSES = "01-how-wrong", "02-five-houses"
SQUARED, ABSOLUTE = SquaredError(), AbsoluteError()

PRICES = five_houses().prices
WITHOUT_E = PRICES[:4]
FLATS, FLAT_GUESSES = np.array([250.0, 310, 190, 275]), np.array([240.0, 340, 190, 255])
MILL_LANE = np.array([310.0, 240, 520, 205, 265, 290])
MILL_LANE_TYPO = np.where(MILL_LANE.max() == MILL_LANE, 10 * MILL_LANE, MILL_LANE)
TYPO_ADDS = MILL_LANE_TYPO.sum() - MILL_LANE.sum()

NOT_SHARED = m.SUM_FOR_MEAN._replace(advice="That is a total. A mean shares it among the houses.")

SALES: list[Case] = [
    ([200, 150, 320], [210, 120, 320]),
    ([180, 240], [230, 235]),
    ([95.5, 410, 260, 305, 150], [100, 380, 275.5, 300, 190]),
    ([300], [288]),
]


def mse(y: Array, y_hat: Array | float) -> float:
    return cost(SQUARED, y, y_hat)


def mae(y: Array, y_hat: Array | float) -> float:
    return cost(ABSOLUTE, y, y_hat)


def mean(prices: Array) -> float:
    return float(np.mean(prices))


def median(prices: Array) -> float:
    """Spelt out, because np.median imports numpy.ma and would slow a learner's first check."""
    return mean(np.sort(prices)[(len(prices) - 1) // 2 : len(prices) // 2 + 1])


def gap(prices: Array) -> float:
    return mean(prices) - median(prices)


def report(average: Recipe) -> Array:
    """MSE, RMSE and MAE when every one of the five houses is priced at their average."""
    constant = average(PRICES)
    return np.array([mse(PRICES, constant), mse(PRICES, constant) ** 0.5, mae(PRICES, constant)])


def costs_at(id: str, average: Recipe, swap: Mistake, other: Recipe) -> Number:
    """The question that asks for one row of the lesson's table of costs."""
    return Number(
        id=id,
        lesson=FIVE_HOUSES,
        work="arithmetic",
        in_lesson=True,
        decimals=1,
        right=lambda: report(average),
        mistakes={
            swap: lambda: report(other),
            m.SUM_FOR_MEAN: lambda: report(average) * [5, 5**0.5, 5],
            m.STRAY_HALF: lambda: report(average) * [0.5, 0.5**0.5, 1],
            m.MSE_FOR_RMSE: lambda: report(average)[[0, 0, 2]],
            m.NO_ABSOLUTE: lambda: [*report(average)[:2], np.mean(PRICES - average(PRICES))],
        },
        hints=[
            "Write down the five residuals first: each price minus the same constant.",
            "MSE averages their squares, RMSE is the root of that, and MAE averages their sizes.",
        ],
    )


QUESTIONS = [
    Number(
        id="residuals",
        lesson=HOW_WRONG,
        work="arithmetic",
        right=lambda: FLATS - FLAT_GUESSES,
        mistakes={
            m.RESIDUAL_SIGN: lambda: FLAT_GUESSES - FLATS,
            Mistake("Signs dropped", "A residual keeps its sign: it says which way we missed."): (
                lambda: ABSOLUTE(FLATS, FLAT_GUESSES)
            ),
            m.EUROS: lambda: 1000 * (FLATS - FLAT_GUESSES),
        },
        hints=[
            "A residual is what you would add to the prediction to reach the truth.",
            "Take each prediction away from its price. One that is too high gives a minus.",
        ],
    ),
    Choice(
        id="usable-loss",
        lesson=HOW_WRONG,
        work="choose",
        right=lambda: "c",
        mistakes={
            Mistake("Rewards one direction", "Try r = -10. Does it score better than r = 0?"): (
                lambda: "a"
            ),
            Mistake("Lowest in the wrong place", "Which residual gets that loss's best score?"): (
                lambda: "b"
            ),
            Mistake("No slope to follow", "Shrink a miss from 50 to 49. Does that loss notice?"): (
                lambda: "d"
            ),
        },
        hints=[
            "Work out each candidate at r = -10, 0, 5 and 10.",
            "Cross out any that is not lowest at 0, then any that scores two sizes of miss alike.",
        ],
    ),
    Function(
        id="mse",
        lesson=FIVE_HOUSES,
        work="function",
        in_lesson=True,
        cases=SALES,
        right=mse,
        mistakes={
            **m.averaging(SQUARED),
            m.RMSE_FOR_MSE: lambda y, y_hat: mse(y, y_hat) ** 0.5,
            m.STRAY_HALF: lambda y, y_hat: mse(y, y_hat) / 2,
            m.OTHER_LOSS: mae,
            m.ALL_PAIRS: lambda y, y_hat: np.mean((y[:, None] - y_hat) ** 2),
            Mistake("Squared after the mean", "Square each residual first, or misses cancel."): (
                lambda y, y_hat: np.mean(y - y_hat) ** 2
            ),
        },
        hints=[
            "Read the name backwards: find the errors, square them, take the mean.",
            "y - y_hat gives all the residuals at once, ** 2 squares each, and np.mean averages.",
        ],
    ),
    Function(
        id="mae",
        lesson=FIVE_HOUSES,
        work="function",
        in_lesson=True,
        cases=SALES,
        right=mae,
        mistakes={
            **m.averaging(ABSOLUTE),
            m.NO_ABSOLUTE: (
                lambda y, y_hat: np.mean(y - y_hat),
                lambda y, y_hat: np.mean(y_hat - y),
            ),
            m.OTHER_LOSS: mse,
            m.ALL_PAIRS: lambda y, y_hat: np.mean(np.abs(y[:, None] - y_hat)),
            m.MEDIAN_FOR_MEAN: lambda y, y_hat: np.median(ABSOLUTE(y, y_hat)),
            Mistake("Absolute value after the mean", "Drop the signs first, or misses cancel."): (
                lambda y, y_hat: abs(np.mean(y - y_hat))
            ),
        },
        hints=[
            "It has the same shape as MSE, with another way of getting rid of the sign.",
            "np.abs gives the size of every residual in an array. Average those.",
        ],
    ),
    Number(
        id="mse-constant",
        lesson=FIVE_HOUSES,
        work="arithmetic",
        in_lesson=True,
        right=lambda: mean(PRICES),
        mistakes={
            m.MEDIAN_FOR_MEAN: lambda: median(PRICES),
            NOT_SHARED: lambda: PRICES.sum(),
            m.EUROS: lambda: 1000 * mean(PRICES),
            m.COST_FOR_CONSTANT: lambda: mse(PRICES, mean(PRICES)),
            Mistake("E left out", "All five houses count here, the dear one too."): (
                lambda: mean(WITHOUT_E)
            ),
        },
        hints=[
            "Try a few constants and work out the MSE of each. Which way does it fall?",
            "At the lowest point the residuals add up to 0. Which familiar average does that?",
        ],
    ),
    Number(
        id="mae-constant",
        lesson=FIVE_HOUSES,
        work="arithmetic",
        in_lesson=True,
        right=lambda: median(PRICES),
        mistakes={
            m.MEAN_FOR_MEDIAN: lambda: mean(PRICES),
            m.EUROS: lambda: 1000 * median(PRICES),
            m.COST_FOR_CONSTANT: lambda: mae(PRICES, median(PRICES)),
        },
        hints=[
            "Raise the constant by 1. Misses on dearer houses shrink by 1, and the others grow.",
            "Moving stops paying when there are as many houses above the constant as below it.",
        ],
    ),
    costs_at("costs-at-mean", mean, m.MEDIAN_FOR_MEAN, median),
    costs_at("costs-at-median", median, m.MEAN_FOR_MEDIAN, mean),
    Number(
        id="mean-without-e",
        lesson=FIVE_HOUSES,
        work="arithmetic",
        in_lesson=True,
        right=lambda: mean(WITHOUT_E),
        mistakes={
            m.E_LEFT_IN: lambda: mean(PRICES),
            m.MEDIAN_FOR_MEAN: lambda: median(WITHOUT_E),
            NOT_SHARED: lambda: WITHOUT_E.sum(),
            m.EUROS: lambda: 1000 * mean(WITHOUT_E),
            Mistake("Divided by the old count", "How many houses are left once E has gone?"): (
                lambda: WITHOUT_E.sum() / len(PRICES)
            ),
        },
        hints=[
            "Only houses A to D are left. In NumPy they are prices[:4].",
            "Add up the remaining prices and divide by how many there are now.",
        ],
    ),
    Number(
        id="median-without-e",
        lesson=FIVE_HOUSES,
        work="arithmetic",
        in_lesson=True,
        right=lambda: median(WITHOUT_E),
        mistakes={
            m.MEAN_FOR_MEDIAN: lambda: mean(WITHOUT_E),
            m.ONE_MIDDLE: lambda: WITHOUT_E[1],
            Mistake(
                "E left in, or middle without averaging",
                "Check two things: that house E is out, and that you use both middle prices.",
            ): lambda: median(PRICES),
            m.EUROS: lambda: 1000 * median(WITHOUT_E),
        },
        hints=[
            "Put the four prices in order. No single one of them is in the middle.",
            "With an even count, the median is half-way between the two middle values.",
        ],
    ),
    AnyBetween(
        id="mae-constant-without-e",
        lesson=FIVE_HOUSES,
        work="predict",
        in_lesson=True,
        right=lambda: WITHOUT_E[1:3],
        mistakes={
            m.COST_FOR_CONSTANT: lambda: mae(WITHOUT_E, median(WITHOUT_E)),
            m.EUROS: lambda: 1000 * WITHOUT_E[1:3],
        },
        hints=[
            "Work out the MAE of the four houses for constants from 190 to 220, in steps of 5.",
            "Where two houses lie on each side, moving helps two exactly as much as it hurts two.",
        ],
    ),
    Number(
        id="two-gaps",
        lesson=FIVE_HOUSES,
        work="arithmetic",
        in_lesson=True,
        right=lambda: [abs(gap(PRICES)), abs(gap(WITHOUT_E))],
        mistakes={
            Mistake("A gap with a sign", "A gap is a distance, so it is never negative."): (
                lambda: [gap(PRICES), gap(WITHOUT_E)],
                lambda: [-gap(PRICES), -gap(WITHOUT_E)],
            ),
            Mistake(
                "The wrong pairs compared",
                "Each gap is between the mean and the median of the same set of houses.",
            ): lambda: [mean(PRICES) - mean(WITHOUT_E), median(PRICES) - median(WITHOUT_E)],
        },
        hints=[
            "You need four numbers: the mean and the median, with E and without it.",
            "Take the smaller of each pair from the larger: first for five houses, then for four.",
        ],
    ),
    Choice(
        id="noticed-e",
        lesson=FIVE_HOUSES,
        work="choose",
        in_lesson=True,
        right=lambda: (
            "MSE" if mean(PRICES) - mean(WITHOUT_E) > median(PRICES) - median(WITHOUT_E) else "MAE"
        ),
        mistakes={
            Mistake(
                "Mean and median swapped",
                "Check which average belongs to which loss, and how far each one moved.",
            ): lambda: "MAE",
            Mistake(
                "Side taken for distance",
                "Both constants move, but how far? One loss only counts which side E is on.",
            ): lambda: "same",
        },
        hints=[
            "For each loss, compare its best constant with E and without E.",
            "One moves by a few thousand euros, and the other by more than a hundred thousand.",
        ],
    ),
    Number(
        id="mill-lane",
        lesson=FIVE_HOUSES,
        work="arithmetic",
        right=lambda: [mean(MILL_LANE), median(MILL_LANE)],
        mistakes={
            m.UNSORTED_MIDDLE: lambda: [mean(MILL_LANE), MILL_LANE[2:4].mean()],
            m.ONE_MIDDLE: (
                lambda: [mean(MILL_LANE), np.sort(MILL_LANE)[2]],
                lambda: [mean(MILL_LANE), np.sort(MILL_LANE)[3]],
            ),
            Mistake("Mean and median swapped", "Check which average belongs to which loss."): (
                lambda: [median(MILL_LANE), mean(MILL_LANE)]
            ),
        },
        hints=[
            "Each loss has its own average, just as it did for the five houses.",
            "Sort the six prices before you look for the middle. There are two middle ones.",
        ],
    ),
    Number(
        id="extra-zero",
        lesson=FIVE_HOUSES,
        work="predict",
        right=lambda: [average(MILL_LANE_TYPO) - average(MILL_LANE) for average in (mean, median)],
        mistakes={
            m.NEW_FOR_CHANGE: (lambda: [mean(MILL_LANE_TYPO), median(MILL_LANE_TYPO)]),
            NOT_SHARED: lambda: [TYPO_ADDS, 0],
            Mistake("Shared among five", "Count the houses on Mill Lane."): (
                lambda: [TYPO_ADDS / 5, 0]
            ),
            Mistake(
                "Median moved like the mean", "Sort the new prices. Which are in the middle?"
            ): (lambda: [TYPO_ADDS / len(MILL_LANE)] * 2),
        },
        hints=[
            "What does the typo add to the total? Does it change the order of the prices?",
            "The mean shares the extra among six houses. The median looks at the middle two.",
        ],
    ),
    Number(
        id="price-of-e",
        lesson=FIVE_HOUSES,
        work="arithmetic",
        right=lambda: 250 * len(PRICES) - WITHOUT_E.sum(),
        mistakes={
            Mistake(
                "Total for one price", "That is what all five must add up to. E is only one."
            ): (lambda: 250 * len(PRICES)),
            Mistake("Four houses counted as one", "A to D outweigh E four to one in the mean."): (
                lambda: 2 * 250 - mean(WITHOUT_E)
            ),
        },
        hints=[
            "MSE's best constant is an average. What total gives that average over five houses?",
            "Take the prices of A to D away from that total.",
        ],
    ),
    Function(
        id="relative-error",
        lesson=HOW_WRONG,
        work="function",
        off_limits=ready_made_fits,
        cases=SALES,
        right=lambda y, y_hat: np.mean(ABSOLUTE(y, y_hat) / y),
        mistakes={
            **m.averaging(lambda y, y_hat: ABSOLUTE(y, y_hat) / y),
            m.PERCENTAGE: lambda y, y_hat: 100 * np.mean(ABSOLUTE(y, y_hat) / y),
            m.NO_ABSOLUTE: (
                lambda y, y_hat: np.mean((y - y_hat) / y),
                lambda y, y_hat: np.mean((y_hat - y) / y),
            ),
            Mistake("Divided by the prediction", "Compare each miss with the true price."): (
                lambda y, y_hat: np.mean(ABSOLUTE(y, y_hat) / y_hat)
            ),
            Mistake("Divided after the mean", "Compare each miss with its own house's price."): (
                lambda y, y_hat: mae(y, y_hat) / y.mean()
            ),
        },
        hints=[
            "Start with one house: the size of its miss, divided by its true price.",
            "Dividing one array by another works house by house. Take the mean last.",
        ],
    ),
    Function(
        id="fix-rmse",
        lesson=FIVE_HOUSES,
        work="bug",
        in_lesson=True,
        cases=[(y, [[guess] for guess in y_hat]) for y, y_hat in SALES],
        right=lambda y, y_hat: mse(y, y_hat.ravel()) ** 0.5,
        mistakes={
            m.ALL_PAIRS: lambda y, y_hat: np.mean((y - y_hat) ** 2) ** 0.5,
            m.MSE_FOR_RMSE: lambda y, y_hat: mse(y, y_hat.ravel()),
            Mistake("Root before the mean", "The root undoes each square, and leaves you MAE."): (
                lambda y, y_hat: mae(y, y_hat.ravel())
            ),
        },
        hints=[
            "Print y - y_hat for the example. How many residuals should three houses have?",
            "y_hat is a column, of shape (3, 1). y_hat.ravel() lays it flat, like y.",
        ],
    ),
]
