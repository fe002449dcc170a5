"""Floating-point results: the fit, quantiles, simulations, and the course's data."""

from mvlesson.course.datasets import dataset
from mvlesson.figures.two_outcomes import along
from mvlesson.numeric import Running, Share, fit, repeat
from mvlesson.common.quantiles import level_of, radius2, two_sided_t
from mvlesson.common.remembering import kept as _kept

# Lesson 1
from mvlesson.simulations import intervals as _intervals
from mvlesson.simulations.intervals import own_coverage, running_sd

growing = _kept(_intervals.growing)
refitted = _kept(_intervals.refitted)
resample = _kept(_intervals.resample)
rule_coverage = _kept(_intervals.rule_coverage)

# Lesson 2
from mvlesson.numeric.groups import Summary, fit_groups

# Lesson 5
from mvlesson.numeric.summaries import from_summaries
from mvlesson.simulations import calibration as _calibration
from mvlesson.simulations.calibration import in_circle

errors_by_own_S = _kept(_calibration.errors_by_own_S)
plug_in = _kept(_calibration.plug_in)
try_boxes = _kept(_calibration.try_boxes)

# Lesson 6
from mvlesson.simulations.violations import REPEATS, correlated, curved, non_normal, trials
from mvlesson.simulations.violations import new_cases, shaped_errors, unequal, weighted
from mvlesson.simulations.violations import fitted_without_column, without_column
from mvlesson.simulations.logged import back_transformed

# Lesson 7
from mvlesson.simulations import shrinkage as _shrinkage
from mvlesson.simulations import validation as _validation
from mvlesson.simulations.validation import TrueModel, deal

hold_out = _kept(_validation.hold_out)
penalised = _kept(_shrinkage.path)
cross_validate = _kept(_validation.cross_validate)
repeat_ridge = _kept(TrueModel.simulate)

# Lesson 8
from mvlesson.common.quantiles import bonferroni, f_quantile, scheffe, scheffe_level
from mvlesson.simulations import whole_line as _whole_line

fitted_lines = _kept(_whole_line.fitted_lines)

# Lesson 9
from mvlesson.simulations.designs import best_design, line_bias, line_h0, line_weights
