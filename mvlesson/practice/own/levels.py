"""The level of a lecturer's own question, which its key uses and its student must be shown."""

import re
from fractions import Fraction

from mvlesson.exact import Value, Working
from mvlesson.exact.typeset import plain

_SENTENCE_END = re.compile(r"[.?!](?:\s+|\Z)")
_MARKUP = re.compile(r"[*_$`{}]|\\[,;! ]|\\(?=%)")
_ON_AN_INTERVAL = re.compile(
    r"(?i)\b(?:confiden\w+|intervals?|regions?|bands?|ellipses?|limits|[CP]\.?I)\b"
)
# No level is below 80%, and "90% of" is a share of something else.
_PER_CENT = re.compile(r"(?i)(?<![\d.])([89]\d(?:\.\d+)?) ?(?:%|per ?cent\b)(?! of\b)")
_DECIMAL = re.compile(r"(?i)\b(?:level|confidence|coefficient)(?: of| is| =)? (0?\.[89]\d*)")
_ALPHA = re.compile(r"(?<![-−] )(?<![-−])(?:α|\\alpha) ?= ?(0?\.[01]\d*)")


def needs_level(working: Working, *names: str) -> bool:
    """Whether any of these results depends on the level."""
    return "level" in working.behind(*names)


def stated_in(text: str) -> list[Fraction]:
    """The levels that these words ask for, as in "a 99% interval"."""
    levels: list[Fraction] = []
    for sentence in _SENTENCE_END.split(_MARKUP.sub("", text)):
        if not _ON_AN_INTERVAL.search(sentence):
            continue
        stated = [Fraction(found) / 100 for found in _PER_CENT.findall(sentence)]
        stated += map(Fraction, _DECIMAL.findall(sentence))
        if not stated:
            stated = [1 - Fraction(alpha) for alpha in _ALPHA.findall(sentence)]
        levels += stated
    return levels


def with_level(prompt: str, level: Value) -> str:
    """The prompt, and a sentence that shows the level unless the prompt's own words state it."""
    if stated_in(prompt) and not fault(prompt, level):
        return prompt
    sentence = prompt.rstrip()
    if sentence[-1] not in ".?!":
        sentence += "."
    return sentence + " Use a level of {{level}}."


def fault(text: str, level: Value) -> str:
    """What to do if the words ask for another level than the key's. Otherwise it is empty."""
    others = [each for each in stated_in(text) if each != Fraction(str(level))]
    if not others:
        return ""
    asked = f"{float(100 * others[0]):g}%"
    return (
        f"It says {asked}, but the key would be worked at {plain(100 * level)}%. "
        f"Give level = '{asked}' among the givens, or write {{{{level}}}} in its place."
    )
