"""A box for each number: by touch at 390 px, by keyboard alone, and with nothing typed lost."""

import json

import pytest
from playwright.sync_api import expect

from mvlesson.exact.values import flat
from mvlesson.practice.kinds import KINDS, find
from mvlesson.practice.pages.practice import PracticePage
from tests import harness
from tests.browser.boxes import PHONE, add_form, cells, entry, holds, paste, single, tap_out
from tests.tab import Tab

PLUG_IN = "/practice/?problem=plug-in"
CLIPBOARD = ["clipboard-read", "clipboard-write"]
MARKED = "all => all.map(box => box.ariaInvalid === 'true')"


def values(problem):
    return [part for part in problem.parts if not (part.options or part.formula)]


PROBLEMS = [find(kind.id_for(1)) for kind in KINDS.values()]
NUMERIC = [problem for problem in PROBLEMS if values(problem)]


def written(value):
    return str(value) if value.is_Rational and value.q < 1000 else f"{float(value):.6f}"


def tries(page):
    saved = page.evaluate("localStorage['mvlesson-progress:/']")
    return len(json.loads(saved)["attempts"]) if saved else 0


def fits(page):
    return page.locator("html, #App").last.evaluate("all => all.scrollWidth <= all.clientWidth")


def go_to(page, problem):
    page.evaluate("id => history.pushState(null, '', `?problem=${id}`)", problem.id)
    page.evaluate("dispatchEvent(new Event('popstate'))")
    expect(page.locator(f"[data-do=copy][data-on$='={problem.id}']")).to_be_visible()


@pytest.mark.thorough
def test_every_numeric_kind_is_answered_by_touch_with_no_letter_and_no_bracket(visit):
    page = visit(PLUG_IN, **PHONE)
    for problem in NUMERIC:
        go_to(page, problem)
        for part in values(problem):
            answer = entry(page, part.name)
            answer.get_by_role("textbox").first.tap()
            numbers = flat(problem.working[part.name])
            for k, number in enumerate(numbers):
                if k:
                    answer.get_by_role("button", name="Next").tap()
                box = answer.get_by_role("textbox").nth(k)
                tap_out(page, answer, written(number))
                expect(box).to_be_focused()
                expect(box).to_have_attribute("inputmode", "decimal")
            sizes = answer.locator("button:visible, input:visible").evaluate_all(
                "all => all.flatMap(each => [each.offsetWidth, each.offsetHeight])"
            )
            assert min(sizes) >= 44, (problem.id, part.name)
            if len(numbers) > 1:  # that key would now spend a try
                expect(answer.get_by_role("button", name="Next")).to_have_count(0)
                expect(answer.get_by_role("button", name="Send")).to_be_visible()
            answer.get_by_role("button", name="Check").tap()
            expect(page.locator(f"#said-{part.name} > .mv-correct")).to_be_visible()
        assert fits(page), problem.id


@pytest.mark.thorough
def test_the_keyboard_alone_will_do_and_every_box_has_its_own_name(visit):
    page = visit(PLUG_IN)
    for problem in NUMERIC:
        go_to(page, problem)
        page.locator("#title").focus()  # as Next problem does
        for part in values(problem):
            boxes = entry(page, part.name).get_by_role("textbox")
            for _ in range(40):
                if boxes.first.evaluate("box => box.matches(':focus')"):
                    break
                page.keyboard.press("Tab")
            for number in flat(problem.working[part.name]):
                page.keyboard.type(written(number) + "\n")
            expect(page.locator(f"#said-{part.name} > .mv-correct")).to_be_visible()
        tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        names = [n["name"]["value"] for n in tree if n.get("role", {}).get("value") == "textbox"]
        assert len(set(names)) == len(names) >= len(values(problem))
        assert all(name.strip() and "\\" not in name for name in names)


def test_the_wrong_entry_is_marked_and_a_gap_costs_no_try(visit):
    page = visit(PLUG_IN)
    answer, said = entry(page, "mean_cov"), page.locator("#said-mean_cov")
    expect(cells(answer).nth(1)).to_have_accessible_name("Answer to (d), row 1, column 2")
    cells(answer).first.focus()
    page.keyboard.type("1.8\n\n0.45\n\n")
    expect(answer).to_contain_text("Fill in the empty box first")
    expect(cells(answer).nth(1)).to_be_focused()
    answer.get_by_role("button", name="Check").click()
    expect(cells(answer).nth(1)).to_be_focused()

    page.keyboard.type("9/20\n\n2.7)\n")
    expect(said).to_contain_text("could not be read")
    assert cells(answer).evaluate_all(MARKED) == [False, False, False, True]
    assert tries(page) == 0

    for k, text in enumerate(["1.8", "7", "0.45", "9"]):
        cells(answer).nth(k).fill(text)
    page.keyboard.press("Enter")
    expect(said).to_contain_text("Not right")
    assert cells(answer).evaluate_all(MARKED) == [False, True, False, True]
    cells(answer).nth(1).fill("0.45")
    assert cells(answer).evaluate_all(MARKED) == [False, False, False, True]


