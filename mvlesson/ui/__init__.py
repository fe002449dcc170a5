"""The components that the notebooks share. One call gives one cell's output, and so one slide."""

from mvlesson.course import link
from mvlesson.ui.controls import Draws, draw_again
from mvlesson.ui.lab import lab, multipliers, picture, shapes
from mvlesson.ui.listings import numpy_listing, r_listing
from mvlesson.ui.mathematics import derivation, working
from mvlesson.ui.navigation import course_map, footer, header
from mvlesson.ui.questions import Option, guess, question, right, wrong
from mvlesson.ui.scrubber import Scrubber, grid
from mvlesson.ui.text import box, live, md, reveal, section

__all__ = [
    "Draws",
    "Option",
    "Scrubber",
    "box",
    "course_map",
    "derivation",
    "draw_again",
    "footer",
    "grid",
    "guess",
    "header",
    "lab",
    "link",
    "live",
    "md",
    "multipliers",
    "numpy_listing",
    "picture",
    "question",
    "r_listing",
    "reveal",
    "right",
    "section",
    "shapes",
    "working",
    "wrong",
]
