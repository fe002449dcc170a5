"""Homework for credit: setting it, a student's page and hand-in, and marking the class.

An assignment is read by `setting`, and `history` and `edits` relate it to what was given out
before. A student's `work` holds only what they typed. Their `page` and the lecturer's `marks` both
get a score by replaying that work in a `sitting`, so the two always agree.
"""
