"""Fit a loss with a continuous slope by Newton's method, measuring the curvature from the slope."""

import numpy as np

from course_lib.inputs import Array
from course_lib.losses import Loss, ScoreLoss
from course_lib.solvers.errors import ConvergenceError

MAX_STEPS = 300
SEPARABLE = (
    "there is no best fit: a line separates the classes (or there is only one class), "
    "so steeper and steeper slopes keep lowering the cost. Use more data, or a few steps of descend"
)


def newton(loss: Loss, basis: Array, y: Array, shares: Array, start: Array) -> Array:
    """Minimise Σ share · loss(y, θ · basis) over θ."""
    theta, scores = start, start @ basis
    slopes = loss.slope(y, scores)
    unbounded = isinstance(loss, ScoreLoss)  # a probability's perfect score is infinitely far away
    resolution = 1e-14 * float(np.abs(y).max()) + 1e-300  # smaller moves are lost to rounding
    if not slopes.any():
        missed = np.abs(y - scores) > 100 * resolution
        if unbounded or (missed & (loss.formula(y, scores) > loss.formula(y, y))).any():
            raise ConvergenceError(
                "the fit cannot start: the loss is flat, so there is no slope to follow. "
                "Train on a loss that has one, such as LogLoss() or Hinge()"
            )
        return theta

    weighted = basis * shares
    sample = slice(None, None, max(1, len(y) // 100))
    for attempt in range(MAX_STEPS):
        misses = np.sort(np.abs(y[sample] - scores[sample]))
        miss = max(float(misses[len(misses) // 2]), 1e3 * resolution)  # the typical one
        nudge = miss * 1e-4 * 0.97**attempt  # ever finer, in case the loss has a very tight bend
        gradient = weighted @ slopes
        pull = float(shares @ np.abs(slopes))
        curvature = np.abs(loss.slope(y, scores + nudge) - slopes)
        hessian = (weighted * curvature) @ basis.T / nudge
        sizes, directions = np.linalg.eigh(hessian)
        if unbounded and sizes[0] < 1e-11:
            raise ConvergenceError(SEPARABLE)
        if np.abs(gradient).max() <= 1e-14 * pull:
            return theta
        # Where the cost is straight, assume a slight curve; the line search finds the distance.
        sizes = np.maximum(sizes, 1e-6 * pull / miss)
        step = -directions @ (directions.T @ gradient / sizes)
        if np.abs(step).max() <= 1e-8 * miss + resolution:
            return theta + step
        length, scores, slopes = _line_search(
            loss, y, shares, scores, step @ basis, gradient @ step
        )
        theta = theta + length * step
    raise ConvergenceError(
        f"the fit did not settle in {MAX_STEPS} steps. The loss may have several corners, "
        "or no lowest point; descend will show what the cost does"
    )


def _line_search(
    loss: Loss, y: Array, shares: Array, scores: Array, move: Array, fall: float
) -> tuple[float, Array, Array]:
    """Go along `move` until most of the cost's initial `fall` has levelled out."""
    weighted_move = shares * move
    short, long, length = 0.0, np.inf, 1.0
    for _ in range(80):
        moved = scores + length * move
        slopes = loss.slope(y, moved)
        left = float(weighted_move @ slopes) / fall
        if -0.01 <= left <= 0.3:
            break
        short, long = (length, long) if left > 0 else (short, length)
        if long == np.inf:
            length *= 2
        elif short == 0 and left < -0.5:
            length /= 4
        else:
            length = length / (1 - left) if short == 0 else (short + long) / 2
    else:
        if long == np.inf:
            raise ConvergenceError("there is no best fit: the cost keeps falling for ever")
        moved = scores + length * move
    return length, moved, slopes
