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
    """A way to take commas, spaces and line breaks. Usually they all part entries.

    The others are tried when that does not give the wanted shape.
    """

    USUAL = 0
    COMMAS_JOIN = auto()  # 0,3 is one number.
    SPACES_JOIN = auto()  # Each of 8 -2, 1 1/5 and 23 460 is one number.
    SPACES_PART = auto()  # 1 √2 is two numbers, and not a product.
    LINES_JOIN = auto()  # A long row goes on in the next line.
    SLASHES_PART = auto()  # 1 2 / 3 4 is two rows.


class Lexeme(NamedTuple):
    """A token, and the white space round it."""

    token: Token
    space_before: str
    is_spaced_after: bool


ENDS = {"NUMBER", "NAME", "CLOSE", "PRIME", "PERCENT", "UNIT"}  # the kinds that can end a value
# Each kind of token, and the functions that are of that kind. Those of no kind change nothing.
FUNCTIONS = {
    "ROOT": "sqrt",
    "INVERSE": "inverse minverse inv pinv ginv",
    "TRANSPOSED": "transpose t",
    "FRAC": "frac",
    "FUNCTION": "c solve matrix rbind cbind diag eye dot matmul mmult crossprod fraction rational "
    "ln exp",
    "": "asarray array vector tensor numeric drop float64 float32 int64 float",
}
_KIND = {word: kind for kind, words in FUNCTIONS.items() for word in words.split()}
# A function's name needs a bracket after it, except for sqrt and frac.
_CALL = re.compile(rf"(?i)sqrt|frac(?!t)|(?:{'|'.join(filter(None, _KIND))})(?= ?[(\[{{])")

# A pattern, its kind of token, and the token's value if that is not its text. The first that
# matches is taken. Text that matches a pattern with no kind is passed over.
_Spelling = tuple[str, str, str]
_SIGNS: tuple[_Spelling, ...] = (
    # A library's name, a sign of currency, and numpy's dtype say nothing of the value.
    (r"(?:np|numpy|sp|sympy|scipy|math|torch|linalg|as)\.(?=[a-zA-Z])|[£€¥](?= ?[\d.])", "", ""),
    (r",\s*dtype ?= ?[\w.']+", "", ""),
    # Plus or minus, which in R is + c(-1, 1) *.
    (r"±|\+ ?/ ?-|-/\+|\+ ?c\(-1, ?1\) ?\*|(?<= )\+-(?= )", "AROUND", "±"),
    # R's and numpy's matrix products.
    (r"%\*%|\.dot(?=\()", "TIMES", "@"),
    (r"%x%", "TIMES", "⊗"),
    # MATLAB puts a point before an operator. A point before a symbol is a times sign.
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
    # R's TRUE and FALSE, and the name of an argument.
    (r"(?:(?<=byrow=)|(?<=byrow = ))T(?:RUE)?\b|\bTRUE\b", "NUMBER", "1"),
    (r"(?:(?<=byrow=)|(?<=byrow = ))F(?:ALSE)?\b|\bFALSE\b", "NUMBER", "0"),
    (r"[A-Za-z][\w.]{0,30} ?=", "KEYWORD", ""),
)
_IN_AN_INTERVAL: tuple[_Spelling, ...] = (
    # As in “between 1 and 2”, 3+-1, 1~2 and 1 < y < 2.
    (r"\A(?i:between|from)\b", "", ""),
    (r"\+ ?-|-\+", "AROUND", "±"),
    (r"~", "TO", "to"),
    (r"(?:<=?|≤) ?[^\W\d][\w(){}|' ]{0,20}(?:<=?|≤)", "TO", "to"),
)
_SLASH: _Spelling = (r"(?<= )//?(?= )", "SEMICOLON", ";")

