"""Find the best constant by bisection on the sign of the cost's slope."""

from collections.abc import Callable

import numpy as np

from course_lib.inputs import Array
from course_lib.losses import Loss, OwnLoss, ProbabilityLoss
from course_lib.solvers.errors import ConvergenceError

CANDIDATES = 33


def lowest_constant(loss: Loss, y: Array, shares: Array) -> float:
    y, shares = y[shares > 0], shares[shares > 0]
    # Slopes that cancel to within their own rounding error count as level ground.
    noise = 1e-9 if isinstance(loss, OwnLoss) else 1e-14

    def cost(c: float) -> float:
        with np.errstate(over="ignore"):
            return float(shares @ loss.formula(y, np.full_like(y, c)))

    def direction(c: float) -> float:
        slopes = shares * loss.slope(y, np.full_like(y, c))
        total = slopes.sum()
        level = np.isfinite(total) and abs(total) <= noise * np.abs(slopes).sum()
        return 0.0 if level else float(np.sign(total))

    # A loss may have several valleys, so look over the data's whole range before going down one.
    spread = np.sort(y)[np.linspace(0, len(y) - 1, CANDIDATES).round().astype(int)]
    candidates = np.array(sorted(set(spread.tolist())))
    costs = np.array([cost(c) for c in candidates])
    cheapest = np.flatnonzero(costs <= costs.min() + 1e-13 * abs(costs.min()))
    low, high = candidates.take([cheapest[0] - 1, cheapest[-1] + 1], mode="clip")
    if not isinstance(loss, ProbabilityLoss):  # a probability has nowhere to go beyond 0 and 1
        low, high = _widen(low, -1, direction), _widen(high, +1, direction)

    left, _ = _boundary(lambda c: direction(c) < 0, low, high)
    _, right = _boundary(lambda c: direction(c) <= 0, low, high)
    middle = left / 2 + right / 2
    flat = not loss.slope(y, np.full_like(y, middle)).any()
    if len(cheapest) == 1 and (flat or costs.min() < cost(middle) - noise * abs(costs.min())):
        return float(candidates[cheapest[0]])  # a staircase: the slope pointed nowhere
    return _tidiest(middle, 0.5 * (right - left), noise * np.abs(y - middle).max())


def _widen(edge: float, side: int, direction: Callable[[float], float]) -> float:
    """Move one end of the search outwards for as long as the cost falls that way."""
    reach = max(abs(edge), 1.0)
    for _ in range(64):
        if direction(edge) != -side:
            return float(edge)
        edge, reach = edge + side * reach, 2 * reach
    raise ConvergenceError("there is no best constant: the cost keeps falling for ever")


def _boundary(holds: Callable[[float], bool], low: float, high: float) -> tuple[float, float]:
    """The neighbouring floats between which `holds` stops being true.

    Halving the *count* of floats in between takes at most 64 steps at any scale.
    """
    below, above = _rank(low), _rank(high)
    while above - below > 1:
        middle = (below + above) // 2
        below, above = (middle, above) if holds(_float(middle)) else (below, middle)
    return _float(below), _float(above)


def _rank(x: float) -> int:
    size = int(np.float64(abs(x)).view(np.int64))
    return -size if x < 0 else size


def _float(rank: int) -> float:
    size = float(np.int64(abs(rank)).view(np.float64))
    return -size if rank < 0 else size


def _tidiest(middle: float, half_width: float, error: float) -> float:
    """The shortest decimal that rounding error cannot tell from `middle`: 342, not 341.99…94."""
    slack = min(half_width, max(error, 4 * float(np.spacing(abs(middle)))))
    shorter = (0.0, *(float(f"{middle:.{digits}g}") for digits in range(1, 18)))
    return next(c for c in shorter if abs(c - middle) <= slack)
