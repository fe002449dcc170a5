"""Markdown and TeX come out as marimo's own would, and HTML in them stays text."""

import marimo as mo
import pytest
from jinja2 import UndefinedError

from mvlesson.course import HOME, PAGES
from mvlesson.markup import macros, markdown, render
from mvlesson.markup.prose import in_pieces, tex


@pytest.mark.parametrize(
    "text",
    [
        "Plain, **bold**, *slanted* and `a * $b$`.",
        r"$a_1 * b_1 < c * d$, at \$5, or $5 and $6.",
        "Before\n$$x * y * z$$\nafter.",
        "$$\n\\begin{pmatrix} 1 & 2 \\\\\n3 & 4 \\end{pmatrix}\n$$",
        "| $x$ | y |\n| --- | ---: |\n| 1 | 2 |",
        "Two:\n\n- one $x$\n- two\n\nThen\n\n3. three",
        '<b class="mean">the *mean*\n$x$</b> and <b class="new">a case</b>',
        "[within](../solver/#top) and [without](https://example.org/)",
    ],
)
def test_markdown_is_as_marimo_writes_it(text):
    def tokens(html):
        return sorted(html.replace(">", " > ").replace("<", " < ").split())

    assert tokens(str(markdown(text))) == tokens(f'<div class="mv-text">{mo.md(text).text}</div>')


def test_no_text_gives_no_element():
    assert markdown(" \n") == ""


def test_code_is_highlighted_and_not_read_as_markdown():
    html = markdown("```r\nd$y <- d$x  # *so*\n```")
    assert '<span class="c1"># *so*</span>' in html and "marimo-tex" not in html


def test_a_formula_takes_the_colours_and_is_escaped():
    assert tex(r"\mean{a} < \new{b}") == (
        '<marimo-tex class="arithmatex">'
        r"||(\textcolor{#0b63b6}{a} &lt; \textcolor{#b84f00}{b}||)</marimo-tex>"
    )
    assert tex("x", display=True) in markdown("$$x$$") and "||[x||]" in tex("x", display=True)


def test_a_chain_wraps_at_its_inner_equals_signs():
    pieces = in_pieces(r"a = b + 1 = c = d \approx e").striptags().split("||)")[:-1]
    assert [piece.partition("{}")[2] for piece in pieces] == ["a = b + 1", "= c", r"= d \approx e"]


@pytest.mark.parametrize(
    ("text", "live"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("a <img src=x onerror=alert(1)> b", "<img"),
        ("$</marimo-tex><img src=x>$", "<img"),
        ("$$</marimo-tex><img src=x>$$", "<img"),
        ('<b class="mean" onclick="alert(1)">a</b>', "<b"),
        ('<b class="mean"><img src=x></b>', "<img"),
        ("![a](https://example.org/a.png)", "<img"),
        ("[a](javascript:alert(1))", "href"),
        ("[a][b]\n\n[b]: JaVaScRiPt:alert(1)", "href"),
        ('[a](/b "$x$ onclick=alert(1) ")', 'class="arithmatex"'),
        ("[a](/b$x$)", "href"),
        ('```{.r onclick="alert(1)"}\nx\n```', ' onclick="'),
    ],
)
def test_html_in_markdown_stays_text(text, live):
    assert live not in markdown(text)


def test_html_passes_when_it_is_vouched_for():
    assert "a<br>b" in markdown("a<br>b", html=True)


def test_a_missing_value_is_an_error():
    with pytest.raises(UndefinedError, match="title"):
        render("section.html", anchor="a", text="")


def test_a_macro_is_a_function_that_escapes():
    card = macros("cards.html").card(PAGES["solver"], HOME, "a < b")
    assert 'href="./solver/"' in card and "a &lt; b" in card
