"""Puts what a light page fetches into files. assets/page/plan.js finds each entry again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mvlesson.pages.cache import digest

PACK = 200_000  # characters in a file, unless one picture has more

Follower = tuple[str, str]  # (a cell's id, "html"), or (a scrubber's name, one of its parts)


@dataclass(frozen=True)
class Versions:
    """What one follower shows, as JSON, at each combination of the settings of its controls."""

    controls: list[str]
    texts: list[str]  # The last control's setting changes fastest.


def add_json(files: dict[str, str], text: str) -> str:
    """Adds a file that is named by its contents, and returns its name."""
    name = f"{digest([text.encode()])}.json"
    files[name] = text
    return name


def packed(
    followers: Mapping[Follower, Versions], opening: list[str], files: dict[str, str]
) -> list[dict[str, Any]]:
    """Adds each different text to `files` once, and returns where each follower finds its texts.

    The `opening` texts have a file to themselves, since every visit needs them.
    """
    packs = [list(dict.fromkeys(opening))] if opening else []
    places = {text: (0, entry) for pack in packs for entry, text in enumerate(pack)}
    for versions in followers.values():
        room = 0  # Each follower starts a new file.
        for text in versions.texts:
            if text in places:
                continue
            if len(text) > room:
                packs.append([])
                room = PACK
            places[text] = (len(packs) - 1, len(packs[-1]))
            packs[-1].append(text)
            room -= len(text)
    names = [add_json(files, f"[{','.join(pack)}]") for pack in packs]

    described = []
    for (of, part), versions in followers.items():
        own_places = [places[text] for text in versions.texts]
        own_packs = list(dict.fromkeys(pack for pack, _ in own_places))
        described.append(
            {
                "of": of,
                "part": part,
                "controls": versions.controls,
                "files": [names[pack] for pack in own_packs],
                "places": [(own_packs.index(pack), entry) for pack, entry in own_places],
            }
        )
    return described
