"""Assignment 6: make offers for Ames houses more cheaply than least squares does."""

from functools import cache

import numpy as np

from course_lib.datasets import ames
from course_lib.fitting import fit
from course_lib.inputs import Array
from course_lib.losses import AbsoluteError, Loss, Pinball, SquaredError, cost
from course_lib.questions import mistakes as m
from course_lib.questions.calling import the_checker
from course_lib.questions.choices import Choice
from course_lib.questions.functions import Function
from course_lib.questions.lines import BestLine, Split
from course_lib.questions.question import Mistake, Recipe
from course_lib.questions.values import Number

REAL_HOUSES, COSTS, CHOOSING = "06-choosing-delta", "10-unequal-costs", "12-where-losses-come-from"
SQUARED, ABSOLUTE = SquaredError(), AbsoluteError()

OVERPAYING, FEE, INSULT = 5, 60, 25
BREAK_EVEN = 1 / (1 + OVERPAYING)
QUANTILES = (0.1, 0.2, 0.3, 0.4, 0.5)
OFFERS = np.array([210.0, 190, 160])

FEE_FORGOTTEN = Mistake("Fee forgotten", "An offer that is far too low also costs the flat fee.")
OFFER_FOR_PRICE = Mistake(
    "Price and offer swapped", "This cost is lopsided, so order matters: the true price goes first."
)


def offer_losses(price: Array | float, offer: Array | float, fee: float = FEE) -> Array:
    short = np.subtract(price, offer)
    return np.maximum(short, -OVERPAYING * short) + fee * (short > INSULT)


def offer_cost(price: Array, offer: Array, fee: float = FEE) -> float:
    return float(offer_losses(price, offer, fee).mean())


def split(held_out: int = 4, uplift: float = 0, spare: tuple[int, ...] = ()) -> Split:
    """Ames with one fold held out and `spare` folds unused, in a market dearer by `uplift`."""
    sales = ames()
    x, y = sales.living_area, sales.price + uplift
    held, train = sales.fold == held_out, ~np.isin(sales.fold, (held_out, *spare))
    return Split(x[train], y[train], x[held], y[held])


@cache
def tuning() -> Split:
    """The notebook's training and validation sales."""
    return split(held_out=3, spare=(4,))


@cache
def offers(loss: Loss) -> tuple[Array, Array]:
    """The offers that a line trained on `loss` makes: for the training sales, then validation."""
    model = fit(loss, tuning().x, tuning().y)
    return model.predict(tuning().x), model.predict(tuning().held_x)


def on_training(loss: Loss, score: Recipe = offer_cost) -> float:
    return score(tuning().y, offers(loss)[0])


def on_validation(loss: Loss, score: Recipe = offer_cost) -> float:
    return score(tuning().held_y, offers(loss)[1])


def best_quantile(score: Recipe) -> list[float]:
    quantile = min(QUANTILES, key=lambda q: score(Pinball(q)))
    return [quantile, score(Pinball(quantile))]


def by_size(loss: Loss) -> Array:
    """The least-squares line's cost under `loss`, on small training houses and on large ones."""
    losses, small = loss(tuning().y, offers(SQUARED)[0]), tuning().x < 1500
    return np.array([losses[small].mean(), losses[~small].mean()])


def below_mean() -> float:
    return np.mean(tuning().y < tuning().y.mean())


def top_share(values: Array, k: int) -> float:
    return np.sort(values)[-k:].sum() / values.sum()


def line_for(loss: Loss) -> Recipe:
    def line(x: Array, y: Array) -> list[float]:
        model = fit(loss, x, y)
        return [model.intercept, *model.slopes]

    return line


