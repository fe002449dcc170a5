"""From a program's printed regression output to a prediction."""
