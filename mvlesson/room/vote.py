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
    """One time of asking. A vote names its `ballot`, so a late one never counts in the next."""

    simulated: list[str]  # the letters of simulated voters
    ballot: str = field(default_factory=lambda: secrets.token_hex(8))
    votes: dict[str, str] = field(default_factory=dict)  # a letter for each phone's token

    @property
    def counts(self) -> Counter[str]:
        return Counter([*self.votes.values(), *self.simulated])


class Vote:
    """Its `step` is "open", "results" or "answer"."""

    def __init__(self, asked: Ask, simulated: int) -> None:
        self.id = asked.id
        self.prompt = clean(asked.prompt)
        self.options = {
            option.letter: replace(option, text=clean(option.text), why=clean(option.why))
            for option in asked.options
        }
        self._simulated = simulated
        self.rounds: list[Round] = []
        self._enter("open")

    @property
    def moves(self) -> list[str]:
        """What the lecturer may do next, besides finishing."""
        if self.step == "open":
            return ["results", "answer"]
        if self.step == "answer":
            return []
        if len(self.rounds) == 1:
            return ["again", "answer"]
        return ["answer"]

    def move(self, to: str) -> None:
        self._enter("open" if to == "again" else to)

    def _enter(self, step: str) -> None:
        self.step = step
        if step == "open":
            # Simulated classmates lean towards the answer, and more so after discussion.
            lean = 2 + 3 * len(self.rounds)
            weights = [lean if option.right else 1 for option in self.options.values()]
            letters = random.choices(list(self.options), weights, k=self._simulated)
            self.rounds.append(Round(letters))
        pages = macros("room_vote.html")
        self._phone = pages.phone(self)
        self._projector = pages.projector(self)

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
        count = f"{len(self.rounds[-1].votes)} voted"
        if self._simulated:
            count += f", and {self._simulated} simulated"
        return {"main": self._projector, "count": count}
