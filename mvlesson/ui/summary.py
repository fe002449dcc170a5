"""A regression table, laid out as statistics programs print it."""

from collections.abc import Sequence

import marimo as mo

from mvlesson.numeric.groups import Summary
from mvlesson.words import minus

_HEADINGS = ("Coefficient", "Std. error", "t", "P", "95% interval")


def regression_table(outcome: str, names: Sequence[str], summary: Summary, note: str) -> mo.Html:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in (outcome, *_HEADINGS))
    body = ""
    for name, (b, se, t, P, low, high) in zip(names, summary.columns, strict=True):
        chance = "&lt; 0.0001" if P < 1e-4 else f"{P:.4f}"
        cells = f"{b:.5f}", f"{se:.5f}", f"{t:.2f}", chance, f"{low:.3f} to {high:.3f}"
        row = "".join(f"<td>{minus(cell)}</td>" for cell in cells)
        body += f'<tr><th scope="row">{name}</th>{row}</tr>'
    return mo.Html(
        '<div class="mv-summary">'
        f'<div role="region" tabindex="0" aria-label="Regression table"><table><thead><tr>{head}'
        f"</tr></thead><tbody>{body}</tbody></table></div><p>{note}<br>n = {summary.model.n:,}; "
        f"root MSE = {summary.root_mse:.4f}; R² = {summary.R2:.4f}.</p></div>"
    )
