"""HTML from templates, Markdown and TeX. Text is escaped unless it is `Markup`. None is kept."""

from mvlesson.markup.prose import in_pieces, markdown, paragraph, tex
from mvlesson.markup.templates import macros, render, working

__all__ = ["in_pieces", "macros", "markdown", "paragraph", "render", "tex", "working"]
