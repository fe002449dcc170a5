"""From a model formula, such as y ~ log(x), to the columns of X."""
