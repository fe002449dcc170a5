"""A formula fitted to a table: its predictions, and the ways to write them out."""
