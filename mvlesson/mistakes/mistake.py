"""What is known of a mistake: its name, why it is wrong, and where it is taught."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    id: str
    name: str
    explanation: str  # Markdown with $TeX$
    lesson: str  # the slug of the lesson that teaches it
    section: str  # the anchor of the section in that lesson
    # A general mistake is not named if a more particular one gives the same answer.
    is_general: bool = False
