"""A question's wording, rebuilt so that it holds only text and mathematics."""

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag
from markupsafe import Markup, escape

_TEXT = "b strong i em code pre sub sup p ul ol li table thead tbody tr th td"
_MATHS = """math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder
munderover mtable mtr mtd mstyle mpadded mphantom"""
_ATTRIBUTES = """alttext accent accentunder display displaystyle fence form linethickness lspace
rspace mathcolor mathvariant scriptlevel separator stretchy width"""
KEPT, ATTRIBUTES = set(f"{_TEXT} {_MATHS}".split()), set(_ATTRIBUTES.split())
DROPPED = {"annotation", "script", "style", "svg", "template"}  # any other tag leaves its content


def clean(html: str) -> Markup:
    return _rebuilt(BeautifulSoup(html, "html.parser"))


def _rebuilt(node: PageElement) -> Markup:
    if type(node) is NavigableString:
        return escape(node)
    if not isinstance(node, Tag) or node.name in DROPPED:
        return Markup()
    if node.name == "br":
        return Markup("<br>")
    inside = Markup().join(map(_rebuilt, node.children))
    if node.name not in KEPT:
        return inside
    kept = (
        Markup(' {}="{}"').format(*each) for each in node.attrs.items() if each[0] in ATTRIBUTES
    )
    return Markup("<{0}{1}>{2}</{0}>").format(node.name, Markup().join(kept), inside)
