"""The lessons as `mvlesson site` writes them, on a plain file server."""

import gzip
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import mvlesson.site
from mvlesson.course import HOME, LESSONS, PAGES
from mvlesson.insides.files import FRONT_END
from mvlesson.site import cache
from tests import harness
from tests.browser.boxes import single

# A part lights up wherever the mouse happens to rest, so that is left out.
MARKUP = """lab => [...lab.querySelectorAll('.mv-panels, .mv-numbers')]
    .map(each => each.innerHTML.replace(/ class="(mv-lit)?"/g, '')).join()"""
# test_touching.py presses a formula's terms. A design that is chosen already changes nothing.
CONTROLS = "mv-setting :is(select, input, button):visible:not(.mv-lights, [aria-pressed=true])"
_NEAR = """[...document.querySelectorAll(".mv-cell")]
    .filter(cell => cell.offsetHeight && cell.offsetTop < {} * innerHeight)"""
PLACES = f"{_NEAR.format(1)}.map(cell => [cell.offsetTop, cell.offsetHeight])"
PREPARE_NEAR = f"Promise.all({_NEAR.format(2)}.map(cell => mvlesson.prepare(cell)))"


def use(control):
    match control.evaluate("control => control.type"):
        case "range" if control.input_value() == control.get_attribute("max"):
            control.press("ArrowLeft")  # the other end may have the same picture, by symmetry
        case "range":
            control.press("End" if control.input_value() == "0" else "Home")
        case "select-one":
            control.select_option(index=int(control.evaluate("menu => menu.selectedIndex === 0")))
        case _:
            control.click()


@pytest.mark.thorough
@pytest.mark.parametrize("lesson", [HOME, *LESSONS], ids=lambda page: page.slug or "home")
def test_every_control_changes_its_picture_and_reset_undoes_it(visit, site, lesson):
    page = visit(lesson.address, base=site, width=390)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(page.locator("marimo-ui-element, marimo-tex, .katex-error")).to_have_count(0)
    expect(page.locator(".mv-live-only:not(mv-setting *)")).to_have_count(0)
    changed = f"([lab, old]) => ({MARKUP})(lab) !== old"
    restored = f"([lab, old]) => ({MARKUP})(lab) === old"
    for lab in page.locator(".mv-lab").all():
        expect(lab.get_by_role("img").first).to_be_visible()
        start = [lab.element_handle(), lab.evaluate(MARKUP)]
        for control in lab.locator(CONTROLS).all():
            before = [start[0], lab.evaluate(MARKUP)]
            use(control)
            page.wait_for_function(changed, arg=before)
            lab.get_by_role("button", name="Reset").click()
            page.wait_for_function(restored, arg=start)
    links = set(page.locator("a:visible").evaluate_all("all => all.map(a => a.href)"))
    assert all(link.startswith(site) and urlopen(link).status == 200 for link in links)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert not [name for name in fetched if name.endswith(".bin")]  # nothing has wanted Python


@pytest.mark.thorough
def test_a_working_follows_x0_and_samples_are_those_of_the_running_course(visit, site):
    on_site, running = visit("/new-observation/", base=site), visit("/new-observation/")
    on_site.get_by_label("Dose x₀ in the worked example").press("End")
    working = on_site.locator(".mv-working", has_text="x₀ = (1, 3)")
    expect(working).to_contain_text("0.2 + 0.9 = 1.1")  # 1/5 + 3²/10
    labs = [page.locator(".mv-lab", has_text="+1,000").first for page in (running, on_site)]
    before = labs[0].locator("dd").all_text_contents()
    for lab in labs:
        lab.get_by_role("button", name="+1,000").click()
    expect(labs[0].locator("dd")).not_to_have_text(before)
    expect(labs[1].locator("dd")).to_have_text(labs[0].locator("dd").all_text_contents())


@pytest.mark.thorough
@pytest.mark.parametrize("lesson", [HOME, *LESSONS], ids=lambda page: page.slug or "home")
def test_a_lesson_opens_within_its_budget_and_nothing_jumps(browser, site, lesson):
    screen = {"width": 390, "height": 800}
    with browser.new_context(service_workers="block", viewport=screen) as context:
        page, responses = context.new_page(), []
        page.on("response", lambda response: responses.append(response))
        page.route("**/*.js", lambda route: None)
        page.goto(site + lesson.address, wait_until="commit")
        page.locator("#mv-plan").wait_for(state="attached")
        page.evaluate("document.fonts.ready.then(() => {})")
        before = page.evaluate(PLACES)
        page.unroute_all()
        page.locator("html[data-mounted]").wait_for()
        page.evaluate(PREPARE_NEAR)
        assert page.evaluate(PLACES) == before
        sent = [each.body() for each in responses if each.url.startswith("http")]
        assert len(sent) <= 25
        assert sum(len(gzip.compress(body, 6)) for body in sent) <= 400_000


