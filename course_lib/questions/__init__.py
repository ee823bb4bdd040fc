"""Check an answer to an exercise, or ask for a hint.

>>> check("mse-constant", 342)
Correct: mse-constant
"""

from course_lib.questions.assignments import find
from course_lib.questions.checking import check, hint
from course_lib.questions.question import CheckFailed

__all__ = ["CheckFailed", "check", "find", "hint"]
