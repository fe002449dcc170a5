"""Unicode and LaTeX, respelled as plain typing. No number or word is dropped here."""

import re
import unicodedata
from collections.abc import Collection

from mvlesson.reading.text import Rules, Text

# Each plain spelling, and the characters that stand for it.
_LOOKALIKES = {
    "-": "−‐‑‒–—―﹣－˗➖",
    "*": "×⋅∙•∗✕✖⨯＊",
    "·": "·",  # It stays, as it may be a decimal point or a times sign.
    ".": "٫",
    "/": "÷⁄∕",
    "'": "′’‘´ʹʼ٬",
    '"': "″“”",
    "^": "ˆ",
    ",": "、",
    "[": "⎡⎢⎣⎛⎜⎝⟨〈",
    "]": "⎤⎥⎦⎞⎟⎠⟩〉",
    "|": "│┃∣",
    "±": "∓",
    "=": "≈≃≅≡≐→",
    " so ": "⇒⟹∴",
    "\n": "\r\v\f\x85\u2028\u2029",
    "Σ": "∑Ʃ",
    "bar": "¯\u0304\u0305‾",
    "hat": "\u0302",
    "T": "⊤⊺",
    "": "\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\ufeff\xad┌┐└┘",
}
_PLAIN = {char: plain for plain, chars in _LOOKALIKES.items() for char in chars}
_WORDS = {
    "Σ": "Sigma",
    "σ": "sigma",
    "α": "alpha",
    "β": "beta",
    "ν": "nu",
    "ε": "epsilon",
    "√": "sqrt",
}
# Each plain spelling, and the LaTeX commands that stand for it.
_COMMANDS = {
    "*": "cdot times ast",
    "/": "div",
    "±": "pm mp",
    "⊗": "otimes",
    "=": "approx simeq equiv",
    " so ": "Rightarrow implies therefore",
    "T": "top intercal prime",
    "[": "lbrack langle",
    "]": "rbrack rangle",
    "<": "le leq lt",
    "...": "dots ldots cdots",
    " ": "quad qquad displaystyle textstyle",
    "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr boxed limits bf rm pmatrix",
}
_LATEX = {name: plain for plain, names in _COMMANDS.items() for name in names.split()}
_FONT = r"\\(?:text(?:bf|rm|it|tt)?|math(?:rm|bf|sf|it|bb)|boldsymbol|bm|operatorname|mbox|vec)"


def _character(match: re.Match[str]) -> str:
    """The plain spelling of a character that is not in ASCII."""
    char = match[0]
    if char.isdecimal():  # It is a digit in another script.
        return str(int(char))
    # NFKD parts a letter from its accent, and turns subscripts and fancy letters into plain ones.
    pieces = _PLAIN.get(char, unicodedata.normalize("NFKD", char))
    plain = [_PLAIN.get(piece, piece) for piece in pieces]
    return "".join(_WORDS.get(piece, piece) for piece in plain)


def _raised(match: re.Match[str]) -> str:
    """Superscripts: ⁻¹ becomes ^{-1}, and ᵀ a prime."""
    plain = unicodedata.normalize("NFKD", match[0]).replace("−", "-")
    return re.sub(r"[-+]?\d+", r"^{\g<0>}", plain).replace("T", "'").replace("t", "'")


def _vulgar(match: re.Match[str]) -> str:
    """¼ becomes a LaTeX fraction."""
    top, bottom = unicodedata.normalize("NFKD", match[0]).split("⁄")
    return rf"\frac{{{top}}}{{{bottom}}}"


def _accented(match: re.Match[str]) -> str:
    """An accent becomes the end of the name, as in xbar and yhat."""
    return match["name"] + ("hat" if "hat" in match["accent"] else "bar")


_UNICODE: Rules = (
    (r"\r\n", "\n"),
    (r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]{1,9}⁄[₀-₉]{1,9}", _vulgar),
    # A minus sign before a superscript belongs to the power.
    (r"[-−–](?=[¹²³⁴-⁹])", "⁻"),
    (r"[⁰¹²³⁴-⁹⁺⁻ᵀᵗ]+", _raised),
    (r"[^ -~\n\t]", _character),
    (r" {4,}", "   "),  # Long runs of white space would slow the patterns that follow.
    (r"\n[ \t\n]*\n", "\n"),
)

