"""Which extractor reads a passage."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from claimgraph.domain.documents import Markup
from claimgraph.domain.extraction import Extraction, Extractor, Passage
from claimgraph.domain.language_model import Usage
from claimgraph.domain.source_types import EXTRACTORS
from claimgraph.extractors.catalogues import RecordExtractor


class Extractors:
    """Records need no model. All else goes to the prose extractor, which is made on demand."""

    def __init__(self, prose: Callable[[], Extractor]) -> None:
        self._make_prose = prose

    @cached_property
    def prose(self) -> Extractor:
        return self._make_prose()

    @property
    def stamp(self) -> str:
        """What reads prose now, as a finished snapshot records it."""
        return f"{self.prose.model or self.prose.name} {self.prose.version}"

    def choose(self, source_type: str, markup: Markup) -> Extractor:
        if source_type not in EXTRACTORS:
            return self.prose
        name, _ = EXTRACTORS[source_type]
        if markup is Markup.RECORDS:
            return RecordExtractor(name)
        # A model's claims take the source type's trust weight. Quoted sentences keep theirs.
        return _Renamed(name, self.prose) if self.prose.model else self.prose


@dataclass(frozen=True, slots=True)
class _Renamed:
    name: str
    inner: Extractor

    @property
    def version(self) -> str:
        return self.inner.version

    @property
    def model(self) -> str | None:
        return self.inner.model

    def estimate(self, passage: Passage) -> Usage:
        return self.inner.estimate(passage)

    async def extract(self, passage: Passage) -> Extraction:
        return await self.inner.extract(passage)
