"""The components behind `mvlesson.lesson.ui`: the only code that builds marimo elements."""
