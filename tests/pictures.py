"""Remakes the README's picture: python -m tests.pictures"""

from mvlesson.course import ASSETS
from tests import harness

if __name__ == "__main__":
    with harness.running() as (_, address), harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.5)
        harness.load(page, address)
        page.locator(".mv-panels [role=img]").first.wait_for()
        page.evaluate("document.fonts.ready")
        page.locator(".mv-lab").screenshot(path=ASSETS / "pictures" / "home.png")
