"""The stored assignment, in pieces to edit.

The files called version-1 were made by the first release's pages, for one student. Never rewrite
them. Her answers were worked by hand: 6 of 8 for the first question, 1 of the second's 3, and
all 6 for the third, of which the last part's 3 are only in the hand-in.
"""

from pathlib import Path

FROZEN = Path(__file__).with_name("frozen")
ZOE = "0042 Zoë"

_, ESTIMATED, TARGET, BAKERY = (FROZEN / "week5.toml").read_text("utf-8").split("[[question]]")


def week5(*questions, top='title = "Week 5"'):
    return "\n[[question]]".join([top, *(questions or (ESTIMATED, TARGET, BAKERY))])
