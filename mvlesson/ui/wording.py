"""Computed numbers as a sentence would have them."""

from typing import Any

from mvlesson.common.words import minus

_COUNTS = "no one two three four five six seven eight nine ten eleven twelve"
_SHARES = {
    1 / 4: "a quarter",
    1 / 3: "a third",
    1 / 2: "half",
    2 / 3: "two thirds",
    3 / 4: "three quarters",
}


def in_words(count: int) -> str:
    """As in "five", up to twelve, and then "1,200"."""
    return dict(enumerate(_COUNTS.split())).get(int(count), f"{int(count):,}")


def roughly(share: float) -> str:
    """As in "about half" or "about 42%"."""
    near = (words for fraction, words in _SHARES.items() if abs(share - fraction) < 0.025)
    return f"about {next(near, f'{share:.0%}')}"


def in_figures(number: Any) -> str:
    """As in "−1.5", for a title or a sentence."""
    return minus(f"{float(number):z.10g}")


def decimals(margin: float) -> int:
    """Enough to show three figures of a margin, and at least one. Rounding error counts as zero."""
    exponent = int(f"{round(margin, 9) or 10:e}".split("e")[1])
    return max(1, 2 - exponent)
