"""A problem's pieces as HTML, for the practice page and the mock exam."""

from html import escape
from string import ascii_lowercase

from mvlesson.exact import tex
from mvlesson.practice import Part, Problem
from mvlesson.practice.hints import steps_to
from mvlesson.ui.mathematics import working
from mvlesson.ui.text import private_md


def text(markdown: str) -> str:
    return private_md(markdown).text


def button(words: str, action: str, on: str = "", style: str = "", id: str = "") -> str:
    named = id and f' id="{id}"'
    does = f'data-do="{action}" data-on="{escape(on)}"'
    return f'<button type="button" class="{style}" {does}{named}>{words}</button>'


def notice(message: str) -> str:
    return message and f'<div class="mv-notice">{escape(message)}</div>'


def story(problem: Problem) -> str:
    return f'<div class="mv-story">{text(problem.story)}</div>'


def lettered(problem: Problem, part: Part, inside: str, aside: str = "", id: str = "") -> str:
    """The part's letter in the margin."""
    letter = ascii_lowercase[problem.parts.index(part)]
    named = id and f' id="{id}"'
    return (
        f'<div class="mv-prompt"><b>({letter})</b><div{named}>{inside}</div>'
        f'<span class="mv-marks">{aside}</span></div>'
    )


def asked(
    problem: Problem,
    part: Part,
    name: str,
    aside: str = "",
    beside: str = "",
    below: str = "",
    locked: bool = False,
) -> str:
    """The prompt, the box called `name`, and the region `said-NAME` for its feedback."""
    prompt = lettered(problem, part, text(part.prompt), aside, f"ask-{name}")
    return (
        f'<div class="mv-part" data-box="{name}">{prompt}'
        f'<fieldset class="mv-reply"{" disabled" * locked}>{_box(problem, part, name)}'
        f"{beside}</fieldset>"
        f'<div id="said-{name}" role="status"></div>{below}</div>'
    )


def _box(problem: Problem, part: Part, name: str) -> str:
    label = f'aria-labelledby="ask-{name}"'
    if part.options:
        first = part.options[0]
        options = "".join(
            f'<label><input type="radio" name="{name}" value="{option.id}"'
            + (f' id="box-{name}">' if option is first else ">")
            + f'<span class="sr-only">Option {option.id}:</span>{text(option.text)}</label>'
            for option in part.options
        )
        return f'<div role="radiogroup" {label}>{options}</div>'
    rows, columns = problem.shape(part)
    common = (
        f'id="box-{name}" name="{name}" {label} placeholder="Type it like '
        f'{escape(problem.example(part))}" '
        'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'
    )
    if rows > 1:  # a one-line box would lose the line breaks in a pasted matrix
        return f'<textarea {common} rows="{rows}" data-shape="{rows} {columns}"></textarea>'
    unit = part.unit and f'<span class="mv-quiet">{part.unit}</span>'
    return f'<input type="text" {common}>{unit}'


def solution(problem: Problem, part: Part) -> str:
    if part.options:
        right = part.right
        return f'<div class="mv-step">{text(f"**{right.text}**")}{text(right.reason)}</div>'
    if part.formula:
        formula = text(rf"$\displaystyle {part.formula.tex}$")
        return f'<div class="mv-step">{formula}</div>'
    names = (step.name for step in steps_to(problem, part))
    shown, value = working(problem.working, *names).text, problem.working[part.name]
    if problem.is_interval(part):
        ends = " to ".join(f"{float(end):.4g}" for end in value)
        return shown + text(f"That is about {ends} {part.unit}".strip() + ".")
    if not value.is_Matrix and "frac" in tex(value):
        return shown + text(f"That is about {float(value):.4g}.")
    return shown