_PER_CENT = r"[89]\d(?:\.\d+)? ?%[A-Za-z ]{0,25}"
# A level may end an interval, as in 1 to 2 (95% PI) and (1, 2) 95%.
_LEVEL = re.compile(rf"(?:(?<= )\({_PER_CENT}\)|(?<=[)\]] ){_PER_CENT})\Z")
_SPACE = re.compile(r"\s+")
_EXPONENT = r"(?:[eE][-+]?\d+)?"
_SUFFIX = r"(?:L\b|\.{3,})?"  # as in R's 3L, and 0.666...
# Numerals: as in 1'585.5, as in 1.585,5, and as in 23 460 or 0.123 456.
_WHOLE = r"(?:[1-9]\d{0,2}(?:'\d{3}(?!\d))+|\d+)"
_WITHOUT_COMMAS = re.compile(rf"((?:{_WHOLE}(?:\.\d+|\.(?![\d.]))?|\.\d+){_EXPONENT}){_SUFFIX}")
_WITH_COMMAS = re.compile(rf"({numerals.RUN}{_EXPONENT}){_SUFFIX}")
_WITH_SPACES = re.compile(
    r"[1-9]\d{0,2}(?: \d{3}(?!\d))+(?:\.\d+|,\d+)?|\d+\.\d{3}(?: \d{3})+(?: \d\d?)?(?![\d.])"
)
# Mixed numbers: 1¼ as it has been respelled, and 1 1/4.
_MIXED = re.compile(r"(\d{1,9})(?:frac\{(\d{1,9})\}\{(\d{1,9})\})")
_SPACED_MIXED = re.compile(r"(\d{1,9}) (?:frac\{)?(\d{1,9})(?:/|\}\{)(\d{1,9})(?![\d.])\}?")
_FEET_AND_INCHES = re.compile(rf"(?i)(\d) ?(?:{FEET}|'),? ?(?:and )?(?=\d)")
_RAISED_DOT = re.compile(r"(\d+)·(\d+)(?![\d.,^])")
# A letter x is a times sign if a factor follows. So is X, but before a number only, if X is known.
_TIMES_LETTER = re.compile(r"x ?(?:[\w.(\[]|-[\d.])|X ?[\w.(\[]")
_TIMES_LETTER_BESIDE_X = re.compile(r"x ?(?:[\w.(\[]|-[\d.])|X ?[\d.]")


def starts_with_a_function(chars: str) -> bool:
    """Whether it starts as sqrt(2) does, and so is no label. One letter, as in t(0.975), may be."""
    call = _CALL.match(chars)
    if call is None or len(call[0]) == 1:
        return False
    following = chars[call.end() : call.end() + 1]
    return not following.isalpha()


def lexemes(text: Text, names: Collection[str], wanted: Wanted, style: Style) -> Iterator[Lexeme]:
    """Each lexeme in turn. A token's position is that in the text as it was typed."""
    lexer = _Lexer(text, names, wanted, style)
    at, space_before = 0, ""
    while at < len(text.chars):
        if space := _SPACE.match(text.chars, at):
            space_before, at = space[0], space.end()
            continue
        found, end = lexer.read(at, space_before)
        is_spaced_after = text.chars[end : end + 1].isspace()
        for kind, value in found:
            yield Lexeme(Token(kind, value, text.origins[at]), space_before, is_spaced_after)
            space_before, lexer.last = "", kind
        at = end


_Found = tuple[list[tuple[str, str]], int]  # tokens' kinds and values, and where they end


def _one(kind: str, value: str) -> list[tuple[str, str]]:
    """One token, or none for a spelling that has no kind."""
    return [(kind, value)] if kind else []


@cache
def _signs(in_an_interval: bool, slashes_part: bool) -> list[tuple[re.Pattern[str], str, str]]:
    found = [*_IN_AN_INTERVAL, *_SIGNS] if in_an_interval else list(_SIGNS)
    if slashes_part:
        found.insert(0, _SLASH)
    return [(re.compile(pattern), kind, value) for pattern, kind, value in found]


