"""The mathematics in a sentence: without its labels, units and remarks."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from mvlesson.reading.names import known, spellings
from mvlesson.reading.text import LONGEST, Rules, Text, Unreadable

_AMOUNT = r"\d+(?:[.,]\d+)?"
_FEET, _INCHES = r"(?:feet|foot|ft\.?)", r"(?:inch(?:es)?\b|ins?\b\.?|\"|'')"
_IN_INCHES = {  # an inch, in other units
    _FEET: Fraction(1, 12),
    r"(?:cm|centimet(?:re|er)s?)": Fraction(254, 100),
    r"(?:m|met(?:re|er)s?)": Fraction(254, 10_000),
}
_ANY_UNIT = r"degrees? of freedom|d\.?o?\.?f\.?|units?"
_ALSO_WRITTEN = {
    "minute": ("mins?",),
    "point": ("pts?", "marks?"),
    "%": ("per ?cent",),
    "N": ("newtons?",),
    "kg": ("kgs", "kilo(?:gram)?s?"),
}
_POWER = r"(?: ?\^[{(]?-?\d[})]?|\d(?![\d.,]\d|\d)| squared)?"  # of a unit, so it goes with it
_MAY_BE_UNIT = re.compile(
    r"[\d)\]] ?\(?(%|°[CF]?|(?!sigma|squared)[A-Za-zµ]+(?:[ /](?!squared)[A-Za-z]+){0,2})"
    r"(?:[²³)\].\s]|\^?\d|squared){0,6}\Z"
)
_COUNTS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_THEN = r"\b(?:so|then|hence|therefore|thus)\b"
SEVERAL = "There is more than one result here. Type only the one that is asked for."
_NOTE = "This bracket could be a note or a factor. Leave out a note, or put * before a factor."
_CHANGE = r"(?i)\A\s*(?:it |an? )?(?:goes )?(?:{})s? (?:by |of )?(?=[\d.]+\D*\Z)"

_WORDS: Rules = (
    (r"\A\s*\(?[a-d]\) +(?=[^-+*/^ ])", ""),
    (r"(?i),? ?\(?(?:to )?\b\d ?(?:s\.?f|d\.?p|sig\w*\.? ?fig\w*|decimal places?)\b\.?\)?", ""),
    (r"(?i)\(?\b(?:approx\w*|about|roughly|around|exactly|rounded|i think|i g[eo]t)\b\.?\)?", ""),
    (r"(?i)\A\s*row ?1 ?[:=]", ""),
    (r"(?i)[,;\s]+row ?\d ?[:=]", ";"),
    (_CHANGE.format("fall|drop|decrease|down"), "-"),
    (_CHANGE.format("rise|increase|up"), ""),
    (r"(?i)\A\s*([\d.]+) +(?:fall|drop|decrease|down|lower|less|fewer)\W*\Z", r"-\1"),
    (r"(?i)\b(?:between|from|tall)\b", ""),
    (r"(?i)\b(?:is|are|it's|equals|gives)\b", "="),
    (r"([A-Za-z)]\d*) ?:", r"\1="),
    (r"=\s*\n|(?<=[A-Za-z)\]])\n(?= *=)", lambda broken: broken[0].strip()),
    (r" \((?:=|i\.e\.).*\)\W*\Z", ""),
    (r"(?i)\b(?:lower|upper|first|second|y[1-9])(?: end| limit| bound)? (?=-?[\d.])", ""),
    (r"(?i) squared\b", "^{2}"),
    (r"(?i),? \band\b", ", "),
    (r"[£€¥](?= ?[\d.])", ""),
    (r"(?i)\btimes\b", "*"),
    (r"(?i)\b(?:over|divided by)\b", "/"),
    (r"(?i)\bplus or minus\b", "±"),
    (r"(?i)\bper ?cent\b", "%"),
    (r"(?<=\d) ?(?:<=?|≤) ?[^<≤\n]{1,20}(?:<=?|≤)(?= ?[-\d.])", " to "),
    (r"(?<=\d)\.\.\.+", ""),
    (r"[.?]+\s*\Z", ""),
    (
        rf"(?i)(?:\A|(?<==))\s*({'|'.join(_COUNTS)})\s*\Z",
        lambda word: str(_COUNTS.index(word[1].casefold())),
    ),
)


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
        for each in unit.split(", "):
            plain = re.sub(r"\W?\^?[²2]$| squared$|^square ", "", each).removesuffix("s")
            units += [re.escape(plain or each) + "s?", *_ALSO_WRITTEN.get(plain, ())]
    named = rf"(?:square |sq\.? ?)?(?:{'|'.join(units)})(?![a-z])"
    remark = r"(?: \(.*\)\.?\s*\Z)?"  # 64.58 inches (about 5 ft 5 in)
    both = rf"\({named}{_POWER}\){_POWER}|{named}{_POWER}{remark}"
    after_a_number = rf"(?i)(?<=[\d)\]}}.]) *(?:{both})"
    return text.sub(rf"{after_a_number}(?=-)", "").sub(after_a_number, " "), scale


def without_level(interval: Text) -> Text:
    level = r"[89]\d(?:\.\d+)? ?%[A-Za-z ]{0,25}"
    return interval.sub(rf"(?<=\S) +\({level}\)[\s.]*\Z|(?<=[)\]]) +{level}\.?\Z", "")


def refuse_notes(text: Text, interval: bool) -> None:
    """As in 6.75 (se = 2.6), 3.52 (0.6%) and, for an interval, 26.2 (19.6, 32.8)."""
    text.refuse(r"(?<=[\d)\]]) +\((?:\w+ ?=[^()]*|[\d.]+ ?%[A-Za-z ]*)\)[\s.]*\Z", _NOTE)
    if interval:
        text.refuse(
            r"(?<=\d) *[(\[] ?-?\d+(?:\.\d+ ?,|(?:[.,]\d+)?[a-z% ]{0,9}(?:, |;| to))", _NOTE
        )


def last_unit(typed: str) -> str:
    """What may be a unit at the end of an answer, where the question's units are not known."""
    found = _MAY_BE_UNIT.search(typed[:LONGEST])
    return found[1] if found else ""


