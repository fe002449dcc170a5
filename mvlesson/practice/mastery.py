"""When a skill is mastered, and when it comes back for review.

A day counts for a skill if a whole problem of its kind is right at the first try, with no help.
"""

from dataclasses import dataclass

from mvlesson.practice.progress import Attempt

MASTERED = 3  # A skill is mastered when this many days count.
# The review comes 1 day after the first day that counts, 3 days after the second, and so on.
INTERVALS = (1, 3, 7, 21, 60)


@dataclass
class Mastery:
    """One skill's standing. Its times are in milliseconds since 1970."""

    days: int = 0  # This many days count.
    last_day: int | None = None  # This is the latest of them, in days since 1970.
    due: int | None = None  # This is None until the skill has been tried.
    rested: int = 0  # This is the start of the day after the skill was last tried.

    @property
    def review(self) -> int | None:
        """Returns when it next comes before new work, which is never on a day that it was tried."""
        return None if self.due is None else max(self.due, self.rested)

    @property
    def is_mastered(self) -> bool:
        return self.days >= MASTERED

    def is_due(self, at: int) -> bool:
        return self.due is not None and self.due <= at

    def begin(self, attempt: Attempt) -> None:
        """Notes a first try at a part. A skill that was never tried before is due tomorrow."""
        self.rested = max(self.rested, attempt.days_later(1))
        if self.due is None:
            self.due = self.rested

    def miss(self, attempt: Attempt) -> None:
        """Makes the skill due at once. If it was mastered, it needs one more day after this one."""
        if self.is_mastered:
            self.days = MASTERED - 1
            self.last_day = attempt.day
        self.due = attempt.at

    def succeed(self, attempt: Attempt, has_open_mistake: bool) -> None:
        """Counts the day of a whole problem that was right, and sets the next review.

        With a mistake still open, the skill stays short of mastery, and is due the next day.
        """
        if self.is_mastered and not self.is_due(attempt.at):
            return  # Otherwise a few days of cramming would put the review months away.
        if attempt.day != self.last_day:
            self.days += 1
            self.last_day = attempt.day
        if has_open_mistake:
            self.days = min(self.days, MASTERED - 1)
            step = 0
        else:
            step = min(max(self.days - 1, 0), len(INTERVALS) - 1)
        self.due = attempt.days_later(INTERVALS[step])
