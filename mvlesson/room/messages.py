"""All that a phone or the lecturer's page may say. Anything else is refused."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Letter = Annotated[str, Meta(pattern=r"\A[A-Z]\Z")]


class Hello(Struct):
    """A phone's first message. Its token is random, and tells it from the other phones."""

    token: Token


class Tap(Struct):
    """A vote or, with no letter, a check that the line is alive. The reply has `heard` = `n`."""

    n: int
    ballot: str = ""
    letter: str = ""


class Key(Struct):
    """The first message of the lecturer's page."""

    key: str


class Option(Struct):
    letter: Letter
    text: str
    why: str
    right: bool


class Press(Struct, tag_field="do"):
    """The lecturer has pressed a button, while the room showed the scene that this `ends`.

    It does nothing in any other scene. So a press that is sent twice takes only one step.
    """

    ends: str


class Ask(Press, tag="ask"):
    """Opens a vote."""

    id: str
    prompt: str
    options: Annotated[list[Option], Meta(min_length=1, max_length=26)]


class Draw(Press, tag="draw"):
    """Gives each phone a sample of Y = XB + errors, whose rows have covariance Sigma."""

    id: str
    X: list[list[float]]
    B: list[list[float]]
    Sigma: list[list[float]]
    x0: list[float]
    labels: list[str]  # of x, then of each outcome


class Move(Press, tag="move"):
    """Takes the vote or the samples to another step."""

    to: Literal["results", "again", "answer", "means", "truth", "new", "end"]


class Choose(Struct, tag="choose", tag_field="do"):
    """Says which of the computer's networks the phones are on."""

    address: str


class Check(Struct, tag="check", tag_field="do"):
    """Checks that the line is alive, and has the room look at the computer's networks again."""


Command = Ask | Draw | Move | Choose | Check
