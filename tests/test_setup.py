"""Getting started with only this repository: run.py, the declared packages, and .ci/run."""

import ast
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import tomllib
from importlib.metadata import packages_distributions, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from mvlesson.course import ROOT
from tests import harness

posix = pytest.mark.skipif(os.name == "nt", reason="needs Unix signals, permissions or bash")
REQUIRED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_package_that_is_imported_is_declared():
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    sources = [*ROOT.glob("mvlesson/**/*.py"), *ROOT.glob("notebooks/*.py")]
    modules = {name for path in sources for name in imported(path)}
    modules -= {"mvlesson", *sys.stdlib_module_names}
    declared, providers = set(map(plain, REQUIRED)), packages_distributions()
    assert {"numpy", "starlette"} < modules
    assert [m for m in modules if declared.isdisjoint(map(plain, providers.get(m, [m])))] == []


def test_marimo_is_held_to_the_patch_releases_of_the_version_under_test():
    [marimo] = [each.specifier for each in map(Requirement, REQUIRED) if each.name == "marimo"]
    major, minor, _ = map(int, version("marimo").split("."))
    assert f"{major}.{minor}.99" in marimo
    assert f"{major}.{minor + 1}.0" not in marimo and f"{major}.{minor - 1}.99" not in marimo


@pytest.fixture
def clone():
    """Not in `tmp_path`, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("run.py", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)
        yield Path(folder)


def start(clone, before="", **options):
    """run.py, with a Python that first runs `before`, as do those that it starts."""
    (clone / "sitecustomize.py").write_text(f"import sys\n{before}")
    settings = os.environ | {"PYTHONPATH": str(clone), "PIP_NO_INDEX": "1"}
    command = [sys.executable, clone / "run.py"]
    return subprocess.Popen(command, env=settings, stderr=subprocess.PIPE, text=True, **options)


def test_a_python_without_ensurepip_is_told_of_python3_venv(clone):
    for _ in range(2):  # the second run finds the .venv that the first one left
        with start(clone, "sys.modules['ensurepip'] = None") as run:
            said = run.stderr.read()
        assert run.returncode == 1
        assert "apt install python3-venv" in said
        assert "network" not in said


@posix
def test_ctrl_c_while_installing_prints_no_traceback(clone):
    options = {"preexec_fn": harness.hear_ctrl_c, "start_new_session": True}
    with start(clone, stdout=subprocess.PIPE, **options) as run:
        assert "Installing" in run.stdout.readline()
        os.killpg(run.pid, signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == ("", 130)


@posix
def test_a_read_only_folder_is_named(clone):
    clone.chmod(0o555)
    script = """import os, runpy
main = runpy.run_path("run.py")["main"]
os.seteuid(os.getuid() or 65534)  # root may write anywhere
main([])"""
    done = subprocess.run([sys.executable, "-c", script], cwd=clone, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot install into {clone.resolve()}/.venv: Permission denied")


@posix
@pytest.mark.parametrize(
    ("reference", "tool", "outcome"),
    [
        (False, True, "1 passed, 1 skipped"),
        (True, True, "2 passed"),
        (False, False, "1 failed, 1 skipped"),
        (True, False, "1 failed, 1 passed"),
    ],
)
def test_ci_lets_only_absent_reference_results_skip(tmp_path, reference, tool, outcome):
    """The real script and conftest.py, round two tests. Installers and linters do nothing."""
    clone, programs = tmp_path / "clone", tmp_path / "clone/.venv/bin"
    programs.mkdir(parents=True)
    (clone / "node_modules").mkdir()
    (clone / "node_modules/.bin").symlink_to(programs)
    shutil.copytree(ROOT / ".ci", clone / ".ci")
    shutil.copy(ROOT / "tests/conftest.py", clone)
    (clone / "test_two.py").write_text(f"""import pytest
def test_with_results(reference): assert reference.is_dir()
def test_with_a_tool(): {tool} or pytest.skip("no tool")""")
    if reference:
        (tmp_path / "shared/reference").mkdir(parents=True)
    idle = "dpkg npm micromamba actionlint python ruff mypy marimo lint-imports biome tsc"
    scripts = dict.fromkeys(idle.split(), "")
    scripts["python3"] = f'[ "$1" != run.py ] || {{ shift 2; "{sys.executable}" -m pytest "$@"; }}'
    for name, script in scripts.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)

    settings = {"PATH": f"{programs}:{os.defpath}", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([clone / ".ci/run"], env=settings, capture_output=True, text=True)
    assert f"= {outcome} in " in done.stdout
    assert (done.returncode == 0) == tool
