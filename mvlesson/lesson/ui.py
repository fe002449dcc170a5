"""Prose, questions, controls and code. One call gives one cell's output, and so one slide."""

from mvlesson.ui.current import link
from mvlesson.common.remembering import keep_private
from mvlesson.ui.check import numpy_check
from mvlesson.ui.controls import DrawAgain as draw_again
from mvlesson.ui.controls import Draws
from mvlesson.ui.formula import formula
from mvlesson.ui.givens import CovarianceSlider, grid_around
from mvlesson.ui.lab import covariances, lab, multipliers, picture
from mvlesson.ui.listings import Listings as listings
from mvlesson.ui.listings import numpy_listing, r_listing
from mvlesson.ui.mathematics import derivation, working
from mvlesson.ui.navigation import course_map, footer, header
from mvlesson.ui.questions import estimates, guess, question, right, verdict, wrong
from mvlesson.ui.revision import revision_sheet
from mvlesson.ui.scrubber import PointScrubber, Scrubber, grid
from mvlesson.ui.text import box, going_further, md, reveal, section
from mvlesson.ui.tools import TypedQuestion, mock_exam, practice, solver, your_data
from mvlesson.ui.wording import in_figures, in_words, roughly

# Lesson 1
from mvlesson.ui.margins import half_widths, intervals, margin_formulas
from mvlesson.ui.points import Column, Points
from mvlesson.ui.wording import decimals

# Lesson 2
from mvlesson.figures.heights import feet_and_inches
from mvlesson.ui.summary import regression_table

# Lesson 6
from mvlesson.ui.text import headed

# Lesson 9
from mvlesson.ui.design import Design

# Lessons 1, 3 and 4, in a live lecture
from mvlesson.ui.class_sample import class_sample