# The rules are applied in order, each to the whole text.
_MARKUP: Rules = (
    # Markdown's fences and dollars go, and so do bold marks or quotes round the text or a number.
    (r"```\w*|\$", ""),
    (r"\A\s*(\*\*|\"|`)([^\"`]*)\1\s*\Z", r"\2"),
    (r"\"(-?[\d.,]+)\"", r"\1"),
    # Any other backquote is a prime.
    ("`", "'"),
    # LaTeX's ends of rows become semicolons.
    (r"\\\\(?:\[\d+(?:pt|em|ex|mm)\])?|\\cr\b|\\n(?![A-Za-z])", ";"),
    # Two other ways to write a column and a fraction.
    (r"\\binom ?\{([^{}]*)\} ?\{([^{}]*)\}", r"[\1;\2]"),
    (r"\{([^{}]*)\\over\b([^{}]*)\}", r"\\frac{\1}{\2}"),
    # LaTeX's display brackets and alignment go, and a matrix gets square brackets.
    (r"\\[][()]|\\(?:begin|end)\{(?:align|aligned|equation|split)\*?\}|&(?= ?(?:=|\\approx))", ""),
    (r"\\begin\{array\}\{[lcr| ]*\}|\\begin\{(?:[pbBv]|small)?matrix\*?\}(?:\[[lcr]\])?", "["),
    (r"\\end\{(?:array|(?:[pbBv]|small)?matrix\*?)\}", "]"),
    # LaTeX's spaces and escapes, and the form in which we show an interval's “to”.
    (r"\\[,;: ]|\\(?=\n)", " "),
    (r"\\!|\\(?=[{}%])", ""),
    (r"\{,\}", ","),
    (r"\\mathopen\{(\\text\{ to \})\}", r"\1"),
    # A change of font goes, and a command that has a plain spelling gets it.
    (_FONT + r" ?(?:\{([^{}]*)\})?", r"\1"),
    (r"\\([A-Za-z]+)", lambda command: _LATEX.get(command[1], command[0])),
    # Every fraction becomes \frac{a}{b}.
    (r"\\[dtcs]frac|\\nicefrac", r"\\frac"),
    (r"\\frac ?(\d)", r"\\frac{\1}"),
    (r"(\\frac\{\d+\}) ?(\d+)", r"\1{\2}"),
    # An accent may have brackets or not.
    (r"\\?(?P<accent>bar|overline|(?:wide)?hat) ?[{(] ?\\?(?P<name>[A-Za-z]+) ?[})]", _accented),
    (r"\\(?P<accent>bar|overline|(?:wide)?hat) ?\\?(?P<name>Sigma|sigma|beta|\w)", _accented),
    # Any other command loses its backslash, and a subscript joins its letter: x_{0} is x0.
    (r"\\(?=[A-Za-z]{2})", ""),
    (r"(?<=[A-Za-z])_(?:\{(\w+)\}|\((\w+)\)|(?=[A-Za-z0-9]))", r"\1\2"),
    # Every transpose becomes a prime, and then come sympy's inverse and numpy's matrix of text.
    (r"\^ ?(?:\{ ?[Tt'] ?\}|\([Tt]\)|[T']|t(?![a-z]))|\.T\b|\.transpose\(\)|\.'", "'"),
    (r"\.inv\(\)", "^{-1}"),
    (r"\b(?:np|numpy)\.mat(?:rix)?\(['\"]([^'\"]*)['\"]\)", r"[\1]"),
)

# Symbols that are written in several pieces, or that lost a raised character in a clipboard.
_SYMBOLS: Rules = (
    # A generalised inverse, or the −1 in (X'X)-1, is the inverse.
    (r"\^(?:\{[-+]\}|[-+](?= ?x))|(?<=[XZ]\)) ?-1", "^{-1}"),
    # A transpose may come before the subscript, as in x'0.
    (r"(?i)[xz]['T]_?(?:\{[0h]\}|0|h(?!at))", "x0'"),
    # sigmasq, sigma2 and (x0 - xbar)2 are squares.
    (r"(?i)(?<=sigma)sq(?!rt)|(?:(?<=sigma)|(?<=bar\))|(?<=x0\)))2(?![\d.])", "^{2}"),
    # The residuals' cross-products are E, and a small x'x is X'X.
    (r"(?:var)?epsilonhat' ?(?:var)?epsilonhat|\be' ?e\b", "E"),
    (r"\b([xz])' ?\*? ?\1\b", "X'X"),
    # Other names for x̄ and x₀, and Sxx written out as a sum.
    (r"(?i)x[- ]bar\b|mean\(x\)", "xbar"),
    (r"(?i)x\^\{?\*\}?|x\*(?= ?-)", "x0"),
    (
        r"(?i)S\(xx\)|(?:sum|Sigma)\w?(?:_?\{[ij] ?= ?1\}\^\{?\w\}?)? ?"
        r"(\()?\([xz][ij]?1? ?- ?[xz]bar1?\)\^(?:2|\{2\})(?(1)\))",
        "Sxx",
    ),
)
# Where X itself is not known, (X'X)^-1, X'X and X'Y can only be the names of givens.
_WITHOUT_X: Rules = (
    (r"\(X' ?X\)\^(?:\{-1\}|\(-1\)|-1)", " XtXinv "),
    (r"X' ?([XY])", r"Xt\1"),
)


def characters(text: Text) -> Text:
    """The text with Unicode's signs, digits and superscripts in plain typing."""
    return text.rewrite(_UNICODE)


def notation(text: Text, names: Collection[str] = ()) -> Text:
    """The text with Markdown, LaTeX and books' ways to write a symbol in plain typing."""
    text = text.rewrite(_MARKUP).rewrite(_SYMBOLS)
    return text if "X" in names else text.rewrite(_WITHOUT_X)
