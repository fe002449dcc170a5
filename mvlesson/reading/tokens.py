"""Plain typing as the grammar's tokens. This is where white space and commas get their meaning."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal

from lark import Token

from mvlesson.reading.names import name_at, spellings
from mvlesson.reading.text import DEEPEST, TOO_DEEP, PastLimit, Text, Unreadable

Comma = Literal["", "thousands", "decimal"]


class Style(Flag):
    """Habits of typing that the text alone does not reveal. The expected shape decides."""

    USUAL = 0
    DECIMAL_COMMA = auto()  # 0,3 is one number
    SUBTRACTING = auto()  # 8 -2 is one number
    APART = auto()  # (1 + 2) (3 + 4) is two
    PRODUCTS = auto()  # ½ ½ is one
    NAMED = auto()  # a first line 1 2 is R's names for the entries below
    MIXED = auto()  # 1 1/5 is one number, and so is 23 460
    SLASHED = auto()  # 1 2 / 3 4 is two rows
    SPACED = auto()  # 1,2 3,4 is two rows
    WRAPPED = auto()  # a line break does not end a row
    AROUND = auto()  # the last +- is ±, however it is spaced
    RANGE = auto()  # 3 - 5 is an interval
    TRAILING = auto()  # the last comma or semicolon means nothing


_FUNCTIONS = {
    "ROOT": "sqrt",
    "INVERSE": "inverse minverse inv pinv ginv",
    "TRANSPOSED": "transpose t",
    "FRAC": "frac",
    "FUNCTION": "c solve matrix rbind cbind diag eye dot matmul mmult crossprod fraction rational",
    "": "asarray array vector tensor numeric drop float64 float32 int64 float",  # change nothing
}
_KIND = {word: kind for kind, words in _FUNCTIONS.items() for word in words.split()}
_CALL = re.compile(rf"(?i)sqrt|frac(?!t)|(?:{'|'.join(filter(None, _KIND))})(?= ?[(\[{{])")
_LEXEME = re.compile(
    r"(?P<space>\s+)|(?P<NUMBER>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<OPEN>[(\[{<])|(?P<CLOSE>[)\]}>])|(?P<SIGN>[-+])|(?P<TIMES>[*/@⊗])|(?P<POWER>\^)"
    r"|(?P<PRIME>')|(?P<PERCENT>%)|(?P<COMMA>[,&])|(?P<SEMICOLON>;)|(?P<AROUND>±)|(?P<TO>to\b)"
    r"|(?P<KEYWORD>[A-Za-z][\w.]{0,30} ?=)"
)
_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_ENDS = {"NUMBER", "NAME", "CLOSE", "PRIME", "PERCENT"}
_STARTS = {"NUMBER", "NAME", "OPEN", "KEYWORD", *filter(None, _FUNCTIONS)}
_SEPARATORS = {"COMMA", "SEMICOLON", "ARGUMENT", "GAP", "NEWLINE"}

TWO_SIGNS = r"(?:\+ ?-|-\+)"
_WITH_COMMAS = r"(?<![\d.])\d+(?:,\d+)+(?:\.\d+)?"
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"


class UnknownWord(Unreadable):
    """The marker adds the symbols that are known."""


class Ambiguous(Unreadable):
    """A number such as 1,200."""


@dataclass
class _Bracket:
    token: Token
    is_call: bool
    is_list: bool = False


def tokens(text: Text, names: Collection[str], style: Style, comma: Comma = "") -> list[Token]:
    found: list[Token] = []
    brackets: list[_Bracket] = []
    after_list = False
    for token, before, after in _lexemes(_restyled(text, style, comma), names):
        last = found[-1].type if found else "OPEN"
        in_call = bool(brackets) and brackets[-1].is_call
        breaks = "\n" in before and not (Style.WRAPPED in style or in_call)
        starts = token.type in _STARTS or (token.type == "SIGN" and not after)
        if last == "COMMA" and breaks:
            found[-1] = found[-1].update("NEWLINE")
        elif last in _ENDS and starts and not (after_list and token.type == "OPEN"):
            if breaks and token != "+":
                found.append(token.update("NEWLINE"))
            elif before and _parts_entries(found[-1], token, before, style):
                found.append(token.update("NEWLINE" if Style.SPACED in style else "GAP"))
            elif token.type == "NUMBER" and not before and last in ("NUMBER", "NAME"):
                raise Unreadable("A number cannot start here.", token.start_pos)
        if token.type == "COMMA" and in_call:
            token = token.update("ARGUMENT")
        elif token.type == "KEYWORD" and not in_call:
            token = token.update("LABEL")
        if brackets and _SEPARATORS & {token.type, found[-1].type}:
            brackets[-1].is_list = True
        after_list = False
        if token.type == "OPEN":
            brackets.append(_Bracket(token, last == "FUNCTION"))
            if len(brackets) > DEEPEST:
                raise PastLimit(TOO_DEEP, token.start_pos)
        elif token.type == "CLOSE":
            if not brackets or _PAIRS[brackets[-1].token] != token:
                raise Unreadable("This bracket has no partner.", token.start_pos)
            after_list = brackets.pop().is_list
            if last in _SEPARATORS:
                found.pop()
        found.append(token)
    if brackets:
        raise Unreadable("This bracket is never closed.", brackets[-1].token.start_pos)
    return found


def _parts_entries(left: Token, right: Token, space: str, style: Style) -> bool:
    """Whether the space between two values ends an entry, or is a product's or a sum's."""
    if Style.APART in style or ("\t" in space and Style.PRODUCTS not in style):
        return True
    if right.type == "SIGN":
        return right == "-" and Style.SUBTRACTING not in style
    if Style.PRODUCTS in style:
        return left.type == right.type == "NUMBER"
    if left.type in ("NUMBER", "PERCENT"):
        return right.type in ("NUMBER", "FRAC", "KEYWORD")
    return right.type in ("NUMBER", "FRAC") and left == "}"


def _restyled(text: Text, style: Style, comma: Comma) -> Text:
    whole = r"(?<![\d.^/])(\d+)"
    text = text.sub(whole + r"frac\{(\d+)\}\{(\d+)\}", _mixed)
    if Style.MIXED in style:
        text = text.sub(whole + r" (?:frac\{)?(\d+)(?:/|\}\{)(\d+)\}?", _mixed)
        text = text.sub(r"\.(?:\d{3} )+\d{1,3}(?![\d.])", lambda run: run[0].replace(" ", ""))
        text = text.sub(r"(?<=\d) (?=\d{3}(?!\d))", "")
    if Style.DECIMAL_COMMA in style:
        text = _decimal_commas(text, comma)
    if Style.NAMED in style:
        text = text.sub(r"\A1(?: +2(?: +3)?)? *\n", "")
    if Style.SLASHED in style:
        text = text.sub(r" //? ", ";")
    if Style.AROUND in style and "±" not in text.chars:
        text = text.sub(f"{TWO_SIGNS}(?!.*{TWO_SIGNS})", "±")
    if Style.RANGE in style:
        text = text.sub(r"(?<=\d) *-", " to ")
    if Style.TRAILING in style:
        text = text.sub(r"[,;]\Z", "")
    return text


def _mixed(match: re.Match[str]) -> str:
    whole, top, bottom = match.groups()
    return f"({whole}+frac{{{top}}}{{{bottom}}})" if float(top) < float(bottom) else match[0]


def _decimal_commas(text: Text, comma: Comma) -> Text:
    """Commas inside numbers are all decimal commas, or all mark thousands."""
    numbers = re.findall(_WITH_COMMAS, text.chars)
    has_points = bool(re.search(r"\.\d", text.chars))
    if numbers and all(re.fullmatch(_THOUSANDS, number) for number in numbers):
        either = not has_points and all(number.count(",") == 1 for number in numbers)
        if either and not comma:
            why = "This comma could mark decimals or thousands. Use a point, or leave it out."
            raise Ambiguous(why, text.origins[text.chars.index(",")])
        if not either or comma == "thousands":
            return text.sub(_WITH_COMMAS, lambda number: number[0].replace(",", ""))
    if has_points or any(number.count(",") > 1 for number in numbers):
        return text
    return text.sub(r"(?<=\d),(?=\d)", ".")


def _lexemes(text: Text, names: Collection[str]) -> Iterator[tuple[Token, str, bool]]:
    """Each token, the white space before it, and whether any comes after it."""
    chars, table = text.chars, spellings(names)
    at, before, last = 0, "", ""
    while at < len(chars):
        if match := _LEXEME.match(chars, at):
            kind, value, end = match.lastgroup or "", match[0], match.end()
        else:
            kind, value, end = _word(text, at, table, last in _ENDS, bool(before))
        if kind == "space":
            before = value
        elif kind:
            yield Token(kind, value, text.origins[at]), before, chars[end : end + 1].isspace()
            before, last = "", kind
        at = end


def _word(
    text: Text, at: int, table: dict[str, str], after_value: bool, spaced: bool
) -> tuple[str, str, int]:
    chars = text.chars
    name, length = name_at(chars, at, table) or ("", 0)
    call = _CALL.match(chars, at)
    if (
        after_value
        and not spaced
        and chars[at] in "Tt"
        and not name
        and not (call and call[0] != "T")
    ):
        return "PRIME", "'", at + 1
    if call and len(call[0]) > length:
        return _KIND[call[0].lower()], call[0].lower(), call.end()
    times = r"x ?(?:[\w.(\[]|-[\d.])|X ?" + (r"[\d.]" if "X" in table else r"[\w.(\[]")
    if after_value and length < 2 and re.match(times, chars[at : at + 4]):
        return "TIMES", "*", at + 1
    if name:
        return "NAME", name, at + length
    if not chars[at].isalpha():
        raise Unreadable("This character has no meaning here.", text.origins[at])
    while at and chars[at - 1].isalpha():
        at -= 1
    raise UnknownWord("This is not a number or a known symbol. Leave words out.", text.origins[at])