def test_a_reading_is_shown_while_typing_and_gives_nothing_away(visit):
    page = visit(PLUG_IN)
    page.locator("#box-h0").press_sequentially("1/5 + 1/10")
    expect(entry(page, "h0").locator(".mv-reading .katex-html")).to_contain_text("0.3")
    page.locator("#box-h0").fill("0.3")
    expect(entry(page, "h0").locator(".mv-reading")).to_be_empty()

    answer = entry(page, "mean_cov")
    reading = answer.locator(".mv-reading annotation")
    cells(answer).first.fill("9/20")
    expect(reading).to_contain_text(r"0.45 & \square")
    single(answer).fill("h0 S")
    expect(reading).to_have_text(r"\displaystyle h_0 S")
    expect(page.locator(".mv-feedback")).to_have_count(0)
    assert tries(page) == 0


def test_a_reading_that_never_comes_holds_up_no_check(browser):
    start = """html => {
      window.asked = [];
      const carry = ({ action }) => new Promise((reply) => {
        asked.push(action);
        if (action !== "read") reply({ address: null, value: null, regions: {} });
      });
      startForm(document.body, { id: "form", html }, { carry, typeset: async (html) => html });
    }"""
    with browser.new_page() as page:
        page.clock.install()
        add_form(page)
        page.evaluate(start, str(Tab(PracticePage(), "?problem=plug-in").regions["page"]))
        for text in ("1/2", "1/3", "1/4"):
            page.locator("#box-h0").fill(text)
            page.clock.run_for(1000)
        expect(page.locator(".mv-slow, [aria-busy=true]")).to_have_count(0)
        page.keyboard.press("Enter")
        assert page.evaluate("asked") == ["read", "check"]


def test_a_paste_fills_the_grid(visit):
    page = visit(PLUG_IN, permissions=CLIPBOARD)
    answer = entry(page, "mean_cov")
    for text, numbers in {
        "1\t2\r\n3\t4\r\n": "1 2 3 4",
        "[5 -6; 7/3 8.0]": "5 -6 7/3 8.0",
        "     [,1] [,2]\n[1,] 1.80 0.45\n[2,] 0.45 2.70\n": "1.80 0.45 0.45 2.70",
    }.items():
        paste(cells(answer).last, text)
        holds(answer, *numbers.split())
    cells(answer).last.fill("")
    paste(cells(answer).last, "2 + 0.7")
    holds(answer, "1.80", "0.45", "0.45", "2 + 0.7")

    paste(cells(entry(page, "prediction_cov")).first, "1.45 S")
    expect(page.locator("#box-prediction_cov")).to_be_focused()
    expect(page.locator("#box-prediction_cov")).to_have_value("1.45 S")


def test_the_single_box_is_remembered_and_no_text_is_lost(visit):
    page = visit(PLUG_IN)
    answer, box = entry(page, "mean_cov"), page.locator("#box-mean_cov")
    cells(answer).first.focus()
    page.keyboard.type("1.8\n\n9/20")
    harness.reload(page)
    holds(answer, "1.8", "", "9/20", "")
    expect(single(answer)).to_have_value("1.8\t\n9/20\t")
    expect(box).to_be_focused()
    harness.reload(page)
    expect(cells(page)).to_have_count(0)

    box.fill("0.45 S")
    answer.get_by_role("button", name="Grid").click()
    expect(answer).to_contain_text("does not fit the boxes")
    expect(box).to_have_value("0.45 S")
    box.fill("[1.8 0.45; 0.45 2.70]")
    answer.get_by_role("button", name="Grid").click()
    holds(answer, "1.8", "0.45", "0.45", "2.70")
    expect(cells(answer).first).to_be_focused()


