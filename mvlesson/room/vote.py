"""One question, put to the room once or twice."""

import random
import secrets
from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from mvlesson.markup import macros
from mvlesson.room.messages import Ask
from mvlesson.room.wording import clean


@dataclass
class Round:
    simulated: list[str]
    ballot: str = field(default_factory=lambda: secrets.token_hex(8))
    votes: dict[str, str] = field(default_factory=dict)  # a letter for each phone's token

    @property
    def counts(self) -> Counter[str]:
        return Counter([*self.votes.values(), *self.simulated])


class Vote:
    def __init__(self, asked: Ask, simulated: int) -> None:
        self.id, self.prompt, self._simulated = asked.id, clean(asked.prompt), simulated
        self.options = {
            o.letter: replace(o, text=clean(o.text), why=clean(o.why)) for o in asked.options
        }
        self.rounds: list[Round] = []
        self._enter("open")

    @property
    def moves(self) -> list[str]:
        again = ["again"] if len(self.rounds) == 1 else []
        after = {"open": ["results", "answer"], "results": [*again, "answer"], "answer": []}
        return after[self.step]

    def move(self, to: str) -> None:
        self._enter("open" if to == "again" else to)

    def _enter(self, step: str) -> None:
        self.step = step
        if step == "open":
            # Simulated classmates lean towards the answer, and more so after discussion.
            lean = 2 + 3 * len(self.rounds)
            weights = [lean if option.right else 1 for option in self.options.values()]
            self.rounds.append(Round(random.choices([*self.options], weights, k=self._simulated)))
        pages = macros("room_vote.html")
        self._phone, self._projector = pages.phone(self), pages.projector(self)

    @property
    def closed(self) -> list[Round]:
        """The rounds whose counts may be shown."""
        return self.rounds[:-1] if self.step == "open" else self.rounds

    def cast(self, token: str, ballot: str, letter: str) -> None:
        if self.step == "open" and ballot == self.rounds[-1].ballot and letter in self.options:
            self.rounds[-1].votes[token] = letter

    def holds(self, token: str) -> bool:
        return token in self.rounds[-1].votes

    def forget(self, token: str) -> None:
        if self.step == "open":
            self.rounds[-1].votes.pop(token, None)

    def phone(self, token: str) -> dict[str, str]:
        last = self.rounds[-1]
        return {"html": self._phone, "ballot": last.ballot, "mine": last.votes.get(token, "")}

    def projector(self) -> dict[str, str]:
        voted = f"{len(self.rounds[-1].votes)} voted"
        more = f", and {self._simulated} simulated" if self._simulated else ""
        return {"main": self._projector, "count": voted + more}
