"""The text layer of a PDF."""

import threading
from contextlib import closing, suppress

import pypdfium2

from claimgraph.documents.dates import UnclearDate, leading_date
from claimgraph.documents.decoding import tidy
from claimgraph.documents.topics import topic_of
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.limits import MAX_NAME_CHARS

# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()
_LOCKED = {pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY}
# PDFium joins a word that was broken across lines and marks the break. The page showed a hyphen.
_AS_PRINTED = {0xFFFE: "-\n", 0x02: "-\n", 0x0C: "\n"}
_UNPRINTABLE = dict.fromkeys([*range(0x09), 0x0B, *range(0x0E, 0x20)])


def read_pdf(data: bytes, stem: str) -> Document:
    """Pages are separated by form feeds. A page that is only an image gives a warning."""
    try:
        pages, title, author = _read(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise UnreadableSource(
                "The PDF is encrypted.", "Save a copy without the password."
            ) from error
        raise UnreadableSource("The PDF is corrupt or incomplete.") from error
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise UnreadableSource("The PDF has no text, only images.", "Run OCR on it first.")
    warnings = [f"{blank} of {len(pages)} pages have no text."] if blank else []
    published_at = None
    try:
        published_at = leading_date(pages[0])
    except UnclearDate as error:
        warnings.append(f"The date line was ignored: {error}.")
    return Document(
        text="\f".join(pages),
        markup=Markup.PAGES,
        source_type="PDF",
        title=title or stem[:MAX_NAME_CHARS] or None,
        topic=topic_of(title, stem, pages[0]),
        published_at=published_at,
        author=author,
        warnings=tuple(warnings),
    )


def _read(data: bytes) -> tuple[list[str], str | None, str | None]:
    # Everything is closed under the lock, and not left to the collector on some other thread.
    with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
        pages = []
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as layer:
                pages.append(tidy(layer.get_text_range()).translate(_UNPRINTABLE | _AS_PRINTED))
        return pages, _property(pdf, "Title"), _property(pdf, "Author")


def _property(pdf: pypdfium2.PdfDocument, key: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return " ".join(tidy(pdf.get_metadata_value(key)).split())[:MAX_NAME_CHARS] or None
    return None
