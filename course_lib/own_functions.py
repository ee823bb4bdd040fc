"""Get one loss per example out of a learner's function, in whichever usual way it is written."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.inputs import Array

Function = Callable[[Any, Any], Any]


def each_example(function: Function, y: Array, y_hat: Array) -> Array:
    """`function` may take arrays and return each loss or their mean, or take single numbers."""
    with np.errstate(all="ignore"):
        values = _values(function, y.flatten(), y_hat.flatten())
    if values.size != y.size:
        raise ValueError(
            "a loss function must return one number per example, or their mean, "
            f"but for {y.size} examples yours returned {values.size} numbers"
        )
    if np.isnan(values).any():
        first = np.isnan(values).argmax()
        raise ValueError(
            f"your loss gave NaN or nothing for y = {y.flat[first]:g} and "
            f"y_hat = {y_hat.flat[first]:g}. It must return a number for any prediction. "
            "If it takes probabilities, use lambda y, score: your_loss(y, sigmoid(score))"
        )
    return values.reshape(y.shape)


def _values(function: Function, y: Array, y_hat: Array) -> Array:
    try:
        whole = np.asarray(function(y.copy(), y_hat.copy()), dtype=float)
    except (TypeError, ValueError):  # `if`, `max` and `math` need one example at a time
        return np.array([function(*pair) for pair in zip(y, y_hat, strict=True)], dtype=float)
    if whole.ndim:
        return whole
    pairs = zip(y[:, None], y_hat[:, None], strict=True)
    each = np.array([function(*pair) for pair in pairs], dtype=float)
    if np.isfinite(whole) and abs(whole - each.mean()) > 1e-6 * np.abs(each).mean():
        raise ValueError(
            "your function's result is not the mean of a loss per example. RMSE, a median or a sum "
            "is not: return each example's loss. (Squared error has the same best fit as RMSE.)"
        )
    return each
