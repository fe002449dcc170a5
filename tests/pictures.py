"""Remakes the README's animation from the home page: python -m tests.pictures"""

import io

from PIL import Image

from mvlesson.course import ASSETS
from tests import harness

WIDTH = 700  # about the least that has the panels side by side, so their words are largest
STRIDE, PAUSE = 2, 110  # the slider's steps in a frame, and its milliseconds
MOVE = "(slider, to) => { slider.value = to; slider.dispatchEvent(new Event('input')); }"


def frames(page):
    """From where the slider starts, to each end and back."""
    view = page.locator(".mv-scrubber")
    view.get_by_role("img").first.wait_for()
    page.evaluate("document.fonts.ready")
    slider = view.get_by_role("slider")
    start, last = int(slider.input_value()), int(slider.get_attribute("max"))
    stops, shots = range(start % STRIDE, last + 1, STRIDE), []
    for stop in stops:
        slider.evaluate(MOVE, stop)
        shots.append(Image.open(io.BytesIO(view.screenshot())).convert("RGB"))
    loop, first = shots + shots[-2:0:-1], stops.index(start)
    return loop[first:] + loop[:first]


def save(pictures, file):
    """With one palette and no dithering, a frame need hold only what has changed."""
    palette = pictures[0].quantize(32, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(file, save_all=True, append_images=rest, duration=PAUSE, loop=0, optimize=True)


if __name__ == "__main__":
    with harness.running() as (_, address), harness.chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 900}, device_scale_factor=1.5)
        harness.load(page, address)
        save(frames(page), ASSETS / "pictures" / "home.gif")
