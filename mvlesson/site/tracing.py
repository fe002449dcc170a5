"""Finds which modules the browser needs, and compiles them.

It runs in Pyodide under Node, since only that Python can compile bytecode for itself.
It uses every page with numpy hidden, then runs a listing, and notes what is imported. Each such
module of /cache/library goes to the folder for what needed it first: /build/start, /build/library
or /build/rest. The course's modules in /build/course are compiled where they are.
"""

import lzma  # noqa: F401  # worker.js unpacks the other archives with it
import marshal
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, SourceFileLoader
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

LIBRARY, COURSE = Path("/cache/library"), Path("/build/course")
TO_START, FOR_PAGES, FOR_LISTINGS = (Path("/build", name) for name in ("start", "library", "rest"))
HEADER = MAGIC_NUMBER + bytes(12)  # with no date, so that the same code gives the same archive
ANSWERS = ("1", "[1 2; 3 4]^-1", "sqrt(2) ± 1/3", "(1 + h0) Sigma", "?")
OUTPUT = """lm(formula = log10(y) ~ x)
            Estimate Std. Error t value
(Intercept)  0.66959    0.08737   7.664
x            0.43873    0.02243  19.556
Residual standard error: 0.09385 on 4 degrees of freedom"""


class Watcher:
    """Notes every import, even of a module that is never put in `sys.modules`."""

    names: set[str] = set()

    def find_spec(self, name: str, *_: object) -> None:
        self.names.add(name)


def use_every_page() -> None:
    for file in COURSE.glob("mvlesson/*/**/*.pyc"):
        module = ".".join(file.relative_to(COURSE).with_suffix("").parts)
        with suppress(ImportError):  # a module for the command may need what is not here
            import_module(module.removesuffix(".__init__"))
    import_module("entry")
    from mvlesson.markup.exchange import Request
    from mvlesson.practice import WORKED, solver
    from mvlesson.practice.kinds import KINDS, find
    from mvlesson.practice.pages.exam import ExamPage
    from mvlesson.practice.pages.practice import PracticePage
    from mvlesson.practice.papers import Paper
    from mvlesson.practice.solver.page import SolverPage

    page = PracticePage()
    for id in [*WORKED, *(kind.id_for(1) for kind in KINDS.values())]:
        for action in ("open", "solve"):
            page.respond(Request(action, address=f"?problem={id}"))
        for part in find(id).parts:
            for typed in ANSWERS:
                page.respond(Request("check", part.name, f"?problem={id}", {part.name: typed}))
    ExamPage().respond(Request("open", address=Paper(1).query))
    for kind in solver.KINDS:
        SolverPage().respond(Request("example", typed={"kind": kind}))
    SolverPage().respond(Request("work", typed={"line-data.x": OUTPUT, "line-data.x_at": "5"}))


def do_homework() -> None:
    from mvlesson.homework.assignment import Assignment, Question
    from mvlesson.homework.page import HomeworkPage, IdPage
    from mvlesson.homework.sitting import Sitting
    from mvlesson.markup.exchange import Request
    from mvlesson.practice import solver

    story = "# $a$ *b* <c@d.e> &amp;\n\n- `f`\n\n```r\ng\n```\n\n    h\n\n| i |\n| - |\n| j |"
    asked = dict.fromkeys(["fitted", "h0", "prediction_se", "prediction_interval"], 1)
    own = [Question(id, 1, story, [[dict(k.example)]], asked) for id, k in solver.KINDS.items()]
    assignment = Assignment("T", tuple(own), tries=len(ANSWERS), solutions=True)
    page = HomeworkPage(assignment.plan(), "é", {"mode": "normal", "state": "a:b:c", "score": 0})
    IdPage().respond(Request("start", typed={"id": "é"}))
    page.respond(Request("open"))
    for typed in (*ANSWERS, "1 to 2", "1, 2"):
        page.respond(
            Request("download", typed=dict.fromkeys(Sitting(assignment, "é").parts, typed))
        )


def ask_a_lecturers_own() -> None:
    from mvlesson.markup.exchange import Request
    from mvlesson.practice.pages.question import from_recipe

    question = {
        "kind": "own",
        "story": "{{a}}",
        "givens": [[{"a": "2.5"}]],
        "results": [["b", "exp(sqrt(a) ln(a) ± 1/a)"]],
        "marks": {"b": 1},
        "mistakes": {"b": [{"name": "c", "formula": "a ± 1"}]},
        "data": [["a"], ["2.5"]],
    }
    page = from_recipe("b", "lecturers_own", [question], {})
    for typed in (*ANSWERS, "1.5 to 3.5"):
        page.respond(Request("check", "b", typed={"b": typed}))
    str(page.solution)


def run_a_listing() -> None:
    from mvlesson.common.listings import tried

    printed, fault = tried("import numpy as np, mvlesson.tables\nprint(np.linalg.inv(np.eye(2)))")
    if fault:
        raise RuntimeError(printed + fault)


def imported() -> set[str]:
    return {*Watcher.names, *sys.modules}


def bytecode(source: Path) -> bytes:
    SourceFileLoader("module", str(source)).get_code("module")  # compiles it unless it is cached
    return HEADER + Path(cache_from_source(source)).read_bytes()[len(HEADER) :]


def choose(module: str, chosen: Path) -> None:
    """Copies a library's module, compiled, into the folder of one archive."""
    stem = module.replace(".", "/")
    for name in (stem + ending for ending in ("/__init__.py", ".py", *EXTENSION_SUFFIXES)):
        if (file := LIBRARY / name).exists():
            (chosen / name).parent.mkdir(parents=True, exist_ok=True)
            if file.suffix == ".py":
                (chosen / f"{name}c").write_bytes(bytecode(file))
            else:
                (chosen / name).write_bytes(file.read_bytes())


def main() -> None:
    to_start = imported()
    for file in list(COURSE.rglob("*.py")):
        # Level 2 leaves out the docstrings, which no phone needs.
        code = compile(file.read_bytes(), file.relative_to(COURSE), "exec", optimize=2)
        file.with_suffix(".pyc").write_bytes(HEADER + marshal.dumps(code))
        file.unlink()
    sys.path[:0] = [str(COURSE), str(LIBRARY)]
    sys.pycache_prefix, sys.dont_write_bytecode = "/cache/bytecode", False
    sys.meta_path.insert(0, Watcher())
    sys.modules["numpy"] = None  # type: ignore[assignment]  # so importing it fails
    use_every_page()
    do_homework()
    ask_a_lecturers_own()
    del sys.modules["numpy"]
    for_pages = {module for module in imported() if module.partition(".")[0] != "numpy"}
    run_a_listing()
    for_listings = imported() - for_pages
    for modules, folder in (
        (to_start, TO_START),
        (for_pages - to_start, FOR_PAGES),
        (for_listings, FOR_LISTINGS),
    ):
        for module in modules:
            choose(module, folder)


if __name__ == "__main__":
    main()
