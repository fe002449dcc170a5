"""Marking, the solver and markup work where marimo and the large libraries are missing.

`lint-imports` does not see what a package's `__init__` or another library brings in. This does.
"""

import subprocess
import sys

from mvlesson.course import ROOT

PROGRAM = """
import importlib, pkgutil, sys

sys.modules.update(dict.fromkeys(["marimo", "numpy", "scipy", "matplotlib", "pandas"]))

for name in ("mvlesson.practice", "mvlesson.homework", "mvlesson.exact", "mvlesson.markup"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
        importlib.import_module(module.name)

from mvlesson import markup
from mvlesson.common.quantiles import two_sided_t
from mvlesson.practice import WORKED, check
from mvlesson.practice.kinds import KINDS, find
from mvlesson.practice.pages.exam import ExamPage
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.papers import Paper
from mvlesson.practice.solver import solve
from mvlesson.practice.solver.page import SolverPage
from tests.tab import Tab

for kind in KINDS:
    problem = find(f"{kind}-v1-1")
    markup.markdown(problem.story)
    check(problem, problem.parts[0].name, "1")
solution = solve("line-data", {"x": "1 2 3 4", "y": "2 3 5 6", "x_at": "3", "level": "95%"})
assert "mean_interval" in solution.working.values
assert "mv-step" in markup.working(WORKED["plug-in"].working)
for page, address in [(PracticePage(), "?problem=plug-in"), (ExamPage(), Paper(1).query)]:
    assert 'id="box-' in "".join(Tab(page, address).regions.values())
assert "mv-step" in Tab(SolverPage()).do("example").regions["solution"]
print(f"{two_sided_t(0.95, 10):.3f}")
"""


def test_marking_and_markup_need_no_heavy_library():
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "2.228\n")
