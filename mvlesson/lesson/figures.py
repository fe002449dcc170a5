"""Pictures. Each is drawn once for all visitors: a scene that is not `kept` already is so here."""

from mvlesson.figures.two_outcomes import caught, error_cloud, two_ellipses
from mvlesson.figures.two_outcomes import variance_along, variance_by_outcome
from mvlesson.shared import kept as _kept

# Lesson 1
from mvlesson.figures import trials as _trials
from mvlesson.figures.one_outcome import bundle, growing_bands, two_bands, two_margins

ladders = _kept(_trials.ladders)
own_shares = _kept(_trials.own_shares)
rival_rules = _kept(_trials.rival_rules)

# Lesson 2
from mvlesson.figures import heights as _heights

ledger = _kept(_heights.ledger)
differences_from_base = _kept(_heights.differences_from_base)
own_averages = _kept(_heights.own_averages)
errors_by_age = _kept(_heights.errors_by_age)
coverage_by_age = _kept(_heights.coverage_by_age)

# Lesson 3
from mvlesson.figures.fitted_mean import case_weights, circle_to_ellipse, mean_cloud
from mvlesson.figures.fitted_mean import own_ellipses, samples_as_dots
from mvlesson.figures.two_lines import two_lines

# Lesson 4
from mvlesson.figures.two_outcomes import two_errors

# Lesson 5
from mvlesson.figures import calibration as _calibration
from mvlesson.figures import distance as _distance

box_and_ellipse = _kept(_calibration.box_and_ellipse)
circle_and_strip = _kept(_calibration.circle_and_strip)
counted_coverage = _kept(_calibration.counted)
coverage_by_radius = _kept(_calibration.coverage_by_radius)
coverage_by_size = _kept(_calibration.coverage_by_size)
plug_in_regions = _kept(_calibration.plug_in_regions)
point_in_regions = _kept(_distance.point_in_regions)
raw_cases = _kept(_distance.raw_cases)

# Lesson 6
from mvlesson.figures.broken_assumptions import correlated_errors, equal_predictors, error_histogram
from mvlesson.figures.broken_assumptions import errors_by_dose, heights_spanned, leverage_map
from mvlesson.figures.broken_assumptions import line_and_truth, residual_plot
from mvlesson.figures.corrected_regions import coverages, rival_fits, usual_and_corrected

# Lesson 7
from mvlesson.figures import penalties as _penalties

actual_and_predicted = _kept(_penalties.predictions)
errors_by_size = _kept(_penalties.errors_by_size)
errors_by_penalty = _kept(_penalties.errors_by_penalty)
coefficient_paths = _kept(_penalties.paths)
coefficient_bars = _kept(_penalties.coefficients)
fitted_means = _kept(_penalties.fitted_means)
error_parts = _kept(_penalties.parts)

# Lesson 8
from mvlesson.figures.families import pointwise_bands, rival_multipliers
from mvlesson.figures.families import two_fitted_means, widened_band

# Lesson 9
from mvlesson.figures.designs import against_best, bundle_of_lines, regions_round_noise, weight_bars
