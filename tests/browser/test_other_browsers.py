"""The static site in Firefox and in WebKit, which is Safari's engine, through their own drivers."""

import base64
import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests import harness

pytestmark = pytest.mark.thorough


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"no {names[0]} on PATH")


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    """It has no headless mode, so it gets a screen of its own."""
    driver, xvfb = program("WebKitWebDriver"), program("Xvfb")
    screen = stack.enter_context(
        subprocess.Popen([xvfb, "-displayfd", "1"], stdout=subprocess.PIPE)
    )
    stack.callback(screen.terminate)
    env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
    service = webdriver.WebKitGTKService(driver, env=env)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, 120, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def shows(self, selector, words):
        texts = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join()"
        assert self.until(lambda: words in self.driver.execute_script(texts, selector))

    def press(self, selector):
        self.driver.execute_script("arguments[0].click()", self.find(selector))


@pytest.fixture(scope="module")
def browsers():
    with ExitStack() as stack:
        started = {}

        def get(start):
            if start not in started:
                started[start] = Browser(stack.enter_context(start(stack)))
            return started[start]

        yield get


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_lesson(browsers, site, engine):
    browser = browsers(engine)
    browser.driver.get(site + "/new-observation/")
    browser.shows(".mv-working", "x₀ = (1, 1)")
    browser.find("html[data-mounted]")
    browser.driver.execute_async_script("window.mvlesson.prepare().then(arguments[0])")
    slide = "arguments[0].value = arguments[0].max; arguments[0].dispatchEvent(new Event('input'))"
    browser.driver.execute_script(slide, browser.find('input[aria-label*="worked example"]'))
    browser.shows(".mv-working", "x₀ = (1, 3)")
    browser.shows(".mv-working", "0.2 + 0.9 = 1.1")  # 1/5 + 3²/10
    for place, number in {"1-1": "22", "1-2": "-5.5", "2-1": "-5.5", "2-2": "33"}.items():
        browser.find(f"#cell-prediction_cov-{place}").send_keys(number, Keys.ENTER)
    browser.shows("[data-form]", "✓ Right")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_practice_problem(browsers, site, engine):
    browser = browsers(engine)
    browser.driver.get(site + "/practice/?problem=plug-in")
    browser.find("[name=h0]").send_keys("0.45", Keys.ENTER)
    browser.shows("#said-h0", "✓ Right")
    browser.driver.refresh()
    browser.shows("#said-h0", "✓ Right")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_lesson_that_was_never_opened_needs_no_server(browsers, site_folder, engine):
    browser = browsers(engine)
    names = ["new-observation/", "host.js", "assets/page.css", "assets/page/page.js"]
    kept = """Promise.all(arguments[0].map((name) => caches.match(name)))
        .then((found) => arguments[1](found.every(Boolean)))"""
    with harness.files(site_folder) as base:
        browser.driver.get(base + "/")
        browser.until(lambda: browser.driver.execute_async_script(kept, names))
    browser.driver.get(base + "/new-observation/")
    browser.find("html[data-mounted]")
    browser.shows(".mv-working", "x₀ = (1, 1)")


def test_firefox_prints_a_handout_with_its_derivations(browsers, site, tmp_path):
    browser = browsers(firefox)
    browser.driver.get(site + "/new-observation/")
    browser.find(".mv-onward")

    def printed():
        (file := tmp_path / "page.pdf").write_bytes(base64.b64decode(browser.driver.print_page()))
        text = subprocess.check_output([program("pdftotext"), file, "-"], encoding="utf-8")
        return " ".join(text.split())

    # A page that is still being drawn prints blank.
    assert browser.until(lambda: "so the cross terms are zero" in printed())
