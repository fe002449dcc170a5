"""What a student has typed, and when. It holds no verdict, since marks come from replaying it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Entry(NamedTuple):
    at: int  # seconds since 1970, and later than any entry before it
    box: str  # as in q2-h0
    typed: str


@dataclass
class Work:
    tries: list[Entry] = field(default_factory=list)  # those that counted, in order
    drafts: list[Entry] = field(default_factory=list)  # a box's text, if it is not its last try
    finished: bool = False
    since: int = 0  # when it was started afresh, if it was

    def to_json(self) -> list[Any]:
        return [self.tries, self.drafts, self.finished, self.since]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Work":
        tries, drafts, finished, since = stored
        return cls([Entry(*e) for e in tries], [Entry(*e) for e in drafts], finished, since)

    @property
    def texts(self) -> dict[str, str]:
        """What each box holds."""
        return {entry.box: entry.typed for entry in sorted(self.tries + self.drafts)}

    def entry(self, now: int, box: str, typed: str) -> Entry:
        """It comes last even on a device whose clock is slow."""
        latest = max([self.since, *(entry.at for entry in self.tries + self.drafts)])
        return Entry(max(now, latest + 1), box, typed)

    def draft(self, entry: Entry) -> None:
        self.drafts = last_of_each([*self.drafts, entry])

    def add(self, entry: Entry) -> None:
        self.tries.append(entry)
        self.drafts = [draft for draft in self.drafts if draft.box != entry.box]

    def merged(self, other: "Work") -> "Work":
        """Every try of both, in order of time. So neither device's work is lost, or gains tries."""
        since = max(self.since, other.since)
        both = [work for work in (self, other) if work.since == since]
        tries = sorted({entry for work in both for entry in work.tries})
        drafts = {entry for work in both for entry in work.drafts}
        latest = last_of_each(sorted([*tries, *drafts]))
        finished = any(work.finished for work in both)
        return Work(tries, [entry for entry in latest if entry not in tries], finished, since)


def last_of_each(entries: Iterable[Entry]) -> list[Entry]:
    return sorted({entry.box: entry for entry in entries}.values())
