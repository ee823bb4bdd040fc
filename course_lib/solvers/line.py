"""Find the best linear model: straighten the features out, then pick a method to suit the loss."""

import numpy as np

from course_lib.inputs import Array
from course_lib.losses import Loss
from course_lib.solvers.corners import corner_slopes, interior_point
from course_lib.solvers.newton import newton


def lowest_line(loss: Loss, X: Array, y: Array, shares: Array) -> tuple[float, Array]:
    """The intercept and the slopes."""
    if shares.min() == 0:
        X, y, shares = X[shares > 0], y[shares > 0], shares[shares > 0]
    columns = np.ascontiguousarray(X.T)
    centre = columns @ shares
    columns = columns - centre[:, None]
    to_slopes = _whitening(columns, shares)
    basis = np.vstack([np.ones(len(y)), to_slopes.T @ columns])

    least_squares = basis @ (shares * y)  # the basis is orthonormal, so this is a projection
    if slopes := corner_slopes(loss, y):
        theta = interior_point(basis, y, shares, *slopes, start=least_squares)
    else:
        theta = newton(loss, basis, y, shares, start=least_squares)
    best_slopes = to_slopes @ theta[1:]
    return float(theta[0] - centre @ best_slopes), best_slopes


def _whitening(columns: Array, shares: Array) -> Array:
    """A map from centred features to uncorrelated ones of variance 1.

    A feature that is constant, or repeats others, adds no direction.
    """
    spread = np.ptp(columns, axis=1)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
    if not scale.any():
        return np.zeros((len(columns), 0))
    triangle = np.linalg.qr((columns * scale[:, None] * np.sqrt(shares)).T, mode="r")
    _, sizes, directions = np.linalg.svd(triangle, full_matrices=False)
    kept = sizes > 1e-12 * sizes[0]
    return scale[:, None] * directions[kept].T / sizes[kept]
