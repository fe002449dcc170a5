"""What a student has typed, and when. It holds no verdict, since marks come from replaying it.

An answer is kept in a slot: its question's key and its part's name, as in 3fa9c21e-h0. So it stays
with its question when the assignment is edited, and work on earlier versions is never thrown away.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Entry(NamedTuple):
    at: int  # seconds since 1970, and later than any entry before it
    slot: str
    typed: str

    @property
    def key(self) -> str:
        return self.slot.partition("-")[0]


@dataclass
class Work:
    tries: list[Entry] = field(default_factory=list)  # those that counted, in order
    drafts: list[Entry] = field(default_factory=list)  # a slot's text, if it is not its last try
    closed: set[str] = field(default_factory=set)  # slots that were handed in for good
    seen: set[str] = field(default_factory=set)  # keys of the questions that were shown
    attempt: int = 0  # tells one attempt in a learning system from another

    def to_json(self) -> list[Any]:
        return [self.tries, self.drafts, sorted(self.closed), sorted(self.seen), self.attempt]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Work":
        tries, drafts, closed, seen, attempt = stored
        return cls(entries(tries), entries(drafts), set(closed), set(seen), attempt)

    @property
    def texts(self) -> dict[str, str]:
        """What each slot holds."""
        return {entry.slot: entry.typed for entry in sorted(self.tries + self.drafts)}

    @property
    def is_blank(self) -> bool:
        return not (self.tries or self.closed or any(e.typed.strip() for e in self.drafts))

    def entry(self, now: int, slot: str, typed: str) -> Entry:
        """It comes last even on a device whose clock is slow."""
        latest = max((entry.at for entry in self.tries + self.drafts), default=0)
        return Entry(max(now, latest + 1), slot, typed)

    def add(self, entry: Entry) -> None:
        self.tries.append(entry)
        self.drafts = [draft for draft in self.drafts if draft.slot != entry.slot]

    def unlike(self, texts: Mapping[str, str]) -> dict[str, str]:
        """Those of the texts that are not what their slots hold."""
        held = self.texts
        return {slot: text for slot, text in texts.items() if text != held.get(slot, "")}

    def draft(self, now: int, texts: Mapping[str, str]) -> None:
        for slot, text in texts.items():
            if slot not in self.closed:
                self.drafts = last_of_each([*self.drafts, self.entry(now, slot, text)])

    def merged(self, other: "Work") -> "Work":
        """Every try of both, in order of time. So neither device's work is lost, or gains tries."""
        tries = sorted({*self.tries, *other.tries})
        latest = last_of_each(sorted({*tries, *self.drafts, *other.drafts}))
        drafts = [entry for entry in latest if entry not in tries]
        return Work(tries, drafts, self.closed | other.closed, self.seen | other.seen, self.attempt)


def entries(stored: list[Any]) -> list[Entry]:
    return [Entry(*each) for each in stored]


def last_of_each(found: Iterable[Entry]) -> list[Entry]:
    return sorted({entry.slot: entry for entry in found}.values())


def by_slot(typed: Mapping[str, str], keys: Sequence[str]) -> dict[str, str]:
    """A page's texts, which are by box, as in q2-h0. `keys` are those of that page's questions."""
    places = {f"q{place}": key for place, key in enumerate(keys, 1)}
    return {
        f"{places[place]}-{name}": text
        for box, text in typed.items()
        for place, _, name in [box.partition("-")]
        if place in places
    }
