"""Plain typing, cut into lexemes from left to right. Every character is in one, or is refused."""

import re
from collections.abc import Collection, Iterator
from enum import Flag, auto
from functools import cache
from typing import NamedTuple

from lark import Token

from mvlesson.common import numerals
from mvlesson.reading.names import name_at, spellings
from mvlesson.reading.text import Ambiguous, Text, UnknownWord, Unreadable
from mvlesson.reading.units import FEET, INCHES, unit_at
from mvlesson.reading.wanted import ANY_UNIT, Wanted


class Style(Flag):
    """Usually commas, spaces and line breaks all part entries. The wanted shape may say not."""

    USUAL = 0
    COMMAS_JOIN = auto()  # 0,3 is one number
    SPACES_JOIN = auto()  # so are 8 -2, 1 1/5 and 23 460
    SPACES_PART = auto()  # 1 √2 is two numbers, and not a product
    LINES_JOIN = auto()  # a long row goes on in the next line
    SLASHES_PART = auto()  # 1 2 / 3 4 is two rows


class Lexeme(NamedTuple):
    token: Token
    space_before: str
    is_spaced_after: bool


ENDS = {"NUMBER", "NAME", "CLOSE", "PRIME", "PERCENT", "UNIT"}  # of a value
FUNCTIONS = {
    "ROOT": "sqrt",
    "INVERSE": "inverse minverse inv pinv ginv",
    "TRANSPOSED": "transpose t",
    "FRAC": "frac",
    "FUNCTION": "c solve matrix rbind cbind diag eye dot matmul mmult crossprod fraction rational "
    "ln exp",
    "": "asarray array vector tensor numeric drop float64 float32 int64 float",  # change nothing
}
_KIND = {word: kind for kind, words in FUNCTIONS.items() for word in words.split()}
_CALL = re.compile(rf"(?i)sqrt|frac(?!t)|(?:{'|'.join(filter(None, _KIND))})(?= ?[(\[{{])")

# A pattern, its kind of token, and the token's value if that is not its text. The first that
# matches is taken. Those with no kind mean nothing.
_Spelling = tuple[str, str, str]
_SIGNS: tuple[_Spelling, ...] = (
    (r"(?:np|numpy|sp|sympy|scipy|math|torch|linalg|as)\.(?=[a-zA-Z])|[£€¥](?= ?[\d.])", "", ""),
    (r",\s*dtype ?= ?[\w.']+", "", ""),
    (r"±|\+ ?/ ?-|-/\+|\+ ?c\(-1, ?1\) ?\*|(?<= )\+-(?= )", "AROUND", "±"),
    (r"%\*%|\.dot(?=\()", "TIMES", "@"),
    (r"%x%", "TIMES", "⊗"),
    (r"\.?(?:\^|\*\*)", "POWER", "^"),
    (r"\.?\*|·|\.(?= ?(?:Sigma|S\b|[xh]0))", "TIMES", "*"),
    (r"\.?/", "TIMES", "/"),
    (r"[@⊗]", "TIMES", ""),
    (r"[-+]", "SIGN", ""),
    (r"[(\[{<]", "OPEN", ""),
    (r"[)\]}>]", "CLOSE", ""),
    (r"'", "PRIME", ""),
    (r"%", "PERCENT", ""),
    (r",?\s*\band\b|[,&]", "COMMA", ","),
    (r";", "SEMICOLON", ""),
    (r"to\b", "TO", ""),
    (r"(?:(?<=byrow=)|(?<=byrow = ))T(?:RUE)?\b|\bTRUE\b", "NUMBER", "1"),
    (r"(?:(?<=byrow=)|(?<=byrow = ))F(?:ALSE)?\b|\bFALSE\b", "NUMBER", "0"),
    (r"[A-Za-z][\w.]{0,30} ?=", "KEYWORD", ""),
)
_IN_AN_INTERVAL: tuple[_Spelling, ...] = (
    (r"\A(?i:between|from)\b", "", ""),
    (r"\+ ?-|-\+", "AROUND", "±"),
    (r"~", "TO", "to"),
    (r"(?:<=?|≤) ?[^\W\d][\w(){}|' ]{0,20}(?:<=?|≤)", "TO", "to"),
)
_SLASH: _Spelling = (r"(?<= )//?(?= )", "SEMICOLON", ";")

