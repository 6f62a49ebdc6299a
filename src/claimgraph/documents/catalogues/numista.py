"""Numista's types, and its lists of an issuer's types, as records."""

import html
import re
from collections.abc import Sequence
from typing import Any

from claimgraph.documents.catalogues import parts
from claimgraph.documents.catalogues.loose import at, listed, mapping, number, prose, text, whole
from claimgraph.documents.catalogues.parts import facts, measure, named, words
from claimgraph.documents.catalogues.times import YEAR, Time
from claimgraph.domain.catalogue import Fact, Heading, Prose, Record, Value
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.source_types import Catalogue

_CLASS = "nmo:NumismaticObject"
# Any JSON may have an id and a title, so a type is known by one of these as well.
_TELLING_FIELDS = ("issuer", "obverse", "reverse", "composition", "object_type")
_BREAK = re.compile(r"<(?:br|/p|/li|/div)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def read_type(reply: object, insist: bool = False) -> Document | None:
    """None unless the reply is one type. With `insist`, an id and a title are enough."""
    if message := text(reply, "error_message"):
        raise parts.NoRecord(f"It is an error reply from Numista ({message[:300]}).")
    record = _record(reply) if insist or _is_telling(reply) else None
    if record is None:
        return None
    comments = html.unescape(_TAG.sub("", _BREAK.sub("\n\n", prose(reply, "comments")))).strip()
    remarks = [Prose(title="Comments", text=comments, markup=Markup.PLAIN)] if comments else []
    return parts.document(Catalogue.NUMISTA_API_COIN, [record, *remarks])


def read_issuer(reply: object) -> Document | None:
    """None unless the reply is a page of types, or several pages joined."""
    types = listed(reply, "types")
    issuer = text(reply, "issuer_name") or text(reply, "issuer_code")
    if not (isinstance(at(reply, "types"), list) and (issuer or any(map(_is_telling, types)))):
        return None
    total, warnings = whole(reply, "count") or 0, []
    if total > len(types):
        warnings.append(f"It holds {len(types):,} of the listing's {total:,} types.")
    return read_types(Catalogue.NUMISTA_API_ISSUER, types, issuer, warnings)


def read_types(
    source_type: Catalogue, types: Sequence[Any], issuer: str = "", warnings: Sequence[str] = ()
) -> Document:
    """`issuer` stands in for the types that name none."""
    records = [record for each in types if (record := _record(each, issuer))]
    issuers = {text(each, "issuer", "name") or issuer for each in types} - {""}
    return parts.document(
        source_type,
        records,
        title=f"Numista: {issuers.pop()}" if len(issuers) == 1 else "Numista",
        warnings=[*warnings, *parts.left_out(len(types) - len(records), "types")],
    )


def _is_telling(item: object) -> bool:
    has_fields = whole(item, "min_year") or any(mapping(item, each) for each in _TELLING_FIELDS)
    return bool(has_fields) or "numista.com/" in text(item, "url")


def _record(item: object, default_issuer: str = "") -> Record | None:
    type_id, title = whole(item, "id"), text(item, "title")
    if type_id is None or type_id < 1:
        return None
    issuer = _authority(at(item, "issuer")) or named(default_issuer)
    years = [year.text for year in dict.fromkeys(_years(item)) if year]
    setting = [issuer.text if issuer else "", "–".join(years)]
    references = _references(item)
    numbers = [*references[:1], f"N# {type_id}"]
    topic = parts.topic(
        title,
        f"numista:{type_id}",
        description=", ".join(filter(None, [_kind(item), *setting, *numbers])),
        subject_class=_CLASS,
    )
    if topic is None:
        return None
    # Only what every kind of reply gives, so that a listing and the type's own page say the same.
    called = f"the {topic.name} ({', '.join(filter(None, [*setting, numbers[-1]]))})"
    return Record(
        heading=Heading(topic=topic, called=called),
        facts=(
            *facts("numista:id", "Numista number", words(str(type_id))),
            *facts("nmo:hasIssuer", "issuer", issuer),
            *facts("nuds:references", "catalogue reference", *map(words, references)),
            *_issue(item),
            *_body(item),
        ),
    )


def _issue(item: object) -> list[Fact]:
    """Who made it, when, and what it was worth."""
    first, last = _years(item)
    currency = text(item, "value", "currency", "full_name") or text(
        item, "value", "currency", "name"
    )
    withdrawn = Time.parse(text(item, "demonetization", "demonetization_date"))
    return [
        *facts("nmo:hasObjectType", "object type", words(_kind(item))),
        *facts("nmo:hasStartDate", "first year of issue", first),
        *facts("nmo:hasEndDate", "last year of issue", last),
        *facts("nmo:hasAuthority", "ruling authority", *map(_authority, listed(item, "ruler"))),
        *facts("nmo:hasMint", "mint", *map(_authority, listed(item, "mints"))),
        *facts("nmo:hasDenomination", "face value", _face_value(item)),
        *facts("numista:currency", "currency", words(currency)),
        *facts("numista:series", "series", words(text(item, "series"))),
        *facts("numista:commemorates", "commemorates", words(text(item, "commemorated_topic"))),
        *facts(
            "nuds:demonetizationDate", "demonetization", withdrawn.value() if withdrawn else None
        ),
    ]


def _body(item: object) -> list[Fact]:
    """What it is made of, and how it looks."""

    def wording(field: str) -> Value | None:
        return words(text(item, field, "text") or text(item, field))

    def length(field: str) -> Value | None:
        return measure(number(item, field), "mm", "millimetre")

    # A banknote has two sizes, and neither is a diameter.
    size = ("nmo:hasWidth", "width") if length("size2") else ("nmo:hasDiameter", "diameter")
    found = [
        *facts("nmo:hasMaterial", "composition", wording("composition")),
        *facts("nmo:hasWeight", "weight", measure(number(item, "weight"), "g", "gram")),
        *facts(*size, length("size")),
        *facts("nmo:hasHeight", "height", length("size2")),
        *facts("nmo:hasDepth", "thickness", length("thickness")),
        *facts("nmo:hasShape", "shape", wording("shape")),
        *facts("nmo:hasManufacture", "technique", wording("technique")),
        *facts("nmo:hasAxis", "alignment", wording("orientation")),
    ]
    for side in ("obverse", "reverse", "edge"):
        engravers = (named(text(each)) for each in listed(item, side, "engravers"))
        lettering = words(text(item, side, "lettering"))
        found += facts(f"nmo:has{side.title()}", side, words(text(item, side, "description")))
        found += facts(f"numista:{side}Lettering", f"{side} lettering", lettering)
        found += facts(f"numista:{side}Engraver", f"{side} engraver", *engravers)
    return found


def _kind(item: object) -> str:
    return text(item, "object_type", "name") or text(item, "type") or text(item, "category")


def _years(item: object) -> list[Value | None]:
    years = (whole(item, field) for field in ("min_year", "max_year"))
    return [Time(year, precision=YEAR).value() if year else None for year in years]


def _references(item: object) -> list[str]:
    pairs = [
        (text(each, "catalogue", "code"), text(each, "number"))
        for each in listed(item, "references")
    ]
    return [f"{code}# {entry}" for code, entry in pairs if code and entry]


def _authority(data: object) -> Value | None:
    """An issuer, a ruler or a mint, pinned where Numista gives its id in another catalogue."""
    keys = (f"wikidata:{text(data, 'wikidata_id')}", f"nomisma:{text(data, 'nomisma_id')}")
    return named(text(data, "name"), *keys)


def _face_value(item: object) -> Value | None:
    if not (shown := text(item, "value", "text")):
        return None
    # The number counts the currency's main unit: 5 Pfennigs are 0.05 Mark.
    amount, unit = number(item, "value", "numeric_value"), text(item, "value", "currency", "name")
    return Value(text=shown, number=amount, unit=unit) if amount and unit else Value(text=shown)
