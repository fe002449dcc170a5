"""How wide words are in the pages' own font."""

from functools import cache
from unicodedata import combining

from fontTools.ttLib import TTFont

from mvlesson.insides.files import FRONT_END

OTHER = 0.6  # in ems, for a character that a browser takes from another font


@cache
def _advances(bold: bool) -> dict[str, float]:
    """Returns each character's width in ems, from marimo's copy of the font."""
    weight = "Bold" if bold else "Regular"
    font = TTFont(next((FRONT_END / "assets").glob(f"PTSans-{weight}-*.woff2")))
    em, metrics = font["head"].unitsPerEm, font["hmtx"]
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def width(words: str, size: float, bold: bool = False) -> float:
    """Returns the words' width, in the units of `size`. An accent takes no room."""
    advances = _advances(bold)
    return size * sum(advances.get(each, OTHER) for each in words if not combining(each))
