"""From a file or pasted cells to a table of columns."""
