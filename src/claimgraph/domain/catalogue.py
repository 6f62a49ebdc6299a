"""What a catalogue's reply says, in one shape for all catalogues: records and their prose."""

from enum import StrEnum

from pydantic import JsonValue

from claimgraph.domain.base import Model
from claimgraph.domain.claims import Topic
from claimgraph.domain.documents import Markup
from claimgraph.domain.times import Instant


class Rank(StrEnum):
    """How far Wikidata's editors stand behind a statement."""

    PREFERRED = "preferred"
    NORMAL = "normal"
    DEPRECATED = "deprecated"


class Gap(StrEnum):
    """A statement that there is a value which nobody knows, or that there is none."""

    UNKNOWN = "unknown value"
    NONE = "no value"


class Value(Model):
    """A fact's object. `text` is how a sentence gives it."""

    text: str
    # How a triple gives it, if not as `text`: an ISO date, say.
    plain: str | None = None
    number: float | None = None
    unit: str | None = None
    # Only for a time that is known to the day.
    date: Instant | None = None
    is_day: bool = False
    topic: Topic | None = None
    gap: Gap | None = None


class Period(Model):
    """When a fact held, in words, and the instants that enclose it where those are plain."""

    start: str | None = None
    end: str | None = None
    # Such as "in 2011".
    point: str | None = None
    is_over: bool = False
    valid_from: Instant | None = None
    valid_until: Instant | None = None


class Fact(Model):
    predicate: str
    # The predicate in English, such as "place of birth", if that is known.
    label: str | None
    value: Value
    period: Period = Period()
    # What else qualifies it, each as "label: value".
    notes: tuple[str, ...] = ()
    rank: Rank | None = None
    # Whether the record has other values for the predicate that hold alongside this one.
    one_of_several: bool = False
    properties: dict[str, JsonValue] | None = None


class Heading(Model):
    """The thing that a record is about."""

    topic: Topic
    # How a sentence refers to it, so that it is not taken for a namesake.
    called: str
    # Whether it has died or been dissolved, and so is spoken of in the past tense.
    is_gone: bool = False


class Record(Model):
    heading: Heading
    facts: tuple[Fact, ...]


class Prose(Model):
    """A README, a gist's file or a comment."""

    title: str
    text: str
    markup: Markup = Markup.MARKDOWN
    author_id: str | None = None
    published_at: Instant | None = None
