"""Logins in URLs, and redirects."""

from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.corpus import redirect_key
from claimgraph.domain.urls import without_login


@given(
    st.sampled_from(["", "me@", "me:secret@", "me:p@ss:word@"]),
    st.sampled_from(["example.org", "example.org:8080", "[::1]", "[::1]:80"]),
    st.sampled_from(["", "/", "/@blog/post", "/pkg@1.0?to=a:b@c", "?to=me@example.org"]),
)
def test_only_the_login_is_removed(login, host, rest):
    assert without_login(f"https://{login}{host}{rest}") == f"https://{host}{rest}"


def test_a_password_that_is_not_escaped_is_removed_too():
    assert without_login("bolt://me:a/b#c@example.org") == "bolt://example.org"
    assert without_login("https://me:80/b@example.org", wary=True) == "https://example.org"
    assert without_login("curator@example.org") == "curator@example.org"


def test_a_redirect_leads_to_another_page_unless_it_only_respells_the_address():
    asked = "http://example.org/a"
    assert redirect_key(asked, "https://www.example.org/a/") is None
    assert redirect_key(asked, f"{asked}?login=1")
    assert redirect_key(asked, f"{asked}/b?sig=1") == redirect_key(asked, f"{asked}/b?sig=2")
