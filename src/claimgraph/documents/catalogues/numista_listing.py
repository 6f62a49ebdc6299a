"""A saved page of Numista's catalogue, read into the shape that its API gives a type."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any

from claimgraph.documents.catalogues.numista import read_types
from claimgraph.domain.documents import Document
from claimgraph.domain.source_types import Catalogue

_PIECE = "description_piece"
_TYPE_LINK = re.compile(r"(?:^|/)(?:pieces|note|exonumia)?([0-9]{1,12})(?:\.html|/)?$")
_YEARS = re.compile(r"(?:ND ?)?\(?([0-9]{1,4})(?: ?[-–] ?([0-9]{1,4}))?\)?")
_WEIGHT = re.compile(r"([0-9]+(?:[.,][0-9]+)?) g")
_SIZE = re.compile(r"(?:[∅⌀øØ] ?)?([0-9]+(?:[.,][0-9]+)?)(?: ?[×x] ?([0-9]+(?:[.,][0-9]+)?))? mm")
_REFERENCE = re.compile(r"([^#]{1,40})# ?(.+)")


def is_listing(data: bytes) -> bool:
    return bool(re.search(rb"<div\b[^<>]{0,200}\b%b\b" % _PIECE.encode(), data))


def read_listing(page: str) -> Document | None:
    """None unless the page lists a type."""
    parser = _Pieces()
    # The parser fails on a marked section that it does not know, which browsers pass over.
    parser.feed(page.replace("<![", "<!-["))
    if not any(piece.id for piece in parser.pieces):
        return None
    return read_types(Catalogue.NUMISTA_LISTING_HTML, [piece.as_type() for piece in parser.pieces])


@dataclass(slots=True)
class _Piece:
    id: str = ""
    issuer: str = ""
    # The text of its link, of its <em>, and of the rest.
    texts: dict[str, str] = field(default_factory=lambda: dict.fromkeys(("a", "em", "div"), ""))

    def as_type(self) -> dict[str, Any]:
        item: dict[str, Any] = {
            "id": self.id,
            "title": self.texts["a"],
            "issuer": {"name": self.issuer},
            "type": self.texts["em"].rpartition("›")[2],
            "references": [],
        }
        for line in (" ".join(line.split()) for line in self.texts["div"].split("\n")):
            if years := _YEARS.fullmatch(line):
                item |= {"min_year": years[1], "max_year": years[2] or years[1]}
            elif "•" in line or _WEIGHT.fullmatch(line) or _SIZE.fullmatch(line):
                item |= _physical(line)
            else:
                matches = filter(None, map(_REFERENCE.fullmatch, line.split(", ")))
                item["references"] += [
                    {"catalogue": {"code": match[1]}, "number": match[2]}
                    for match in matches
                    if match[1] != "N"
                ]
        return item


def _physical(line: str) -> dict[str, str]:
    """Read `Aluminium • 1.1 g • ⌀ 19.0 mm`, of which any part may be missing."""
    found = {}
    for place, part in enumerate(part.strip() for part in line.split("•")):
        if weight := _WEIGHT.fullmatch(part):
            found["weight"] = weight[1].replace(",", ".")
        elif size := _SIZE.fullmatch(part):
            found["size"], found["size2"] = (each.replace(",", ".") for each in size.groups(""))
        elif place == 0:
            found["composition"] = part
    return found


class _Pieces(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[_Piece] = []
        # How many <div>s are open in the current piece, and which of its texts is being read.
        self._depth = 0
        self._within = "div"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "div" and _PIECE in given.get("class", "").split():
            self.pieces.append(_Piece())
            self._depth, self._within = 1, "div"
        elif self._depth:
            self._enter(self.pieces[-1], tag, given)

    def _enter(self, piece: _Piece, tag: str, given: dict[str, str]) -> None:
        link = _TYPE_LINK.search(given.get("href", ""))
        if tag in ("div", "br", "p"):
            self._depth += tag == "div"
            self.handle_data("\n")
        elif tag == "img" and "/pays/" in given.get("src", ""):
            piece.issuer = given.get("title", "")
        elif tag == "a" and link and not piece.texts["a"].strip():
            piece.id, self._within = link[1], "a"
        elif tag == "em" and not piece.texts["em"]:
            self._within = "em"

    def handle_endtag(self, tag: str) -> None:
        if self._depth and tag in ("div", self._within):
            self._within = "div"
            self.handle_data("\n")
            self._depth -= tag == "div"

    def handle_data(self, data: str) -> None:
        if self._depth:
            self.pieces[-1].texts[self._within] += data
