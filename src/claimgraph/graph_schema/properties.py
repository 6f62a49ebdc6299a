"""Short ways to declare a described property."""

from typing import Any

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    IntegerProperty,
    StringProperty,
    StructuredRel,
)


def uid() -> StringProperty:
    return text("A UUID.", db_property="id", unique_index=True)


def text(meaning: str, **options: Any) -> StringProperty:
    return StringProperty(help_text=meaning, **options)


def texts(meaning: str, **options: Any) -> ArrayProperty:
    return ArrayProperty(StringProperty(), help_text=meaning, **options)


def integer(meaning: str, **options: Any) -> IntegerProperty:
    return IntegerProperty(help_text=meaning, **options)


def number(meaning: str) -> FloatProperty:
    return FloatProperty(help_text=meaning)


def flag(meaning: str, **options: Any) -> BooleanProperty:
    return BooleanProperty(help_text=meaning, **options)


def time(meaning: str, **options: Any) -> DateTimeNeo4jFormatProperty:
    return DateTimeNeo4jFormatProperty(help_text=meaning, **options)


def times(meaning: str) -> ArrayProperty:
    return ArrayProperty(DateTimeNeo4jFormatProperty(), help_text=meaning)


class Edge(StructuredRel):
    since = time("When the edge was made.")
    until = time("When it was closed. Only its `WAS_` form has this.")
