"""The level of a lecturer's own question, which its key uses and its student must be shown."""

import re
from fractions import Fraction

from mvlesson.exact import Value, Working
from mvlesson.exact.typeset import plain

_PER_CENT = r"(?<![\d.])(\d\d(?:\.\d+)?)\$? ?(?:\\?%|per ?cent)\$?"
_ITS_NOUN = r"(?:confidence|prediction|intervals?|regions?|bands?|ellipses?|level|[CP]\.?I)\b"
_STATED = re.compile(
    rf"(?i){_PER_CENT}[- ](?:[\w–-]+ ){{0,2}}?{_ITS_NOUN}"
    rf"|\b(?:level|confidence|coefficient)(?: of| is)? \$?{_PER_CENT}"
)


def needs_level(working: Working, *names: str) -> bool:
    return "level" in working.behind(*names)


def stated_in(text: str) -> list[Fraction]:
    """The levels that these words ask for, as in "a 99% interval"."""
    return [Fraction(found[1] or found[2]) / 100 for found in _STATED.finditer(text)]


def with_level(prompt: str, level: Value) -> str:
    """With a sentence that shows the level, unless the prompt's own words state it."""
    if stated_in(prompt) and not fault(prompt, level):
        return prompt
    sentence = prompt.rstrip()
    if sentence[-1] not in ".?!":
        sentence += "."
    return sentence + " Use a level of {{level}}."


def fault(text: str, level: Value) -> str:
    """If the words ask for another level than the key's, what to do about it."""
    others = [each for each in stated_in(text) if each != Fraction(str(level))]
    if not others:
        return ""
    asked = f"{float(100 * others[0]):g}%"
    return (
        f"It says {asked}, but the key would be worked at {plain(100 * level)}%. "
        f"Give level = '{asked}' among the givens, or write {{{{level}}}} in its place."
    )