def test_work_that_was_stored_as_one_text_opens_whole(visit):
    page = visit(PLUG_IN)
    typed = {"S": "[4 1; 1 7]", "mean_cov": "0.45 S", "prediction_cov": "[5.8 1.", "h0": "9/20"}
    work = json.dumps({"typed": typed, "notes": {"checked": {"S": typed["S"]}}, "at": 1})
    key = "mvlesson-work:/practice/:practice:?problem=plug-in"
    page.evaluate("([key, work]) => localStorage.setItem(key, work)", [key, work])
    harness.reload(page)
    holds(entry(page, "S"), "4", "1", "1", "7")
    expect(page.locator("#said-S").get_by_text("Not right")).to_be_visible()
    assert cells(entry(page, "S")).evaluate_all(MARKED) == [False, False, False, True]
    for name, text in typed.items():
        expect(page.locator(f"#box-{name}")).to_have_value(text)
        expect(page.locator(f"#box-{name}")).to_be_visible(visible=name != "S")


def test_a_row_whose_size_is_told_shows_all_its_boxes_on_a_phone(visit):
    page = visit(f"/practice/?problem={KINDS['table'].id_for(1)}", **PHONE)
    answer = entry(page, "x0")
    holds(answer, "", "", "", "", "")
    assert answer.locator(".mv-grid").evaluate("grid => grid.scrollWidth <= grid.clientWidth")


def test_a_number_box_can_have_letters(visit):
    page = visit(PLUG_IN, **PHONE)
    page.locator("#box-h0").tap()
    page.get_by_role("button", name="Use letters").tap()
    expect(page.locator("#box-h0")).to_be_focused()
    harness.reload(page)
    expect(page.locator("#box-h0")).to_have_attribute("inputmode", "text")


@pytest.mark.thorough
def test_a_row_in_the_middle_of_a_grid_is_dropped_once_it_is_empty(visit):
    page = visit("/solver/", **PHONE)
    page.get_by_label("Matrices, from data").check()
    X = entry(page, "matrix-data.X")
    X.get_by_role("button", name="Grid").tap()
    page.keyboard.type("1\n2\n3\n4\n5\n6")
    for column in (1, 2):
        X.get_by_label(f"row 2, column {column}").fill("")
    X.get_by_role("button", name="Remove an empty row").tap()
    expect(page.locator('[name="matrix-data.X"]')).to_have_value("1\t2\n5\t6")


def test_the_solvers_matrices_are_entered_and_answered_in_grids(visit):
    page = visit("/solver/", **PHONE)
    page.get_by_label("Matrices, from data").check()
    X, Y, x0 = (entry(page, f"matrix-data.{name}") for name in ("X", "Y", "x0"))
    X.get_by_role("button", name="Grid").tap()
    page.keyboard.type("1\n-1\n1\n0\n1\n1\n1\n2")
    expect(page.locator('[name="matrix-data.X"]')).to_have_value("1\t-1\n1\t0\n1\t1\n1\t2")
    cells(x0).first.tap()
    page.keyboard.type("1\n3")
    Y.get_by_role("button", name="Add one column").tap()
    expect(cells(Y)).to_have_count(6)
    Y.get_by_role("button", name="Remove an empty column").tap()
    cells(Y).first.tap()
    page.keyboard.type("1\n9\n3\n7\n2\n8\n6\n3\n\n")  # Enter in the spare row works it out

    fitted = entry(page, "matrix-data.own.fitted")
    cells(fitted).first.tap()
    page.keyboard.type("6.5\n2.5")
    page.keyboard.press("Tab")  # leaving the grid checks it
    expect(page.locator(".mv-feedback.mv-correct")).to_be_visible()
    assert fits(page)

    page.get_by_role("button", name="Load an example").tap()
    holds(x0, "1", "2")
    expect(cells(Y)).to_have_count(18)
    page.get_by_role("button", name="Bring mine back").tap()
    holds(Y, *"19372863", "", "")


@pytest.mark.thorough
def test_enter_runs_through_a_paper_and_a_lesson_has_a_grid(visit):
    page = visit("/paper/?seed=1&questions=1&kinds=known")
    cells(entry(page, "q1-mean_cov")).first.focus()
    page.keyboard.type("1\n2\n2\n1/2\n")
    expect(cells(entry(page, "q1-prediction_cov")).first).to_be_focused()
    expect(entry(page, "q1-mean_cov")).to_contain_text("Read as")

    question = visit("/new-observation/").locator(".mv-typed-question")
    cells(question).first.focus()
    question.page.keyboard.type("22\n-5.5\n-11/2\n33\n")
    expect(question).to_contain_text("✓ Right")
