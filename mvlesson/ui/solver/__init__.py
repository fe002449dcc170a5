"""The solver's results: how the givens were read, the student's own answers, and the solution.

All of it depends on what a visitor entered, so none of it goes through a cache.
"""

from html import escape
from itertools import combinations
from typing import cast

import marimo as mo

from mvlesson.course import link
from mvlesson.exact import Value, Working, rational, tex
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.typeset import DIGITS, plain, pmatrix
from mvlesson.practice import Part
from mvlesson.practice.solver import Refused, Solution, TooLarge
from mvlesson.practice.solver.parts import is_main
from mvlesson.ui import answers
from mvlesson.ui.lab import picture
from mvlesson.ui.mathematics import working
from mvlesson.ui.solver.pictures import panels
from mvlesson.ui.text import private_md, reveal
from mvlesson.words import joined

Result = Solution | Refused | None

_MOST_SHOWN = 13  # rows or columns; of more, the middle is left out
_MOST_SUMMARISED = 4  # outcomes; of more, covariances and intervals are left to the steps
_CLASSES = {"mean": "mv-mean", "average": "mv-solver-average", "prediction": "mv-new"}


def reading(result: Result) -> mo.Html:
    """What is wrong, or what was assumed and what is missing; and each given, typeset."""
    if result is None:
        return mo.Html('<div role="status"></div>')
    givens = "".join(_given(name, value) for name, value in result.read.items())
    shown = (
        f'<div class="mv-label">Read as</div><div class="mv-solver-givens">{givens}</div>'
        * bool(givens)
    )
    if isinstance(result, Refused):
        shown = _panel("mv-solver-refused", "This cannot be worked yet", _faults(result)) + shown
    else:
        shown += _panel("mv-caution", "Assumed and noticed", list(map(escape, result.notes)))
        shown += _panel("mv-solver-missing", "Missing for the rest", _needs(result))
    return mo.Html(f'<div role="status"><div class="mv-solver-result">{shown}</div></div>')


def _given(name: str, value: Value) -> str:
    if name not in SYMBOLS:
        return ""
    shown = rf"{plain(100 * value)}\%" if name == "level" else _abridged(value)
    long = value.is_Matrix and max(value.shape) > _MOST_SHOWN
    size = f"{len(value)} values" if long and value.rows == 1 else ""
    size = f"{value.rows} by {value.cols}" if long and not size else size
    formula = private_md(rf"$\displaystyle {SYMBOLS[name]} = {shown}$").text
    return f"<div>{formula}<span>{size}</span></div>"


def _abridged(value: Value) -> str:
    if not value.is_Matrix or max(value.shape) <= _MOST_SHOWN:
        return tex(value)
    if value.rows == 1:
        rows = [[*map(tex, value[:4]), r"\cdots", *map(tex, value[-2:])]]
    else:
        rows = [list(map(tex, value[i, :])) for i in (0, 1, 2, value.rows - 1)]
        rows.insert(3, [r"\vdots"] * value.cols)
    return pmatrix(rows)


def _panel(style: str, title: str, items: list[str]) -> str:
    lines = "".join(f"<li>{item}</li>" for item in items)
    return (
        lines
        and f'<div class="mv-box {style}"><div class="mv-label">{title}</div><ul>{lines}</ul></div>'
    )


def _faults(refused: Refused) -> list[str]:
    onward = f' For more, use <a href="{link("your-data")}">Your data</a>.'
    return [
        escape(str(refusal)) + onward * isinstance(refusal, TooLarge)
        for refusal in refused.refusals
    ]


def _needs(solution: Solution) -> list[str]:
    def offer(way: tuple[str, ...]) -> str:
        words = joined([solution.givens.named(name) for name in way])
        return f'<button class="mv-solver-offer" value="{" ".join(way)}">{words}</button>'

    return [
        f"For {need.goal}, give {' or '.join(map(offer, need.ways))}" for need in solution.needs
    ]


