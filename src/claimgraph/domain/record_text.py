"""The text of a catalogue source: sections of records and of prose.

Every line that is not prose has words for a reader, a tab, and the same as JSON for an extractor.
The words are what a claim quotes. A section's first line gives its length, so that nothing in a
README or a comment can pass for a record or for another author's section.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from claimgraph.domain.base import Model
from claimgraph.domain.catalogue import Fact, Heading, Prose, Rank, Record
from claimgraph.domain.documents import Markup
from claimgraph.domain.times import Instant

# A section is committed whole, so a long record is spread over several.
_FACTS_PER_SECTION = 200


class Header(Model):
    """What a section holds."""

    source_type: str
    markup: Markup
    chars: int
    title: str | None = None
    author_id: str | None = None
    published_at: Instant | None = None


@dataclass(frozen=True, slots=True)
class Section:
    """`text` begins at offset `start` of the whole."""

    header: Header
    start: int
    text: str


@dataclass(frozen=True, slots=True)
class Line:
    """A fact, with the words that state it and their offset in the section."""

    fact: Fact
    words: str
    offset: int


def write_sections(source_type: str, parts: Iterable[Record | Prose]) -> str:
    sections = []
    for part in parts:
        if isinstance(part, Prose):
            about = part.model_dump(exclude={"text"})
            header = Header(source_type=source_type, chars=len(part.text), **about)
            sections.append(f"{_line(f'# {part.title}', header)}\n{part.text}\n\n")
            continue
        for body in _bodies(part):
            header = Header(source_type=source_type, markup=Markup.RECORDS, chars=len(body))
            sections.append(f"{_line('# Record', header)}\n{body}\n\n")
    return "".join(sections)


def read_sections(text: str) -> Iterator[Section]:
    """The sections of what `write_sections` wrote."""
    position = 0
    while position < len(text):
        start = text.index("\n", position) + 1
        header = Header.model_validate_json(text[position:start].partition("\t")[2])
        yield Section(header, start, text[start : start + header.chars])
        position = start + header.chars + len("\n\n")


def read_record(text: str) -> tuple[Heading, list[Line]]:
    """The subject and the facts of one section of records."""
    first, *rest = text.split("\n")
    lines, offset = [], len(first) + 1
    for line in rest:
        words, _, data = line.partition("\t")
        lines.append(Line(Fact.model_validate_json(data), words, offset))
        offset += len(line) + 1
    return Heading.model_validate_json(first.partition("\t")[2]), lines


def _bodies(record: Record) -> Iterator[str]:
    heading = _line(record.heading.called, record.heading)
    for start in range(0, len(record.facts), _FACTS_PER_SECTION):
        facts = record.facts[start : start + _FACTS_PER_SECTION]
        yield "\n".join([heading, *(_line(_in_words(fact), fact) for fact in facts)])


def _line(words: str, data: Model) -> str:
    return f"{' '.join(words.split())}\t{data.model_dump_json(exclude_defaults=True)}"


def _in_words(fact: Fact) -> str:
    period = fact.period
    parts = (
        f"{fact.label or fact.predicate}: {fact.value.text}",
        period.start and f"from {period.start}",
        period.end and f"until {period.end}",
        period.point,
        *fact.notes,
        fact.rank not in (None, Rank.NORMAL) and f"rank: {fact.rank}",
    )
    return "; ".join(part for part in parts if part)
