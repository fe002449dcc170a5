"""Remakes the manual's pictures in assets/pictures: python -m tests.pictures [NAME ...]

Each is a screenshot of the running course. With no name, all of them are made.
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner
from PIL import Image

from mvlesson.cli import main
from mvlesson.course import ASSETS
from mvlesson.homework.setting import loads
from tests import harness
from tests.browser.boxes import fill
from tests.homework.students import LEAST, simulate
from tests.room.people import key_of

FOLDER = ASSETS / "pictures"
WIDTH = 760  # about the least that has the panels side by side, so their words are largest
STRIDE, PAUSE = 3, 150  # the slider's steps in a frame, and its milliseconds
BARE = ".mv-side, .mv-as-table { display: none } .mv-lab { border-color: transparent }"
MOVE = "(slider, to) => { slider.value = to; slider.dispatchEvent(new Event('input')); }"


def sweep(lab):
    """Returns the frames from where the slider starts, to each end, and back."""
    slider = lab.get_by_role("slider")
    start, last = int(slider.get_attribute("value")), int(slider.get_attribute("max"))
    stops, shots = range(start % STRIDE, last + 1, STRIDE), []
    for stop in stops:
        slider.evaluate(MOVE, stop)
        shots.append(Image.open(io.BytesIO(lab.screenshot(style=BARE))).convert("RGB"))
    loop, first = shots + shots[-2:0:-1], stops.index(start)
    return loop[first:] + loop[: first + 1]


def save_animation(frames, file):
    """With one palette and no dithering, a frame needs to hold only what has changed."""
    commonest = sorted(frames[0].getcolors(2**16), reverse=True)[:64]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for _, colour in commonest for part in colour])
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(file, save_all=True, append_images=rest, duration=PAUSE, loop=0, optimize=True)


def save(screenshot, name):
    """Saves it with a palette of 256 colours, which makes the file much smaller."""
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    picture.save(FOLDER / f"{name}.png", optimize=True)


def new_page(browser, width, height, scale=1):
    page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
    page.set_default_timeout(harness.LOADING)
    return page


def home(browser, address, key):
    """The home page's two ellipses, and then the line's two bands, as x₀ moves."""
    page = new_page(browser, WIDTH, 900, scale=1.5)
    harness.load(page, address)
    page.evaluate("document.fonts.ready")
    lab = page.locator(".mv-lab")
    ellipses = sweep(lab)
    lab.get_by_role("checkbox").check()
    lab.get_by_text("95% bands").wait_for()
    save_animation(ellipses + sweep(lab), FOLDER / "home.gif")


def practice(browser, address, key):
    """A wrong answer on a phone, with the mistake that explains it."""
    page = new_page(browser, 390, 800, scale=1.5)
    harness.load(page, f"{address}/practice/?problem=plug-in")
    fill(page, "h0", "0.55")
    page.keyboard.press("Enter")
    part = page.locator('.mv-part[data-about="h0"]')
    part.get_by_text("Counted a cross term once").wait_for()
    save(part.screenshot(style=".mv-part { padding: 12px }"), "practice")


def vote(browser, address, key):
    """The results of a simulated class's vote on lesson 1's first guess."""
    page = new_page(browser, 800, 450)
    page.goto(f"{address}/straight-line/?view-as=slides#key={key}")
    harness.drawn(page)
    while not page.locator(".mv-shown [data-question]").count():
        page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Open the vote").click()
    page.get_by_role("button", name="show the results").click()
    page.get_by_role("button", name="Tell the answer").wait_for()
    save(page.screenshot(animations="disabled"), "vote")


def report(browser, address, key):
    """The top of the report that `mvlesson mark` writes for a simulated class of 60."""
    handins, _, _ = simulate(loads(LEAST), 60)
    with TemporaryDirectory() as folder:
        assignment, inbox = Path(folder, "week5.toml"), Path(folder, "handins")
        assignment.write_text(LEAST, encoding="utf-8")
        inbox.mkdir()
        for student, text in handins.items():
            (inbox / f"{student}.json").write_text(text, encoding="utf-8")
        CliRunner().invoke(main, ["mark", str(assignment), str(inbox)], catch_exceptions=False)
        page = new_page(browser, 720, 400)
        page.set_content(Path(folder, "week5-report.html").read_text(encoding="utf-8"))
    table = page.locator("#mistakes").bounding_box()
    top = {"x": 0, "y": 0, "width": 720, "height": table["y"] + table["height"] + 8}
    save(page.screenshot(clip=top, full_page=True), "report")


def your_data(browser, address, key):
    """The two bands for mpg ~ wt."""
    page = new_page(browser, 800, 900)
    harness.load(page, f"{address}/your-data/")
    page.get_by_role("textbox", name="Formula").fill("mpg ~ wt")
    page.keyboard.press("Enter")
    lab = page.locator(".mv-lab")
    lab.get_by_text("95% bands").wait_for()
    save(lab.screenshot(), "your_data")


PICTURES = {make.__name__: make for make in (home, practice, vote, report, your_data)}

if __name__ == "__main__":
    with (
        harness.running([*harness.LAZY_COURSE, "--rehearse"]) as (server, address),
        harness.chromium(harness.NO_GPU) as browser,
    ):
        key = key_of(server)
        for name in sys.argv[1:] or PICTURES:
            PICTURES[name](browser, address, key)
