"""Lexemes as the grammar's tokens. This is where spaces and brackets get their meaning."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from lark import Token

from mvlesson.reading.lexemes import ENDS, FUNCTIONS, Lexeme, Style, lexemes
from mvlesson.reading.text import DEEPEST, TOO_DEEP, PastLimit, Text, Unreadable
from mvlesson.reading.wanted import Wanted

NOTE = "This bracket could be a note or a factor. Leave out a note, or put * beside a factor."

_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_STARTS = {"NUMBER", "NAME", "OPEN", "KEYWORD", *filter(None, FUNCTIONS)}
_SEPARATORS = {"COMMA", "SEMICOLON", "ARGUMENT", "GAP", "NEWLINE", "TO"}
_ONE_NUMBER = re.compile(
    r"(SIGN )?(NUMBER( / NUMBER)?|FRAC OPEN NUMBER CLOSE OPEN NUMBER CLOSE)( PERCENT| UNIT)*"
)


@dataclass
class _Bracket:
    place: int  # of its opening token, among those found
    before: str  # the kind of token before that
    space: str  # between the two
    is_list: bool = False
    is_lone_number: bool = False
    has_label: bool = False  # as in (y1 = 12, y2 = 19), which can only be the whole answer


def tokens(text: Text, names: Collection[str], wanted: Wanted, style: Style) -> list[Token]:
    stream = _Stream(wanted, style)
    for lexeme in lexemes(text, names, wanted, style):
        stream.add(lexeme)
    if stream.open:
        never_closed = stream.found[stream.open[-1].place]
        raise Unreadable("This bracket is never closed.", never_closed.start_pos)
    return stream.found


class _Stream:
    def __init__(self, wanted: Wanted, style: Style) -> None:
        self.wanted, self.style = wanted, style
        self.found: list[Token] = []
        self.open: list[_Bracket] = []
        self.closed: _Bracket | None = None  # if the last token closed it

    @property
    def last(self) -> str:
        return self.found[-1].type if self.found else "OPEN"

    def add(self, lexeme: Lexeme) -> None:
        token, before = lexeme.token, self.last
        if self.closed and self.closed.has_label and token.type not in ("CLOSE", "PRIME"):
            raise Unreadable(NOTE, self.found[self.closed.place].start_pos)
        in_call = bool(self.open) and self.open[-1].before == "FUNCTION"
        breaks = "\n" in lexeme.space_before and not (Style.LINES_JOIN in self.style or in_call)
        if before == "COMMA" and breaks:
            self.found[-1] = self.found[-1].update("NEWLINE")
        elif before in ENDS and (separator := self._separator(lexeme, breaks)):
            self.found.append(token.update(separator))
        if token.type == "COMMA" and in_call:
            token = token.update("ARGUMENT")
        elif token.type == "KEYWORD" and not in_call:
            token = token.update("LABEL")
        if self.open and _SEPARATORS & {token.type, self.last}:
            self.open[-1].is_list = True
        if token.type == "OPEN":
            self.open.append(_Bracket(len(self.found), before, lexeme.space_before))
            if len(self.open) > DEEPEST:
                raise PastLimit(TOO_DEEP, token.start_pos)
        self.closed = self._close(token) if token.type == "CLOSE" else None
        self.found.append(token)

    def _separator(self, lexeme: Lexeme, breaks: bool) -> str:
        """Between the end of one value and this token. With none, they are added or multiplied."""
        token, space, closed = lexeme.token, lexeme.space_before, self.closed
        is_sign = token.type == "SIGN" and not lexeme.is_spaced_after
        after_list = bool(closed and closed.is_list)
        if not (is_sign or token.type in _STARTS) or (after_list and token.type == "OPEN"):
            return ""
        if breaks and token != "+":
            return "NEWLINE"
        if token.type == "NUMBER":
            self._refuse_stray_number(token, bool(space))
        if "\t" in space or (space and Style.SPACES_PART in self.style):
            return "GAP"
        if not space or self.last in ("NAME", "PRIME") or (after_list and not is_sign):
            return ""
        if token.type == "KEYWORD" or (token.type == "NUMBER" and self.last != "CLOSE"):
            return "GAP"
        may_part = token == "-" or token.type in ("NUMBER", "FRAC")
        return "GAP" if may_part and Style.SPACES_JOIN not in self.style else ""

    def _refuse_stray_number(self, token: Token, is_spaced: bool) -> None:
        """As in S 2, [1 2] 3 and (1) 0.3, where it is as likely a remark as a factor."""
        if not is_spaced and self.last in ("NUMBER", "NAME"):
            raise Unreadable("A number cannot start here.", token.start_pos)
        closed = self.closed
        after_number = closed and closed.is_lone_number and closed.before in (*_SEPARATORS, "OPEN")
        if self.last in ("NAME", "PRIME") or (closed and closed.is_list) or after_number:
            why = "This number stands on its own. Leave it out, or put * before a factor."
            raise Unreadable(why, token.start_pos)

    def _close(self, token: Token) -> _Bracket:
        if not self.open or _PAIRS[self.found[self.open[-1].place]] != token:
            raise Unreadable("This bracket has no partner.", token.start_pos)
        if self.last in _SEPARATORS:
            self.found.pop()
        bracket = self.open.pop()
        opening, *inside = self.found[bracket.place :]
        if opening == "{" and not (bracket.space and bracket.before == "NUMBER"):  # TeX's own
            return bracket
        kinds = " ".join(each if each == "/" else each.type for each in inside)
        bracket.is_lone_number = bool(_ONE_NUMBER.fullmatch(kinds))
        bracket.has_label = "LABEL" in kinds
        if bracket.has_label and bracket.place:
            raise Unreadable(NOTE, opening.start_pos)
        if bracket.before in ENDS:
            self._after_a_value(bracket, opening)
        return bracket

    def _after_a_value(self, bracket: _Bracket, opening: Token) -> None:
        """A bracket after a value is a factor, unless it may be a note or the next entry."""
        is_parted = self.found[bracket.place - 1].type in _SEPARATORS
        if is_parted and (bracket.before == "CLOSE" or not bracket.is_lone_number):
            return
        is_spaced_number = bracket.is_lone_number and bool(bracket.space)
        may_be_ends = self.wanted.interval and bracket.is_list and bracket.before == "NUMBER"
        is_error = self.wanted.is_given and bracket.before == "NUMBER" and not bracket.is_list
        if is_spaced_number or may_be_ends or is_error:  # the last is as in 3.5(0.74)
            raise Unreadable(NOTE, opening.start_pos)
