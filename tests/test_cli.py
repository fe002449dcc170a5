import os
import signal
import socket
import subprocess
import sys
import zipfile
from contextlib import suppress
from urllib.request import urlopen

import psutil
import pytest
from click.testing import CliRunner
from websockets.sync.client import connect

from mvlesson import serve
from mvlesson.cli import main
from mvlesson.course import LESSONS, ROOT
from mvlesson.lecturer import edit
from tests import harness, visitors


def home_page_output(address):
    with connect(f"ws{address[4:]}/ws?session_id=s_abcdef", max_size=None) as visit:
        said = ""
        while "completed-run" not in said:
            said += visit.recv(timeout=90)
        return said


def is_working(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_importing_the_package_is_light():
    script = "import sys, mvlesson.cli; print({'numpy', 'sympy', 'marimo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_lessons_do_not_load_pandas():
    script = """import runpy, sys
from mvlesson.course import LESSONS
for page in LESSONS:
    runpy.run_path(str(page.notebook))
print({'pandas'} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(("at", "status"), [("温度=2", 0), ("温度=тепло", 1)])
def test_predict_writes_any_name_to_a_windows_pipe(tmp_path, at, status):
    (tmp_path / "data.csv").write_text("温度,βάρος\n1,2\n2,3\n3,5\n4,6\n", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "mvlesson", "predict", "data.csv", "βάρος ~ 温度", "--at", at],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stderr
    assert "温度" in done.stderr if status else "βάρος" in done.stdout


def test_a_busy_default_port_moves_and_a_chosen_one_is_refused(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        for module in (serve, serve.network):
            monkeypatch.setattr(module, "DEFAULT_PORT", port)
        with serve.listen("127.0.0.1", None) as moved:
            assert moved.getsockname()[1] != port
        for chosen in (["--port", str(port)], ["--public-url", "https://stats.example/"]):
            refusal = CliRunner().invoke(main, [*chosen, "--no-browser"])
            assert refusal.exit_code == 1
            assert f"Cannot listen on 127.0.0.1, port {port}" in refusal.stderr


def test_replies_are_sent_without_waiting_for_an_acknowledgement():
    with (
        serve.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as visitor,
    ):
        assert visitor.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.skipif(os.name == "nt", reason="a test cannot press Ctrl-C on Windows")
def test_a_wheel_serves_the_course_and_one_ctrl_c_stops_it(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        assert not [name for name in wheel.namelist() if "__marimo__" in name or ".pyc" in name]
    home = tmp_path / "mvlesson" / "notebooks" / "home.py"
    home.write_bytes(home.read_bytes().replace(b'app_title="', b'app_title="From the wheel'))

    with harness.running(cwd=tmp_path, preexec_fn=harness.hear_ctrl_c) as (process, address):
        assert address.startswith("http://127.0.0.1:")
        assert all(urlopen(address + page.address).status == 200 for page in LESSONS)
        assert b"data-form" in visitors.light_page(address + "/practice/")
        assert "From the wheel" in str(urlopen(address).read())
        assert "Two 95% ellipses" in home_page_output(address)
        children = psutil.Process(process.pid).children()  # which draw pages, and answer forms
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 0
        psutil.wait_procs(children, timeout=30)
        assert children and not any(map(is_working, children))


def test_edit_makes_a_copy_that_runs_anywhere_and_keeps_it(tmp_path):
    copy = edit.own_copy(edit.find_page("home"), tmp_path)
    subprocess.run([sys.executable, copy.name], cwd=tmp_path, check=True)
    assert ".mv-lab" in copy.with_suffix(".css").read_text(encoding="utf-8")
    copy.write_text("my changes")
    assert edit.own_copy(edit.find_page("/"), tmp_path).read_text() == "my changes"


@pytest.mark.parametrize("name", ["3", "mean-response", "/mean-response/", "Mean_Response.py"])
def test_a_page_has_several_names(name):
    assert edit.find_page(name).number == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["edit", "99"], "one of: home, straight-line"),
        (["--host", "0.0.0.0", "edit", "3"], "never leaves this computer"),
        (["--public-url", "https://stats.example/", "edit", "3"], "never leaves this computer"),
        (["--public-url", "stats.example/regression"], "the home page's whole address"),
        (["site", "."], "was not written by mvlesson"),
        (["site", "notes.txt"], "was not written by mvlesson"),
    ],
)
def test_refusals_change_nothing(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    refusal = CliRunner().invoke(main, arguments)
    assert refusal.exit_code == 1
    assert message in refusal.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "mine"}
