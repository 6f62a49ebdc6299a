import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.read import SUFFIXES, read_document
from claimgraph.domain.documents import Markup
from claimgraph.domain.errors import UnreadableSource
from tests.support.shared import shared_path

PROSE = (
    "<p>The Varn Lighthouse stands on a reef two miles off the coast, where it has guided ships "
    "since 1871. Its lamp burned paraffin until the tower was wired for electricity in 1954.</p>"
)


def page(head="", body=PROSE):
    return (
        f"<!DOCTYPE html><html><head><title>Varn Lighthouse</title>{head}</head><body>"
        f"<nav><a href='/'>Home</a></nav><article><h1>Varn Lighthouse</h1>{body}</article>"
        "<footer>© 2021 Harbour Trust</footer></body></html>"
    )


def pdf_of(*lines, trailer=""):
    """A one-page PDF. It has no cross-reference table, which the reader rebuilds."""
    shown = "".join(f"({line}) Tj T* " for line in lines)
    content = f"BT /F 12 Tf 14 TL 72 720 Td {shown}ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(content)}>> stream
{content}
endstream endobj
trailer <</Root 1 0 R{trailer}>>
%%EOF""".encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Café Zürich", "“Hi” – €5", "€", "é", "It’s ½ × 3 °C.\n"])
def test_short_texts_are_decoded(text, encoding):
    assert read_document(text.encode(encoding), "a.txt").text == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    text = "Café Zürich opened in 1920 and still serves its “famous” cake.\n"
    assert read_document(text.encode(encoding), "a.txt").text == text


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff")))
def test_clean_utf_8_is_kept_exactly(text):
    assert read_document(text.encode(), "a.md").text == text


def test_line_ends_and_a_stray_nul_are_tidied():
    assert read_document(b"one\r\ntwo\rthr\0ee\n", "a.txt").text == "one\ntwo\nthree\n"


def test_the_declared_charset_is_used():
    data = "Москва — столица.".encode("cp1251")
    document = read_document(data, "a", "text/plain; charset=windows-1251")
    assert document.text == "Москва — столица."


@pytest.mark.parametrize("data", [b"", b" \r\n"])
def test_a_blank_file_is_a_blank_document(data):
    assert not read_document(data, "a.md").text.strip()


@pytest.mark.parametrize(
    ("name", "media_type", "source_type"),
    [
        ("a.MD", None, "LOCAL_MARKDOWN"),
        ("", None, "LOCAL_MARKDOWN"),
        ("a.txt", None, "LOCAL_FILE"),
        ("a.html", None, "WEB_PAGE"),
        ("a.pdf", "text/html; charset=utf-8", "WEB_PAGE"),
        ("a.html", "text/plain", "LOCAL_FILE"),
        ("download", "application/octet-stream", "WEB_PAGE"),
    ],
)
def test_the_media_type_wins_over_the_name(name, media_type, source_type):
    assert read_document(page().encode(), name, media_type).source_type == source_type


def test_a_walk_takes_each_format():
    assert {".md", ".txt", ".html", ".pdf"} <= SUFFIXES


@pytest.mark.parametrize(
    ("data", "name", "media_type", "cause"),
    [
        (bytes(range(256)) * 4, "a.txt", None, "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0", "a.md", None, "binary"),
        (b"anything", "a", "image/png", "image/png"),
        (b"<html><body><script>draw()</script></body></html>", "a.html", None, "no readable text"),
        (b"", "a.html", None, "no readable text"),
        (b"%PDF-1.4 cut off", "a.pdf", None, "corrupt"),
        (b"", "a.pdf", None, "corrupt"),
    ],
)
def test_an_unreadable_source_names_the_cause(data, name, media_type, cause):
    with pytest.raises(UnreadableSource, match=cause):
        read_document(data, name, media_type)


@given(st.binary(max_size=200), st.sampled_from(["a.md", "a.txt", "\udc80.md", ""]))
def test_any_bytes_give_storable_text_or_a_refusal(data, name):
    try:
        document = read_document(data, name)
    except UnreadableSource as error:
        assert any(cause in error.message for cause in ("binary", "PDF", "Rich Text"))
    else:
        assert b"\0" not in (document.text + (document.title or "")).encode()


def test_a_page_becomes_markdown_without_its_furniture():
    document = read_document(page('<meta name="author" content="Ida Moss">').encode(), "p.html")
    assert document.markup is Markup.MARKDOWN
    assert "guided ships since 1871" in document.text
    assert "Home" not in document.text
    assert (document.title, document.author) == ("Varn Lighthouse", "Ida Moss")
    assert document.topic.name == "Varn Lighthouse"


def test_a_page_is_read_in_the_charset_it_states():
    html = page('<meta charset="koi8-r">', "<p>Маяк стоит на рифе с 1871 года.</p>")
    assert "Маяк стоит" in read_document(html.replace("©", "").encode("koi8-r"), "p.html").text


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        ('<meta property="article:published_time" content="2019-06-12T00:00:00Z">', ""),
        ('<script type="application/ld+json">{"datePublished": "2019-06-12"}</script>', ""),
        ("", '<p class="byline">By Ida Moss · 12 June 2019 · Updated 3 May 2020</p>'),
    ],
)
def test_a_page_has_the_date_that_it_states(head, byline):
    document = read_document(page(head, byline + PROSE).encode(), "p.html")
    assert document.published_at == datetime(2019, 6, 12, tzinfo=UTC)


def test_a_revision_or_a_copyright_is_no_publication_date():
    head = '<meta property="article:modified_time" content="2020-05-03">'
    assert read_document(page(head).encode(), "p.html").published_at is None


def test_a_pdf_is_read_from_several_threads():
    data = pdf_of("The tower is 41 m tall.", "It opened in 1871.")
    with ThreadPoolExecutor(8) as pool:
        documents = list(pool.map(lambda _: read_document(data, "tower.pdf"), range(32)))
    assert {(each.text, each.markup) for each in documents} == {
        ("The tower is 41 m tall.\nIt opened in 1871.", Markup.PAGES)
    }


def test_a_pdf_without_a_text_layer_says_so():
    saved = io.BytesIO()
    with pypdfium2.PdfDocument.new() as pdf:
        pdf.new_page(200, 200)
        pdf.save(saved)
    with pytest.raises(UnreadableSource, match="no text"):
        read_document(saved.getvalue(), "scan.pdf")


def test_an_encrypted_pdf_says_so():
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
    with pytest.raises(UnreadableSource, match="encrypted"):
        read_document(pdf_of("Secret.", trailer=lock), "locked.pdf")


def test_a_textbook_keeps_its_pages():
    path = shared_path("data/pdfs/GeoTopo-komprimiert.pdf")
    document = read_document(path.read_bytes(), path.name)
    assert document.text.count("\f") == 116
    assert "\ufffe" not in document.text
