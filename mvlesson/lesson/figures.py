"""Pictures. What is costly to draw is `kept`, and so is drawn once for all visitors."""

from mvlesson.figures.plain import plot
from mvlesson.figures.two_outcomes import caught, error_cloud, two_ellipses
from mvlesson.figures.two_outcomes import variance_along, variance_by_outcome

# Lesson 1
from mvlesson.figures.own_intervals import ladders, own_shares, rival_rules
from mvlesson.figures.one_outcome import adjustable_bands, bundle, dragged_case, growing_bands
from mvlesson.figures.one_outcome import room_for_bands, two_bands, two_margins

# Lesson 2
from mvlesson.figures.heights import ledger, differences_from_base, own_averages, errors_by_age
from mvlesson.figures.heights import coverage_by_age

# Lesson 3
from mvlesson.figures.fitted_mean import case_weights, circle_to_ellipse, mean_cloud
from mvlesson.figures.fitted_mean import own_ellipses, samples_as_dots
from mvlesson.figures.two_lines import two_lines

# Lesson 4
from mvlesson.figures.new_cases import around_own_noise, error_against_error, error_triangles
from mvlesson.figures.two_outcomes import two_errors

# Lesson 5
from mvlesson.figures.calibration import box_and_ellipse, circle_and_strip, counted_coverage
from mvlesson.figures.calibration import coverage_by_radius, coverage_by_size, plug_in_regions
from mvlesson.figures.calibration import two_radii
from mvlesson.figures.distance import ellipse_axes, point_in_regions, raw_cases

# Lesson 6
from mvlesson.figures.broken_assumptions import correlated_errors, error_histogram
from mvlesson.figures.broken_assumptions import errors_by_dose, heights_spanned
from mvlesson.figures.broken_assumptions import line_and_truth, residual_plot
from mvlesson.figures.broken_intervals import error_fan, error_tails, tail_shares
from mvlesson.figures.corrected_regions import coverages, rival_fits, usual_and_corrected
from mvlesson.figures.predictors import equal_predictors, leverage_map
from mvlesson.figures.logged import bands_as_measured, intervals_as_measured, median_and_mean

# Lesson 7
from mvlesson.figures.penalties import actual_and_predicted, errors_by_size, errors_by_penalty
from mvlesson.figures.penalties import coefficient_paths, coefficient_bars, fitted_means
from mvlesson.figures.penalties import error_parts

# Lesson 8
from mvlesson.figures.families import pointwise_bands, rival_multipliers
from mvlesson.figures.families import two_fitted_means, widened_band

# Lesson 9
from mvlesson.figures.designs import (
    against_best,
    bundle_of_lines,
    regions_round_noise,
    sampled_lines,
    weight_bars,
)
from mvlesson.figures.unseen_curve import missed_curve
