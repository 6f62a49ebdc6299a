"""Choosing the reader for a source."""

import re
from email.message import Message
from enum import Enum, auto

from claimgraph.documents.catalogues.parts import NoRecord
from claimgraph.documents.catalogues.replies import read_reply
from claimgraph.documents.decoding import decode, tidy
from claimgraph.documents.notes import read_note
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.errors import UnreadableSource


class _Format(Enum):
    MARKDOWN = auto()
    TEXT = auto()
    HTML = auto()
    PDF = auto()


_BY_SUFFIX = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd"], _Format.MARKDOWN),
    **dict.fromkeys([".txt", ".text"], _Format.TEXT),
    **dict.fromkeys([".html", ".htm", ".xhtml"], _Format.HTML),
    ".pdf": _Format.PDF,
}
_BY_MEDIA_TYPE = {
    **dict.fromkeys(["text/markdown", "text/x-markdown"], _Format.MARKDOWN),
    **dict.fromkeys(["text/html", "application/xhtml+xml"], _Format.HTML),
    **dict.fromkeys(["application/pdf", "application/x-pdf"], _Format.PDF),
}
_UNINFORMATIVE = {"", "application/octet-stream", "binary/octet-stream", "application/download"}
_SUFFIX = re.compile(r"\.[A-Za-z]{1,8}$")
_HTML_OPENING = re.compile(rb"\s*<(?:!doctype html|html)", re.I)

SUFFIXES = frozenset(_BY_SUFFIX)
JSON_SUFFIXES = frozenset({".json", ".jsonld"})
_NO_REPLY = "It is JSON, but not a reply of Wikidata, Numista, Nomisma or GitHub"


def read_document(
    data: bytes,
    name: str,
    media_type: str | None = None,
    source_type: str | None = None,
    in_folder: bool = False,
) -> Document:
    """Read a source, or raise `UnreadableSource`. Safe to call from several threads.

    `name` is the file's name, or "" for pasted text, which is read as Markdown. `media_type` is
    an HTTP Content-Type header, and wins over the name. A catalogue's reply is known by its
    shape, or by `source_type`. Other JSON is read as text, but `in_folder` raises `NoRecord`.
    """
    name = tidy(name).strip()
    stem = _SUFFIX.sub("", name)
    header = Message()
    header["Content-Type"] = tidy(media_type or "")
    charset = header.get_content_charset()
    essence = (media_type or "").partition(";")[0].strip().lower()
    suffix = name[len(stem) :].lower()
    is_json = suffix in JSON_SUFFIXES and essence in _UNINFORMATIVE
    if reply := read_reply(data, source_type, is_json):
        return reply
    if is_json and data.strip():
        if in_folder:
            raise NoRecord(f"{_NO_REPLY}.")
        note = read_note(decode(data), stem, Markup.PLAIN)
        return note.model_copy(update={"warnings": (f"{_NO_REPLY}, so it was read as text.",)})
    match _format(data, name, suffix, essence):
        # The libraries behind these two are slow to import.
        case _Format.PDF:
            from claimgraph.documents.pdf import read_pdf

            return read_pdf(data, stem)
        case _Format.HTML:
            from claimgraph.documents.web_page import read_web_page

            return read_web_page(data, stem, charset)
        case _Format.MARKDOWN:
            return read_note(decode(data, charset), stem, Markup.MARKDOWN)
        case _Format.TEXT:
            return read_note(decode(data, charset), stem, Markup.PLAIN)


def _format(data: bytes, name: str, suffix: str, media_type: str) -> _Format:
    if media_type in _BY_MEDIA_TYPE:
        return _BY_MEDIA_TYPE[media_type]
    if data.startswith(b"%PDF-"):
        return _Format.PDF
    if media_type.startswith("text/"):
        # Code hosts serve Markdown as text/plain, which it also is.
        return _Format.MARKDOWN if _BY_SUFFIX.get(suffix) is _Format.MARKDOWN else _Format.TEXT
    if media_type not in _UNINFORMATIVE:
        raise _unsupported(f"The content type {tidy(media_type)[:100]}")
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if data.startswith(b"{\\rtf"):
        raise _unsupported("Rich Text Format")
    if not name:
        return _Format.MARKDOWN
    return _Format.HTML if _HTML_OPENING.match(data) else _Format.TEXT


def _unsupported(what: str) -> UnreadableSource:
    return UnreadableSource(f"{what} is not supported.", "Markdown, text, HTML and PDF are.")