QUESTIONS = [
    Number(
        id="below-the-mean",
        lesson=REAL_HOUSES,
        work="predict",
        right=below_mean,
        mistakes={
            m.MEDIAN_FOR_MEAN: lambda: np.mean(tuning().y < np.median(tuning().y)),
            Mistake("The other side", "That is the share above the mean."): lambda: (
                1 - below_mean()
            ),
            m.COUNT_FOR_FRACTION: lambda: len(tuning().y) * below_mean(),
            m.PERCENTAGE: tuple(lambda n=n: round(100 * below_mean(), n) for n in range(3)),
        },
        hints=[
            "Comparing an array with a number gives True or False for every house.",
            "True counts as 1 and False as 0, so the mean of such an array is a share.",
        ],
    ),
    Number(
        id="small-and-large",
        lesson=REAL_HOUSES,
        work="predict",
        decimals=3,
        right=lambda: by_size(ABSOLUTE),
        mistakes={
            m.OTHER_LOSS: (lambda: by_size(SQUARED), lambda: by_size(SQUARED) ** 0.5),
        },
        hints=[
            "Fit one line to all the training sales, and find the size of every residual.",
            "misses[train_area < 1500] keeps the small houses. Take the mean of each group.",
        ],
    ),
    Function(
        id="worst-share",
        lesson=REAL_HOUSES,
        work="function",
        off_limits=the_checker,
        cases=[([3, -20, 1, 8, -2], 1), ([-5, 12, 40, -30, 2, 6], 2), ([1.5, -4, 2, 7], 3)],
        right=lambda r, k: top_share(r**2, k),
        mistakes={
            m.OTHER_LOSS: lambda r, k: top_share(abs(r), k),
            m.PERCENTAGE: lambda r, k: 100 * top_share(r**2, k),
            Mistake("Sorted with signs", "A large negative residual is a large miss too."): (
                lambda r, k: np.sum(np.sort(r)[-k:] ** 2) / np.sum(r**2)
            ),
            Mistake("Smallest for largest", "np.sort puts the smallest first."): (
                lambda r, k: top_share(-(r**2), k)
            ),
        },
        hints=[
            "Square first and sort afterwards, so that signs play no part.",
            "After np.sort, the slice [-k:] holds the k largest. Compare their sum with the total.",
        ],
    ),
    Number(
        id="three-offers",
        lesson=COSTS,
        work="arithmetic",
        right=lambda: offer_losses(200, OFFERS),
        mistakes={
            FEE_FORGOTTEN: lambda: offer_losses(200, OFFERS, fee=0),
            OFFER_FOR_PRICE: lambda: offer_losses(OFFERS, 200),
            Mistake("Fee alone", "The fee comes on top of the cost per thousand dollars."): (
                lambda: np.minimum(offer_losses(200, OFFERS), FEE)
            ),
        },
        hints=[
            "For each offer ask: too high or too low, and by how much?",
            "Only one of them is more than 25 too low. That one pays for the gap and the fee.",
        ],
    ),
    Number(
        id="cost-to-beat",
        lesson=REAL_HOUSES,
        work="arithmetic",
        decimals=1,
        right=lambda: on_validation(SQUARED),
        mistakes={
            m.SCORED_ON_TRAINING: lambda: on_training(SQUARED),
            OFFER_FOR_PRICE: lambda: on_validation(SQUARED, lambda y, bid: offer_cost(bid, y)),
            Mistake("Another yardstick", "Score the offers with the firm's own offer_cost."): tuple(
                lambda loss=loss: cost(loss, tuning().held_y, offers(SQUARED)[1])
                for loss in (SQUARED, ABSOLUTE)
            ),
        },
        hints=[
            "Least squares is fit(SquaredError(), ...), on the training sales.",
            "Its offers are model.predict(valid_area). Give offer_cost the prices, then those.",
        ],
    ),
    Choice(
        id="stand-in-loss",
        lesson=CHOOSING,
        work="choose",
        right=lambda: "pinball",
        mistakes={
            m.SAME_BOTH_WAYS: (lambda: "MSE", lambda: "MAE", lambda: "Huber"),
            m.NOT_YES_OR_NO: lambda: "log loss",
        },
        hints=[
            "Sketch the cost of one offer against its residual, leaving out the fee.",
            "You have drawn two straight lines of different steepness, meeting at 0.",
        ],
    ),
    Number(
        id="first-quantile",
        lesson=COSTS,
        work="arithmetic",
        right=lambda: BREAK_EVEN,
        mistakes={
            m.TAU_REVERSED: lambda: 1 - BREAK_EVEN,
            m.ODDS_FOR_SHARE: (lambda: 1 / OVERPAYING, lambda: OVERPAYING),
        },
        hints=[
            "Which is dearer here, too low or too high? So is the quantile above or below 0.5?",
            "The quantile is the cost of a unit too low, as a share of the two unit costs.",
        ],
    ),
    Number(
        id="tuned-quantile",
        lesson=REAL_HOUSES,
        work="choose",
        right=lambda: best_quantile(on_validation),
        mistakes={
            m.SCORED_ON_TRAINING: lambda: best_quantile(on_training),
            Mistake(
                "Chosen by the pinball cost",
                "Each quantile has its own pinball cost, so they do not compare. Use offer_cost.",
            ): lambda: best_quantile(lambda loss: on_validation(loss, lambda *c: cost(loss, *c))),
            OFFER_FOR_PRICE: lambda: best_quantile(
                lambda loss: on_validation(loss, lambda y, bid: offer_cost(bid, y))
            ),
        },
        hints=[
            "Loop over the five quantiles, and fit Pinball(quantile) to the training sales.",
            "Print offer_cost(valid_price, model.predict(valid_area)) for each of them.",
        ],
    ),
    BestLine(
        id="offer-model",
        lesson=CHOOSING,
        work="choose",
        split=split,
        cases=[(1, 200)],
        score=offer_cost,
        rival=line_for(SQUARED),
        saving=0.15,
        mistakes={
            Mistake("Least squares itself", "That is the line to beat."): line_for(SQUARED),
            m.SAME_BOTH_WAYS: line_for(ABSOLUTE),
            m.TAU_REVERSED: tuple(line_for(Pinball(q)) for q in (0.7, 0.8, 1 - BREAK_EVEN)),
            Mistake(
                "Not tuned for the fee",
                "That quantile would be right if there were no fee. Tune it on the whole cost.",
            ): (line_for(Pinball(BREAK_EVEN)), line_for(Pinball(round(BREAK_EVEN, 2)))),
        },
        hints=[
            "Train on a loss that leans the same way as the firm's cost.",
            "Choose that loss's setting by offer_cost on the validation sales.",
            "The body can be one line: return fit(your_loss, area, price).",
        ],
    ),
]
