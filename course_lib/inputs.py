"""Turn what a caller passes into clean arrays, or say what is wrong with it."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
BLOCK = 16_000


def numbers(values: ArrayLike, name: str) -> Array:
    """`values` as an array of finite floats."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length: {error}"
        ) from None
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if not np.isfinite(array).all():
        problem = "NaN (a missing value)" if np.isnan(array).any() else "an infinite value"
        raise ValueError(f"{name} contains {problem}")
    return array


def column(values: ArrayLike, name: str) -> Array:
    """`values` as one number per example."""
    array = np.atleast_1d(numbers(values, name))
    if array.ndim > 1:
        raise ValueError(
            f"{name} has shape {array.shape}, but needs one number per example: shape (n,)"
        )
    return array


def pair(y: ArrayLike, y_hat: ArrayLike) -> tuple[Array, Array]:
    """Truths and predictions of one shape. A lone number stands for every example."""
    y, y_hat = numbers(y, "y"), numbers(y_hat, "y_hat")
    if y.shape == y_hat.shape:
        return y, y_hat
    if y.ndim and y_hat.ndim:
        message = f"y has shape {y.shape} but y_hat has shape {y_hat.shape}: they must match"
        if y.size == y_hat.size:
            message += ", or NumPy would compare every pair. Flatten the column with .ravel()"
        raise ValueError(message)
    y, y_hat = np.broadcast_arrays(y, y_hat)
    return y, y_hat


def blocks(y: ArrayLike, y_hat: ArrayLike) -> list[tuple[ArrayLike, ArrayLike]]:
    """Two long arrays in pieces that fit the processor's cache, which halves the time taken."""
    if isinstance(y, np.ndarray) and y.size > BLOCK and y.shape == np.shape(y_hat):
        y_hat = np.asarray(y_hat)
        return [(y[at : at + BLOCK], y_hat[at : at + BLOCK]) for at in range(0, len(y), BLOCK)]
    return [(y, y_hat)]


def features(X: ArrayLike | None, rows: int | None = None) -> Array:
    """A table with a row per example. A flat list is one feature; None is no feature at all."""
    if X is None:
        return np.empty((rows or 1, 0))
    table = numbers(X, "X")
    if table.ndim > 2:
        raise ValueError(f"X has shape {table.shape}, but needs a row per example: (n,) or (n, k)")
    if table.ndim < 2:
        table = table.reshape(-1, 1)
    if rows is not None and len(table) != rows:
        raise ValueError(f"X has {len(table)} rows but y has {rows}: they must match")
    return table


def shares(weights: ArrayLike | None, shape: tuple[int, ...]) -> Array:
    """Each example's share of the cost: the weights, scaled to add up to 1."""
    if weights is None:
        return np.full(shape, 1 / math.prod(shape))
    weights = numbers(weights, "weights")
    if weights.shape != shape:
        raise ValueError(f"weights has shape {weights.shape} but y has shape {shape}")
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError("weights must not be negative, and at least one must be above 0")
    return weights / weights.sum()


def require_labels(y: Array) -> None:
    if not ((y == 0) | (y == 1)).all():
        raise ValueError(f"labels must be 0 or 1, but y contains {y[(y != 0) & (y != 1)][0]:g}")


def require_probabilities(p: Array) -> None:
    if p.min() < 0 or p.max() > 1:
        raise ValueError(
            f"probabilities must lie between 0 and 1, but one is {p[(p < 0) | (p > 1)][0]:g}. "
            "Divide a percentage by 100; pass a raw score through sigmoid"
        )