def refuse_working(text: Text) -> None:
    """In an answer, 30 then 65 is working and its result. Among givens, the 30 would be lost."""
    why = "Leave out “then” or “so”. For several values, put a semicolon between them."
    text.refuse(rf"(?i)\d(?=\D*\d)\D*?{_THEN}", why)
    text.refuse(r"(?<=\d )\([\d.,% ]+\)\s*\Z", _NOTE)  # as in 3.57 (0.35), with its standard error


def sentence(text: Text, names: Collection[str]) -> Sentence:
    text = text.rewrite(_WORDS).strip()
    text.refuse(r"(?i)\b(?:or|either)\b", "This offers more than one answer. Give just one.")
    text.refuse(r"(?i)\bnot\b|n't\b|[!<>]=|[≤≥\u0338]|\bneq?\b", "Say what the answer is equal to.")
    *working, conclusion = text.split(rf"(?i)[,.]? ?{_THEN},?")
    main, *clauses = conclusion.split(r"(?i),? ?\b(?:where|with)\b")
    definitions, answers = {}, {}
    for aside in (*working, *clauses):
        for label, *sides in _statements(aside, names):
            if sides and re.fullmatch(r"[A-Za-z][A-Za-z0-9]{0,9}", label.chars):
                definitions[known(label.chars, names) or label.chars] = sides[-1]
    stated = _statements(main, names)
    for i, sides in enumerate(stated):
        name = known(sides[0].chars, names) if len(sides) > 1 else None
        if name and len(stated) > 1:
            definitions[name] = sides[-1]
        else:  # a label that comes again is a later line of the same working
            answers[sides[0].chars if len(sides) > 1 else i] = sides
    # After a result that is already worked out, a known symbol may be an aside, or the answer.
    worked = (
        sides[1:] and not re.search("[A-Za-z]", sides[-1].chars) for sides in answers.values()
    )
    if name and len(stated) > 1 and any(worked):
        raise Unreadable(SEVERAL)
    return Sentence(list(answers.values()) or stated[-1:], definitions)


def _statements(text: Text, names: Collection[str]) -> list[list[Text]]:
    """A new statement starts where a label and an equals sign follow a separator or a number."""
    label = r"[^,;\n=]{0,60}[A-Za-z][^,;\n=]{0,60}="
    word = rf"(?!(?i:{'|'.join(spellings(names))}) ?=)[A-Za-z]\w+ ?="
    text = text.sub(r"\A(?:[A-Za-z]+\d, ?)+(?=[A-Za-z]+\d ?=)", "")  # y1, y2 = 12, 19
    pieces = text.split(rf"(?:[;\n]|,(?!\d)) *(?={label})|(?<=\d) +(?={word})")
    return [piece.split("=+") for piece in pieces if piece.chars] or [[text]]
