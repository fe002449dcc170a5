"""Practice, papers and the solver in the browser's own Python, on a plain file server."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import Error, expect

from mvlesson.course import ROOT, TOOLS
from mvlesson.practice import solver
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.papers import Paper
from mvlesson.site import entry, write_pages
from mvlesson.site.runtime import write_python
from tests import harness
from tests.browser.boxes import fill
from tests.browser.test_practice import answer, attempts

PRACTICE = "mvlesson.practice.pages.practice:PracticePage"
PAPER = "mvlesson.practice.pages.exam:ExamPage"
SOLVER = "mvlesson.practice.solver.page:SolverPage"
BOOT = 120_000  # milliseconds
HOLD = """{
  const [held, plain] = [new Promise((resolve) => (self.letPythonIn = resolve)), fetch];
  self.fetch = async (url, how) => (/library-/.test(url) && (await held), plain(url, how));
}"""
HAS_REST = "performance.getEntries().some(({ name }) => name.includes('/rest-'))"
CALL = "async (call) => (await import('../python/python.js')).call(...call)"


@pytest.fixture(scope="module")
def tools(browser, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("no npm on PATH")
    top = tmp_path_factory.mktemp("tools")
    write_python(top / "week 5")
    write_pages(top / "week 5", TOOLS)
    with harness.files(top) as address:
        yield address + "/week%205"


@pytest.fixture
def visit_tool(visit, tools):
    """On a phone. Python's download is held back until `letPythonIn()`."""

    def open_page(path):
        page = visit("/your-data/", base=tools, wait=False, width=390, height=800)
        page.add_init_script(HOLD)
        page.goto(tools + path)
        return page

    return open_page


def started(page):
    page.evaluate("letPythonIn()")
    expect(page.locator(".mv-form")).to_have_attribute("aria-busy", "false", timeout=BOOT)
    return page


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= 390


