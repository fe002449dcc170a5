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
    """Writes a count as a word up to twelve, and in figures after that: "five", "1,200"."""
    count, words = int(count), _COUNTS.split()
    if 0 <= count < len(words):
        return words[count]
    return f"{count:,}"


def roughly(share: float) -> str:
    """Writes a share as a simple fraction if it is near one: "about half", "about 42%"."""
    for fraction, words in _SHARES.items():
        if abs(share - fraction) < 0.025:
            return f"about {words}"
    return f"about {share:.0%}"


def in_figures(number: Any) -> str:
    """Writes a number for a title or a sentence, with a true minus sign: "−1.5"."""
    return minus(f"{float(number):z.10g}")


def decimals(margin: float) -> int:
    """Returns how many decimals show three figures of a margin. It is at least one."""
    margin = round(margin, 9)  # What is only rounding error counts as zero.
    if margin == 0:
        return 1
    return max(1, 2 - exponent(margin))


def exponent(number: float) -> int:
    """Returns the power of ten in the number's scientific form: −2 for 0.034."""
    return int(f"{number:e}".partition("e")[2])
