"""An entity's statements in one shape, from either the Action API's JSON or the REST API's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from claimgraph.documents.catalogues.loose import at, listed, mapping, text
from claimgraph.domain.catalogue import Gap, Rank

ENTITY_ID = re.compile(r"[QPL][1-9][0-9]{0,17}")
_PROPERTY_ID = re.compile(r"P[1-9][0-9]{0,17}")
_GAPS = {"somevalue": Gap.UNKNOWN, "novalue": Gap.NONE}
_ID_LETTERS = {"item": "Q", "property": "P", "lexeme": "L"}
# Names of files on Wikimedia Commons, which say nothing as text.
_FILE_TYPES = {"commonsMedia", "localMedia", "geo-shape", "tabular-data"}
# Wikimedia's own categories, templates, galleries and projects.
_HOUSEKEEPING = {
    *("P373", "P910", "P935", "P1151", "P1424", "P1464", "P1465", "P1472", "P1612", "P1740"),
    *("P1791", "P1792", "P2959", "P3876", "P4195", "P5008", "P6104", "P7084", "P7561", "P7867"),
    "P8989",
}
# Qualifiers that are about the statement's upkeep or its source, and not about the world.
_BOOKKEEPING = {"P805", "P813", "P1545", "P1810", "P1932", "P7452"}


@dataclass(frozen=True, slots=True)
class Snak:
    """A property with its value, or with a gap in place of one."""

    property: str
    datatype: str
    content: Any
    gap: Gap | None

    def entity_id(self) -> str:
        """The entity that is its value, or ""."""
        if isinstance(self.content, str):
            return text(self.content) if self.datatype.startswith("wikibase-") else ""
        letter = _ID_LETTERS.get(text(self.content, "entity-type"))
        number = text(self.content, "numeric-id")
        return text(self.content, "id") or (letter + number if letter and number else "")

    def unit_id(self) -> str:
        unit = text(self.content, "unit").rpartition("/")[2]
        return "" if unit == "1" else unit


@dataclass(frozen=True, slots=True)
class Statement:
    main: Snak
    rank: Rank
    qualifiers: tuple[Snak, ...]

    def qualified_by(self, property_id: str) -> list[Snak]:
        return [snak for snak in self.qualifiers if snak.property == property_id]


def statements(entity: object) -> Iterator[Statement]:
    """Those that are about the entity itself, in the order of their properties' numbers."""
    groups = mapping(entity, "claims") or mapping(entity, "statements")
    for property_id in sorted(filter(_PROPERTY_ID.fullmatch, groups), key=lambda id_: int(id_[1:])):
        for raw in listed(groups, property_id):
            main = _snak(at(raw, "mainsnak") or raw, property_id)
            if _is_wanted(main, _HOUSEKEEPING):
                rank = next((rank for rank in Rank if rank == at(raw, "rank")), Rank.NORMAL)
                yield Statement(main, rank, _qualifiers(raw))


def referenced_ids(entity: object) -> set[str]:
    """The properties, items and units whose labels are needed to word the entity's statements."""
    found = set()
    for statement in statements(entity):
        for snak in (statement.main, *statement.qualifiers):
            globe = text(snak.content, "globe").rpartition("/")[2]
            found |= {snak.property, snak.entity_id(), snak.unit_id(), globe}
    return set(filter(ENTITY_ID.fullmatch, found))


def _qualifiers(raw: object) -> tuple[Snak, ...]:
    if grouped := mapping(raw, "qualifiers"):
        snaks = [_snak(each, id_) for id_ in sorted(grouped) for each in listed(grouped, id_)]
    else:
        snaks = [_snak(each, text(each, "property", "id")) for each in listed(raw, "qualifiers")]
    return tuple(snak for snak in snaks if _is_wanted(snak, _BOOKKEEPING))


def _is_wanted(snak: Snak, unwanted: set[str]) -> bool:
    return snak.datatype not in _FILE_TYPES and snak.property not in unwanted


def _snak(raw: object, property_id: str) -> Snak:
    if kind := text(raw, "snaktype"):
        datatype, content = text(raw, "datatype"), at(raw, "datavalue", "value")
    else:
        kind = text(raw, "value", "type")
        datatype = text(raw, "property", "data_type") or text(raw, "property", "data-type")
        content = at(raw, "value", "content")
    return Snak(property_id, datatype, content, _GAPS.get(kind))
