r"""Markdown and mathematics.

The pictures' two colours are `\mean{…}` and `\new{…}` in TeX, and `<b class="mean">…</b>` and
`<b class="new">…</b>` in Markdown.
"""

import re
import threading
from inspect import cleandoc
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString
from markupsafe import Markup

from mvlesson.common.colours import COLOURS
from mvlesson.course import ASSETS

_TEXT, _TEX = (
    Markup((ASSETS / "marimo" / name).read_text(encoding="utf-8").strip())
    for name in ("text.html", "tex.html")
)
_PARAGRAPH = '<span class="paragraph">'  # not a <p>, so that it may stand in a label


def tex(formula: str, display: bool = False) -> Markup:
    """One formula, for the browser to typeset. All mathematics reaches a page through here."""
    coloured = re.sub(r"\\(mean|new)\{", lambda m: rf"\textcolor{{{COLOURS[m[1]]}}}{{", formula)
    left, right = "[]" if display else "()"
    return _TEX.format(left, coloured, right)


def paragraph(text: str) -> Markup:
    """Plain text or `Markup`, set as `markdown` sets one paragraph."""
    return _TEXT.format(Markup(_PARAGRAPH + "{}</span>").format(text))


def in_pieces(chain: str) -> Markup:
    """The TeX a = b = c = d = e, as a paragraph that wraps as "a = b", "= c" and "= d = e".

    Left whole, it would wrap at any plus or minus sign.
    """
    pieces = re.split(r" (?=(?:=|\\approx) )", chain)
    pieces[:2] = [" ".join(pieces[:2])]
    if len(pieces) > 2:
        pieces[-2:] = [" ".join(pieces[-2:])]
    piece = Markup('<span class="mv-piece">{}</span>')
    return paragraph(Markup().join(piece.format(tex(r"\displaystyle {}" + p)) for p in pieces))


def markdown(text: str, *, html: bool = False) -> Markup:
    """Markdown with tables, fenced code, $TeX$, and $$TeX$$ on lines of its own.

    HTML and images stay text, unless `html` vouches for them.
    """
    if not text.strip():
        return Markup()
    converter = _converters.trusting if html else _converters.wary
    converted = converter.reset().convert(cleandoc(text))
    return _TEXT.format(Markup(converted.replace("<p>", _PARAGRAPH).replace("</p>", "</span>")))


def _converter(html: bool) -> Markdown:
    md = Markdown(
        extensions=["tables", "sane_lists", "fenced_code", "codehilite"],
        extension_configs={"codehilite": {"guess_lang": False}},
    )
    md.ESCAPED_CHARS.append("$")
    # The priorities put these before Markdown's own rules for lists, backslashes and tags.
    md.parser.blockprocessors.register(_Display(md.parser), "display", 79)
    md.inlinePatterns.register(_Inline(_Inline.PATTERN, md), "inline", 189)
    md.inlinePatterns.register(_Coloured(_Coloured.PATTERN, md), "coloured", 91)
    md.treeprocessors.register(_Links(md), "links", -1)
    if not html:
        md.preprocessors.deregister("html_block")
        for rule in ("html", "image_link", "image_reference", "short_image_ref"):
            md.inlinePatterns.deregister(rule)
    return md


class _Inline(InlineProcessor):
    """$TeX$, with no space just inside the signs and no digit after, so $5-$10 is two prices."""

    PATTERN = r"(?<!\\)\$(?!\s)((?:\\.|[^\\$\x02\x03])+?)(?<!\s)\$(?!\d)"

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        return self.md.htmlStash.store(tex(m[1])), m.start(), m.end()


class _Display(BlockProcessor):
    PATTERN = re.compile(r"^ *\$\$((?:\\.|[^\\$])+)\$\$ *$", re.MULTILINE | re.DOTALL)

    def test(self, parent: Element, block: str) -> bool:
        return bool(self.PATTERN.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, formula, after = self.PATTERN.split(blocks.pop(0), maxsplit=1)
        self.parser.parseBlocks(parent, [before.rstrip("\n")])
        bare = Element(None)  # type: ignore[type-var]  # written out as its text alone
        bare.text = AtomicString(self.parser.md.htmlStash.store(tex(formula, display=True)))
        parent.append(bare)
        blocks.insert(0, after.lstrip("\n"))


class _Coloured(InlineProcessor):
    PATTERN = r'<b class="(mean|new)">(.*?)</b>'

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        bold = Element("b", {"class": m[1]})
        bold.text = m[2]
        return bold, m.start(), m.end()


class _Links(Treeprocessor):
    """Keeps only a link's address, and only if it leads within the course or to the web."""

    def run(self, root: Element) -> None:
        for link in root.iter("a"):
            address = link.get("href", "")
            link.attrib.clear()
            if re.fullmatch(r"([/.#?]|https?://)[!-~]*", address):
                link.set("href", address)
                if address.startswith("http"):
                    link.attrib.update(target="_blank", rel="noopener noreferrer")


class _Converters(threading.local):
    """A converter is slow to make and is not thread-safe, so each thread keeps its own two."""

    def __init__(self) -> None:
        self.wary, self.trusting = _converter(html=False), _converter(html=True)


_converters = _Converters()
