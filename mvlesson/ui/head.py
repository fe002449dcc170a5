"""The style sheets and scripts: for every page's head, and for the widgets."""

import re
from pathlib import Path

from mvlesson.course import ASSETS
from mvlesson.markup import render

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\./[\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def css() -> str:
    sheets = [*sorted(ASSETS.glob("css/*.css")), *sorted(ASSETS.glob("marimo/*.css"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


def script(*names: str) -> str:
    """These files of assets/ as one module, so that a later one can use an earlier one."""
    return "".join(_source(ASSETS / name) for name in names)


def _source(path: Path) -> str:
    """An `index.js` comes with the modules that it imports, and only its exports are in scope."""
    text = path.read_text(encoding="utf-8")
    if path.name != "index.js":
        return text
    exported = ", ".join(name for _, name in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _with_imports(path, set()))
    return f"const {{ {exported} }} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"


def _with_imports(path: Path, seen: set[Path]) -> str:
    """The modules share one scope, so no two may declare the same name."""
    if path in seen:
        return ""
    seen.add(path)
    text = path.read_text(encoding="utf-8")
    imported = [_with_imports(path.parent / name, seen) for name in _IMPORT.findall(text)]
    return "".join(imported) + _IMPORT.sub("", text)


def head() -> str:
    later = [f"marimo/{name}.js" for name in ("page", "links", "slides", "fit", "touch")]
    scripts = map(script, [*later, "js/copy.js", "js/choices.js"])
    return str(
        render("head.html", css=css(), first=script("marimo/connection.js"), scripts=scripts)
    )
