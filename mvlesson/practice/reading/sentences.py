"""The mathematics in a sentence: without its labels, units and remarks."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from mvlesson.practice.reading.names import known
from mvlesson.practice.reading.text import Rules, Text

_AMOUNT = r"\d+(?:[.,]\d+)?"
_FEET, _INCHES = r"(?:feet|foot|ft\.?)", r"(?:inch(?:es)?\b|ins?\b\.?|\"|'')"
_IN_INCHES = {  # an inch, in other units
    _FEET: Fraction(1, 12),
    r"(?:cm|centimet(?:re|er)s?)": Fraction(254, 100),
    r"(?:m|met(?:re|er)s?)": Fraction(254, 10_000),
}
_ANY_UNIT = r"degrees? of freedom|d\.?o?\.?f\.?|units?"

_WORDS: Rules = (
    (r"\A\s*\(?[a-d]\) +(?=[^-+*/^ ])", ""),
    (r"(?i),? ?\(?(?:to )?\b\d ?(?:s\.?f|d\.?p|sig\w*\.? ?fig\w*|decimal places?)\b\.?\)?", ""),
    (r"(?i)\(?\b(?:approx\w*|about|roughly|around|exactly|rounded|i think|i g[eo]t)\b\.?\)?", ""),
    (r"(?i)\b(?:between|from|tall)\b", ""),
    (r"(?i)\b(?:is|are|it's|equals|gives)\b", "="),
    (r"([A-Za-z)]\d*) ?:", r"\1="),
    (r"(?i),? ?\b(?:so|then|hence|therefore|thus)\b", ";"),
    (r"(?i),? \band\b", ", "),
    (r"(?i)\btimes\b", "*"),
    (r"(?i)\b(?:over|divided by)\b", "/"),
    (r"(?i)\bplus or minus\b", "±"),
    (r"(?i)\bper ?cent\b", "%"),
    (r"(?<=\d) ?(?:<=?|≤) ?[^<≤\n]{1,20}(?:<=?|≤)(?= ?[-\d.])", " to "),
    (r"(?<=\d)\.\.\.+", ""),
    (r"[.?]+\s*\Z", ""),
)

# A new statement starts at a separator that is followed by a label and an equals sign.
_NEXT = r"[,;\n] *(?=[^,;\n=]{0,60}[A-Za-z][^,;\n=]{0,60}=)|(?<=\d) +(?=[A-Za-z]\w+ ?=)"


@dataclass(frozen=True)
class Sentence:
    answers: list[list[Text]]  # for each statement, the sides of its chain of equals signs
    definitions: dict[str, Text]  # as in "where h0 = …"


def without_unit(text: Text, unit: str) -> tuple[Text, Fraction]:
    """The text, and how many of the units that it is written in make one `unit`."""
    scale, units = Fraction(1), [_ANY_UNIT]
    if unit in ("inches", "inch", "in"):
        both = rf"(?i)\b(\d) ?(?:{_FEET}|'),? ?(?:and )?({_AMOUNT})"
        text = text.sub(both, r"(\1*12 + \2)")
        units.append(_INCHES)
        for other, size in _IN_INCHES.items():
            if re.search(rf"(?i)\d ?{other}\W*\Z", text.chars):
                scale, units = size, [other]
    elif unit:
        plain = re.sub(r"\W?\^?[²2]$| squared$|^square ", "", unit)
        units.append(re.escape(plain.removesuffix("s")) + "s?")
    named = rf"(?:square |sq\.? ?)?(?:{'|'.join(units)})(?![a-z])(?: ?\^\{{?2\}}?| squared)?"
    return text.sub(rf"(?i)(?<=[\d)\]}}.]) *{named}(?! ?=)", ""), scale


def sentence(text: Text, names: Collection[str]) -> Sentence:
    text = text.rewrite(_WORDS).strip()
    text.refuse(r"(?i)\b(?:or|either)\b", "This offers more than one answer. Give just one.")
    text.refuse(r"(?i)\bnot\b|n't\b|[!<>]=|[≤≥\u0338]|\bneq?\b", "Say what the answer is equal to.")
    main, *clauses = text.split(r"(?i),? ?\b(?:where|with)\b")
    stated = _statements(main)
    answers, definitions = [], {}
    for i, sides in enumerate(stated + [s for clause in clauses for s in _statements(clause)]):
        label = sides[0].chars
        name = known(label, names) if len(sides) > 1 else None
        if i >= len(stated) and len(sides) > 1 and re.fullmatch(r"[A-Za-z]\w{0,9}", label):
            definitions[name or label] = sides[-1]
        elif name and len(stated) > 1:
            definitions[name] = sides[-1]
        else:
            answers.append(sides)
    return Sentence(answers or stated[-1:], definitions)


def _statements(text: Text) -> list[list[Text]]:
    text = text.sub(r"\A(?:[A-Za-z]+\d, ?)+(?=[A-Za-z]+\d ?=)", "")  # y1, y2 = 12, 19
    statements = [piece.split("=+") for piece in text.split(_NEXT) if piece.chars]
    return statements or [[text]]
