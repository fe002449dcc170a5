"""The fits for which the folder of reference results has R's answers."""

FITS = [
    "cars_simple",
    "cars_weighted",
    "computer_two_outcomes",
    "mtcars_penalized",
    "mtcars_three_outcomes",
    "nhanes_height",
    "nhanes_height_weight",
    "penguins_four_outcomes",
    "penguins_rank_deficient",
    "toluca_simple",
]
