import gzip
import sqlite3
import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import repeat

import pytest

from claimgraph.domain.errors import AuthorityUnavailable
from claimgraph.web import CallsSpent, Web, pacing, session
from tests.support.authority_server import json_page
from tests.support.web_server import Page, WebServer, Wire, closed_url, redirect

SECRET = "s3cr3t-value"
ANSWER = {"answer": 42}


@pytest.fixture
def site():
    with WebServer({"/ok": json_page(ANSWER)}) as site:
        yield site


@pytest.fixture
def waits(monkeypatch):
    """The pauses that would have been made."""
    asked = []
    monkeypatch.setattr(pacing.time, "sleep", asked.append)
    return asked


def cached(tmp_path):
    with closing(sqlite3.connect(tmp_path / "lookups" / "replies.sqlite")) as database:
        return [zlib.decompress(row[0]) for row in database.execute("SELECT value FROM responses")]


def in_turn(*pages):
    remaining = iter(pages)
    return lambda _: next(remaining)


def test_an_unused_web_loads_no_http_library_and_writes_nothing(tmp_path):
    script = (
        "import pathlib, sys; from claimgraph.web import Web;"
        "Web(pathlib.Path(sys.argv[1], 'x'), None, False).close();"
        "print('requests' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path]).strip() == b"False"
    assert not list(tmp_path.iterdir())


def test_a_reply_is_reused_until_it_expires(web, site, monkeypatch):
    assert [web.get_json(f"{site.url}/ok", {"q": q}) for q in "aab"] == [ANSWER] * 3
    assert web.calls == 2
    web.get_json(f"{site.url}/ok", {"q": "a"}, cache=False)
    monkeypatch.setattr(session, "FRESH_FOR", timedelta(0))
    web.get_json(f"{site.url}/ok", {"q": "a"})
    assert web.calls == len(site.requests) == 4
    assert site.requests[0].headers["User-Agent"].endswith("(curator@example.org)")


def test_offline_uses_even_an_old_reply_and_sends_nothing(web, site, tmp_path, monkeypatch):
    web.get_json(f"{site.url}/ok")
    monkeypatch.setattr(session, "FRESH_FOR", timedelta(0))
    with closing(Web(tmp_path / "lookups", None, offline=True)) as offline:
        assert offline.get_json(f"{site.url}/ok") == ANSWER
        with pytest.raises(AuthorityUnavailable, match="CLAIMGRAPH_OFFLINE"):
            offline.get_json(f"{site.url}/other")
    assert len(site.requests) == 1


def test_a_cached_response_keeps_its_body_and_paging_link(web, site):
    headers = {"Link": '</2>; rel="next"', "Content-Encoding": "gzip"}
    site.pages["/1"] = Page(gzip.compress(b"raw"), "text/plain", headers=headers)
    for response in (web.get(f"{site.url}/1"), web.get(f"{site.url}/1")):
        assert (response.content, response.links["next"]["url"]) == (b"raw", "/2")
    assert web.calls == 1


@pytest.mark.parametrize("status", [404, 410])
def test_absence_is_none_and_is_not_remembered(web, site, tmp_path, status):
    site.pages["/gone"] = json_page({"error_message": "Not found"}, status)
    assert web.get_json(f"{site.url}/gone") is None
    assert cached(tmp_path) == []


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Page("Slow down", status=429, headers={"Retry-After": 0}), "HTTP 429"),
        (Page("Oops", status=503), "HTTP 503"),
        (json_page({"message": f"Bad token {SECRET}"}, 401), "HTTP 401 .Bad token"),
        (Page("<html>Sign in to the network</html>"), "not JSON"),
        (json_page({"error": {"code": "maxlag", "info": "Lagged\x1b[2J"}}), "maxlag"),
        (json_page({"error_message": "Quota spent"}), "Quota spent"),
        (redirect("/bad"), "redirects more than"),
        (redirect("ftp://127.0.0.1/"), "could not be made"),
        (Wire([b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{}"]), "connection failed"),
    ],
)
def test_a_failure_names_its_cause_and_is_not_cached(web, site, tmp_path, page, cause):
    site.pages["/bad"] = page
    with pytest.raises(AuthorityUnavailable, match=cause) as raised:
        web.get_json(f"{site.url}/bad", headers={"Authorization": f"Bearer {SECRET}"})
    assert SECRET not in str(raised.value)
    assert str(raised.value).isprintable()
    assert cached(tmp_path) == []


def test_a_dead_server_is_named_without_its_password(web):
    with pytest.raises(AuthorityUnavailable, match=r"from 127\.0\.0\.1:\d+: the connection failed"):
        web.get_json(closed_url().replace("//", f"//me:{SECRET}@"))


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\n\r\n", b"HTTP/1.1 200 OK\r\nX: "])
def test_a_server_that_drips_is_given_up_on(web, site, monkeypatch, opening):
    def drips():
        yield opening
        for _ in range(20):
            time.sleep(0.03)
            yield b"1"

    monkeypatch.setattr(session, "TOTAL_SECONDS", 0.2)
    site.pages["/slow"] = Wire(drips())
    with pytest.raises(AuthorityUnavailable, match="timed out"):
        web.get_json(f"{site.url}/slow")


@pytest.mark.parametrize(
    "page",
    [
        Page(repeat(b" " * 4096)),
        Page(gzip.compress(b" " * 10**6), headers={"Content-Encoding": "gzip"}),
        Page(b" " * 10**6, status=302, headers={"Location": "/ok"}),
    ],
)
def test_a_huge_reply_is_cut_off(web, site, monkeypatch, page):
    monkeypatch.setattr(session, "MAX_BYTES", 10**5)
    site.pages["/huge"] = page
    with pytest.raises(AuthorityUnavailable, match="over the limit"):
        web.get(f"{site.url}/huge")


@pytest.mark.parametrize("style", ["retry-after", "github"])
def test_a_short_pause_is_obeyed(web, site, waits, style):
    reset = int(time.time()) + 6
    refusal = json_page({}, 403, X_RateLimit_Remaining=0, X_RateLimit_Reset=reset)
    if style == "retry-after":
        refusal = json_page({}, 429, Retry_After=5)
    site.pages["/busy"] = in_turn(refusal, json_page(ANSWER))
    assert web.get_json(f"{site.url}/busy") == ANSWER
    assert 1 < max(waits) <= 6


def test_a_long_pause_fails_at_once_and_holds_later_requests_back(web, site, waits):
    site.pages["/busy"] = json_page({}, 429, Retry_After=3600)
    for path in ("busy", "ok"):
        with pytest.raises(AuthorityUnavailable, match=r"3\d{3} seconds"):
            web.get_json(f"{site.url}/{path}")
    assert len(site.requests) == 1
    assert not any(waits)


def test_only_public_hosts_are_paced(waits):
    pacer = pacing.Pacer()
    for url in ["http://127.0.0.1/"] * 2 + ["https://api.numista.com/v3/types"] * 2:
        pacer.take_turn(url, time.monotonic() + 20)
    assert [wait > 0 for wait in waits] == [False, False, False, True]


def test_secrets_follow_a_redirect_only_within_their_origin(web, site, tmp_path):
    with WebServer({"/end": json_page(ANSWER, Set_Cookie=f"id={SECRET}")}) as other:
        site.pages |= {"/start": redirect("/next"), "/next": redirect(f"{other.url}/end")}
        for header in ("Numista-API-Key", "Authorization", "X-Plugin-Key"):
            assert web.get_json(f"{site.url}/start", {"h": header}, {header: SECRET}) == ANSWER
            assert site.requests[-1].headers[header] == SECRET
            assert SECRET not in str(other.requests[-1].headers)
    web.get_json(f"{site.url}/ok".replace("//", f"//me:{SECRET}@"), {"api_key": SECRET})
    # All but Numista's reply.
    assert len(cached(tmp_path)) == 3
    assert not any(SECRET.encode() in row for row in cached(tmp_path))


def test_the_call_limit_holds_across_threads_and_spares_the_cache(web, site):
    def ask(number):
        try:
            return web.get_json(f"{site.url}/ok", {"n": number})
        except CallsSpent:
            return None

    ask("warm")
    with web.limited(5), ThreadPoolExecutor(8) as threads:
        assert list(threads.map(ask, range(20))).count(ANSWER) == 5
        assert ask("warm") == ANSWER
    assert ask("after") == ANSWER
    assert web.calls == len(site.requests) == 7


def test_a_damaged_cache_does_not_stop_look_ups(web, site, tmp_path):
    (tmp_path / "lookups").mkdir()
    (tmp_path / "lookups" / "replies.sqlite").write_bytes(b"not a database" * 100)
    assert web.get_json(f"{site.url}/ok") == ANSWER