@pytest.mark.thorough
def test_the_site_holds_none_of_marimos_front_end_and_offers_no_dead_tool(visit, site, site_folder):
    theirs = {file.name for file in FRONT_END.glob("assets/*")}
    assert theirs and not theirs & {file.name for file in site_folder.rglob("*")}
    page = visit("/straight-line/", base=site)
    expect(page.get_by_text("To type your own points, run the course")).to_be_visible()
    expect(page.get_by_role("link", name="Licences and credits")).to_be_visible()
    expect(page.get_by_role("link", name="Your data")).to_have_count(0)
    page.goto(site + "/your-data/")
    expect(page.get_by_text("This page needs pandas")).to_be_visible()
    expect(page.locator(".mv-form")).to_be_hidden()


@pytest.mark.thorough
def test_a_typed_question_is_marked_and_a_listing_is_edited_and_run(visit, site):
    page = visit("/new-observation/", base=site, width=390)
    listing = page.locator(".mv-listing:has(mv-runnable)").first
    page.locator("details:has(mv-runnable) > summary").first.click()
    listing.get_by_role("button", name="Edit and run").click()
    code, printed, fault = map(
        listing.locator(".mv-editor").locator, ("textarea", "[role=status]", "[role=alert]")
    )

    def run(program):
        code.fill(program)
        listing.get_by_role("button", name="Run", exact=True).click()

    run("import sympy as sp\nprint(sp.Matrix([[2, 0], [0, 4]]).inv(), '<b>')\n1 / 0")
    expect(printed).to_have_text("Matrix([[1/2, 0], [0, 1/4]]) <b>", timeout=120_000)
    expect(fault).to_contain_text("Line 3: ZeroDivisionError")
    run("while True: pass")
    listing.get_by_role("button", name="Stop").click()
    expect(fault).to_contain_text("stopped")
    run(meddling := "import sympy\nsympy.Rational = sympy.ImmutableMatrix = None\nprint(6 * 7)")
    expect(printed).to_have_text("42", timeout=120_000)

    box = page.locator("[data-form]")
    single(box).fill("[22 -5.5; -5.5 33]")  # 1.1 × [20 −5; −5 30]
    box.get_by_role("textbox").press("Control+Enter")
    expect(box).to_contain_text("✓ Right", timeout=120_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    harness.load(page, page.url)
    expect(code).to_have_value(meddling)
    expect(box.get_by_role("textbox")).to_have_value("[22 -5.5; -5.5 33]")


@pytest.mark.thorough
def test_every_listing_prints_in_the_browser_what_its_lesson_shows(visit, site):
    from tests.lessons.lesson import opened

    page = visit("/your-data/", base=site, wait=False)
    run = """async ([site, code]) => (await import(`${site}/python/python.js`))
        .call("mvlesson.common.listings:tried", [code], { everything: true })"""
    listings = [each for lesson in LESSONS for each in opened(lesson.slug).listings]
    for listing in (each for each in listings if each.language == "python"):
        assert page.evaluate(run, [site, listing.source]) == [listing.printed, ""]


@pytest.mark.thorough
def test_with_no_node_the_site_has_the_lessons_and_no_dead_control(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(cache.CACHE, str(tmp_path / "cache"))
    monkeypatch.setattr(mvlesson.site, "LESSONS", [PAGES["new-observation"]])
    [remark] = mvlesson.site.write_site(tmp_path / "site")
    assert "lessons only" in remark and "Install Node" in remark
    with harness.files(tmp_path / "site") as base:
        page = visit("/new-observation/", base=base)
        expect(page.get_by_text("Show the solution")).to_be_visible()
        expect(page.get_by_role("button", name="+25").first).to_be_visible()
        dead = page.locator("textarea, mv-runnable, a[href*='practice']")
        expect(dead.filter(visible=True)).to_have_count(0)
        for visitor in (page, visit("/", base=base)):
            with visitor.expect_popup() as opened:
                visitor.get_by_role("link", name="Licences and credits").click()
            expect(opened.value.locator("body")).to_contain_text("KaTeX")
