"""The files that all light pages share: one style sheet, the fonts, KaTeX and the scripts."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from mvlesson.course import ASSETS
from mvlesson.pages import cache

SHARED = "assets"  # their folder, at the course's root
_BUNDLES = ("page/page.js", "js/forms/question.js", "js/forms/tool.js", "deck/index.js")
_AS_THEY_ARE = ("deck/*.css", "room/*.*", "js/element.js")
_SHEETS = ("site/page.css", "css/*.css", "marimo/page.css")
_HERE = Path(__file__).parent


def shared_files() -> Path:
    """Returns their folder in the cache, and writes it first if a source has changed."""
    sources = [path for path in sorted(ASSETS.rglob("*")) if path.suffix in (".js", ".css")]
    recipe = [*_HERE.glob("*.py"), _HERE.parent / "markup" / "modules.py"]
    return _kept("shared", [*sources, *sorted(recipe)], _write)


def write_style(folder: Path) -> None:
    """Writes page.css, and the fonts and KaTeX that go with it."""
    borrowed = _kept("type", [_HERE / "fonts.py", _HERE / "katex.py"], _write_type)
    shutil.copytree(borrowed, folder, dirs_exist_ok=True)
    sheets = [path for pattern in _SHEETS for path in sorted(ASSETS.glob(pattern))]
    texts = [path.read_text(encoding="utf-8") for path in (borrowed / "page.css", *sheets)]
    (folder / "page.css").write_text(_without_comments("\n".join(texts)), encoding="utf-8")


def _kept(name: str, sources: list[Path], write: Callable[[Path], None]) -> Path:
    """Returns a folder that is named by its `sources`. `write` fills it if it is not there yet."""
    contents = [cache.libraries().encode(), *(path.read_bytes() for path in sources)]
    folder = cache.home() / f"{name}-{cache.digest(contents)}"
    with cache.turn(folder.name):
        if not (folder / "page.css").exists():
            with cache.draft() as draft:
                write(draft)
                shutil.rmtree(folder, ignore_errors=True)
                draft.rename(folder)
        os.utime(folder)
    return folder


def _write(folder: Path) -> None:
    from mvlesson.markup.modules import bundle  # here, since a full cache needs no library

    write_style(folder)
    plain = [path for pattern in _AS_THEY_ARE for path in ASSETS.glob(pattern)]
    files = {path.relative_to(ASSETS): path.read_bytes() for path in plain}
    files |= {Path(name): bundle(name).encode() for name in _BUNDLES}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _write_type(folder: Path) -> None:
    from mvlesson.pages import fonts, katex

    (folder / "katex.js").write_text(katex.module(), encoding="utf-8")
    (folder / "page.css").write_text(fonts.write(folder) + katex.rules(), encoding="utf-8")


def _without_comments(css: str) -> str:
    """Nothing is painted until the style sheet has come, so it is made smaller."""
    rules = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    return re.sub(r"^\s+", "", rules, flags=re.MULTILINE)
