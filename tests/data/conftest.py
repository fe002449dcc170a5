import shutil
import subprocess

import pandas as pd
import pytest

from mvlesson.course import ASSETS


@pytest.fixture(scope="session")
def mtcars_file():
    return ASSETS / "data" / "mtcars.csv"


@pytest.fixture
def mtcars(mtcars_file):
    return pd.read_csv(mtcars_file)


@pytest.fixture(scope="session")
def rscript(tmp_path_factory):
    """Runs R code and returns what it prints."""
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")

    def run(code):
        folder = tmp_path_factory.mktemp("r")
        (folder / "script.R").write_text(code, encoding="utf-8")
        done = subprocess.run(
            ["Rscript", "--vanilla", "script.R"], cwd=folder, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        assert [path.name for path in folder.iterdir()] == ["script.R"]
        return done.stdout

    return run
