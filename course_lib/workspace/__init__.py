"""Give people their own copies of the course to work in."""

from course_lib.workspace.lab import open_lab
from course_lib.workspace.layout import lay_out

__all__ = ["lay_out", "open_lab"]
