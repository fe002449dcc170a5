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
# A label is words with no arithmetic in them, though a word may have a power or arguments.
_LABEL = re.compile(rf"\(?{_WORD}(?:{_POWER}|{_ARGUMENTS}|[ (),|'.]|\*\Z|\b{_WORD})*+")
_LEVEL = r"\A[89]\d(?:\.\d+)? ?% ?"  # in a label such as 95% PI
_ENDS = ("lower|lwr|low|from", "upper|upr|high|to")  # labels for an interval's two ends
_ENTRY = r"(?i:y[1-9]|lower|upper)"  # labels that need no equals sign

# An equals sign may be typed in many ways. A tilde is one, except in a range such as 1~2. So is a
# colon, except in a ratio such as 1:2.
_TILDE = r"(?<!\d)(?<!\d )~|(?<=[A-Za-z]\d) ?~"
_COLON = r"(?<=[^\W\d]|[)\d]):(?!\d)"
_EQUALS = rf"\s*?(?:(?<![<>!])(?:<-|[:~]?=+|->)|{_TILDE}|{_COLON}|\b(?:is|equals)\b)\s*"
_SO = r"(?i)[,.]?\s*(?:\b(?:so|then|hence|therefore|thus)\b|=>),?"
_WHERE = r"(?i),?\s*\b(?:where|with)\b"
# A comma, a semicolon, a line break or “and” starts a new statement only if a label follows it.
_LABELLED = rf"(?:{_WORD}[\w()^{{}}' ]{{0,30}}?(?:[:~]?=|: |\bis\b)|{_ENTRY} -?[\d.])"
_NEXT = rf"(?:[;\n\t]|,(?!\d)|,?\s\band\b)\s*(?={_LABELLED})"
# The symbols that often end a product in a line of working, as in h0 s2 = 1.35.
_FACTORS = "s s2 sigma sigma2 S Sigma E B h0 Sxx Sxy xbar F t".split()  # noqa: SIM905
_PART = r"\A\(?[a-d]\) +(?=[^-+*/^ ])"  # the letter of the question's part
_STOP = r"(?<!\.)[.?]\Z"  # a full stop or a question mark at the end
_NEW_NAME = r"[A-Za-z][A-Za-z0-9]{0,9}"  # a label that an answer may go on to use as a symbol


@dataclass
class Statement:
    label: Text | None
    sides: list[Text]  # what stands between its equals signs; the last is its value

    @property
    def start(self) -> int | None:
        """Where it starts in the typed text."""
        return (self.label or self.sides[0]).start


@dataclass
class Sentence:
    entries: list[Statement]  # the answer, or each of its entries
    definitions: dict[str, Text] = field(default_factory=dict)
    later: dict[str, Text] = field(default_factory=dict)  # the labels of those after the answer
    working: list[Text] = field(default_factory=list)  # every value that is not the answer's
    # Why a wrong shape would more likely be our misreading than their mistake, if it would.
    doubt: Unreadable | None = None


def sentence(text: Text, names: Collection[str], wanted: Wanted) -> Sentence:
    """The text, cut into the answer and the statements before and after it."""
    text = text.strip().sub(f"{_PART}|{_STOP}", "")
    cutter = _Cutter({*names, *wanted.others} - {*wanted.asked}, wanted)
    *earlier, conclusion = text.split(_SO)
    main, *clauses = conclusion.split(_WHERE)
    before = [each for piece in earlier for each in cutter.statements(piece)]
    after = [each for piece in clauses for each in cutter.statements(piece)]
    for each in (*before, *after):
        if each.label is None and len(each.sides) == 1:  # as the 30 is in "30 then 65"
            raise Unreadable(SEVERAL, each.sides[0].start)

    # Definitions and earlier lines of working may also stand round the answer with no such word.
    stated = cutter.statements(main)
    while len(stated) > 1 and cutter.defines(stated[0]):
        before.append(stated.pop(0))
    while len(stated) > 1 and cutter.defines(stated[-1]):
        after.insert(0, stated.pop())
    while len(stated) > 1 and _is_restated(stated[0], stated[1]):
        before.append(stated.pop(0))
    cutter.check_labels(stated, [*before, *after])

    said = Sentence(stated)
    for each in before:
        said.working += each.sides
        if name := _name_defined(each, names):
            said.definitions[name] = each.sides[-1]
    for each in after:
        said.working += each.sides
        name = _name_defined(each, names)
        if each.label is None or name is None:
            raise Unreadable(SEVERAL, each.start)
        said.definitions[name] = each.sides[-1]
        said.later[name] = each.label
    for each in stated:
        said.working += each.sides[:-1]
    return said


def _name_defined(statement: Statement, names: Collection[str]) -> str | None:
    """The symbol that its label is: one of these names, or a new one. None if it is no symbol."""
    label = statement.label
    if label is None or not re.fullmatch(_NEW_NAME, label.chars):
        return None
    return known(label.chars, names) or label.chars


