"""The ways in which students spell the names of a problem's givens."""

import re
from collections.abc import Collection
from functools import lru_cache

from mvlesson.exact.notation import symbol
from mvlesson.reading import spelling
from mvlesson.reading.text import Text

# Each name, and its other spellings. One that is listed twice means whichever name the problem has.
_SPELLINGS = {
    "Sigma": "sigma sig",
    "sigma": "sig",
    "S": "Sigmahat Shat MSE",
    "E": "SSE",
    "X": "Z",
    "r": "k",  # the number of predictors
    "xbar": "zbar xmean",
    "s": "sigmahat",
    "s2": "MSE sigmahat2",
    **{f"sum_{of}": f"Sigma{of} sum{of}" for of in ("x", "y", "x2", "y2", "xy")},
    "B": "Bhat beta betahat",
    "h0": "ho h h00",
    "x0": "x xo xd xh xp xnew xstar z0 zo",
    "x_at": "x0 xo xd xh xp xnew xstar x z0 zo",
    "Sxx": "SSx SSxx Szz",
    "df": "nu",
    "XtX_inv": "XtXinv",
    "I": "Iq I2 I3 Id",
}


@lru_cache(maxsize=1024)
def _ways(name: str) -> list[str]:
    """A name's other spellings. One is its symbol, so that what is shown can be typed again."""
    ways = _SPELLINGS.get(name, "").split()
    for shown in (symbol(name), name):
        plain = spelling.notation(Text(shown, range(len(shown)))).chars.replace(" ", "")
        if plain.isalnum():
            ways.append(plain)
    return ways


def spellings(names: Collection[str]) -> dict[str, str]:
    """Each spelling and the name that it means, longest first."""
    return _table(frozenset(names))


@lru_cache(maxsize=256)
def _table(names: frozenset[str]) -> dict[str, str]:
    table = {way: name for name in sorted(names) for way in _ways(name)}
    table |= {name: name for name in names}
    return dict(sorted(table.items(), key=lambda entry: -len(entry[0])))


def name_at(chars: str, at: int, table: dict[str, str]) -> tuple[str, int] | None:
    """The name with the longest spelling that starts here, and that spelling's length.

    Letter case only breaks ties. But one letter in the wrong case must stand alone, or ordinary
    words would be read as products.
    """
    stands_alone = not (chars[at - 1 : at].isalpha() or chars[at + 1 : at + 2].isalpha())
    found = []
    for way, name in table.items():
        end = at + len(way)
        typed = chars[at:end]
        if typed.lower() != way.lower():
            continue
        if typed != way and len(way) == 1 and not stands_alone:
            continue
        if way[-1].isdigit() and re.match(r"\.?\d", chars[end : end + 2]):
            continue  # Its digit is the start of a longer number, as in x0.5.
        found.append((len(way), typed == way, name))
    if not found:
        return None
    length, _, name = max(found)
    return name, length


def known(word: str, names: Collection[str]) -> str | None:
    """The one of these names that the whole word spells, if any."""
    name, length = name_at(word, 0, spellings(names)) or (None, 0)
    return name if length == len(word) else None
