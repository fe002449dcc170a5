"""Students' ids. How they are compared decides their numbers, so it may not change."""

import unicodedata

from mvlesson.errors import LessonError

LONGEST = 255  # characters, as in SCORM


def shown(typed: str) -> str:
    """The id without stray spaces, and without the unseen characters that come with a paste."""
    visible = "".join(c for c in typed if c.isspace() or not _is_unseen(c))
    id = unicodedata.normalize("NFC", " ".join(visible.split()))
    if not id:
        raise LessonError("The id is blank.")
    if len(id) > LONGEST:
        raise LessonError(f"An id has at most {LONGEST} characters.")
    return id


def compared(typed: str) -> str:
    """A form that is equal for two spellings of one id.

    Case, spaces and full-width forms do not count. Accents and leading zeros do.
    """
    folded = unicodedata.normalize("NFKC", shown(typed)).casefold()
    return "".join(folded.split())


def _is_unseen(character: str) -> bool:
    """Unicode's categories that start with C hold the control and formatting characters."""
    return unicodedata.category(character).startswith("C")
