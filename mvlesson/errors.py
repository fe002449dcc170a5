"""The one error that the library raises on purpose."""


class LessonError(ValueError):
    """A refusal whose message, in plain text, tells a student what to change."""
