"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pytest
from click.testing import CliRunner

from mvlesson.cli import main
from mvlesson.course import PAGES, ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{doc.stem}-{number}")
        for doc in DOCS
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", doc.read_text("utf-8"), re.M | re.S)
        )
    ]


@pytest.mark.parametrize("example", blocks("python"))
def test_python_examples_run_and_their_assertions_hold(example, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert " in example
    exec(example, {})


@pytest.mark.parametrize("example", blocks("console"))
def test_commands_print_what_is_shown(example, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = example.partition("\n")
    assert CliRunner().invoke(main, shlex.split(command)[2:]).output == shown


def anchors(doc):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", doc.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("doc", [*DOCS, ROOT / "CHANGELOG.md"], ids=lambda doc: doc.stem)
def test_links_lead_to_files_and_their_headings(doc):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text("utf-8")):
        target = doc.parent / name if name else doc
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme = DOCS[0].read_text("utf-8")
    assert [page for page in PAGES.values() if f"| `{page.address}` |" not in readme] == []
