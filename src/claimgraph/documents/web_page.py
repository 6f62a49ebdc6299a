"""The main text of an HTML page, as Markdown."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from charset_normalizer.utils import any_specified_encoding

from claimgraph.documents.dates import UnclearDate, leading_date, parse_date
from claimgraph.documents.decoding import decode, tidy
from claimgraph.documents.topics import topic_of
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.limits import MAX_NAME_CHARS

with warnings.catch_warnings():
    # Its downloader, which is not used here, warns that SOCKS proxies are unavailable.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

_PUBLICATION_FIELDS = """
    //meta[@property='article:published_time' or @name='article:published_time'
        or @name='citation_publication_date' or @name='citation_date' or @name='pubdate'
        or @name='dcterms.issued' or @name='DC.date.issued' or @name='date']/@content
    | //*[@itemprop='datePublished']/@content | //*[@itemprop='datePublished']/@datetime
    | //time[@pubdate or contains(@class, 'published')]/@datetime"""
_LINKED_DATA = "//script[@type='application/ld+json']/text()"
_DATE_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_BYLINE = """(//*[contains(@class, 'byline') or contains(@class, 'dateline')
    or contains(@class, 'post-date') or contains(@class, 'entry-date')] | //article/header)[1]"""
_BYLINE_PARTS = re.compile(r"[·•|—–]| on ")
_REVISION = re.compile(r"updated|modified|edited|revised", re.I)
# Citation markers would otherwise end up in the middle of claims.
_FOOTNOTE_MARKS = "//sup[contains(@class, 'reference') or a[starts-with(@href, '#')]]"


def read_web_page(data: bytes, stem: str, charset: str | None) -> Document:
    html = decode(data, charset or any_specified_encoding(data))
    # The library refuses a bare fragment, which browsers show.
    tree = trafilatura.load_html(html if "<html" in html.lower() else f"<html>{html}</html>")
    if tree is None:
        raise _no_text()
    about = trafilatura.extract_metadata(tree, extensive=False)
    published_at = _stated_date(tree)
    markdown = trafilatura.extract(
        tree, output_format="markdown", include_comments=False, prune_xpath=_FOOTNOTE_MARKS
    )
    text = tidy(markdown or "")
    if not text.strip():
        raise _no_text()
    with suppress(UnclearDate):
        published_at = published_at or leading_date(text)
    title = _one_line(about.title)
    return Document(
        text=text,
        markup=Markup.MARKDOWN,
        source_type="WEB_PAGE",
        title=title or stem[:MAX_NAME_CHARS] or None,
        topic=topic_of(title, "" if title else stem, text),
        published_at=published_at,
        author=_one_line(about.author),
    )


def _stated_date(tree: Any) -> datetime | None:
    """The library's own date may be a copyright year or a revision's, so it is not used."""
    for text in _date_candidates(tree):
        with suppress(UnclearDate):
            if moment := parse_date(text):
                return moment
    return None


def _date_candidates(tree: Any) -> Iterator[str]:
    yield from tree.xpath(_PUBLICATION_FIELDS)
    for script in tree.xpath(_LINKED_DATA):
        yield from _DATE_PUBLISHED.findall(script)
    for byline in tree.xpath(_BYLINE):
        first_published = _REVISION.split(byline.text_content())
        if len(first_published) == 1:
            yield from byline.xpath(".//time/@datetime")
        for part in _BYLINE_PARTS.split(first_published[0]):
            yield part.strip().removeprefix("Published").removeprefix("Posted")


def _one_line(text: str | None) -> str | None:
    return " ".join(tidy(text or "").split()).strip(" ·•|")[:MAX_NAME_CHARS] or None


def _no_text() -> UnreadableSource:
    return UnreadableSource(
        "The page has no readable text.", "If scripts draw it, save it from a browser first."
    )
