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
# The kinds of token that can start a value, and those that part two.
_STARTS = {"NUMBER", "NAME", "OPEN", "KEYWORD", *filter(None, FUNCTIONS)}
_SEPARATORS = {"COMMA", "SEMICOLON", "ARGUMENT", "GAP", "NEWLINE", "TO"}
# The kinds of token, in a row, that make one number or one fraction.
_ONE_NUMBER = re.compile(
    r"(SIGN )?(NUMBER( / NUMBER)?|FRAC OPEN NUMBER CLOSE OPEN NUMBER CLOSE)( PERCENT| UNIT)*"
)


@dataclass
class _Bracket:
    place: int  # the index of its opening token, among those found
    before: str  # the kind of the token before that
    space: str  # the white space between the two
    is_list: bool = False
    is_lone_number: bool = False
    has_label: bool = False  # as in (y1 = 12, y2 = 19), which can only be the whole answer


def tokens(text: Text, names: Collection[str], wanted: Wanted, style: Style) -> list[Token]:
    """The text's tokens, with a separator put in wherever white space parts two entries."""
    stream = _Stream(wanted, style)
    for lexeme in lexemes(text, names, wanted, style):
        stream.add(lexeme)
    if stream.open:
        never_closed = stream.found[stream.open[-1].place]
        raise Unreadable("This bracket is never closed.", never_closed.start_pos)
    return stream.found


class _Stream:
    """The tokens so far, and the brackets that are open."""

    def __init__(self, wanted: Wanted, style: Style) -> None:
        self.wanted, self.style = wanted, style
        self.found: list[Token] = []
        self.open: list[_Bracket] = []
        self.closed: _Bracket | None = None  # the bracket that the last token closed, if any

    @property
    def last(self) -> str:
        """The kind of the last token. The start of the text counts as an opening bracket."""
        return self.found[-1].type if self.found else "OPEN"

    def add(self, lexeme: Lexeme) -> None:
        token, before = lexeme.token, self.last
        if self.closed and self.closed.has_label and token.type not in ("CLOSE", "PRIME"):
            raise Unreadable(NOTE, self.found[self.closed.place].start_pos)
        in_call = bool(self.open) and self.open[-1].before == "FUNCTION"
        lines_join = in_call or Style.LINES_JOIN in self.style
        breaks = "\n" in lexeme.space_before and not lines_join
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
        """What stands between the end of a value and this token: "NEWLINE", "GAP" or nothing.

        With nothing, the two belong to one entry, and are added or multiplied.
        """
        token, space = lexeme.token, lexeme.space_before
        is_sign = token.type == "SIGN" and not lexeme.is_spaced_after  # as in 1 -2, but not 1 - 2
        is_after_list = self.closed is not None and self.closed.is_list
        if not is_sign and token.type not in _STARTS:
            return ""
        if is_after_list and token.type == "OPEN":  # The grammar stacks the rows in [1 2] [3 4].
            return ""
        if breaks and token != "+":  # A line that starts with + goes on with a sum.
            return "NEWLINE"
        if token.type == "NUMBER":
            self._refuse_stray_number(token, bool(space))
        if not space:
            return ""
        if "\t" in space or Style.SPACES_PART in self.style:
            return "GAP"
        if self.last in ("NAME", "PRIME") or (is_after_list and not is_sign):
            return ""  # After a symbol or a matrix, a space is a product.
        if token.type == "KEYWORD" or (token.type == "NUMBER" and self.last != "CLOSE"):
            return "GAP"
        # What is left is like 1 -2, (1 + 2) 3 and 1 ¼, which may be one entry or two.
        may_start_entry = token == "-" or token.type in ("NUMBER", "FRAC")
        if self.wanted.is_given and not self.wanted.is_exact:
            # In a given list or table 1 ln(2) is two entries, and no wanted size would show that.
            may_start_entry |= token.type == "FUNCTION" and token in ("ln", "exp")
        if may_start_entry and Style.SPACES_JOIN not in self.style:
            return "GAP"
        return ""

    def _refuse_stray_number(self, token: Token, is_spaced: bool) -> None:
        """Refuse the last number in S 2, [1 2] 3 and (1) 0.3: it may be a remark or a factor."""
        if not is_spaced and self.last in ("NUMBER", "NAME"):
            raise Unreadable("A number cannot start here.", token.start_pos)
        is_stray = self.last in ("NAME", "PRIME")
        if self.closed:
            starts_entry = self.closed.before in (*_SEPARATORS, "OPEN")
            is_stray = self.closed.is_list or (self.closed.is_lone_number and starts_entry)
        if is_stray:
            why = "This number stands on its own. Leave it out, or put * before a factor."
            raise Unreadable(why, token.start_pos)

    def _close(self, token: Token) -> _Bracket:
        """Close the innermost bracket, and return it with what is now known of its contents."""
        if not self.open or _PAIRS[self.found[self.open[-1].place]] != token:
            raise Unreadable("This bracket has no partner.", token.start_pos)
        if self.last in _SEPARATORS:  # A list may end with its separator, as in (1, 2,).
            self.found.pop()
        bracket = self.open.pop()
        opening, *inside = self.found[bracket.place :]
        is_after_spaced_number = bool(bracket.space) and bracket.before == "NUMBER"
        if opening == "{" and not is_after_spaced_number:
            return bracket  # These are TeX's braces, which only group.
        kinds = " ".join(each if each == "/" else each.type for each in inside)
        bracket.is_lone_number = bool(_ONE_NUMBER.fullmatch(kinds))
        bracket.has_label = "LABEL" in kinds
        if bracket.has_label and bracket.place > 0:
            raise Unreadable(NOTE, opening.start_pos)
        if bracket.before in ENDS:
            self._after_a_value(bracket, opening)
        return bracket

    def _after_a_value(self, bracket: _Bracket, opening: Token) -> None:
        """A bracket after a value is the next entry or a factor. Refuse it if it may be a note."""
        is_parted = self.found[bracket.place - 1].type in _SEPARATORS
        if is_parted and (bracket.before == "CLOSE" or not bracket.is_lone_number):
            return
        may_be_note = bracket.is_lone_number and bool(bracket.space)  # as in 0.3 (3/10)
        if bracket.before == "NUMBER":
            if bracket.is_list and self.wanted.interval:  # as in 26.2 (19.6, 32.8)
                may_be_note = True
            if not bracket.is_list and self.wanted.is_given:  # as in 3.5(0.74), with its error
                may_be_note = True
        if may_be_note:
            raise Unreadable(NOTE, opening.start_pos)
