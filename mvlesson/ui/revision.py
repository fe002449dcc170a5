"""The sheet to revise from."""

import marimo as mo

from mvlesson import revise
from mvlesson.practice.kinds.topics import named_mistakes
from mvlesson.ui.current import current
from mvlesson.ui.text import output


def revision_sheet() -> mo.Html:
    """Shows the rows for the lessons that this course has, and the lecturer's own mistakes."""
    course = current()
    own = [mistake for topic in course.topics for mistake in named_mistakes(topic)]
    return output(revise.sheet(course, own))
