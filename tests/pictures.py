"""Remakes the README's animation from the home page: python -m tests.pictures"""

import io

from PIL import Image, ImageOps

from mvlesson.course import ASSETS
from tests import harness

WIDTH = 700  # about the least that has the panels side by side, so their words are largest
STRIDE, PAUSE = 3, 150  # the slider's steps in a frame, and its milliseconds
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
        shot = Image.open(io.BytesIO(view.screenshot())).convert("RGB")
        shots.append(ImageOps.expand(shot, 12, "white"))
    loop, first = shots + shots[-2:0:-1], stops.index(start)
    return loop[first:] + loop[:first]


def save(pictures, file):
    """With one palette and no dithering, a frame need hold only what has changed."""
    commonest = sorted(pictures[0].getcolors(2**16), reverse=True)[:64]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for _, colour in commonest for part in colour])
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(file, save_all=True, append_images=rest, duration=PAUSE, loop=0, optimize=True)


if __name__ == "__main__":
    with harness.running() as (_, address), harness.chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": 900}, device_scale_factor=1.5)
        harness.load(page, address)
        save(frames(page), ASSETS / "pictures" / "home.gif")
