"""How a fit says that it failed."""


class ConvergenceError(RuntimeError):
    """A fit diverged, or has no lowest point that it can reach."""
