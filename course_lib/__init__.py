"""Loss functions, and the tools of the course that teaches them."""

from course_lib.fitting import best_constant, descend, fit
from course_lib.losses import (
    AbsoluteError,
    HalfSquaredError,
    Hinge,
    Huber,
    LogLoss,
    Loss,
    Pinball,
    SquaredError,
    ZeroOne,
    cost,
    sigmoid,
)
from course_lib.questions import check, hint
from course_lib.solvers import ConvergenceError

__all__ = [
    "AbsoluteError",
    "ConvergenceError",
    "HalfSquaredError",
    "Hinge",
    "Huber",
    "LogLoss",
    "Loss",
    "Pinball",
    "SquaredError",
    "ZeroOne",
    "best_constant",
    "check",
    "cost",
    "descend",
    "fit",
    "hint",
    "sigmoid",
]
