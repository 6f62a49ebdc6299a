"""Recognising a catalogue's reply by its shape."""

import json
import re
from collections.abc import Callable
from functools import partial

from claimgraph.documents.catalogues.github import read_gist, read_repository
from claimgraph.documents.catalogues.nomisma import read_nomisma
from claimgraph.documents.catalogues.numista import read_issuer, read_type
from claimgraph.documents.catalogues.numista_listing import is_listing, read_listing
from claimgraph.documents.catalogues.parts import NoRecord
from claimgraph.documents.catalogues.wikidata import read_wikidata
from claimgraph.documents.decoding import decode
from claimgraph.domain.documents import Document
from claimgraph.domain.source_types import Catalogue

# Each gives None for a reply that is not of its kind.
_READERS: dict[str, Callable[[object], Document | None]] = {
    Catalogue.WIKIDATA_API: read_wikidata,
    Catalogue.NOMISMA_API: read_nomisma,
    Catalogue.GITHUB_GIST: read_gist,
    Catalogue.GITHUB_REPO: read_repository,
    Catalogue.NUMISTA_API_ISSUER: read_issuer,
    Catalogue.NUMISTA_API_COIN: read_type,
}
_WHEN_TOLD = _READERS | {Catalogue.NUMISTA_API_COIN: partial(read_type, insist=True)}
# A README or a gist's file may be deposited under these types by itself, as prose.
_MAY_BE_PROSE = (Catalogue.GITHUB_REPO, Catalogue.GITHUB_GIST)
# After any byte order mark, and with the NULs of UTF-16.
_JSON_OPENING = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*(?:\[[\0\s]*)?\{")
_HTML_OPENING = re.compile(rb"[\xef\xbb\xbf\s]*<")


def read_reply(data: bytes, source_type: str | None, is_json: bool) -> Document | None:
    """The reply's records, or None if the bytes are something else.

    Raises `NoRecord` for an error reply, for one that is not what `source_type` says, and for
    malformed JSON where `is_json` promised some.
    """
    if source_type == Catalogue.NUMISTA_LISTING_HTML:
        return _demand(read_listing(decode(data)), source_type)
    if _HTML_OPENING.match(data) and is_listing(data):
        return read_listing(decode(data))
    is_demanded = source_type in _READERS and source_type not in _MAY_BE_PROSE
    if not (is_json or is_demanded or _JSON_OPENING.match(data)):
        return None
    try:
        reply = json.loads(data)
    except (ValueError, RecursionError) as error:
        if data.strip() and (is_json or is_demanded):
            raise NoRecord(f"It is not valid JSON{_where(error)}.") from None
        return None
    if source_type in _WHEN_TOLD:
        return _demand(_WHEN_TOLD[source_type](reply), source_type)
    return next(filter(None, (read(reply) for read in _READERS.values())), None)


def _demand(document: Document | None, source_type: str) -> Document:
    if document is None:
        raise NoRecord(f"It does not have the shape of a {source_type} source.")
    return document


def _where(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f" at line {error.lineno}, column {error.colno}; it may have been cut short"
    return ""
