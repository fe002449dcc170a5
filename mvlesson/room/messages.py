"""All that a phone or the lecturer's page may say. Anything else is refused."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Letter = Annotated[str, Meta(pattern=r"\A[A-Z]\Z")]


class Hello(Struct):
    token: Token


class Tap(Struct):
    """A vote or, with no letter, a check that the line is alive. The reply has `heard` = `n`."""

    n: int
    ballot: str = ""
    letter: str = ""


class Key(Struct):
    key: str


class Option(Struct):
    letter: Letter
    text: str
    why: str
    right: bool


class Press(Struct, tag_field="do"):
    """It names the scene that it `ends`, and does nothing in any other. So twice is as once."""

    ends: str


class Ask(Press, tag="ask"):
    id: str
    prompt: str
    options: Annotated[list[Option], Meta(min_length=1, max_length=26)]


class Draw(Press, tag="draw"):
    id: str
    X: list[list[float]]
    B: list[list[float]]
    Sigma: list[list[float]]
    x0: list[float]
    labels: list[str]  # of x, then of each outcome


class Move(Press, tag="move"):
    to: Literal["results", "again", "answer", "means", "truth", "new", "end"]


class Choose(Struct, tag="choose", tag_field="do"):
    address: str


class Check(Struct, tag="check", tag_field="do"):
    """That the line is alive, and the computer's networks are the same."""


Command = Ask | Draw | Move | Choose | Check
