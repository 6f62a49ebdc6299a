"""The protocol's messages, to and from the platform's terms."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any, Literal

from pydantic import BaseModel, Field

from claimgraph.domain.errors import InvalidInput
from claimgraph.domain.external_ids import external_key
from claimgraph.domain.limits import MAX_CLAIM_CHARS
from claimgraph.domain.matching import DEFAULT_CANDIDATES, MAX_CANDIDATES, MatchQuery
from claimgraph.domain.records import Subject
from claimgraph.platform.matching import MAX_BATCH, MatchResult
from claimgraph.platform.subjects import ListedSubject

Json = dict[str, Any]

MAX_EXTENDED = 1_000
# The type that every subject has.
ANY_SUBJECT = {"id": "Subject", "name": "Any subject"}

_OWN_PROPERTIES = {
    "external_id": "Outside id (NAMESPACE:ID)",
    "class": "Class",
    "description": "Description",
}
# These may be asked for before any subject is pinned in them.
_CATALOGUES = ("wikidata", "numista", "github")


class _Entity(BaseModel):
    id: str


_Value = str | bool | int | float | _Entity


class _Constraint(BaseModel):
    pid: str
    v: _Value | list[_Value]

    @property
    def texts(self) -> list[str]:
        return [_as_text(value) for value in (self.v if isinstance(self.v, list) else [self.v])]


class Query(BaseModel):
    """Unknown fields are let through, as clients send some of their own."""

    query: str | None = None
    type: str | list[str] | None = None
    type_strict: Literal["should", "any", "all"] | None = None
    limit: int | None = Field(None, ge=1)
    properties: list[_Constraint] = []


class Extension(BaseModel):
    ids: list[str] = Field(max_length=MAX_EXTENDED)
    properties: list[_Entity] = Field(max_length=100)


def manifest(url: str) -> Json:
    def service(path: str) -> Json:
        return {"service_url": url, "service_path": path}

    return {
        "versions": ["0.2"],
        "name": "claimgraph subjects",
        "serviceVersion": version("claimgraph"),
        "identifierSpace": "urn:uuid:",
        "schemaSpace": "http://www.w3.org/2002/07/owl#Thing",
        "defaultTypes": [ANY_SUBJECT],
        "batchSize": MAX_BATCH,
        "view": {"url": url + "/subjects/{{id}}"},
        "preview": {"url": url + "/subjects/{{id}}", "width": 420, "height": 220},
        "suggest": {kind: service(f"/suggest/{kind}") for kind in ("entity", "type", "property")},
        "extend": {"propose_properties": service("/properties"), "property_settings": []},
    }


def properties(namespaces: Iterable[str]) -> dict[str, str]:
    """Each property's name by its id. Every namespace of outside ids is a property."""
    return {name: f"{name} id" for name in (*_CATALOGUES, *namespaces)} | _OWN_PROPERTIES


def require_known(ids: Iterable[str], known: Mapping[str, str]) -> None:
    for pid in ids:
        if pid not in known:
            raise InvalidInput(f"There is no property {pid[:100]!r}.", f"Use {', '.join(known)}.")


def to_match_query(query: Query) -> MatchQuery:
    """An odd cell must not fail its batch, so one that cannot be an id is passed over."""
    if query.query is None and not query.properties:
        raise InvalidInput("A query needs `query` or `properties`.")
    types = [query.type] if isinstance(query.type, str) else query.type or []
    classes = [] if ANY_SUBJECT["id"] in types else list(types)
    context, keys = [], []
    for constraint in query.properties:
        for text in constraint.texts:
            if constraint.pid == "class":
                classes.append(text)
            elif constraint.pid == "description":
                context.append(text)
            elif key := _key(constraint.pid, text):
                keys.append(key)
    return MatchQuery(
        text=(query.query or "")[:MAX_CLAIM_CHARS],
        external_ids=tuple(keys),
        classes=tuple(name for name in classes if name.strip()),
        include_unclassed=query.type_strict == "should",
        context=" ".join(context)[:MAX_CLAIM_CHARS],
        limit=min(query.limit or DEFAULT_CANDIDATES, MAX_CANDIDATES),
    )


def candidates(result: MatchResult) -> Json:
    return {
        "result": [
            {**entity(each.subject, "type"), "score": each.score, "match": each.match}
            for each in result.candidates
        ]
    }


def entity(subject: ListedSubject, types_as: str) -> Json:
    kind = subject.subject_class
    return {
        "id": subject.id,
        "name": subject.canonical_name,
        "description": subject.distinction,
        types_as: [{"id": kind, "name": kind} if kind else ANY_SUBJECT],
    }


def extension(request: Extension, found: Mapping[str, Subject], names: Mapping[str, str]) -> Json:
    """An id that no subject has gets a row with no values."""
    wanted = [each.id for each in request.properties]
    return {
        "meta": [{"id": pid, "name": names[pid]} for pid in wanted],
        "rows": {
            key: {pid: [{"str": text} for text in _values(found.get(key), pid)] for pid in wanted}
            for key in request.ids
        },
    }


def _values(subject: Subject | None, pid: str) -> Sequence[str]:
    if subject is None:
        return []
    if pid == "external_id":
        return [pin.key for pin in subject.external_ids]
    if pid in _OWN_PROPERTIES:
        value = subject.subject_class if pid == "class" else subject.description
        return [value] if value else []
    return [pin.id for pin in subject.external_ids if pin.namespace == pid]


def _key(pid: str, text: str) -> str | None:
    bare = text.strip().removeprefix(f"{pid}:")
    with suppress(ValueError):
        return external_key(bare if pid == "external_id" else f"{pid}:{bare}")
    return None


def _as_text(value: _Value) -> str:
    if isinstance(value, _Entity):
        return value.id
    # A spreadsheet may hold the id 1492 as the number 1492.0.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
