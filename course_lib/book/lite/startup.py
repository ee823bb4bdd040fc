"""Runs in the browser's kernel as it starts, and nowhere else.

JupyterLite ends "Run All" at the first error, even in a cell tagged `raises-exception`. Showing a
failed check as text lets the later questions run, as they do in JupyterLab.
"""


def _show_failed_checks() -> None:
    """The imports are in here so that they stay out of the learner's namespace."""
    import sys

    from IPython.core.interactiveshell import InteractiveShell

    from course_lib.questions import CheckFailed

    def show(shell: object, kind: type, error: Exception, *_: object, **__: object) -> None:
        print(error, file=sys.stderr)

    InteractiveShell.instance().set_custom_exc((CheckFailed,), show)


_show_failed_checks()
