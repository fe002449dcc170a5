"""Find the faulty line: in a derivation, and in a report of an interval."""

from string import ascii_lowercase

from mvlesson.practice.kinds.derivations import Line, derivation
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.reports import report
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.problem import Option, Part, Problem


def _part(name: str, told: str, lines: list[Line]) -> Part:
    """Returns a choice whose options are the lines. The right option is the faulty line."""
    [faulty] = [k for k, line in enumerate(lines) if line.correction]
    options = []
    for k, line in enumerate(lines):
        if k < faulty:
            verdict = "That line has no fault."
        elif k == faulty:
            verdict = f"It should read: {line.correction}"
        else:
            verdict = "That line adds no fault of its own."
        reason = f"{verdict}\n\n{line.why}"
        options.append(Option(ascii_lowercase[k], line.text, k == faulty, reason=reason))
    return Part(name, f"{told.strip()}\n\nWhich line is faulty?", 2, options=tuple(options))


def faulty(draw: Draw) -> Problem:
    setting = draw.one(SETTINGS)
    story = (
        f"{setting.who.capitalize()} fits a straight line on {setting.x}, $x$. The errors, "
        r"those of new cases too, are independent and normal with constant variance $\sigma^2$."
        "\n\nEach piece of work has exactly one faulty line. A later line that only carries that "
        "fault forward does not count, and nor does rounding."
    )
    parts = (_part("derivation", *derivation(draw)), _part("report", *report(draw, setting)))
    return Problem("", "Find the faulty line", story, {}, (), parts)