_PER_CENT = r"[89]\d(?:\.\d+)? ?%[A-Za-z ]{0,25}"
_LEVEL = re.compile(rf"(?:(?<= )\({_PER_CENT}\)|(?<=[)\]] ){_PER_CENT})\Z")  # after an interval
_SPACE = re.compile(r"\s+")
_EXPONENT = r"(?:[eE][-+]?\d+)?"
_SUFFIX = r"(?:L\b|\.{3,})?"  # R's whole numbers, and digits that go on
_WHOLE = r"(?:[1-9]\d{0,2}(?:'\d{3}(?!\d))+|\d+)"
_WITHOUT_COMMAS = re.compile(rf"((?:{_WHOLE}(?:\.\d+|\.(?![\d.]))?|\.\d+){_EXPONENT}){_SUFFIX}")
_WITH_COMMAS = re.compile(rf"({numerals.RUN}{_EXPONENT}){_SUFFIX}")
_WITH_SPACES = re.compile(
    r"[1-9]\d{0,2}(?: \d{3}(?!\d))+(?:\.\d+|,\d+)?|\d+\.\d{3}(?: \d{3})+(?: \d\d?)?(?![\d.])"
)
_MIXED = re.compile(r"(\d{1,9})(?:frac\{(\d{1,9})\}\{(\d{1,9})\})")
_SPACED_MIXED = re.compile(r"(\d{1,9}) (?:frac\{)?(\d{1,9})(?:/|\}\{)(\d{1,9})(?![\d.])\}?")
_FEET_AND_INCHES = re.compile(rf"(?i)(\d) ?(?:{FEET}|'),? ?(?:and )?(?=\d)")
_RAISED_DOT = re.compile(r"(\d+)·(\d+)(?![\d.,^])")


def starts_with_a_function(chars: str) -> bool:
    """So sqrt(2) is never a label. But t(0.975; 8) may be, since one letter is a name too."""
    call = _CALL.match(chars)
    return bool(call and len(call[0]) > 1 and not chars[call.end() :][:1].isalpha())


def lexemes(text: Text, names: Collection[str], wanted: Wanted, style: Style) -> Iterator[Lexeme]:
    lexer, at, before = _Lexer(text, names, wanted, style), 0, ""
    while at < len(text.chars):
        if space := _SPACE.match(text.chars, at):
            before, at = space[0], space.end()
            continue
        found, end = lexer.read(at, before)
        for kind, value in found:
            is_spaced = text.chars[end : end + 1].isspace()
            yield Lexeme(Token(kind, value, text.origins[at]), before, is_spaced)
            before, lexer.last = "", kind
        at = end


_Found = tuple[list[tuple[str, str]], int]  # tokens' kinds and values, and where they end


@cache
def _signs(in_an_interval: bool, slashes_part: bool) -> list[tuple[re.Pattern[str], str, str]]:
    found = [*_IN_AN_INTERVAL, *_SIGNS] if in_an_interval else list(_SIGNS)
    if slashes_part:
        found.insert(0, _SLASH)
    return [(re.compile(pattern), kind, value) for pattern, kind, value in found]


