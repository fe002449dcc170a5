"""The fonts, from marimo's copies, cut down to what a lesson needs at first.

Each face has a small file with the course's usual characters. Its other characters are in a second
file, which a browser fetches only for a page that has one, such as a lesson in Polish.
"""

import base64
import io
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from mvlesson.insides.files import FRONT_END
from mvlesson.pages.katex import marimo_style

FOLDER = "fonts"
_USUAL = {
    *range(0x20, 0x7F),
    *range(0x391, 0x3CA),  # Greek
    *range(0x2070, 0x208A),  # raised and lowered digits
    *map(ord, "\xa0\u2009§°±²³·¹¼½¾×÷éŷ–—‘’“”•…′←→−√∑∞≈≠≤≥"),
    *map(ord, "ˆˉ˙˜∂∈∗∣∥∼⊗⊤⊥⋅⋮⋯⋱⟨⟩⇒\ue020"),  # what KaTeX adds for usual formulas
}
# Family, weight, marimo's file, ours. Every heading has the one weight of Lora.
_TEXT = (
    ("PT Sans", 400, "PTSans-Regular", "text"),
    ("PT Sans", 700, "PTSans-Bold", "text-bold"),
    ("Lora", 600, "Lora-VariableFont_wght", "heading"),
    ("Fira Mono", 400, "FiraMono-Regular", "code"),
)
_FEATURES = ["kern", "liga", "ccmp", "mark", "tnum", "lnum"]


def write(folder: Path) -> str:
    """Writes `folder/fonts/`, and gives the rules for a style sheet in `folder`."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    (folder / FOLDER).mkdir()
    rules = []
    for name, face, content in (*_text_faces(), *_katex_faces()):
        address = f"{FOLDER}/{name}.woff2"
        (folder / address).write_bytes(content)
        rules.append(f"@font-face{{{face};font-display:block;src:url({address})}}\n")
    return "".join(rules)


def _text_faces() -> Iterator[tuple[str, str, bytes]]:
    """Gives each file's name, its part of a `@font-face` rule, and its contents."""
    for family, weight, theirs, ours in _TEXT:
        font = TTFont(next(FRONT_END.glob(f"assets/{theirs}-*.woff2")), recalcTimestamp=False)
        if "fvar" in font:
            font = instantiateVariableFont(font, {"wght": weight})
        font.flavor = None
        font.save(whole := io.BytesIO())
        yield from _in_two(ours, f'font-family:"{family}";font-weight:{weight}', whole.getvalue())


def _katex_faces() -> Iterator[tuple[str, str, bytes]]:
    """Gives KaTeX's fonts. Only the main one holds up the first paint, so only it is cut in two."""
    for rule in re.findall(r"@font-face\{([^{}]*KaTeX_[^{}]*)\}", marimo_style()):
        [family] = re.findall(r"KaTeX_\w+(?=;)", rule)
        [source] = re.findall(r"src:url\((.*?)\)", rule)
        if source.startswith("data:"):
            name, whole = f"{family}-Regular", base64.b64decode(source.partition(",")[2])
        else:
            name = "-".join(Path(source).name.split("-")[:2])
            whole = (FRONT_END / "assets" / source).read_bytes()
        face = ";".join(re.findall(r"font-(?:family|style|weight):[^;]+", rule))
        if name == "KaTeX_Main-Regular":
            yield from _in_two(name, face, whole)
        else:
            yield name, face, _cut(whole, _held(whole), name)


def _in_two(name: str, face: str, whole: bytes) -> Iterator[tuple[str, str, bytes]]:
    """Cuts a font into a file of the unusual characters, and a file of the usual ones."""
    held = _held(whole)
    for part, codes in ((f"{name}-more", held - _USUAL), (name, held & _USUAL)):
        yield part, f"{face};unicode-range:{_ranges(codes)}", _cut(whole, codes, part)


def _held(font: bytes) -> set[int]:
    """Returns the codes of a font's printable characters."""
    return {code for code in TTFont(io.BytesIO(font)).getBestCmap() if code >= 0x20}


def _cut(whole: bytes, codes: set[int], name: str) -> bytes:
    """Returns a font with only these characters, and no hinting, which phones ignore.

    Its notices stay. Its licence reserves its name for the whole font, so it gets another name.
    """
    options = subset.Options(hinting=False, name_IDs=[0, 1, 2, 13, 14], layout_features=_FEATURES)
    font, cutter = TTFont(io.BytesIO(whole), recalcTimestamp=False), subset.Subsetter(options)
    cutter.populate(unicodes=codes)
    cutter.subset(font)
    for record in font["name"].names:
        if record.nameID == 1:
            record.string = f"mvlesson {name.removeprefix('KaTeX_')}"
    font.flavor = "woff2"
    font.save(cut := io.BytesIO())
    return cut.getvalue()


def _ranges(codes: set[int]) -> str:
    """Writes codes as CSS does: {1, 2, 3, 7} is "U+1-3,U+7"."""
    firsts = sorted(code for code in codes if code - 1 not in codes)
    lasts = sorted(code for code in codes if code + 1 not in codes)
    ranges = []
    for first, last in zip(firsts, lasts, strict=True):
        ranges.append(f"U+{first:x}" if first == last else f"U+{first:x}-{last:x}")
    return ",".join(ranges)
