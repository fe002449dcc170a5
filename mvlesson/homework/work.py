"""What a student has typed, and when. It holds no verdict, since marks come from replaying it.

An answer is kept in a slot: its question's key and its part's name, as in 3fa9c21e-h0. So it stays
with its question when the assignment is edited, and work on earlier versions is never thrown away.
On the page the same answer is in a box, which is named by its question's place, as in q2-h0.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """One text that was typed. Entries sort by their times."""

    at: int  # seconds since 1970, and later than any entry before it
    slot: str
    typed: str

    @property
    def key(self) -> str:
        """The key of the question that it answers."""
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
        """The latest text of each slot, whether it is a try or a draft."""
        return {entry.slot: entry.typed for entry in sorted(self.tries + self.drafts)}

    @property
    def is_blank(self) -> bool:
        has_a_draft = any(draft.typed.strip() for draft in self.drafts)
        return not (self.tries or self.closed or has_a_draft)

    def next_time(self, now: int) -> int:
        """A time that is later than every entry's, even on a device whose clock is slow."""
        latest = max((entry.at for entry in self.tries + self.drafts), default=0)
        return max(now, latest + 1)

    def add_try(self, now: int, slot: str, typed: str) -> None:
        """Records a try that counts. It takes the place of the slot's draft."""
        self.tries.append(Entry(self.next_time(now), slot, typed))
        self.drafts = [draft for draft in self.drafts if draft.slot != slot]

    def unlike(self, texts: Mapping[str, str]) -> dict[str, str]:
        """Those of the texts, by slot, that differ from what their slots hold."""
        held = self.texts
        return {slot: text for slot, text in texts.items() if text != held.get(slot, "")}

    def draft(self, now: int, texts: Mapping[str, str]) -> None:
        """Records each text as its slot's draft, unless that slot has been handed in."""
        for slot, text in texts.items():
            if slot not in self.closed:
                draft = Entry(self.next_time(now), slot, text)
                self.drafts = last_of_each([*self.drafts, draft])

    def merged(self, other: "Work") -> "Work":
        """Every try of both, in order of time, and each slot's draft if it is the latest text.

        So a student who uses two devices loses no work, and gains no tries.
        """
        tries = sorted({*self.tries, *other.tries})
        latest = last_of_each(sorted({*tries, *self.drafts, *other.drafts}))
        drafts = [entry for entry in latest if entry not in tries]
        return Work(tries, drafts, self.closed | other.closed, self.seen | other.seen, self.attempt)


def slot_of(key: str, part: str) -> str:
    return f"{key}-{part}"


def entries(stored: list[Any]) -> list[Entry]:
    return [Entry(*fields) for fields in stored]


def last_of_each(found: Iterable[Entry]) -> list[Entry]:
    """The last entry for each slot, in order of time."""
    last = {entry.slot: entry for entry in found}
    return sorted(last.values())


def by_slot(by_box: Mapping[str, str], keys: Sequence[str]) -> dict[str, str]:
    """A page's texts by their slots. `keys` are those of that page's questions, in order."""
    key_at = {f"q{number}": key for number, key in enumerate(keys, 1)}
    texts = {}
    for box, text in by_box.items():
        place, _, part = box.partition("-")
        if place in key_at:
            texts[slot_of(key_at[place], part)] = text
    return texts
