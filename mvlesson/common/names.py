"""Users' names for columns and categories: tidied, matched and listed in messages."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import Any

from mvlesson.common.words import joined, shortened
from mvlesson.errors import LessonError

_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\u00ad\u200b\u202a-\u202e\ufeff\ufffe\uffff]")
_SPACING = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def tidy(text: object) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    return _SPACING.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", str(text)))).strip()


def fold(text: object) -> str:
    """What is left when letter case and spacing do not count."""
    return tidy(text).casefold().replace(" ", "")


def quoted(text: object) -> str:
    return f"“{shortened(tidy(text), 60)}”"


def listed(items: Collection[Any], most: int = 12, quote: bool = True) -> str:
    """The first items as a phrase: “a”, “b” and 3 more."""
    words = [quoted(item) if quote else str(item) for item in islice(items, most)]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return joined(words)


def rows_named(rows: Collection[int]) -> str:
    noun = "row" if len(rows) == 1 else "rows"
    return f"{noun} {listed(rows, 6, quote=False)}"


def match(name: object, names: Collection[str]) -> str | None:
    """The name itself, or the only one that differs from it just in case or spacing."""
    if tidy(name) in names:
        return tidy(name)
    folded = fold(name)
    alike = [other for other in names if fold(other) == folded]
    return alike[0] if len(alike) == 1 else None


def find(name: object, names: Collection[str], what: str = "column") -> str:
    """The matching name, or a refusal that offers the nearest."""
    if (found := match(name, names)) is not None:
        return found
    wanted, folded = fold(name)[:100], {fold(other)[:100]: other for other in names}
    near = difflib.get_close_matches(wanted, folded, 1, 0.5)
    near += [other for other in folded if wanted and wanted in other]
    hint = f" Did you mean {quoted(folded[near[0]])}?" if near else ""
    choices = f"The {what}s are {listed(names)}." if names else f"The model has no {what}s."
    raise LessonError(f"There is no {what} called {quoted(name)}.{hint} {choices}")


def one_value_each(pairs: Iterable[tuple[Any, Any]], names: Collection[str]) -> Mapping[str, Any]:
    """A case: exactly one value for each predictor, in the predictors' order."""
    case: dict[str, Any] = {}
    for given, value in pairs:
        name = find(given, names, "predictor")
        if name in case:
            raise LessonError(f"x₀ gives {quoted(name)} twice. Give it one value.")
        case[name] = value
    if missing := [name for name in names if name not in case]:
        raise LessonError(f"x₀ needs a value for {listed(missing)}.")
    return {name: case[name] for name in names}
