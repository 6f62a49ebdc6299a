"""Small replies in each catalogue's shape, and the claims that a reply gives with no database."""

import asyncio
import base64
import json

from claimgraph.documents.read import read_document
from claimgraph.domain.documents import Chunk, Markup
from claimgraph.domain.extraction import Passage
from claimgraph.domain.record_text import read_sections
from claimgraph.extractors.catalogues import RecordExtractor
from tests.support.shared import shared_path

ENTITY = "http://www.wikidata.org/entity/"
JULIAN = f"{ENTITY}Q1985786"


def fixture(name):
    return shared_path(f"standard/tests/conformance/fixtures/{name}/content.bin")


def read(reply, name="reply.json", **options):
    data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
    return read_document(data, name, **options)


def extractions(document):
    for section in read_sections(document.text):
        if section.header.markup is Markup.RECORDS:
            passage = Passage(Chunk(section.start, section.text), Markup.RECORDS)
            found = asyncio.run(RecordExtractor("test").extract(passage))
            for each in found.candidates:
                assert document.text.startswith(each.quote, section.start + each.offset)
            yield found


def claims(reply, name="reply.json"):
    return [each.claim for found in extractions(read(reply, name)) for each in found.candidates]


def snak(value, datatype="string"):
    if value in ("somevalue", "novalue"):
        return {"snaktype": value}
    if isinstance(value, str) and value.startswith("Q"):
        value, datatype = {"entity-type": "item", "numeric-id": int(value[1:])}, "wikibase-item"
    return {"snaktype": "value", "datatype": datatype, "datavalue": {"value": value}}


def statement(value, rank="normal", **qualifiers):
    grouped = {id_: [snak(each)] for id_, each in qualifiers.items()}
    return {"mainsnak": snak(value), "rank": rank, "qualifiers": grouped}


def time(stamp, precision=11, calendar=f"{ENTITY}Q1985727"):
    return {"time": f"{stamp}T00:00:00Z", "precision": precision, "calendarmodel": calendar}


def labelled(id_, label):
    return {"id": id_, "labels": {"en": {"language": "en", "value": label}}}


def item(id_="Q100", label="Harbour Town", **statements):
    grouped = {key: each if isinstance(each, list) else [each] for key, each in statements.items()}
    return {"type": "item", **labelled(id_, label), "claims": grouped}


def coin(id_, issuer, year):
    return {
        "id": id_,
        "title": "5 Pfennigs",
        "issuer": {"code": issuer.lower(), "name": issuer},
        "min_year": year,
        "max_year": year,
        "weight": 1.1,
    }


def repository(name="harbour/tides", **more):
    return {
        "id": 77,
        "name": name.partition("/")[2],
        "full_name": name,
        "html_url": f"https://github.com/{name}",
        "owner": {"login": name.partition("/")[0], "id": 5},
        "private": False,
        "stargazers_count": 12,
        **more,
    }


def readme(text):
    content = base64.encodebytes(text.encode()).decode()
    return {"name": "README.md", "encoding": "base64", "content": content}


def gist(comments=0, **more):
    return {
        "id": "abc123",
        "public": True,
        "description": "Tide notes",
        "owner": {"login": "harbour", "id": 5},
        "created_at": "2024-01-02T03:04:05Z",
        "comments": comments,
        "files": {
            "notes.md": {"filename": "notes.md", "content": "The Severn has a large tidal range."},
            "tides.py": {"filename": "tides.py", "content": "# The Thames is a river."},
        },
        **more,
    }


def comment(login, body, day="2024-02-03"):
    return {"user": login and {"login": login}, "body": body, "created_at": f"{day}T00:00:00Z"}
