import pytest
from playwright.sync_api import expect

from mvlesson.course import ASSETS

MTCARS = (ASSETS / "data" / "mtcars.csv").read_text()
OUTCOME, PREDICTOR = "<b>$m$ *pg*", "=weight größe"


def upload(page, data, name="mine.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_text(label, exact=True).click()
    assert started.value.url.startswith(("data:", "blob:"))  # not an address on the server
    return started.value.path().read_bytes()


def test_upload_choose_move_x0_and_download(visit):
    page = visit("/your-data/")
    european = MTCARS.replace(",", ";").replace(".", ",")
    european = "Road tests\n" + european.replace("mpg", OUTCOME).replace("wt", PREDICTOR)
    upload(page, european.replace(";2,62;", ";heavy;").encode("cp1252"))
    expect(page.get_by_text("separated by semicolons, with decimal commas")).to_be_visible()
    expect(page.get_by_role("textbox", name="Formula")).to_have_value("")
    page.get_by_role("group", name="Outcomes").get_by_role("button", name=OUTCOME).click()
    page.get_by_role("group", name="Predictors").get_by_role("button", name=PREDICTOR).click()
    expect(page.get_by_role("alert").filter(has_text="“heavy” in row 3")).to_be_visible()
    expect(page.get_by_role("button", name="All are categories")).to_be_visible()

    upload(page, european.encode("cp1252"))  # the corrected file keeps the formula
    answers, slider = page.locator(".mv-answers"), page.get_by_role("slider", name="x₀")
    expect(answers).to_contain_text(OUTCOME)
    expect(slider).to_have_attribute("aria-valuetext", "3.3")
    for _ in range(7):
        slider.press("ArrowRight")
    expect(answers).to_contain_text("14.4902 to 17.3243")
    expect(answers).to_contain_text("9.5274 to 22.2871")
    assert f"Two 95% bands at {PREDICTOR} = 4<" in download(page, "Figure (SVG)").decode()
    assert download(page, "Figure (PNG)").startswith(b"\x89PNG")
    assert download(page, "Figure (PDF)").startswith(b"%PDF")
    assert f'"x0","","\'{PREDICTOR}",4.0' in download(page, "Results (CSV)").decode()
    assert f"x0 = {{'{PREDICTOR}': 4.0}}" in download(page, "numpy code").decode()
    assert "x0 <- data.frame(weight_grosse = 4)" in download(page, "R code").decode()

    page.get_by_label("Go to").fill("2.5")
    page.keyboard.press("Enter")
    expect(slider).to_have_attribute("aria-valuetext", "2.5")
    page.get_by_label("Go to").fill("7.25")
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"Extrapolation: {PREDICTOR} = 7.25 is outside")).to_be_visible()


@pytest.mark.thorough
def test_the_picture_follows_the_thumb_at_once_and_other_predictors_have_sliders(visit):
    page = visit("/your-data/")
    page.get_by_role("textbox", name="Formula").fill("mpg ~ wt + hp")
    page.keyboard.press("Enter")
    page.get_by_role("slider", name="hp at x₀").press("Home")
    expect(page.locator("#answers")).to_contain_text("hp = 10 is outside")
    moved = """thumb => {
        const frame = () => thumb.closest(".mv-view").querySelector(".mv-frame").innerHTML;
        const before = frame();
        thumb.value = 0;
        thumb.dispatchEvent(new Event("input", {bubbles: true}));
        return frame() !== before;
    }"""
    assert page.get_by_role("slider", name="wt at x₀").evaluate(moved)
    expect(page.locator("#answers")).to_contain_text("wt = 1 is outside")


@pytest.mark.thorough
def test_the_table_stays_scrolled_while_it_is_corrected(visit):
    page = visit("/your-data/", width=390, height=800)
    page.get_by_label("Use row 30").uncheck()
    expect(page.get_by_text("Fitted to 31 rows")).to_be_visible()
    assert page.locator(".mv-read").evaluate("table => table.scrollTop") > 100
    page.get_by_role("button", name="cyl number").click()
    page.get_by_label("Count as missing", exact=True).fill("6")
    page.keyboard.press("Enter")
    expect(page.get_by_text("7 missing")).to_be_visible()
    page.get_by_label("Type").select_option(label="categories")
    expect(page.get_by_text("cyl holds 2 categories")).to_be_visible()


@pytest.mark.thorough
def test_pasted_cells_then_pasted_output(visit):
    page = visit("/your-data/", width=390, height=800)
    box = page.get_by_label("Or paste")
    box.fill("y\tg\n1\ta\n3\ta\n7\tb\n9\tb\n")
    expect(page.get_by_text("Read 4 rows and 2 columns, separated by tabs")).to_be_visible()
    expect(page.get_by_role("textbox", name="Formula")).to_have_value("")
    page.get_by_role("textbox", name="Formula").fill("y ~ g")
    page.keyboard.press("Enter")
    page.get_by_label("g", exact=True).select_option("b")
    expect(page.locator(".mv-answers td").nth(1)).to_have_text("8.0000")

    box.fill((ASSETS / "data" / "mtcars_summary.txt").read_text())
    expect(page.get_by_role("heading", name="The equation")).to_be_visible()
    page.get_by_label("cyl", exact=True).select_option("6")
    page.get_by_label("wt", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".mv-sum b")).to_have_text("20.1184")
    expect(page.locator(".mv-answers")).to_have_count(0)
