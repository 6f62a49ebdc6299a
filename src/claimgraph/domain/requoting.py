"""Finding in a new reading of a source the words that its earlier claims rest on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from claimgraph.domain.documents import Chunk
from claimgraph.domain.quotes import locate

Span = tuple[int, int]

_STOP = r"[.!?][\"'”’)\]*_]*(?:\s+|\Z)|[。！？]\s*"
_BLOCK = r"\n\s*\n|\n(?=\s*(?:[-*+#>|]|\d+[.)]\s))|^(?:#|---).*\n"
# A line break may end a statement, as in a log, or only wrap one, so both readings are tried.
_ENDINGS = (re.compile(rf"{_STOP}|\n"), re.compile(rf"{_STOP}|{_BLOCK}", re.MULTILINE))
# How far from a quote the ends of its sentence are looked for.
_REACH = 1_000
# The share of the shorter of two quotes that they must have in common to be the same words.
_SAME_WORDS = 0.5


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a claim has quoted from some version of the source."""

    particle_id: str
    snapshot_id: str
    start: int
    end: int
    # None for an ephemeral source.
    quote: str | None
    text_hash: str | None
    # Whether that version has the very text that is now read, so that the offsets hold.
    is_same_text: bool
    # By a curator or a ruling.
    is_withdrawn: bool
    # Whether a model made the claim from an earlier version, and it is still believed.
    is_models: bool


@dataclass(frozen=True)
class Trace:
    """Evidence, with the text of its version if that is at hand."""

    evidence: Evidence
    text: str | None

    def place_in(self, chunk: Chunk, flat: str) -> Span | None:
        """Where in the whole text the chunk has the quote. `flat` is the chunk on one line.

        A few words can outlast their meaning, so their sentence must be unchanged too.
        """
        was = self.evidence
        if was.is_same_text:
            is_here = chunk.start <= was.start and was.end <= chunk.start + len(chunk.text)
            return (was.start, was.end) if is_here else None
        if not (was.quote and self._words in flat):
            return None
        for span in _occurrences(was.quote, chunk.text):
            now = _sentences(chunk.text, *span)
            if self._setting is None or any(map(str.__eq__, self._setting, now)):
                return chunk.start + span[0], chunk.start + span[1]
        return None

    @cached_property
    def _words(self) -> str:
        return _flat(self.evidence.quote or "")

    @cached_property
    def _setting(self) -> list[str] | None:
        return _sentences(self.text, self.evidence.start, self.evidence.end) if self.text else None


@dataclass(frozen=True, slots=True)
class Echoes:
    """The earlier evidence whose words are in one chunk, each at its place in the new text."""

    found: Sequence[tuple[Evidence, Span]]

    @classmethod
    def of(cls, traces: Sequence[Trace], chunk: Chunk) -> "Echoes":
        flat = _flat(chunk.text)
        return cls([(t.evidence, span) for t in traces if (span := t.place_in(chunk, flat))])

    def revives(self, span: Span) -> bool:
        """Whether a claim that quotes this would say again what was withdrawn, and only that."""
        quoted = [was for was, place in self.found if same_words(span, place)]
        return bool(quoted) and all(was.is_withdrawn for was in quoted)


def same_words(first: Span, second: Span) -> bool:
    shared = min(first[1], second[1]) - max(first[0], second[0])
    return shared > _SAME_WORDS * min(first[1] - first[0], second[1] - second[0])


def _occurrences(quote: str, text: str) -> Iterator[Span]:
    offset = 0
    while span := locate(quote, text[offset:]):
        yield offset + span[0], offset + span[1]
        offset += span[1]


def _sentences(text: str, start: int, end: int) -> list[str]:
    """The whole sentences that a span lies in, by each reading of line breaks."""
    low, high = max(start - _REACH, 0), min(end + _REACH, len(text))
    found = []
    for ending in _ENDINGS:
        cuts = [low, *(match.end() for match in ending.finditer(text, low, high)), high]
        first = max(cut for cut in cuts if cut <= start)
        found.append(_flat(text[first : min((c for c in cuts if c >= end), default=high)]))
    return found


def _flat(text: str) -> str:
    return " ".join(text.split())
