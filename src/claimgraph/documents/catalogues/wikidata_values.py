"""Wikidata's values and qualifiers as typed values, periods and notes."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal, InvalidOperation

from claimgraph.documents.catalogues.loose import at, figure, mapping, number, text, whole
from claimgraph.documents.catalogues.parts import topic, words
from claimgraph.documents.catalogues.times import DAY, Calendar, Time
from claimgraph.documents.catalogues.wikidata_statements import ENTITY_ID, Snak, Statement
from claimgraph.documents.catalogues.wikidata_terms import HEDGES, PLURALS, PROPERTIES, UNITS
from claimgraph.domain.catalogue import Gap, Period, Value

_START, _END, _POINT = "P580", "P582", "P585"
# "Circa", "disputed" and the like.
_HEDGING = ("P1480", "P5102")
# Without one of these a statement says more than was meant, so even a bare id is given.
_RESTRICTING = {*_HEDGING, "P518", "P642", "P1001", "P1011", "P1012"}
_CALENDARS = {"": Calendar.GREGORIAN, "Q1985727": Calendar.GREGORIAN, "Q1985786": Calendar.JULIAN}
_EARTH = ("", "Q2")
_KINDS = {"Q": "item", "P": "property", "L": "lexeme"}
_ENGLISH = ("en", "mul", "en-gb", "en-us", "en-ca")
_MAX_DIGITS = 40


def term(terms: object) -> str:
    """A label or a description in English, or else in `mul`, which stands for all languages."""
    return next(filter(None, (term_text(at(terms, code)) for code in _ENGLISH)), "")


def term_text(entry: object) -> str:
    return text(entry, "value") or text(entry)


def label_of(entity: object) -> str:
    """Its English name, or else any name that it has."""
    names = mapping(entity, "labels") or mapping(entity, "lemmas")
    return term(names) or next(filter(None, (term_text(names[code]) for code in sorted(names))), "")


def unlabelled(entity_id: str) -> str:
    return f"Wikidata {_KINDS.get(entity_id[0], 'entity')} {entity_id}"


class Values:
    """Reads snaks with the help of `entities`, which are keyed by the id that was asked for."""

    def __init__(self, entities: Mapping[str, object]) -> None:
        self._entities = entities

    def label(self, entity_id: str) -> str:
        return label_of(self._entities.get(entity_id)) or HEDGES.get(entity_id, "")

    def property_label(self, property_id: str) -> str | None:
        return term(at(self._entities.get(property_id), "labels")) or PROPERTIES.get(property_id)

    def of(self, statement: Statement) -> Value | None:
        """None if the statement is malformed."""
        value = self._value(statement.main)
        if value and _is_hedged(statement):
            return value.model_copy(update={"date": None})
        return value

    def period(self, statement: Statement, as_of: datetime | None) -> Period:
        """`as_of` is when the entity was last edited, which tells a planned end from a past one."""
        start, end, point = (_only_time(statement, id_) for id_ in (_START, _END, _POINT))
        valid_from = start.bounds()[0] if start else None
        valid_until = end.bounds()[1] if end else None
        is_planned = bool(as_of and valid_until and valid_until > as_of)
        has_ended = any(snak.gap is not Gap.NONE for snak in statement.qualified_by(_END))
        is_backwards = valid_from and valid_until and valid_until <= valid_from
        if is_backwards or _is_hedged(statement):
            valid_from = valid_until = None
        return Period(
            start=str(start) if start else None,
            end=str(end) if end else None,
            point=f"{'on' if point.precision == DAY else 'in'} {point}" if point else None,
            is_over=bool(point) or (has_ended and not is_planned),
            valid_from=valid_from,
            # A statement that has ended is worded in the past, and that stays true.
            valid_until=valid_until if is_planned else None,
        )

    def notes(self, statement: Statement) -> tuple[str, ...]:
        """A text's language, and the qualifiers that `period` has not put into words."""
        language = text(statement.main.content, "language")
        found = [f"language: {language}"] if language and language not in _ENGLISH else []
        for snak in statement.qualifiers:
            is_time = snak.property in (_START, _END, _POINT)
            if is_time and (snak.gap is Gap.NONE or _only_time(statement, snak.property)):
                continue
            label, value = self.property_label(snak.property), self._value(snak)
            is_bare = snak.entity_id() and not self.label(snak.entity_id())
            if label and value and (not is_bare or snak.property in _RESTRICTING):
                found.append(f"{label}: {value.text}")
        return tuple(found)

    def _value(self, snak: Snak) -> Value | None:
        content = snak.content
        if snak.gap:
            return Value(text=snak.gap.value, gap=snak.gap)
        if entity_id := snak.entity_id():
            return self._entity(entity_id)
        if at(content, "time"):
            time = _time(snak)
            return time.value() if time else None
        if at(content, "amount") is not None:
            return self._quantity(snak)
        if at(content, "latitude") is not None:
            return self._place(content)
        return words(text(content, "text") or text(content))

    def _entity(self, entity_id: str) -> Value:
        if not ENTITY_ID.fullmatch(entity_id):  # A lexeme's form or sense.
            return Value(text=entity_id)
        current = text(self._entities.get(entity_id), "id") or entity_id
        keys = (f"wikidata:{current}", f"wikidata:{entity_id}")
        if labelled := topic(self.label(entity_id), *keys):
            return Value(text=labelled.name, topic=labelled)
        return Value(text=unlabelled(current), plain=current, topic=topic(current, *keys))

    def _quantity(self, snak: Snak) -> Value | None:
        amount, lower, upper = (
            _decimal(snak.content, key) for key in ("amount", "lowerBound", "upperBound")
        )
        if amount is None:
            return None
        # Years and serial numbers are quantities too, and take no separator.
        shown = f"{amount:,f}" if abs(amount) >= 10_000 else f"{amount:f}"
        if lower is not None and upper is not None and lower != upper:
            is_even = upper - amount == amount - lower
            shown += f" ± {upper - amount:f}" if is_even else f" ({lower:f} to {upper:f})"
        unit_id = snak.unit_id()
        if not unit_id:
            return Value(text=shown, plain=f"{amount:f}", number=float(amount))
        unit = self.label(unit_id) or UNITS.get(unit_id)
        if unit is None:
            shown += f" (unit: {unlabelled(unit_id)})"
        else:
            shown += f" {unit if amount == 1 else PLURALS.get(unit, unit)}"
        return Value(text=shown, number=float(amount), unit=unit or f"wd:{unit_id}")

    def _place(self, content: object) -> Value | None:
        latitude, longitude = number(content, "latitude"), number(content, "longitude")
        if latitude is None or longitude is None:
            return None
        north, east = figure(round(latitude, 6)), figure(round(longitude, 6))
        globe = text(content, "globe").rpartition("/")[2]
        where = "" if globe in _EARTH else f" on {self.label(globe) or unlabelled(globe)}"
        return Value(
            text=f"latitude {north}, longitude {east}{where}", plain=f"{north}, {east}{where}"
        )


def _is_hedged(statement: Statement) -> bool:
    return any(statement.qualified_by(property_id) for property_id in _HEDGING)


def _time(snak: Snak) -> Time | None:
    model = text(snak.content, "calendarmodel").rpartition("/")[2]
    precision = whole(snak.content, "precision")
    if precision is None:
        return None
    return Time.parse(text(snak.content, "time"), precision, _CALENDARS.get(model, Calendar.OTHER))


def _only_time(statement: Statement, property_id: str) -> Time | None:
    snaks = statement.qualified_by(property_id)
    return _time(snaks[0]) if len(snaks) == 1 else None


def _decimal(content: object, key: str) -> Decimal | None:
    """Amounts are strings, whose trailing zeros tell how exact they are."""
    if (value := number(content, key)) is None:
        return None
    try:
        exact = Decimal(text(content, key) or figure(value))
    except InvalidOperation:
        return None
    return exact if abs(exact.adjusted()) < _MAX_DIGITS else Decimal(repr(value))
