"""Homework for credit: setting it, a student's page and hand-in, and marking the class."""
