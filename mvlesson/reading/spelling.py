"""Unicode and LaTeX, respelled as plain typing. No number or word is dropped here."""

import re
import unicodedata
from collections.abc import Collection

from mvlesson.reading.text import Rules, Text

_LOOKALIKES = {
    "-": "−‐‑‒–—―﹣－˗➖",
    "*": "×⋅∙•∗✕✖⨯＊",
    "·": "·",  # which may be a decimal point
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
    char = match[0]
    if char.isdecimal():  # in any script
        return str(int(char))
    decomposed = _PLAIN.get(char, unicodedata.normalize("NFKD", char))
    return "".join(_WORDS.get(plain := _PLAIN.get(c, c), plain) for c in decomposed)


def _raised(match: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKD", match[0]).replace("−", "-")
    return re.sub(r"[-+]?\d+", r"^{\g<0>}", plain).replace("T", "'").replace("t", "'")


def _vulgar(match: re.Match[str]) -> str:
    top, bottom = unicodedata.normalize("NFKD", match[0]).split("⁄")
    return rf"\frac{{{top}}}{{{bottom}}}"


def _accented(match: re.Match[str]) -> str:
    return match["name"] + ("hat" if "hat" in match["accent"] else "bar")


_UNICODE: Rules = (
    (r"\r\n", "\n"),
    (r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]{1,9}⁄[₀-₉]{1,9}", _vulgar),
    (r"[-−–](?=[¹²³⁴-⁹])", "⁻"),
    (r"[⁰¹²³⁴-⁹⁺⁻ᵀᵗ]+", _raised),
    (r"[^ -~\n\t]", _character),
    (r" {4,}", "   "),  # long runs of white space would slow the patterns that follow
    (r"\n[ \t\n]*\n", "\n"),
)

_MARKUP: Rules = (
    (r"```\w*|\$", ""),
    (r"\A\s*(\*\*|\"|`)([^\"`]*)\1\s*\Z", r"\2"),
    (r"\"(-?[\d.,]+)\"", r"\1"),
    ("`", "'"),
    (r"\\\\(?:\[\d+(?:pt|em|ex|mm)\])?|\\cr\b|\\n(?![A-Za-z])", ";"),
    (r"\\binom ?\{([^{}]*)\} ?\{([^{}]*)\}", r"[\1;\2]"),
    (r"\{([^{}]*)\\over\b([^{}]*)\}", r"\\frac{\1}{\2}"),
    (r"\\[][()]|\\(?:begin|end)\{(?:align|aligned|equation|split)\*?\}|&(?= ?(?:=|\\approx))", ""),
    (r"\\begin\{array\}\{[lcr| ]*\}|\\begin\{(?:[pbBv]|small)?matrix\*?\}(?:\[[lcr]\])?", "["),
    (r"\\end\{(?:array|(?:[pbBv]|small)?matrix\*?)\}", "]"),
    (r"\\[,;: ]|\\(?=\n)", " "),
    (r"\\!|\\(?=[{}%])", ""),
    (r"\{,\}", ","),
    (r"\\mathopen\{(\\text\{ to \})\}", r"\1"),
    (_FONT + r" ?(?:\{([^{}]*)\})?", r"\1"),
    (r"\\([A-Za-z]+)", lambda command: _LATEX.get(command[1], command[0])),
    (r"\\[dtcs]frac|\\nicefrac", r"\\frac"),
    (r"\\frac ?(\d)", r"\\frac{\1}"),
    (r"(\\frac\{\d+\}) ?(\d+)", r"\1{\2}"),
    (r"\\?(?P<accent>bar|overline|(?:wide)?hat) ?[{(] ?\\?(?P<name>[A-Za-z]+) ?[})]", _accented),
    (r"\\(?P<accent>bar|overline|(?:wide)?hat) ?\\?(?P<name>Sigma|sigma|beta|\w)", _accented),
    (r"\\(?=[A-Za-z]{2})", ""),
    (r"(?<=[A-Za-z])_(?:\{(\w+)\}|\((\w+)\)|(?=[A-Za-z0-9]))", r"\1\2"),
    (r"\^ ?(?:\{ ?[Tt'] ?\}|\([Tt]\)|[T']|t(?![a-z]))|\.T\b|\.transpose\(\)|\.'", "'"),
    (r"\.inv\(\)", "^{-1}"),
    (r"\b(?:np|numpy)\.mat(?:rix)?\(['\"]([^'\"]*)['\"]\)", r"[\1]"),
)

# Symbols that are written in several pieces, or that lost a raised character in a clipboard.
_SYMBOLS: Rules = (
    (r"\^(?:\{[-+]\}|[-+](?= ?x))|(?<=[XZ]\)) ?-1", "^{-1}"),
    (r"(?i)[xz]['T]_?(?:\{[0h]\}|0|h(?!at))", "x0'"),
    (r"(?i)(?<=sigma)sq(?!rt)|(?:(?<=sigma)|(?<=bar\))|(?<=x0\)))2(?![\d.])", "^{2}"),
    (r"(?:var)?epsilonhat' ?(?:var)?epsilonhat|\be' ?e\b", "E"),
    (r"\b([xz])' ?\*? ?\1\b", "X'X"),
    (r"(?i)x[- ]bar\b|mean\(x\)", "xbar"),
    (r"(?i)x\^\{?\*\}?|x\*(?= ?-)", "x0"),
    (
        r"(?i)S\(xx\)|(?:sum|Sigma)\w?(?:_?\{[ij] ?= ?1\}\^\{?\w\}?)? ?"
        r"(\()?\([xz][ij]?1? ?- ?[xz]bar1?\)\^(?:2|\{2\})(?(1)\))",
        "Sxx",
    ),
)
# Where X itself is not known, these can only be givens.
_WITHOUT_X: Rules = (
    (r"\(X' ?X\)\^(?:\{-1\}|\(-1\)|-1)", " XtXinv "),
    (r"X' ?([XY])", r"Xt\1"),
)


def characters(text: Text) -> Text:
    return text.rewrite(_UNICODE)


def notation(text: Text, names: Collection[str] = ()) -> Text:
    text = text.rewrite(_MARKUP).rewrite(_SYMBOLS)
    return text if "X" in names else text.rewrite(_WITHOUT_X)