class _Lexer:
    def __init__(self, text: Text, names: Collection[str], wanted: Wanted, style: Style) -> None:
        self.text, self.chars, self.wanted, self.style = text, text.chars, wanted, style
        self.names, self.last = spellings(names), ""
        self.signs = _signs(wanted.interval, Style.SLASHES_PART in style)

    def read(self, at: int, space: str) -> _Found:
        may_be_unit = self.last in ("NUMBER", "CLOSE") and not space.strip(" ")
        if may_be_unit and (unit := unit_at(self.chars, at, self.wanted.unit)):
            return [("UNIT", f"{unit.size} {unit.place}")], unit.end
        if self.wanted.interval and (level := _LEVEL.match(self.chars, at)):
            return [], level.end()
        if _WITHOUT_COMMAS.match(self.chars, at):
            return self._number(at)
        for pattern, kind, value in self.signs:
            if found := pattern.match(self.chars, at):
                return [(kind, value or found[0])] if kind else [], found.end()
        return self._word(at, space)

    def _number(self, at: int) -> _Found:
        """A numeral, or a number in two parts: 1¼, or 5 ft 4 in."""
        chars = self.chars
        if self.wanted.unit in INCHES and (feet := _FEET_AND_INCHES.match(chars, at)):
            inches, end = self._number(feet.end())
            in_inches = [("NUMBER", feet[1]), ("TIMES", "*"), ("NUMBER", "12"), ("SIGN", "+")]
            return [*in_inches, *inches], end
        mixed = _MIXED.match(chars, at)
        if Style.SPACES_JOIN in self.style:
            mixed = mixed or _SPACED_MIXED.match(chars, at)
        is_whole = chars[at - 1 : at] not in ("^", "/")
        if mixed and is_whole and int(mixed[2]) < int(mixed[3]):
            return [("NUMBER", "{} {}/{}".format(*mixed.groups()))], mixed.end()
        if dotted := _RAISED_DOT.match(chars, at):
            if dotted[1] != "0":
                why = "This dot could be a decimal point or a times sign. Type . or *."
                raise Unreadable(why, self.text.origins[dotted.end(1)])
            return [("NUMBER", f"0.{dotted[2]}")], dotted.end()
        if Style.SPACES_JOIN in self.style and (spaced := _WITH_SPACES.match(chars, at)):
            return [("NUMBER", spaced[0].replace(" ", "").replace(",", "."))], spaced.end()
        run = _WITH_COMMAS.match(chars, at)
        assert run
        if not self._is_one_numeral(run):
            run = _WITHOUT_COMMAS.match(chars, at)
            assert run
        return [("NUMBER", self._with_point(run))], run.end()

    def _is_one_numeral(self, run: re.Match[str]) -> bool:
        """Where any number of entries will do, a bracket round 2,3 shows that it is a list."""
        has_marks = "," in run[1] or run[1].count(".") > 1
        if Style.COMMAS_JOIN not in self.style or not (
            has_marks and numerals.possible_marks(run[1])
        ):
            return False
        before, after = self.chars[: run.start()].rstrip("-")[-1:], self.chars[run.end() :][:1]
        return self.wanted.is_exact or before + after not in ("()", "[]", "{}")

    def _with_point(self, run: re.Match[str]) -> str:
        marks = numerals.possible_marks(run[1])
        mark: str | None = marks[0]
        if len(marks) > 1 and "," in run[1]:
            mark = self.wanted.mark
        if mark is None:
            why = "This comma could mark decimals or thousands. Use a point, or leave it out."
            raise Ambiguous(why, self.text.origins[self.chars.index(",", run.start())])
        return str(numerals.with_point(run[1], mark))

    def _word(self, at: int, space: str) -> _Found:
        """A function, a name, or a letter used as a sign: T transposes, and x multiplies."""
        chars, after_value = self.chars, self.last in ENDS
        name, length = name_at(chars, at, self.names) or ("", 0)
        call = _CALL.match(chars, at)
        is_prime = chars[at] in "Tt" and not name and not (call and call[0] != "T")
        if after_value and is_prime and not space and self.last != "NUMBER":
            return [("PRIME", "'")], at + 1
        if call and len(call[0]) > length:
            kind = _KIND[call[0].lower()]
            return [(kind, call[0].lower())] if kind else [], call.end()
        times = r"x ?(?:[\w.(\[]|-[\d.])|X ?" + (r"[\d.]" if "X" in self.names else r"[\w.(\[]")
        if after_value and length < 2 and "\n" not in space and re.match(times, chars[at : at + 4]):
            return [("TIMES", "*")], at + 1
        if name:
            return [("NAME", name)], at + length
        if not chars[at].isalpha():
            raise Unreadable("This character has no meaning here.", self.text.origins[at])
        while at and chars[at - 1].isalpha():
            at -= 1
        why = "This is not a number or a known symbol. Leave words out."
        if after_value and self.wanted.unit not in ("", ANY_UNIT):
            why += f" Give the answer in {self.wanted.unit}."
        raise UnknownWord(why, self.text.origins[at])
