"""What a visitor to a running course can and cannot do."""

import http.client
import re
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from mvlesson.serve import addresses
from tests import harness, visitors


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer")
    (folder / ".marimo.toml").write_text('[display]\ntheme = "dark"\n')
    with harness.running(harness.LAZY_COURSE, cwd=folder) as (_, address):
        yield address


def ask(base, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(base).netloc, timeout=60)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    return response.status, response.read()


def join(base, session, extra="", **options):
    return connect(
        f"ws{base[4:]}/ws?session_id={session}{extra}", max_size=None, max_queue=None, **options
    )


@pytest.mark.parametrize(
    "path", ["/api/kernel/run", "/design/api/files/list_files", "/terminal/ws"]
)
def test_the_editors_interface_is_not_served(base, path):
    assert ask(base, path, "POST")[0] == 404


def test_other_sites_and_other_names_are_refused(base):
    assert ask(base, "/", Origin=base)[0] == 200
    assert ask(base, "/", Origin="http://elsewhere.invalid")[0] == 403
    assert ask(base, "/", Host="elsewhere.invalid")[0] == 403
    with (
        pytest.raises(WebSocketException),
        join(base, "s_other1", origin="http://elsewhere.invalid"),
    ):
        pass


def test_an_outsize_request_is_refused_unread(base):
    path = "/your-data/"
    assert ask(base, path, "POST", Content_Length=str(10**9)) == (
        413,
        b"Files are limited to 50 MB.",
    )


def test_large_requests_arrive_a_few_at_a_time(base):
    path = "/your-data/"

    def sent(size, whole=True):
        connection = http.client.HTTPConnection(urlsplit(base).netloc, timeout=60)
        connection.request("POST", path, b" " * size * whole, {"Content-Length": str(size)})
        return connection

    visitors.light_page(base + path)
    slow = [sent(40 * 2**20, whole=False) for _ in range(2)]
    assert ask(base, "/health")[0] == 200  # by now both have been taken in
    assert ask(base, path, "POST", Content_Length=str(2**20)) == (
        503,
        b"Many files are arriving. Try again.",
    )
    assert sent(100).getresponse().status != 503
    for connection in slow:
        connection.close()
    assert any(ask(base, "/") and sent(70_000).getresponse().status != 503 for _ in range(20))


def test_only_the_front_ends_own_files_are_served(base):
    assert ask(base, "/_marimo/favicon.ico")[0] == 200
    assert ask(base, "/_marimo/../__init__.py")[0] == 404
    assert ask(base, "/assets/page.css")[0] == 200
    assert ask(base, "/assets/../../../pyproject.toml")[0] == 404


def test_a_live_notebook_follows_the_computers_theme_whatever_marimo_is_set_to(base):
    status, page = ask(base, "/")
    assert (status, re.findall(rb'"theme": ?"(\w+)"', page)[-1]) == (200, b"system")


def test_a_room_gets_an_address_that_is_not_loopback():
    own, *shared = addresses("0.0.0.0", 2718)
    assert own == "http://127.0.0.1:2718/"
    assert not [address for address in shared if "//127." in address or "//0.0" in address]
    assert addresses("::1", 80) == ["http://[::1]:80/"]
