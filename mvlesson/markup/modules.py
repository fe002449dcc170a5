"""Joins an ES module and those that it imports into one file, with no need of Node.

A widget's script must be one text, and a page that needs few files opens sooner. Only two forms are
understood: `import { a, b as c } from "./file.js";` (or `import "./file.js";`), and `export`
before a declaration. A comment that has its lines to itself is left out, to make the file smaller.
So no line inside a template string may look like one.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mvlesson.course import ASSETS

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *(//[^\n]*|/\*\*((?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)


def bundle(name: str, given: Mapping[str, Mapping[str, Any]] | None = None) -> str:
    """The module `assets/name`, with its exports. Each imported module keeps its own scope.

    `given` has the exports of modules that are no files, by their names under assets/.
    """
    joined: dict[Path, str] = {}
    for module, exports in (given or {}).items():
        path = (ASSETS / module).resolve()
        joined[path] = f"const {_variable(path)} = {json.dumps(exports)};\n"
    entry = _linked(ASSETS / name, joined)
    return "".join(joined.values()) + entry


def _variable(path: Path) -> str:
    """The name that holds a module's exports: js/form.js becomes $js_form_js."""
    return "$" + re.sub(r"\W", "_", path.relative_to(ASSETS.resolve()).as_posix())


def _linked(path: Path, joined: dict[Path, str]) -> str:
    """This module's text. What it imports is added to `joined`, each after its own imports."""

    def link(found: re.Match[str]) -> str:
        imported = (path.parent / found[2]).resolve()
        variable = _variable(imported)
        if imported not in joined:
            text = _linked(imported, joined)
            names = ", ".join(name for _, name in _EXPORT.findall(text))
            body = _EXPORT.sub(r"\1", text)
            joined[imported] = (
                f"const {variable} = (() => {{\n{body}return {{ {names} }};\n}})();\n"
            )
        wanted = (found[1] or "").replace(" as ", ": ")
        return f"const {{{wanted}}} = {variable};"

    code = _COMMENT.sub("", path.read_text(encoding="utf-8"))
    return _IMPORT.sub(link, code)
