"""HTML from templates, Markdown and TeX. Text is escaped unless it is `Markup`."""

from mvlesson.markup.prose import markdown, paragraph
from mvlesson.markup.templates import macros, render, working

__all__ = ["macros", "markdown", "paragraph", "render", "working"]
