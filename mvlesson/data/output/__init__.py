"""Predicts from regression output that `mvlesson.output` has read."""
