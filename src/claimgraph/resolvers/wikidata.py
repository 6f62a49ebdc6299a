"""Wikidata, or any Wikibase, as an authority on everything."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from claimgraph.domain.authorities import GENERAL, Entity
from claimgraph.domain.external_ids import external_key, handle_of, namespace_of
from claimgraph.resolvers.evidence import split_qualifier
from claimgraph.resolvers.shapes import others, reading_reply, text_of
from claimgraph.settings import Settings
from claimgraph.web import ErrorReply, Web

CANDIDATES = 10
_BATCH = 50
# A name that is the same in every language is kept under `mul` alone.
_LANGUAGES = ("en", "mul")
_MAX_SEARCH_CHARS = 250
_HUMAN = "Q5"
_DISAMBIGUATION_PAGES = frozenset({"Q4167410", "Q22808320"})
_CROSS_IDS = {
    "P10205": "numista:",
    "P2950": "nomisma:",
    "P356": "doi:",
    "P212": "isbn:",
    "P957": "isbn:",
}


class Wikidata:
    name = "wikidata"
    version = "1"
    namespaces = frozenset({"wikidata"})
    domains = frozenset({GENERAL})
    unusable = None

    def __init__(self, settings: Settings, web: Web) -> None:
        self._web = web
        base = settings.wikidata_url.rstrip("/")
        self.url = base if base.endswith(".php") else base.removesuffix("/w") + "/w/api.php"

    def search(self, name: str) -> list[Entity]:
        # Labels carry no qualifier, so `Mercury (planet)` is found as `Mercury`.
        bare, qualifier = split_qualifier(name)
        return self._search(name) or (self._search(bare) if qualifier else [])

    def _search(self, name: str) -> list[Entity]:
        reply = self._ask(
            action="wbsearchentities",
            search=name[:_MAX_SEARCH_CHARS],
            language="en",
            uselang="en",
            type="item",
            limit=CANDIDATES,
        )
        with reading_reply("Wikidata"):
            hits = reply["search"]
            return candidates_from(hits, self._records([hit["id"] for hit in hits]))

    def fetch(self, keys: Sequence[str]) -> Mapping[str, Entity | None]:
        ids = {key: key.partition(":")[2] for key in keys}
        with reading_reply("Wikidata"):
            records = self._records(list(ids.values()))
            # An id that the reply passes over has not been said to be missing.
            return {key: entity_from(records[id_]) for key, id_ in ids.items()}

    def _records(self, ids: list[str]) -> dict[str, Any]:
        ids = list(dict.fromkeys(ids))
        records: dict[str, Any] = {}
        for start in range(0, len(ids), _BATCH):
            records |= self._batch(ids[start : start + _BATCH])
        return records

    def _batch(self, ids: list[str]) -> dict[str, Any]:
        try:
            reply = self._ask(
                action="wbgetentities",
                ids="|".join(ids),
                props="info|labels|descriptions|aliases|claims|sitelinks",
                languages="|".join(_LANGUAGES),
                languagefallback=1,
            )
        except ErrorReply as refusal:
            if not isinstance(refusal.error, dict) or refusal.error.get("code") != "no-such-entity":
                raise
            if len(ids) == 1:
                return {ids[0]: {"missing": ""}}
            # One id that was never issued fails its whole batch.
            return self._batch(ids[: len(ids) // 2]) | self._batch(ids[len(ids) // 2 :])
        return dict((reply or {}).get("entities") or {})

    def _ask(self, **params: str | int) -> Any:
        return self._web.get_json(self.url, {**params, "format": "json"})


def candidates_from(hits: Sequence[Any], records: Mapping[str, Any]) -> list[Entity]:
    """Search hits in their order, each filled in from its full record where there is one."""
    found: dict[str, Entity] = {}
    for hit in hits:
        record = records.get(hit["id"]) or {"missing": ""}
        entity = _entity({"id": hit["id"]} if "missing" in record else record, hit)
        if not _is_disambiguation(record, entity):
            found.setdefault(entity.key, entity)
    return list(found.values())


def entity_from(record: Any) -> Entity | None:
    """One of the `entities` of a reply. A redirect's record has its target's id."""
    return None if "missing" in record else _entity(record, {})


def _entity(record: Any, hit: Any) -> Entity:
    id_ = (record.get("redirects") or {}).get("to") or record["id"]
    # A lexeme has lemmas, in its own language, in place of labels.
    labels = _terms(record, "labels") or [
        lemma["value"] for lemma in (record.get("lemmas") or {}).values()
    ]
    matched = (hit.get("match") or {}).get("text")
    names = others([*labels, hit.get("label"), _displayed(hit, "label"), matched], "")
    label = names[0] if names else id_
    about = [*_terms(record, "descriptions"), hit.get("description")]
    descriptions = others([*about, _displayed(hit, "description")], "")
    classes = _items(record, "P31")
    return Entity(
        key=external_key(f"wikidata:{id_}"),
        label=label,
        description=descriptions[0] if descriptions else None,
        aliases=others([*labels, *_terms(record, "aliases"), *(hit.get("aliases") or ())], label),
        subject_class=f"wd:{classes[0]}" if classes else None,
        same_as=_same_as(record),
        prominence=len(record["sitelinks"]) if "sitelinks" in record else None,
    )


def _displayed(hit: Any, part: str) -> Any:
    return ((hit.get("display") or {}).get(part) or {}).get("value")


def _terms(record: Any, kind: str) -> list[str]:
    # An empty map may arrive as an empty list.
    by_language = record.get(kind) or {}
    found = (by_language.get(language, []) for language in _LANGUAGES)
    return [t["value"] for terms in found for t in (terms if isinstance(terms, list) else [terms])]


def _values(record: Any, property_: str) -> list[Any]:
    """Those of the best rank: preferred, or else normal, and never deprecated."""
    statements = (record.get("claims") or {}).get(property_, ())
    for rank in ("preferred", "normal"):
        if snaks := [s["mainsnak"] for s in statements if s.get("rank", "normal") == rank]:
            return [snak["datavalue"]["value"] for snak in snaks if "datavalue" in snak]
    return []


def _items(record: Any, property_: str) -> list[str]:
    return [value.get("id") or f"Q{value['numeric-id']}" for value in _values(record, property_)]


def _is_disambiguation(record: Any, entity: Entity) -> bool:
    described = (entity.description or "").lower()
    return bool(_DISAMBIGUATION_PAGES.intersection(_items(record, "P31"))) or (
        described.startswith(("wikimedia", "wikipedia")) and "disambiguation page" in described
    )


def _same_as(record: Any) -> tuple[str, ...]:
    """An item with several ids in one catalogue is wider than each of them, so those go."""
    keys: dict[str, set[str]] = {}
    for text in _written_ids(record):
        with suppress(ValueError):  # Editors make slips, such as an ISBN that fails its check.
            key = external_key(text)
            keys.setdefault(namespace_of(key), set()).add(key)
    return tuple(only.pop() for only in keys.values() if len(only) == 1)


def _written_ids(record: Any) -> Iterator[str]:
    for property_, prefix in _CROSS_IDS.items():
        yield from (f"{prefix}{value}" for value in _values(record, property_))
    # A project's account, or a folder in a repository that it shares, is not the project.
    if _HUMAN in _items(record, "P31"):
        yield from (f"github:{login}" for login in _values(record, "P2037"))
    for url in filter(None, map(text_of, _values(record, "P1324"))):
        with suppress(ValueError):
            if "/" in (handle_of(external_key(url)) or "") and url.rstrip("/").count("/") == 4:
                yield url
