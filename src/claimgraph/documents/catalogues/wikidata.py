"""Wikidata's entities as records."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from claimgraph.documents.catalogues import parts
from claimgraph.documents.catalogues.loose import at, listed, mapping, moment, text
from claimgraph.documents.catalogues.wikidata_statements import ENTITY_ID, Statement, statements
from claimgraph.documents.catalogues.wikidata_values import (
    Values,
    label_of,
    term,
    term_text,
    unlabelled,
)
from claimgraph.domain.catalogue import Fact, Heading, Rank, Record
from claimgraph.domain.documents import Document
from claimgraph.domain.source_types import Catalogue

_INSTANCE_OF = "P31"
# Date of death, and of dissolution.
_ENDINGS = ("P570", "P576")
_SAME_AS = {"P10205": "numista", "P2950": "nomisma", "P356": "doi"}


def read_wikidata(reply: object) -> Document | None:
    """None unless the reply has the shape of `wbgetentities`, or of one entity.

    A deposit adds `referenced`, with the labels of what the entities refer to.
    """
    refuse_error(reply)
    entities = _entities(reply)
    if not entities:
        return None
    found = {id_: each for id_, each in entities.items() if _is_entity(each)}
    values = Values(mapping(reply, "referenced") | found)
    warnings = [f"Wikidata has no entity {id_}." for id_ in entities if id_ not in found]
    records = []
    for asked, entity in found.items():
        stated = list(statements(entity))
        facts = list(_facts(stated, values, entity))
        warnings += parts.left_out(len(stated) - len(facts), "statements")
        description = parts.words(term(at(entity, "descriptions")))
        described = parts.facts("schema:description", "description", description, keyed=False)
        records.append(Record(heading=_heading(asked, entity, stated), facts=(*described, *facts)))
    if bare := _unlabelled_items(records):
        warnings.append(
            f"The reply has no label for {len(bare):,} of the items that it names, so they go by "
            "their ids. Deposit the entity's URL instead, or run `claimgraph subjects fix-labels`."
        )
    edits = filter(None, (moment(entity, "modified") for entity in found.values()))
    return parts.document(
        Catalogue.WIKIDATA_API, records, published_at=max(edits, default=None), warnings=warnings
    )


def refuse_error(reply: object) -> None:
    """MediaWiki sends its errors with HTTP status 200."""
    code, info = text(reply, "error", "code"), text(reply, "error", "info")
    if code and info:
        raise parts.NoRecord(f"It is an error reply from Wikidata ({code[:100]}: {info[:300]}).")


def _entities(reply: object) -> dict[str, Any]:
    if keyed := mapping(reply, "entities"):
        return {id_: each for id_, each in keyed.items() if ENTITY_ID.fullmatch(id_)}
    return {text(each, "id"): each for each in listed(reply) if _is_entity(each)}


def _is_entity(entity: object) -> bool:
    fields = ("labels", "lemmas", "descriptions", "claims", "statements")
    has_content = any(at(entity, field) is not None for field in fields)
    return has_content and bool(ENTITY_ID.fullmatch(text(entity, "id")))


def _facts(stated: list[Statement], values: Values, entity: object) -> Iterator[Fact]:
    as_of = moment(entity, "modified")
    periods = [values.period(statement, as_of) for statement in stated]
    current = Counter(
        statement.main.property
        for statement, period in zip(stated, periods, strict=True)
        if statement.rank is not Rank.DEPRECATED and not period.is_over
    )
    for statement, period in zip(stated, periods, strict=True):
        if value := values.of(statement):
            property_id = statement.main.property
            yield Fact(
                predicate=f"wdt:{property_id}",
                label=values.property_label(property_id),
                value=value,
                period=period,
                notes=values.notes(statement),
                rank=statement.rank,
                one_of_several=current[property_id] > 1 and not period.is_over,
            )


def _heading(asked: str, entity: object, stated: list[Statement]) -> Heading:
    entity_id = text(entity, "id")
    former = text(entity, "redirects", "from") or asked
    keys = [f"wikidata:{entity_id}"]
    for property_id, namespace in _SAME_AS.items():
        if len(same := _best(stated, property_id)) == 1:
            keys.append(f"{namespace}:{text(same[0].main.content)}")
    classes = (each.main.entity_id() for each in _best(stated, _INSTANCE_OF))
    subject_class = next((f"wd:{id_}" for id_ in classes if ENTITY_ID.fullmatch(id_)), None)
    aliases = [
        term_text(each) for code in ("en", "mul") for each in listed(entity, "aliases", code)
    ]
    labelled = parts.topic(label_of(entity))
    topic = parts.topic(
        labelled.name if labelled else entity_id,
        *keys,
        former_keys=[f"wikidata:{former}"] if former != entity_id else [],
        aliases=aliases,
        description=term(at(entity, "descriptions")),
        subject_class=subject_class,
    )
    assert topic  # An id is always a name.
    return Heading(
        topic=topic,
        called=topic.name if labelled else unlabelled(entity_id),
        is_gone=any(_best(stated, property_id) for property_id in _ENDINGS),
    )


def _best(stated: list[Statement], property_id: str) -> list[Statement]:
    """The preferred values of a property, or else its normal ones."""
    held = [each for each in stated if each.main.property == property_id and not each.main.gap]
    preferred = [each for each in held if each.rank is Rank.PREFERRED]
    return preferred or [each for each in held if each.rank is Rank.NORMAL]


def _unlabelled_items(records: list[Record]) -> set[str]:
    topics = [fact.value.topic for record in records for fact in record.facts if fact.value.topic]
    return {topic.name for topic in topics if f"wikidata:{topic.name}" in topic.external_ids}
