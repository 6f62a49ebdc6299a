import gzip
import time
from base64 import b64encode
from datetime import UTC, datetime
from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.fetch import MAX_REDIRECTS, Fetched, fetch, shown
from claimgraph.domain import limits
from claimgraph.domain.errors import UnreadableSource
from tests.support.web_server import Page, WebServer, Wire, closed_url, redirect

GZIP = {"Content-Encoding": "gzip"}


@pytest.fixture
def web():
    with WebServer({"/page": "Hello"}) as web:
        yield web


async def failure_of(url):
    with pytest.raises(UnreadableSource) as raised:
        await fetch(url)
    return str(raised.value)


def drip(start):
    yield start
    while True:
        time.sleep(0.02)
        yield b"x"


async def test_a_page_comes_with_its_headers_and_final_url(web):
    headers = GZIP | {"ETag": '"v1"', "Last-Modified": "Wed, 12 Jun 2019 09:00:00 +0200"}
    web.pages["/new"] = Page(gzip.compress(b"Hello"), "text/plain; charset=utf-8", 200, headers)
    web.pages["/old"] = redirect("/new", 301)
    assert await fetch(f"{web.url}/old") == Fetched(
        data=b"Hello",
        url=f"{web.url}/new",
        media_type="text/plain; charset=utf-8",
        etag='"v1"',
        last_modified=datetime(2019, 6, 12, 7, tzinfo=UTC),
    )
    assert web.requests[0].headers["User-Agent"].startswith("claimgraph/")


async def test_missing_or_broken_headers_are_none(web):
    web.pages["/"] = Page("Hello", None, headers={"Last-Modified": "last week"})
    fetched = await fetch(web.url)
    assert (fetched.media_type, fetched.etag, fetched.last_modified) == (None, None, None)


async def test_a_long_url_works_up_to_the_limit(web):
    url = f"{web.url}/page?q=".ljust(9_000, "x")
    assert (await fetch(url)).url == url
    message = await failure_of(f"{web.url}/".ljust(limits.MAX_URI_CHARS + 1, "x"))
    assert "16,000 characters" in message
    assert len(message) < 400


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Page("Gone", status=404), "HTTP 404 Not Found"),
        (Page(status=302), "HTTP 302"),
        (redirect("file:///notes.txt"), "only http and https"),
        (Page(b"not gzip", headers=GZIP), "compressed content is damaged"),
        (Page(b"short", headers={"Content-Length": 99}), "connection failed"),
        (Wire([b"not HTTP\r\n\r\n"]), "connection failed"),
    ],
)
async def test_a_bad_answer_is_named(web, page, cause):
    web.pages["/"] = page
    assert cause in await failure_of(web.url)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("file:///notes.txt", "only http and https"),
        ("notes", "only http and https"),
        ("http://", "not a valid URL"),
        ("http://[::1", "not a valid URL"),
        ("http://127.0.0.1:99999/", "not a valid URL"),
        ("http://127.0.0.1:port/\ud800", "not a valid URL"),
    ],
)
async def test_a_bad_url_is_refused(url, cause):
    assert cause in await failure_of(url)


async def test_redirects_are_bounded(web):
    web.pages["/"] = redirect("/")
    assert "limit of 10 times" in await failure_of(web.url)
    assert len(web.requests) == MAX_REDIRECTS + 1


async def test_the_body_of_a_redirect_is_not_read(web):
    web.pages["/"] = Page(drip(b""), status=302, headers={"Location": "/page"})
    assert (await fetch(web.url)).data == b"Hello"


@pytest.mark.parametrize(
    "page",
    [
        Page(drip(b""), headers={"Content-Length": 10**12}),
        Page(repeat(b"x" * 1_000)),
        Page(gzip.compress(b"x" * 1_000_000), headers=GZIP),
    ],
    ids=["declared", "endless", "compressed"],
)
async def test_size_is_capped(web, monkeypatch, page):
    monkeypatch.setattr(limits, "MAX_FETCH_BYTES", 5_000)
    web.pages |= {"/": page, "/full": "x" * 5_000}
    assert "limit of 5,000 bytes" in await failure_of(web.url)
    assert len((await fetch(f"{web.url}/full")).data) == 5_000


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
async def test_time_is_capped_when_headers_or_body_drip(web, monkeypatch, start):
    monkeypatch.setattr(limits, "MAX_FETCH_SECONDS", 0.3)
    web.pages["/"] = Wire(drip(start))
    assert "limit of 0.3 seconds" in await failure_of(web.url)


async def test_credentials_go_to_their_own_server_only(web):
    with WebServer({"/": redirect(f"{web.url}/page"), "/here": "Hi"}) as first:
        url = first.url.replace("//", "//me:secret@")
        await fetch(url)
        assert (await fetch(f"{url}/here")).url == f"{first.url}/here"
    assert first.requests[0].headers["Authorization"] == f"Basic {b64encode(b'me:secret').decode()}"
    assert web.requests[0].headers["Authorization"] is None


async def test_credentials_are_in_no_message(web):
    for url in (closed_url(), web.url):
        message = await failure_of(url.replace("//", "//me:secret@") + "/gone?token=secret")
        assert f"Cannot fetch {url}/gone: " in message
        assert "secret" not in message


@given(st.text("ab1"), st.text())
def test_no_password_is_shown(user, password):
    assert shown(f"https://{user}:{password}@example.org/a") == "https://example.org/a"


def test_an_at_sign_in_a_path_is_shown():
    assert shown("https://example.org/@blog/post") == "https://example.org/@blog/post"
