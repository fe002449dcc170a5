"""Unicode, LaTeX and program text, respelled as plain typing."""

import re
import unicodedata

from mvlesson.reading.text import Rules, Text

_LOOKALIKES = {
    "-": "−‐‑‒–—―﹣－˗➖",
    "*": "×·⋅∙•∗✕✖⨯＊",
    "/": "÷⁄∕",
    "'": "′’‘´ʹʼ",
    '"': "″“”",
    "^": "ˆ",
    ",": "、",
    "[": "⎡⎢⎣⎛⎜⎝⟨〈",
    "]": "⎤⎥⎦⎞⎟⎠⟩〉",
    "|": "│┃∣",
    "±": "∓",
    "=": "≈≃≅≡≐→⇒⟹∴",
    "\n": "\r\v\f\x85\u2028\u2029",
    "Σ": "∑Ʃ",
    "\u0304": "¯\u0305‾",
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
    "=": "approx simeq equiv Rightarrow implies therefore",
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
    (r"\A\s*0·(?=\d+\s*\Z)", "0."),
    (r"[^ -~\n\t]", _character),
    (r"\u0304", "bar"),
    (r"\u0302", "hat"),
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
)

_CODE: Rules = (
    (r"\b(?:np|numpy)\.mat(?:rix)?\(['\"]([^'\"]*)['\"]\)", r"[\1]"),
    (r"\b(?:np|numpy|sp|sympy|scipy|math|torch)\.(?:linalg\.)?|\b(?:linalg|as)\.", ""),
    (r",\s*dtype ?= ?[\w']+", ""),
    (r"\b(byrow ?= ?)T\b|\bTRUE\b", r"\g<1>1"),
    (r"\b(byrow ?= ?)F\b|\bFALSE\b", r"\g<1>0"),
    (r"(?<=\d)L\b", ""),
    (r"%\*%|\.dot(?=\()", "@"),
    (r"%x%", "⊗"),
    (r"\.inv\(\)", "^{-1}"),
    (r"\bn([rc]) ?=", lambda short: "nrow=" if short[1] == "r" else "ncol="),
    (r"\*\*", "^"),
    (r"(?:(?<=[A-Za-z)'])|(?<=[hx]0)) ?\. ?(?=Sigma|S\b|[xh]0|\()", "*"),
    (r"(?<!\d)\.(?=[*/^])|(?<=\.\d)\.(?=[*/^])", ""),
    (r"\+ ?/ ?-|-/\+|\+ ?c\(-1, ?1\) ?\*|(?<= )\+-(?= )", "±"),
    (r"<-|:=|==|=>|->|~=|\A\s*~|(?<==) ?~|(?<= )~(?= )", "="),
    (r"~", " "),
)


def characters(text: Text) -> Text:
    return text.rewrite(_UNICODE)


def notation(text: Text) -> Text:
    return text.rewrite(_MARKUP).rewrite(_CODE)