class Answers:
    """One visitor's answers, kept while the givens are corrected or another kind is tried."""

    def __init__(self) -> None:
        self._kept: dict[str, dict[str, str]] = {}

    def boxes(self, result: Result, sheet: str) -> mo.ui.dictionary:
        if not isinstance(result, Solution):
            return mo.ui.dictionary({})
        kept = self._kept.get(sheet, {})
        return mo.ui.dictionary(
            {
                part.name: answers.Box(
                    result.problem, part, kept.get(part.name), button=False, label=_label(part)
                )
                for part in result.problem.parts
            }
        )

    def show(self, result: Result, sheet: str, boxes: mo.ui.dictionary) -> mo.Html | None:
        if not isinstance(result, Solution) or not result.problem.parts:
            return None
        own = cast(dict[str, answers.Box], boxes.elements)
        typed = {name: box.widget.typed or "" for name, box in own.items()}
        self._kept[sheet] = self._kept.get(sheet, {}) | typed
        rows: dict[bool, list[str]] = {True: [], False: []}
        for part in result.problem.parts:
            text = typed[part.name]
            marked = result.mark(part.name, text, typed) if text.strip() else None
            rows[is_main(part, result.working)].append(
                f'<div class="mv-solver-own">{private_md(part.prompt).text}'
                f"{boxes[part.name].text}{answers.feedback(marked, text).text}</div>"
            )
        main, rest = ("".join(rows[key]) for key in (True, False))
        if main and rest:
            rest = reveal("Steps on the way, and other results", mo.Html(rest)).text
        return mo.Html(
            '<div class="mv-solver-result">'
            '<h2 class="mv-section" id="answers">Check your answers</h2>'
            "<p>Fill in any that you have. Each is marked when you leave its box.</p>"
            f"{main}{rest}</div>"
        )


def _label(part: Part) -> str:
    return part.prompt.partition(", $")[0]


def outcome_pair(result: Result) -> mo.ui.dropdown:
    """Which two of three or more outcomes to draw."""
    q = int(result.working.values.get("q", 2)) if isinstance(result, Solution) else 2
    pairs = {f"{i + 1} and {j + 1}": (i, j) for i, j in combinations(range(max(q, 2)), 2)}
    return mo.ui.dropdown(pairs, value="1 and 2", label="Draw outcomes", allow_select_none=False)


def solution(result: Result, pair: mo.ui.dropdown) -> mo.Html | None:
    """Hidden until asked for: the answers, the picture, and every step."""
    if not isinstance(result, Solution) or not result.problem.parts:
        return None
    drawn = panels(result, pair.value)
    chooser = f"<div>{pair.text}</div>" * (len(pair.options) > 1)
    shown = Working(
        tuple(step for step in result.working.steps if step.title), result.working.values
    )
    inside = (
        _summary(result)
        + (f'<div class="mv-solver-drawn">{picture(*drawn).text}{chooser}</div>' if drawn else "")
        + working(shown, title="Step by step").text
    )
    return mo.Html(
        '<div class="mv-solver-result"><h2 class="mv-section" id="solution">The solution</h2>'
        f"{reveal('Show the solution', mo.Html(inside)).text}</div>"
    )


def _summary(result: Solution) -> str:
    values, inside = result.working.values, result.inside()
    level = rf"{plain(100 * values['level'])}% " if "level" in values else ""
    cards, few = "", values.get("q", 1) <= _MOST_SUMMARISED
    for target, style in _CLASSES.items():
        rows = [
            (words, f"${_with_decimals(values[name])}$")
            for words, name in (
                ("Fitted value", "fitted"),
                ("Variance", f"{target}_var"),
                ("Covariance" if values.get("q", 1) > 1 else "Variance", f"{target}_cov"),
                ("Standard error", f"{target}_se"),
            )
            if name in values and f"{target}_se" in values and (few or not name.endswith("_cov"))
        ]
        ends = values[f"{target}_interval"].tolist() if f"{target}_interval" in values else []
        for j, (low, high) in enumerate(ends if few else [], start=1):
            words = f"{level}interval".capitalize() + f", y<sub>{j}</sub>" * (len(ends) > 1)
            rows.append((words, f"${_decimals(low)}$ to ${_decimals(high)}$"))
        if target in inside:
            shape = "region" if values.get("q", 1) > 1 else "interval"
            rows.append(("y₀", f"**{'inside' if inside[target] else 'outside'}** the {shape}"))
        listing = "".join(
            f"<dt>{words}</dt><dd>{private_md(text).text}</dd>" for words, text in rows
        )
        title = TARGETS[target].capitalize().replace(" m ", f" {values.get('m')} ")
        cards += (
            listing and f'<div class="mv-step {style}"><span>{title}</span><dl>{listing}</dl></div>'
        )
    return f'<div class="mv-solver-summary">{cards}</div>'


def _decimals(value: Value) -> str:
    def rounded(entry: Value) -> Value:
        return rational(entry.n(DIGITS)) if "frac" in tex(entry) else entry

    return tex(value.applyfunc(rounded) if value.is_Matrix else rounded(value))


def _with_decimals(value: Value) -> str:
    """Fractions are exact, and decimals are what the back of the book has."""
    exact, decimals = tex(value), _decimals(value)
    if exact == decimals:
        return exact
    return ("" if value.is_Matrix and len(value) > 1 else exact) + rf"\approx {decimals}"
