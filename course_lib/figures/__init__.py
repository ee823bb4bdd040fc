"""Plots and tables in the course's style. Each lesson's own figures have a module here too."""

from course_lib.figures.plots import cost_curve, fitted_lines, loss_curves
from course_lib.figures.tables import table

__all__ = ["cost_curve", "fitted_lines", "loss_curves", "table"]
