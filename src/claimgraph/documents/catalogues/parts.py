"""What the readers build their documents from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from pydantic import JsonValue

from claimgraph.documents.catalogues.loose import figure
from claimgraph.documents.catalogues.times import Time
from claimgraph.domain.catalogue import Fact, Prose, Record, Value
from claimgraph.domain.claims import Topic
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.limits import MAX_NAME_CHARS
from claimgraph.domain.names import name_key
from claimgraph.domain.record_text import write_sections
from claimgraph.domain.source_types import Catalogue

_MAX_ALIASES = 30


class NoRecord(UnreadableSource):
    """JSON that holds no record, such as an error reply. In a folder it is skipped."""


def topic(
    name: str,
    *keys: str,
    former_keys: Iterable[str] = (),
    aliases: Iterable[str] = (),
    description: str = "",
    subject_class: str | None = None,
) -> Topic | None:
    """None if `name` is no name. Malformed ids and aliases are left out."""
    names = [each for each in dict.fromkeys(aliases) if each != name and _is_name(each)]
    if not _is_name(name[:MAX_NAME_CHARS]):
        return None
    return Topic(
        name=name[:MAX_NAME_CHARS],
        aliases=tuple(names[:_MAX_ALIASES]),
        external_ids=tuple(dict.fromkeys(_valid_keys(keys))),
        former_ids=tuple(_valid_keys(former_keys)),
        description=description[:MAX_NAME_CHARS] or None,
        subject_class=subject_class,
    )


def _is_name(text: str) -> bool:
    return len(text) <= MAX_NAME_CHARS and 0 < len(name_key(text)) <= MAX_NAME_CHARS


def _valid_keys(keys: Iterable[str]) -> Iterator[str]:
    for key in filter(None, keys):
        with suppress(ValueError):
            yield from Topic(name="any", external_ids=(key,)).external_ids


def words(text: str) -> Value | None:
    return Value(text=text) if text else None


def named(name: str, *keys: str) -> Value | None:
    """A value that is a subject in its own right."""
    return Value(text=name, topic=topic(name, *keys)) if name else None


def measure(amount: float | None, symbol: str = "", unit: str | None = None) -> Value | None:
    if amount is None:
        return None
    return Value(text=f"{figure(amount)} {symbol}".strip(), number=amount, unit=unit)


def day(moment: datetime | None) -> Value | None:
    return Time(moment.year, moment.month, moment.day).value() if moment else None


def facts(predicate: str, label: str, *values: Value | None, keyed: bool = True) -> list[Fact]:
    """A fact for each value that is there. With `keyed`, the predicate is a `properties` key."""
    present = list(dict.fromkeys(value for value in values if value))
    return [
        Fact(
            predicate=predicate,
            label=label,
            value=value,
            one_of_several=len(present) > 1,
            properties={predicate: _as_json(value)} if keyed else None,
        )
        for value in present
    ]


def _as_json(value: Value) -> JsonValue:
    if value.number is None:
        return value.plain or value.text
    return int(value.number) if value.number.is_integer() else value.number


def document(
    source_type: Catalogue,
    parts: Sequence[Record | Prose],
    *,
    title: str | None = None,
    aliases: Iterable[str] = (),
    published_at: datetime | None = None,
    author: str | None = None,
    warnings: Iterable[str] = (),
) -> Document:
    """With no `title`, a document of one record takes that record's name and topic."""
    records = [part for part in parts if isinstance(part, Record)]
    text = write_sections(source_type, parts)
    if not text:
        raise NoRecord("The reply states nothing that can be stored.", " ".join(warnings) or None)
    own = None
    if title is None and len(records) == 1:
        about = records[0].heading.topic
        title = records[0].heading.called.removeprefix("the ")
        own = topic(
            about.name,
            *about.external_ids,
            former_keys=about.former_ids,
            aliases=(*about.aliases, *aliases),
        )
    return Document(
        text=text,
        markup=Markup.RECORDS,
        source_type=source_type.value,
        title=title[:MAX_NAME_CHARS] if title else None,
        topic=own,
        published_at=published_at,
        author=author,
        warnings=tuple(warnings),
    )


def left_out(count: int, what: str) -> list[str]:
    """The warning, if any is due, that some of a reply's parts could not be read."""
    return [f"Left out as malformed: {count:,} of its {what}."] if count else []
