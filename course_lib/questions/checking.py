"""The two calls that a learner makes: `check` and `hint`."""

from collections import Counter
from collections.abc import Sequence

from course_lib.questions.assignments import find
from course_lib.questions.question import Case, CheckFailed

hints_asked: Counter[str] = Counter()


def check(question: str, answer: object, hidden: Sequence[Case] = ()) -> None:
    """Print that `answer` is right, or raise an `AssertionError` that says what is wrong with it.

    `question` is the id shown in the exercise. For a function, pass the function itself, without
    brackets. `hidden` is for marking: further argument tuples to try, which no message reveals.
    """
    asked = find(question)
    if fault := asked.fault(answer, hidden):
        raise CheckFailed(fault, asked.id, asked.lesson)
    print(f"Correct: {asked.id}" + (" (hidden inputs)" if hidden else ""))


def hint(question: str) -> None:
    """Print a hint for the question with this id. Each call goes one step further."""
    asked = find(question)
    hints_asked[asked.id] += 1
    for number, text in enumerate(asked.hints[: hints_asked[asked.id]], start=1):
        print(f"Hint {number} of {len(asked.hints)}: {text}")
    if hints_asked[asked.id] < len(asked.hints):
        print("Run this again for another.")
    else:
        print(f"That is the last hint. Lesson {asked.lesson} has the rest.")
