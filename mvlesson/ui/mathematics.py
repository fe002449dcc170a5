"""Derivations and worked calculations on the page."""

import re
from collections.abc import Callable

import marimo as mo

from mvlesson.exact import Working
from mvlesson.exact.proof import Derivation, Line
from mvlesson.ui.text import md, private_md


def derivation(title: str, proof: Derivation) -> mo.Html:
    """A step at a time, each with its reason and the assumption that it uses."""
    first, *rest = proof.lines
    steps = f'<div class="mv-verified">✓ Each line is verified by sympy, {proof.scope}.</div>'
    for line in reversed(rest):
        steps = f"<details><summary>Next step</summary>{_line(line, '=')}{steps}</details>"
    return mo.Html(
        f'<div class="mv-derivation"><div class="mv-label">{title}'
        '<button type="button" class="mv-all-steps">Show all steps</button></div>'
        f"{_line(first, '')}{steps}</div>"
    )


def _line(line: Line, relation: str) -> str:
    assumption = line.uses.assumption
    uses = f'<div class="mv-uses">Assumes: {assumption}</div>' if assumption else ""
    formula = md(rf"$\displaystyle {'{}' + relation if relation else ''} {line.tex}$").text
    reason = f'<div class="mv-reason">{md(line.reason).text}{uses}</div>'
    return f'<div class="mv-line">{formula}{reason}</div>'


def working(worked: Working, *names: str, title: str = "", private: bool = False) -> mo.Html:
    """The named steps, or all of them. `private` is for givens that a visitor entered."""
    render: Callable[[str], mo.Html] = private_md if private else md
    rows = []
    for step in [worked.step(name) for name in names] or worked.steps:
        target = {"mean": "mv-mean", "prediction": "mv-new"}.get(step.name.split("_")[0], "")
        formula = render(in_pieces(step.solution(worked.values))).text
        rows.append(f'<div class="mv-step {target}"><span>{step.title}</span>{formula}</div>')
    label = f'<div class="mv-label">{title}</div>' if title else ""
    return mo.Html(f'<div class="mv-working">{label}{"".join(rows)}</div>')


def in_pieces(chain: str) -> str:
    """Markdown for a = b = c = d = e that wraps as "a = b", "= c" and "= d = e".

    Left whole, it would wrap at any plus or minus sign.
    """
    pieces = re.split(r" (?=(?:=|\\approx) )", chain)
    pieces[:2] = [" ".join(pieces[:2])]
    if len(pieces) > 2:
        pieces[-2:] = [" ".join(pieces[-2:])]
    return "".join(rf'<span class="mv-piece">$\displaystyle {{}}{p}$</span>' for p in pieces)
