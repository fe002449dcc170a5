"""Joins an ES module and those that it imports into one file, with no need of Node.

A widget's script must be one text, and a page that needs few files opens sooner. Only two forms are
understood: `import { a, b as c } from "./file.js";` (or `import "./file.js";`), and `export`
before a declaration.
"""

import re
from pathlib import Path

from mvlesson.course import ASSETS

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def bundle(name: str) -> str:
    """The module `assets/name`, with its exports. Each imported module keeps its own scope."""
    joined: dict[Path, str] = {}
    entry = _linked(ASSETS / name, joined)
    return "".join(joined.values()) + entry


def _linked(path: Path, joined: dict[Path, str]) -> str:
    """This module's text. What it imports is added to `joined`, each after its own imports."""

    def link(found: re.Match[str]) -> str:
        imported = (path.parent / found[2]).resolve()
        variable = "$" + re.sub(r"\W", "_", imported.relative_to(ASSETS.resolve()).as_posix())
        if imported not in joined:
            text = _linked(imported, joined)
            names = ", ".join(name for _, name in _EXPORT.findall(text))
            body = _EXPORT.sub(r"\1", text)
            joined[imported] = (
                f"const {variable} = (() => {{\n{body}return {{ {names} }};\n}})();\n"
            )
        return f"const {{{(found[1] or '').replace(' as ', ': ')}}} = {variable};"

    return _IMPORT.sub(link, path.read_text(encoding="utf-8"))