def _is_restated(first: Statement, second: Statement) -> bool:
    """Whether they have the same label, so that the second is a later line of the same working."""
    return bool(first.label and second.label and first.label.chars == second.label.chars)


def has_cells(text: Text) -> bool:
    """Whether it has a tab outside all brackets, as a grid's or a spreadsheet's cells do."""
    return "\t" in text.chars and len(text.split("\t")) > 1


def sides_of(cell: Text) -> list[Text]:
    """What stands between a cell's equals signs. It may hold working, as in 1/5 = 0.2."""
    sides = cell.split(_EQUALS)
    if len(sides) > 1 and not sides[0].chars:  # as in =3/10 and ≈0.3
        sides.pop(0)
    for side, following in pairwise(sides):
        _refuse_aside(side, following)
    return sides


@dataclass
class _Cutter:
    """Cuts text into statements, and tells their labels from their values."""

    others: Collection[str]  # the symbols that are not what is asked
    wanted: Wanted

    def statements(self, text: Text) -> list[Statement]:
        """The statements. One starts at each joint that a label follows, or as in y1=12 y2=19."""
        pieces = text.split(rf"{_NEXT}|(?<=\d) +(?={_ENTRY} ?=)")
        return [self._statement(piece) for piece in pieces]

    def _statement(self, text: Text) -> Statement:
        sides = text.split(_EQUALS)
        if len(sides) > 1 and has_cells(text):  # An equals sign in a cell belongs to that cell.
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
        """Whether it is one symbol or word, or several words of which none is a symbol."""
        if self.wanted.interval:
            text = text.sub(_LEVEL, "")
        if not _LABEL.fullmatch(text.chars) or starts_with_a_function(text.chars):
            return False
        symbols = (*self.others, *self.wanted.asked)
        if known(_as_a_name(text), symbols):
            return True
        words = re.findall(_WORD, re.sub(rf"{_ARGUMENTS}|'\w*", " ", text.chars))
        if len(words) <= 1 and "^" not in text.chars:
            return True
        # With a symbol among them, as in h0 S or h0^2, they are working.
        return not any(known(word, symbols) for word in words)

    def _is_asked(self, label: Text) -> bool:
        return bool(known(_as_a_name(label), self.wanted.asked))

    def defines(self, statement: Statement) -> bool:
        """Whether its label is a symbol other than the one that is asked for."""
        label = statement.label
        if label is None or self._is_asked(label):
            return False
        return bool(known(_as_a_name(label), self.others))

    def check_labels(self, stated: list[Statement], working: list[Statement]) -> None:
        """Refuse an answer that is labelled as something else, or has its entries out of order."""
        for each in stated:
            if each.label and self.defines(each):
                why = "This names something other than what is asked for. Leave the name out."
                raise Unreadable(why, each.label.start)
        last = stated[-1]
        is_named = last.label and self._is_asked(last.label)
        if not is_named and any(each.label and self._is_asked(each.label) for each in working):
            raise Unreadable(SEVERAL, last.start)
        if len(stated) > 1 and not self._are_entries(stated):
            raise Unreadable(SEVERAL, stated[1].start)

    def _are_entries(self, stated: list[Statement]) -> bool:
        """Whether their labels name an interval's two ends, or different entries in their order."""
        labels = [each.label.chars.lower() if each.label else "" for each in stated]
        if self.wanted.interval:
            pairs = zip(_ENDS, labels, strict=False)
            return all(re.match(rf"(?:{end})\b", label) for end, label in pairs)
        endings = [re.search(r"\d+\Z", label) for label in labels]
        numbers = [int(ending[0]) for ending in endings if ending]
        are_different = len(set(labels)) == len(labels)
        return all(labels) and are_different and numbers == sorted(numbers)


def _refuse_aside(side: Text, following: Text) -> None:
    """Refuse a value, a word, an equals sign and a number, unless that is plainly working.

    0.3 n = 5 is more likely an answer and a remark than a product. But h0 s2 = 1.35 is working.
    """
    ending = re.fullmatch(rf"(?s)(?P<value>.*[\w)\]}}%.'\"]) +(?P<word>{_WORD})", side.chars)
    if not ending or not re.fullmatch(r"-?[\d.,]+", following.chars):
        return
    has_symbols_or_brackets = re.search(r"[A-Za-z]|\)\Z", ending["value"])
    if has_symbols_or_brackets and known(ending["word"], _FACTORS):
        return
    first_word = re.search(r"(?<=\d) +([^\W\d])", side.chars)
    at = first_word.start(1) if first_word else ending.start("word")
    raise Unreadable(SEVERAL, side.origins[at])


def _as_a_name(label: Text) -> str:
    """A label as a name is spelled: s^2 is s2, and (X'X)^-1 is XtXinv."""
    return re.sub(r"[\s(){}^]", "", label.chars).replace("'", "t").replace("-1", "inv")
