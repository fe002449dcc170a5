"""KaTeX, from marimo's copy: as a module for browsers, and run here while a page is drawn."""

import html
import re
from collections.abc import Callable
from functools import cache

from mvlesson.insides.files import FRONT_END

try:
    import quickjs
except ImportError:  # it has no wheel for this computer, so browsers typeset the page
    quickjs = None

_FORMULA = re.compile(r"<marimo-tex\b[^>]*>\|\|([(\[])(.*?)\|\|[)\]]</marimo-tex>", re.DOTALL)


def typeset(text: str) -> str:
    """Typesets the formulas in some HTML, so that they arrive with the words and move nothing."""
    if quickjs is None:
        return text

    def typeset_one(found: re.Match[str]) -> str:
        bracket, formula = found.groups()
        is_displayed = bracket == "["
        return _render()(html.unescape(formula), is_displayed)

    return _FORMULA.sub(typeset_one, text)


def module() -> str:
    """Returns KaTeX as an ES module."""
    return f"{_script()}\nexport default katex;\n"


def rules() -> str:
    """Returns KaTeX's part of marimo's style sheet."""
    return "".join(re.findall(r"(?<=[{}])\.katex[^{}]*\{[^{}]*\}", marimo_style()))


def marimo_style() -> str:
    """Returns marimo's main style sheet, which is its largest."""
    sheets = FRONT_END.glob("assets/index-*.css")
    return max(sheets, key=lambda path: path.stat().st_size).read_text(encoding="utf-8")


def _script() -> str:
    """Returns a script that declares `katex`, and imports nothing.

    marimo's copy imports one helper, which only lists its exports, so a stand-in is given for it.
    """
    file = max(FRONT_END.glob("assets/katex-*.js"), key=lambda path: path.stat().st_size)
    parts = re.fullmatch(
        r'import\{\w+ as (\w+)\}from"[^"]+";(.*)export\{([^{}]*)\};?\s*',
        file.read_text(encoding="utf-8"),
        re.DOTALL,
    )
    if not parts:
        raise RuntimeError(f"This release of marimo packs KaTeX in a new way: {file}")
    helper, body, exports = parts.groups()
    names = ",".join(each.split()[0] for each in exports.split(","))
    found = f'[{names}].find((each) => typeof each.version === "string")'
    return f"const katex = (({helper}) => {{{body}\nreturn {found};}})((listed) => listed);"


@cache
def _render() -> Callable[[str, bool], str]:
    """Returns KaTeX's `renderToString`, running in QuickJS. It remembers each formula."""
    call = "(tex, displayMode) => katex.renderToString(tex, { displayMode, throwOnError: false })"
    engine = quickjs.Context()
    engine.set_max_stack_size(900_000)  # bytes, for fractions within matrices within fractions
    return cache(engine.eval(f"globalThis.console = {{ warn() {{}} }};{_script()}\n{call}"))
