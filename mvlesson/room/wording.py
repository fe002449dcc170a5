"""A question's wording, rebuilt so that it holds only text and mathematics."""

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag
from markupsafe import Markup, escape

_TEXT = "b strong i em code pre sub sup p ul ol li table thead tbody tr th td"
_MATHS = """math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder
munderover mtable mtr mtd mstyle mpadded mphantom"""
_ATTRIBUTES = """alttext accent accentunder display displaystyle fence form linethickness lspace
rspace mathcolor mathvariant scriptlevel separator stretchy width"""
KEPT = {*_TEXT.split(), *_MATHS.split()}
ATTRIBUTES = set(_ATTRIBUTES.split())
# These tags go with all that is in them. Any other tag that is not kept leaves its content behind.
DROPPED = {"annotation", "script", "style", "svg", "template"}


def clean(html: str) -> Markup:
    """The HTML with nothing that could run on a phone, or show which option is right."""
    return _rebuilt(BeautifulSoup(html, "html.parser"))


def _rebuilt(node: PageElement) -> Markup:
    if type(node) is NavigableString:  # Its subclasses are comments and the like.
        return escape(node)
    if not isinstance(node, Tag) or node.name in DROPPED:
        return Markup()
    if node.name == "br":
        return Markup("<br>")
    inside = Markup().join(map(_rebuilt, node.children))
    if node.name not in KEPT:
        return inside
    attributes = Markup()
    for name, value in node.attrs.items():
        if name in ATTRIBUTES:
            attributes += Markup(' {}="{}"').format(name, value)
    return Markup("<{0}{1}>{2}</{0}>").format(node.name, attributes, inside)