class _Lexer:
    def __init__(self, text: Text, names: Collection[str], wanted: Wanted, style: Style) -> None:
        self.text, self.chars, self.wanted, self.style = text, text.chars, wanted, style
        self.names = spellings(names)
        self.last = ""  # the kind of the last token
        self.signs = _signs(wanted.interval, Style.SLASHES_PART in style)

    def read(self, at: int, space: str) -> _Found:
        """The tokens that start here, after this white space. There is usually one."""
        may_be_unit = self.last in ("NUMBER", "CLOSE") and not space.strip(" ")
        if may_be_unit and (unit := unit_at(self.chars, at, self.wanted.unit)):
            return [("UNIT", f"{unit.size} {unit.place}")], unit.end
        if self.wanted.interval and (level := _LEVEL.match(self.chars, at)):
            return [], level.end()
        if _WITHOUT_COMMAS.match(self.chars, at):
            return self._number(at)
        for pattern, kind, value in self.signs:
            if found := pattern.match(self.chars, at):
                return _one(kind, value or found[0]), found.end()
        return self._word(at, space)

    def _number(self, at: int) -> _Found:
        """A numeral, or a number in two parts: 1¼, or 5 ft 4 in."""
        chars = self.chars
        if self.wanted.unit in INCHES and (feet := _FEET_AND_INCHES.match(chars, at)):
            inches, end = self._number(feet.end())
            in_inches = [("NUMBER", feet[1]), ("TIMES", "*"), ("NUMBER", "12"), ("SIGN", "+")]
            return [*in_inches, *inches], end
        if mixed := self._mixed_number(at):
            whole, top, bottom = mixed.groups()
            return [("NUMBER", f"{whole} {top}/{bottom}")], mixed.end()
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

    def _mixed_number(self, at: int) -> re.Match[str] | None:
        """A whole number and a proper fraction. An exponent or a divisor never starts one."""
        if self.chars[at - 1 : at] in ("^", "/"):
            return None
        mixed = _MIXED.match(self.chars, at)
        if mixed is None and Style.SPACES_JOIN in self.style:
            mixed = _SPACED_MIXED.match(self.chars, at)
        if mixed and int(mixed[2]) < int(mixed[3]):
            return mixed
        return None

    def _is_one_numeral(self, run: re.Match[str]) -> bool:
        """Whether digits that have commas, or several points, are one number in this style."""
        has_marks = "," in run[1] or run[1].count(".") > 1
        if not (has_marks and Style.COMMAS_JOIN in self.style and numerals.possible_marks(run[1])):
            return False
        if self.wanted.is_exact:
            return True
        # Where any number of entries will do, brackets round 2,3 show that it is a list.
        before = self.chars[: run.start()].rstrip("-")[-1:]
        after = self.chars[run.end() : run.end() + 1]
        return before + after not in ("()", "[]", "{}")

    def _with_point(self, run: re.Match[str]) -> str:
        """The numeral as Python writes it. If it is like 1,200, its mark must be known."""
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
        chars, is_after_value = self.chars, self.last in ENDS
        name, name_length = name_at(chars, at, self.names) or ("", 0)
        call = _CALL.match(chars, at)
        function = call[0] if call else ""

        touches_a_value = is_after_value and not space and self.last != "NUMBER"
        if touches_a_value and chars[at] in "Tt" and not name and function in ("", "T"):
            return [("PRIME", "'")], at + 1
        if len(function) > name_length:
            return _one(_KIND[function.lower()], function.lower()), at + len(function)
        times = _TIMES_LETTER_BESIDE_X if "X" in self.names else _TIMES_LETTER
        if is_after_value and name_length < 2 and "\n" not in space and times.match(chars, at):
            return [("TIMES", "*")], at + 1
        if name:
            return [("NAME", name)], at + name_length
        raise self._unknown(at)

    def _unknown(self, at: int) -> Unreadable:
        """The error for a character that starts no token. For a letter, it points at the word."""
        if not self.chars[at].isalpha():
            return Unreadable("This character has no meaning here.", self.text.origins[at])
        while at > 0 and self.chars[at - 1].isalpha():
            at -= 1
        why = "This is not a number or a known symbol. Leave words out."
        if self.last in ENDS and self.wanted.unit not in ("", ANY_UNIT):
            why += f" Give the answer in {self.wanted.unit}."
        return UnknownWord(why, self.text.origins[at])
