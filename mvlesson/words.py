"""Turns of phrase that messages, pictures and pages share."""

from collections.abc import Sequence


def minus(numbers: str) -> str:
    """With true minus signs in place of hyphens."""
    return numbers.replace("-", "−")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def joined(items: Sequence[str], separator: str = ", ") -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [separator.join(items[:-1]), *items[-1:]]))
