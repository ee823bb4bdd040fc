"""Fit a loss made of two straight pieces, such as absolute error, pinball or hinge.

That is a linear programme. Its dual has one bounded variable per example, the example's pull, and
Mehrotra's predictor-corrector method solves the two together in a few dozen passes over the data.
"""

import numpy as np

from course_lib.inputs import Array
from course_lib.losses import Loss
from course_lib.solvers.errors import ConvergenceError

MAX_STEPS = 200


def corner_slopes(loss: Loss, y: Array) -> tuple[Array, Array] | None:
    """If the loss is a V with its corner at `y`: its steepness below and above. Otherwise None."""
    reach = float(np.abs(y).max()) or 1.0

    def steepness(y: Array, offset: float) -> Array:
        y_hat = y + offset
        return (loss.formula(y, y_hat) - loss.formula(y, y)) / np.abs(y_hat - y)

    sample = y[:: max(1, len(y) // 16)]
    for side in (-reach, reach):
        far = steepness(sample, 10 * side)
        for distance in (1e-10, 1e-3, 0.3):
            if not (np.abs(steepness(sample, distance * side) - far) <= 1e-5 * far).all():
                return None
    below, above = steepness(y, -reach), steepness(y, reach)
    return (below, above) if (below + above > 0).all() else None


def interior_point(
    basis: Array, y: Array, shares: Array, below: Array, above: Array, start: Array
) -> Array:
    """Minimise Σ share · (below · r₊ + above · r₋) over θ, where r = y − θ · basis."""
    r = y - start @ basis
    unit = float(shares @ np.abs(r))
    if unit <= 1e-15 * np.abs(y).max():
        return start
    r, theta = r / unit, np.zeros_like(start)

    # Each pull is split as rise + room = width. The residual is split as r = under − over.
    width = shares * (below + above)
    floor = shares * above / width.mean()
    width = width / width.mean()
    rise = np.clip(floor, 0.05 * width, 0.95 * width)
    room = width - rise
    under, over = np.maximum(r, 0) + 0.3, np.maximum(-r, 0) + 0.3
    balance = basis @ floor

    for _ in range(MAX_STEPS):
        gap = float(rise @ over + room @ under) / len(y)
        imbalance = balance - basis @ rise
        if gap < 1e-13 and np.abs(imbalance).max() < 1e-7 * len(y):
            return start + unit * theta
        over_rate, under_rate = over / rise, under / room
        ease = 1 / (over_rate + under_rate)
        weighted = basis * ease
        inverse = np.linalg.pinv(weighted @ basis.T, rcond=1e-15, hermitian=True)

        aim_over, aim_under = -over, -under
        for corrector in (False, True):
            push = aim_over - aim_under
            d_theta = inverse @ (weighted @ push - imbalance)
            d_rise = ease * (push - d_theta @ basis)
            d_over, d_under = aim_over - over_rate * d_rise, aim_under + under_rate * d_rise
            primal = _longest_step(min((d_rise / rise).min(), -(d_rise / room).max()))
            dual = _longest_step(min((d_over / over).min(), (d_under / under).min()))
            if not corrector:
                cross_over, cross_under = d_rise * d_over, d_rise * d_under
                change = (
                    dual * (rise @ d_over + room @ d_under)
                    + primal * (d_rise @ over - d_rise @ under)
                    + primal * dual * (cross_over.sum() - cross_under.sum())
                )
                target = gap / 2 * max(1 + change / len(y) / gap, 0) ** 3
                aim_over = (target - cross_over) / rise - over
                aim_under = (target + cross_under) / room - under

        d_rise *= primal
        rise, room = rise + d_rise, room - d_rise
        over, under, theta = over + dual * d_over, under + dual * d_under, theta + dual * d_theta
    raise ConvergenceError(f"the fit did not settle in {MAX_STEPS} steps")


def _longest_step(steepest_fall: float) -> float:
    """Go the whole way, or stop just short of where a variable would reach 0."""
    return 0.9995 / max(-steepest_fall, 0.9995)
