"""The manual's examples run, and the links, files, options and buttons that it names exist."""

import re
import runpy
import shlex
import shutil
import tomllib
from functools import cache

import pytest
from click.testing import CliRunner

from mvlesson.cli import main
from mvlesson.course import PAGES, ROOT
from mvlesson.homework.setting import load
from mvlesson.lecturer.course_file import course_of
from mvlesson.lesson import figures, problems, ui
from mvlesson.practice import WORKED, check, progress
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.solver.boxes import LINE, MATRICES

README, CHANGELOG = ROOT / "README.md", ROOT / "CHANGELOG.md"
DOCS = [README, *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("doc", [*DOCS, CHANGELOG], ids=lambda doc: doc.stem)


def text_of(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def examples(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def blocks(language):
    return [
        pytest.param(block, id=f"{doc.stem}-{number}")
        for doc in DOCS
        for number, block in enumerate(examples(doc.read_text("utf-8"), language))
    ]


def quoted(text):
    """Returns all that stands between single backticks."""
    return re.findall(r"(?<!`)`([^`\n]+)`(?!`)", text)


def reference_rows(heading):
    """Returns the cells of each row of the reference's table whose first heading is this."""
    table = text_of("reference").split(f"\n| {heading} |")[1].partition("\n\n")[0]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


# The examples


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


@pytest.fixture
def folder(tmp_path):
    """A lecturer's copy of the examples."""
    return shutil.copytree(ROOT / "examples", tmp_path / "examples")


def saved(folder, text):
    file = folder / "from_the_manual.toml"
    file.write_text(text, encoding="utf-8")
    return file


def test_the_homework_example_gives_a_student_two_questions(folder):
    [example] = examples(text_of("homework"), "toml")
    assert len(load(saved(folder, example)).problems(1)) == 2


def test_the_example_of_an_own_question_names_its_mistake(folder):
    question, _ = examples(text_of("questions"), "toml")
    [problem] = load(saved(folder, f'title = "Week 6"\n{question}')).problems(1)
    reading = problem.givens["y_new"]
    assert check(problem, "x_hat", f"({reading} - 3)/1.5 hours").verdict == "correct"
    assert "Added the intercept" in check(problem, "x_hat", f"({reading} + 3)/1.5").feedback


def test_the_example_of_a_data_file_supplies_x_and_y(folder):
    _, data = examples(text_of("questions"), "toml")
    start = 'title = "Week 6"\n[[question]]\nkind = "line-data"\nstory = "Some dye."\n'
    [problem] = load(saved(folder, f"{start}{data}ask = {{ slope = 1 }}")).problems(1)
    assert len(problem.givens["x"]) == len(problem.givens["y"]) == 10


def test_the_course_file_takes_the_example_of_a_topic(folder):
    least, topic = examples(text_of("teaching"), "toml")
    assert [page.number for page in course_of(saved(folder, least)).lessons] == [1, 8, 2]
    with_the_lesson = least.replace("2]", '2, "inverse_prediction.py"]')
    course = course_of(saved(folder, with_the_lesson + topic))
    [added] = course.topics
    assert f"`/practice/?topic={added.id}`" in text_of("teaching")


def test_the_smallest_lesson_joins_the_course_and_runs(tmp_path):
    file = tmp_path / "week_5.py"
    file.write_text(examples(text_of("lessons"), "py")[0], encoding="utf-8")
    lesson = course_of(None, [file]).lessons[-1]
    assert (lesson.title, lesson.address) == ("Week 5", "/week-5/")
    outputs, _ = runpy.run_path(str(file))["app"].run()
    assert "h_0 = 1/10" in outputs[-1].text


def test_the_fragments_of_a_lesson_run_in_order(folder, monkeypatch):
    monkeypatch.chdir(folder)
    names = {"ui": ui, "figures": figures, "problems": problems}
    names |= {"dye": [1, 2, 3], "readings": [5, 9, 14], "y_new": 20}
    for fragment in examples(text_of("lessons"), "py")[1:]:
        exec(fragment, names)
    assert names.keys() >= {"which_band", "reading", "draw", "your_turn"}


def test_the_example_of_saved_progress_opens():
    [example] = examples(text_of("reference"), "json")
    assert [each.mistake for each in progress.loads(example).attempts] == ["cross-term-once"]


# The reference's tables


def test_the_forms_that_can_be_typed_are_read():
    asked = {
        "Numbers": ("plug-in", "h0"),
        "Rows": ("two-outcome", "fitted"),
        "Matrices": ("plug-in", "S"),
        "Names": ("plug-in", "mean_cov"),
        "Intervals": ("line-v1-1", "mean_interval"),
        "Formulas": ("formulas", "mean_cov"),
    }
    forms = dict(reference_rows("Form"))
    for form, (problem, part) in asked.items():
        verdicts = {typed: check(problem, part, typed).verdict for typed in quoted(forms[form])}
        assert verdicts and "unreadable" not in verdicts.values(), verdicts


def test_the_unreadable_forms_are_refused():
    typed = [each for cell, _ in reference_rows("Unreadable as h₀") for each in quoted(cell)]
    assert {check("plug-in", "h0", each).verdict for each in typed} == {"unreadable"}


def test_the_table_of_kinds_has_each_kind_in_order_with_its_lesson_and_marks():
    listed = [(id, int(lesson), int(marks)) for id, lesson, _, marks in reference_rows("Id")]
    true = []
    for kind in KINDS.values():
        marks = sum(part.marks for part in kind.problem(1).parts)
        true.append((f"`{kind.id}`", PAGES[kind.lesson].number, marks))
    assert listed == true


def test_the_table_of_worked_examples_has_their_parts():
    listed = {id.strip("`"): quoted(parts) for id, parts in reference_rows("Worked example")}
    assert listed == {id: [part.name for part in each.parts] for id, each in WORKED.items()}


def test_the_reference_names_every_given_of_the_solver():
    section = text_of("reference").partition("### Givens")[2].partition("### Results")[0]
    assert (LINE.keys() | MATRICES.keys()) - set(quoted(section)) == set()


# What the manual names


def anchors(doc):
    """Returns the anchors that GitHub makes from a page's headings."""
    headings = re.findall(r"^#+ (.*)", doc.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_to_files_and_their_headings(doc):
    text = doc.read_text("utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]*)', text):
        name, _, anchor = link.partition("#")
        target = doc.parent / name if name else doc
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@every_page
def test_the_paths_exist(doc):
    text = doc.read_text("utf-8")
    paths = re.findall(r"`((?:mvlesson|assets|tests|notebooks|examples)/[\w./-]*)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_architecture_lists_every_package_and_no_other():
    layout = text_of("architecture").partition("| Package |")[2].partition("\n\n")[0]
    packages = {f"{file.parent.name}/" for file in ROOT.glob("mvlesson/*/__init__.py")}
    assert set(quoted(layout)) == packages


def test_the_manual_names_every_option_of_the_command_and_no_other():
    manual = "".join(doc.read_text("utf-8") for doc in DOCS if doc.stem != "benchmarks")
    manual = manual.replace(text_of("architecture"), "")  # which has other programs' options
    options = {"--help"}
    for command in (main, *main.commands.values()):
        options |= {name for each in command.params for name in each.opts if name.startswith("--")}
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", manual)) == options


@cache
def words_of_the_pages():
    patterns = ("assets/templates/*", "assets/**/*.js", "mvlesson/**/*.py", "notebooks/*.py")
    return "".join(file.read_text("utf-8") for each in patterns for file in ROOT.glob(each))


@every_page
def test_the_buttons_that_it_says_to_press_exist(doc):
    told = r"(?:[Pp]ress|open|opens|choose|change|offers|[Uu]se|in|At|On)\s+\*\*(.+?)\*\*"
    buttons = re.findall(told, doc.read_text("utf-8"))
    assert [words for words in buttons if words not in words_of_the_pages()] == []


def test_the_readme_lists_every_page():
    readme = README.read_text("utf-8")
    assert [page for page in PAGES.values() if f"| `{page.address}` |" not in readme] == []


def test_the_changelog_starts_with_the_declared_version():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.findall(r"^## (.*)", CHANGELOG.read_text("utf-8"), re.M)[0] == declared
