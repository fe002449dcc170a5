"""The grammar above the level of one value. Every piece is a label, a joint or a value.

    sentence:   (statement joint)* answer (joint definition)*
    answer:     statement | statement (joint statement)+      as in y1 = 12, y2 = 19
    statement:  (label "=")* value ("=" value)*
    joint:      "," | ";" | a line break | "and" | "so" | "where"

A label names what is asked, or is in plain words. A statement whose label is another symbol is a
definition. This module only cuts the text up. Its caller parses every value, working included.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from mvlesson.reading.lexemes import starts_with_a_function
from mvlesson.reading.names import known
from mvlesson.reading.text import Text, Unreadable
from mvlesson.reading.wanted import Wanted

SEVERAL = "There is more than one result here. Type only what is asked for, with no remarks."

_WORD = r"[^\W\d_][\w\u0300-\u036f]{0,30}"
_POWER = r"\^(?:\{(?:2|-1)\}|\(-1\)|2|-1)"
_ARGUMENTS = r"[(\[{][\w .,;|'/]{1,30}[)\]}]"  # as in Var(y0) and t(0.975; 8)
_LABEL = re.compile(rf"\(?{_WORD}(?:{_POWER}|{_ARGUMENTS}|[ (),|'.]|\*\Z|\b{_WORD})*+")
_LEVEL = r"\A[89]\d(?:\.\d+)? ?% ?"  # in a label such as 95% PI
_ENDS = ("lower|lwr|low|from", "upper|upr|high|to")  # labels for an interval's two ends
_ENTRY = r"(?i:y[1-9]|lower|upper)"  # labels that need no equals sign

_TILDE = r"(?<!\d)(?<!\d )~|(?<=[A-Za-z]\d) ?~"  # but not after a number, where it is a range
_COLON = r"(?<=[^\W\d]|[)\d]):(?!\d)"
_EQUALS = rf"\s*?(?:(?<![<>!])(?:<-|[:~]?=+|->)|{_TILDE}|{_COLON}|\b(?:is|equals)\b)\s*"
_SO = r"(?i)[,.]?\s*(?:\b(?:so|then|hence|therefore|thus)\b|=>),?"
_WHERE = r"(?i),?\s*\b(?:where|with)\b"
_LABELLED = rf"(?:{_WORD}[\w()^{{}}' ]{{0,30}}?(?:[:~]?=|: |\bis\b)|{_ENTRY} -?[\d.])"
_NEXT = rf"(?:[;\n\t]|,(?!\d)|,?\s\band\b)\s*(?={_LABELLED})"
_FACTORS = (
    "s",
    "s2",
    "sigma",
    "sigma2",
    "S",
    "Sigma",
    "E",
    "B",
    "h0",
    "Sxx",
    "Sxy",
    "xbar",
    "F",
    "t",
)
_PART = r"\A\(?[a-d]\) +(?=[^-+*/^ ])"  # the letter of the question's part
_STOP = r"(?<!\.)[.?]\Z"


@dataclass
class Statement:
    label: Text | None
    sides: list[Text]  # the last is its value


@dataclass
class Sentence:
    entries: list[Statement]  # the answer, or each of its entries
    definitions: dict[str, Text] = field(default_factory=dict)
    later: dict[str, Text] = field(default_factory=dict)  # labels of those after the answer
    working: list[Text] = field(default_factory=list)  # every value that is not the answer's
    # Why a wrong shape would more likely be our misreading than their mistake, if it would.
    doubt: Unreadable | None = None


def sentence(text: Text, names: Collection[str], wanted: Wanted) -> Sentence:
    text = text.strip().sub(f"{_PART}|{_STOP}", "")
    cutter = _Cutter({*names, *wanted.others} - {*wanted.asked}, wanted)
    *earlier, conclusion = text.split(_SO)
    main, *clauses = conclusion.split(_WHERE)
    before = [each for piece in earlier for each in cutter.statements(piece)]
    after = [each for piece in clauses for each in cutter.statements(piece)]
    for each in (*before, *after):
        if each.label is None and len(each.sides) == 1:  # as the 30 in "30 then 65"
            raise Unreadable(SEVERAL, each.sides[0].start)

    stated = cutter.statements(main)
    while len(stated) > 1 and cutter.defines(stated[0]):
        before.append(stated.pop(0))
    while len(stated) > 1 and cutter.defines(stated[-1]):
        after.insert(0, stated.pop())
    while len(stated) > 1 and cutter.is_restated(stated[0], stated[1]):
        before.append(stated.pop(0))
    cutter.check_labels(stated, [*before, *after])

    said = Sentence(stated)
    for each in (*before, *after):
        said.working += each.sides
        if each.label and re.fullmatch(r"[A-Za-z][A-Za-z0-9]{0,9}", each.label.chars):
            name = known(each.label.chars, names) or each.label.chars
            said.definitions[name] = each.sides[-1]
            if any(each is other for other in after):
                said.later[name] = each.label
        elif any(each is other for other in after):
            raise Unreadable(SEVERAL, (each.label or each.sides[0]).start)
    said.working += [side for each in stated for side in each.sides[:-1]]
    return said


def has_cells(text: Text) -> bool:
    """A tab outside all brackets comes from a grid or a spreadsheet, and ends one number."""
    return "\t" in text.chars and len(text.split("\t")) > 1


def sides_of(cell: Text) -> list[Text]:
    """A cell may hold working too, as in 1/5 = 0.2, or start with = or ≈."""
    first, *rest = cell.split(_EQUALS)
    sides = [first, *rest] if first.chars or not rest else rest
    for side, following in pairwise(sides):
        _refuse_aside(side, following)
    return sides


@dataclass
class _Cutter:
    others: Collection[str]  # the symbols that are not what is asked
    wanted: Wanted

    def statements(self, text: Text) -> list[Statement]:
        """A new one starts at a joint that a label follows, or as in y1=12 y2=19."""
        pieces = text.split(rf"{_NEXT}|(?<=\d) +(?={_ENTRY} ?=)")
        return [self._statement(piece) for piece in pieces]

    def _statement(self, text: Text) -> Statement:
        sides = text.split(_EQUALS)
        if len(sides) > 1 and has_cells(text):  # an equals sign in a cell belongs to that cell
            if not self._is_label(sides[0]):
                return Statement(None, [text])
            after_label = re.search(_EQUALS, text.chars)
            assert after_label
            return Statement(sides[0], [text[after_label.end() :]])
        if len(sides) == 1 and (bare := re.match(rf"({_WORD})[ \t]+(?=-?[\d.])", text.chars)):
            label = text[: bare.end(1)]  # as in x 1, 2, 3
            if self._is_asked(label) or re.fullmatch(_ENTRY, label.chars):
                return Statement(label, [text[bare.end() :]])
        if len(sides) > 1 and not sides[-1].chars:
            raise Unreadable("An answer must follow the equals sign.", text.origins[-1])
        if len(sides) > 1 and not sides[0].chars:  # as in =3/10 and ≈0.3
            sides.pop(0)
        labels = []
        while len(sides) > 1 and self._is_label(sides[0]):
            labels.append(sides.pop(0))
        if len(sides) > 1 and self._is_asked(sides[-1]):  # as in 0.3 = h0
            labels.append(sides.pop())
        for side, following in pairwise(sides):
            _refuse_aside(side, following)
        return Statement(labels[0] if labels else None, sides)

    def _is_label(self, text: Text) -> bool:
        """One symbol or word, or several words of which none is a symbol."""
        if self.wanted.interval:
            text = text.sub(_LEVEL, "")
        if not _LABEL.fullmatch(text.chars) or starts_with_a_function(text.chars):
            return False
        words = re.findall(_WORD, re.sub(rf"{_ARGUMENTS}|'\w*", " ", text.chars))
        symbols = (*self.others, *self.wanted.asked)
        is_several = len(words) > 1 or "^" in text.chars  # h0^2 is not a plain word either
        if known(_as_a_name(text), symbols):
            return True
        return not (is_several and any(known(word, symbols) for word in words))

    def _is_asked(self, label: Text) -> bool:
        return bool(known(_as_a_name(label), self.wanted.asked))

    def defines(self, statement: Statement) -> bool:
        """Whether its label is a symbol other than the one that is asked for."""
        label = statement.label
        if label is None or self._is_asked(label):
            return False
        return bool(known(_as_a_name(label), self.others))

    def is_restated(self, first: Statement, second: Statement) -> bool:
        """A label that comes again is a later line of the same working."""
        return bool(first.label and second.label and first.label.chars == second.label.chars)

    def check_labels(self, stated: list[Statement], working: list[Statement]) -> None:
        """The answer must be what is asked for, and its entries must be in order."""
        for each in stated:
            if each.label and self.defines(each):
                why = "This names something other than what is asked for. Leave the name out."
                raise Unreadable(why, each.label.start)
        last = stated[-1]
        is_named = last.label and self._is_asked(last.label)
        if not is_named and any(each.label and self._is_asked(each.label) for each in working):
            raise Unreadable(SEVERAL, (last.label or last.sides[0]).start)
        if len(stated) == 1:
            return
        labels = [each.label.chars.lower() if each.label else "" for each in stated]
        numbers = [int(found[0]) for label in labels if (found := re.search(r"\d+\Z", label))]
        are_entries = all(labels) and len(set(labels)) == len(labels) and numbers == sorted(numbers)
        if self.wanted.interval:
            pairs = zip(_ENDS, labels, strict=False)
            are_entries = all(re.match(rf"(?:{end})\b", label) for end, label in pairs)
        if not are_entries:
            raise Unreadable(SEVERAL, (stated[1].label or stated[1].sides[0]).start)


def _refuse_aside(side: Text, following: Text) -> None:
    """0.3 n = 5 is more likely an answer and a remark than a product. h0 s2 = 1.35 is working."""
    ending = re.fullmatch(rf"(?s)(.*[\w)\]}}%.'\"]) +({_WORD})", side.chars)
    if ending and re.fullmatch(r"-?[\d.,]+", following.chars):
        is_working = re.search(r"[A-Za-z]|\)\Z", ending[1])
        if not (is_working and known(ending[2], _FACTORS)):
            first_word = re.search(r"(?<=\d) +([^\W\d])", side.chars)
            at = first_word.start(1) if first_word else ending.start(2)
            raise Unreadable(SEVERAL, side.origins[at])


def _as_a_name(label: Text) -> str:
    """s^2 is s2, and (X'X)^-1 is XtXinv."""
    return re.sub(r"[\s(){}^]", "", label.chars).replace("'", "t").replace("-1", "inv")