def requests():
    """Each is a page, and a request to it."""
    now = {"now": 1_800_000_000_000}  # more than 32 bits
    samples = (ROOT / "tests/practice/typed_answers.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [(row["problem"], row["part"], row["typed"]) for row in map(json.loads, samples)]
    assert len(rows) == 128
    awkward = ["2^40", "2^2^2^2^2^2", "(" * 900 + "1" + ")" * 900, "-" * 900 + "1", "sqrt(1e300)"]
    for id, part, typed in rows + [("plug-in", "h0", typed) for typed in awkward]:
        check = {"action": "check", "on": part, "typed": {part: typed}}
        yield PRACTICE, now | check | {"address": f"?problem={id}"}
    for problem in (kind.problem(seed) for kind in KINDS.values() for seed in range(20)):
        keys = {part.name: problem.key(part) for part in problem.parts}
        askew = dict(zip(keys, [*keys.values()][1:] + ["1.5"], strict=True))
        for action, checked in (("open", keys), ("solve", askew)):
            asked = {"action": action, "notes": {"checked": checked}}
            yield PRACTICE, now | asked | {"address": f"?problem={problem.id}"}
    yield PRACTICE, {"action": "next", "seed": 999_999}
    yield PAPER, {"action": "open", "address": Paper(999_999, tuple(KINDS), 12).query}
    for name in ("logged_line.txt", "two_predictors.txt"):
        output = (ROOT / "tests/practice/solver" / name).read_text(encoding="utf-8")
        yield SOLVER, {"action": "work", "typed": {"line-data.x": output, "line-data.x_at": "5"}}
    for kind in solver.KINDS:
        yield SOLVER, {"action": "example", "typed": {"kind": kind}}
    large = {"x": "3e9 5e9 6e9 9000000001", "y": "1 2 4 4.123456789012", "x_at": "7e9"}
    yield SOLVER, {"action": "work", "typed": {f"line-data.{k}": v for k, v in large.items()}}


@pytest.mark.thorough
def test_every_reply_is_the_same_as_under_cpython(visit_tool):
    page = started(visit_tool("/practice/"))
    verdicts = set()
    for factory, request in requests():
        call = ["entry:respond", [factory, [], request]]
        expected = json.loads(json.dumps(entry.respond(factory, [], request)))
        assert not expected["trouble"]
        text = page.evaluate(
            f"call => ({CALL})(JSON.parse(call)).then(JSON.stringify)", json.dumps(call)
        )
        assert json.loads(text) == expected, request
        verdicts |= {attempt["verdict"] for attempt in expected["attempts"]}
    assert {"correct", "incorrect"} <= verdicts
    assert not page.evaluate(HAS_REST)

    # A module that no page imports is fetched when it is wanted.
    assert page.evaluate(CALL, ["sympy.crypto:encipher_shift", ["HAL", 1]]) == "IBM"
    assert page.evaluate(HAS_REST)


def test_an_answer_sent_early_waits_and_a_return_needs_no_python(visit_tool, tools):
    page = visit_tool("/practice/?problem=plug-in&theme=dark")
    expect(page.locator(".mv-story .katex").first).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(24, 28, 26)")
    said = answer(page, "h0", "0.55")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.locator("#box-df").fill("6")
    box = page.locator("#box-df").element_handle()
    expect(said).to_be_empty()
    page.evaluate("letPythonIn()")
    expect(said).to_contain_text("Counted a cross term once", timeout=BOOT)
    assert box.evaluate("box => box.matches(':focus') && box.value") == "6"  # the very same box
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert fits(page) and len(page.workers) == 1

    page.goto(tools + "/practice/")
    expect(said).to_contain_text("Counted a cross term once")
    expect(page.locator("#box-df")).to_have_value("6")
    page.goto(tools + "/practice/?problem=line-v1-482")
    expect(page.locator("#page")).to_contain_text("Loading")
    page.goto(tools + "/your-data/")
    expect(page.locator("main")).to_contain_text("your own computer")


def test_the_first_mark_needs_no_numpy_and_at_most_8_5_megabytes(visit_tool):
    page = started(visit_tool("/practice/?problem=plug-in"))
    expect(answer(page, "h0", "0.45")).to_contain_text("Right")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert 5e6 < sum(sizes) <= 8.5e6
    assert page.evaluate(CALL, ["importlib.util:find_spec", ["numpy"]]) is None
    assert not page.evaluate(HAS_REST)


def test_the_licences_open_from_a_page(visit_tool):
    page = visit_tool("/practice/")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Licences and credits").click()
    expect(opened.value.locator("body")).to_contain_text("NHANES 2017–2018")  # read as UTF-8


@pytest.mark.parametrize(
    "age",
    [
        "delete self.WebAssembly",
        "WebAssembly.validate = () => false",
        "delete self.DecompressionStream",
        "self.Worker = class {}",  # it ignores `type`
    ],
)
def test_an_old_browser_is_told_before_the_download(browser, tools, age):
    with browser.new_page() as page:
        asked = []
        page.route("**/*.bin", lambda route: (asked.append(route.request.url), route.abort()))
        page.add_init_script(age)
        page.goto(tools + "/solver/", wait_until="networkidle")
        expect(page.locator(".mv-python")).to_contain_text("too old")
        assert asked == []
        with page.expect_request("**/pyodide-*"):
            page.get_by_role("button", name="Try anyway").click()
        expect(page.get_by_text("too old")).to_have_count(0)


@pytest.mark.thorough
@pytest.mark.parametrize("path", ["/practice/", "/paper/", "/solver/"])
def test_a_newcomer_can_read_and_type_before_python(visit_tool, path):
    page = visit_tool(path)
    expect(page.locator("#page :is(textarea, input):visible").first).to_be_editable()
    expect(page.get_by_role("navigation", name="Course")).to_contain_text("Mock exam")
    expect(page.locator(".mv-onward")).to_be_visible()
    assert fits(page) and page.locator("marimo-tex, [href*=your-data]:visible").count() == 0


@pytest.mark.thorough
def test_before_python_nothing_can_be_typed_into_another_kinds_boxes(visit_tool):
    page = visit_tool("/solver/")
    expect(page.locator('[name="line-data.x_at"]')).to_be_visible()
    for id in ("matrix-data", "matrix-summary", "line-summary"):
        page.locator(f"#kind-{id}").check()
        expect(page.locator("#boxes :is(textarea, input):visible")).to_have_count(0)
    expect(started(page).locator('[name="line-summary.x_at"]')).to_be_visible()


@pytest.mark.thorough
def test_a_worker_that_is_killed_or_hangs_is_started_again(visit_tool):
    page = visit_tool("/practice/?problem=plug-in")
    page.clock.install()
    started(page).context.set_offline(True)
    fill(page, "S", "[4 1")
    faults = {
        ("h0", "0.45"): "onmessage = () => close()",
        ("mean_cov", "0.45 S"): "onmessage = () => { postMessage({heard: true}); for (;;); }",
    }
    for number, ((part, typed), fault) in enumerate(faults.items(), 1):
        page.workers[-1].evaluate(f"() => {{ {fault} }}")
        with page.expect_worker():
            said = answer(page, part, typed)
            page.locator(".mv-slow").wait_for()
            page.clock.fast_forward(31_000)
        expect(said).to_contain_text("Right", timeout=BOOT)
        assert len(attempts(page)) == number
    expect(page.locator("#box-S")).to_have_value("[4 1")


@pytest.mark.thorough
def test_a_failed_download_and_a_crash_are_got_over(browser, tools):
    with browser.new_page() as page:
        page.route("**/library-*", lambda route: route.abort())
        page.goto(tools + "/solver/")
        page.get_by_role("button", name="Load an example").click()
        expect(page.locator(".mv-python")).to_contain_text("could not be downloaded")
        page.route("**/library-*", lambda route: route.fulfill(body="Log in to use this network"))
        with page.expect_response("**/library-*"):
            page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        page.unroute("**/library-*")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#solution .mv-step").first).to_be_attached(timeout=BOOT)

        with pytest.raises(Error):
            page.evaluate(CALL, ["os:abort", [], {"again": False}])
        assert page.evaluate(CALL, ["numpy.random:randint", [7, 8], {"everything": True}]) == 7
        page.get_by_role("button", name="Clear").click()
        expect(page.locator("#solution")).to_have_count(0, timeout=BOOT)


@pytest.mark.thorough
def test_links_and_progress_pass_to_and_from_the_running_course(visit, visit_tool, tmp_path):
    here = started(visit_tool("/practice/?problem=line-v1-482"))
    there = visit("/practice/?problem=line-v1-482")
    expect(there.locator(".mv-story")).to_have_text(here.locator(".mv-story").text_content())
    problem = KINDS["line"].problem(482, 1)
    for page, other, part in zip((here, there), (there, here), problem.parts, strict=False):
        expect(answer(page, part.name, problem.key(part))).to_contain_text("Right")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save to a file").click()
        download.value.save_as(tmp_path / "saved.json")
        other.locator("#file").set_input_files(tmp_path / "saved.json")
        expect(other.locator("#loaded")).to_contain_text("New to this browser: 1")
    assert attempts(here) == attempts(there) == [(p.name, "correct") for p in problem.parts[:2]]


@pytest.mark.thorough
def test_a_paper_prints_alone(visit_tool, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("no pdftotext on PATH to read the printed paper")
    page = started(visit_tool("/paper/?seed=7-2-AE"))
    page.get_by_label("What to print").select_option("2")
    expect(page.locator("#printed")).to_contain_text("Key to paper 8-2-AE")
    page.evaluate("() => { window.print = () => (document.title = 'printing'); }")
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page).to_have_title("printing")
    page.pdf(path=tmp_path / "paper.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", tmp_path / "paper.pdf", "-"], encoding="utf-8")
    named = [re.search(r"Paper (\d)-2-AE, (\w+)", sheet) for sheet in text.split("\f")[:-1]]
    assert [*dict.fromkeys(name[1] + name[2][0] for name in named)] == ["7q", "8q", "7k", "8k"]
    assert not re.search(r"Mock exam|Mark my paper|Printing for|\|\|\(", text)


@pytest.mark.thorough
def test_two_presses_while_python_starts_do_not_hand_a_paper_in(visit_tool):
    page = started(visit_tool("/paper/" + Paper(1, ("known",), 1).query))
    mark = page.get_by_role("button", name="Mark my paper")
    page.locator("#box-q1-h0").fill("0.77")
    page.reload()
    mark.click()
    mark.press("Enter")
    started(page)
    expect(page.locator(".mv-asked")).to_have_count(0)
    expect(page.locator("#warning")).to_contain_text("left blank")
    expect(mark).to_be_focused()
    mark.click()
    expect(page.locator("#title")).to_contain_text("0 of 7 marks")
