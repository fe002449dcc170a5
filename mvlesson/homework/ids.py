"""Students' ids. How they are compared decides their numbers, so it may not change."""

import unicodedata

from mvlesson.errors import LessonError

LONGEST = 255  # characters, as in SCORM


def shown(typed: str) -> str:
    """Without stray spaces, and without the unseen characters that come with a paste."""
    seen = "".join(c for c in typed if c.isspace() or unicodedata.category(c)[0] != "C")
    id = unicodedata.normalize("NFC", " ".join(seen.split()))
    if not id:
        raise LessonError("The id is blank.")
    if len(id) > LONGEST:
        raise LessonError(f"An id has at most {LONGEST} characters.")
    return id


def compared(typed: str) -> str:
    """Case, spaces and full-width forms do not count. Accents and leading zeros do."""
    return "".join(unicodedata.normalize("NFKC", shown(typed)).casefold().split())
