"""The pieces of Markdown that the problems' stories share: givens, tables and quantiles."""

from collections.abc import Mapping, Sequence

from mvlesson.common.quantiles import two_sided_t
from mvlesson.exact import Value, tex
from mvlesson.exact.notation import SYMBOLS
from mvlesson.practice.kinds.numbers import Study
from mvlesson.practice.kinds.settings import Outcome, Setting

# These upper tails head the columns of an ordinary table of t.
TAILS = ("0.10", "0.05", "0.025", "0.01", "0.005")


def shown(**values: Value) -> str:
    """Returns the givens as a line of their own, which breaks between them on a narrow screen."""
    pieces = ["{" + f"{SYMBOLS[name]} = {tex(value)}" + "}" for name, value in values.items()]
    return "\n\n$$" + r", \quad \allowbreak ".join(pieces) + "$$\n\n"


def table(heads: Sequence[object], *rows: Sequence[object]) -> str:
    """Returns a table in which every column but the first is set to the right."""
    alignments = ["---"] + ["--:"] * (len(heads) - 1)
    lines = ["| " + " | ".join(map(str, cells)) + " |" for cells in (heads, alignments, *rows)]
    return "\n\n" + "\n".join(lines) + "\n\n"


def printed_t(tail: float, df: int) -> str:
    """Returns t to three decimals, as a table prints it. `tail` is the upper tail, in per cent."""
    level = 1 - tail / 50  # The two tails hold 2 × tail / 100 of the probability.
    return f"{two_sided_t(level, df):.3f}"


def t_table(tails: Mapping[str, float], *dfs: int) -> str:
    """Returns a table of t with a row for each df. `tails` maps headings to tails in per cent."""
    rows = []
    for df in dfs:
        quantiles = [printed_t(tail, df) for tail in tails.values()]
        rows.append([f"$t_{{{df}}}$", *quantiles])
    return table(["upper tail", *tails], *rows)


def line_story(setting: Setting, design: Study, outcome: Outcome, summary: dict[str, Value]) -> str:
    """Returns the opening of a problem that gives a fitted line's summary statistics."""
    return (
        rf"{setting.study(design.n, outcome)} The fitted line is $\hat\alpha + \hat\beta x$, and "
        rf"$s^2$ estimates the variance of the errors. They are independent and normal, with "
        f"constant variance.{shown(**summary)}"
    )
