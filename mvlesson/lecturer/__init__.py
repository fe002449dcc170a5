"""A lecturer's own course: its file, their copies of lessons, and the editor that makes those."""
