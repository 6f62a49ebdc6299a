"""What an operation works with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from claimgraph.domain.authorities import Authority
from claimgraph.domain.embedding import Embedder
from claimgraph.domain.extraction import Extractor
from claimgraph.domain.judging import PairJudge, RuleJudge
from claimgraph.domain.language_model import LanguageModel, Usage
from claimgraph.domain.progress import Reporter
from claimgraph.settings import Settings
from claimgraph.store.blobs import Blobs
from claimgraph.store.graph import Graph
from claimgraph.web import Web


@dataclass(frozen=True, slots=True)
class Context:
    settings: Settings
    graph: Graph
    blobs: Blobs
    embedder: Embedder
    model: LanguageModel | None
    web: Web
    # Loaded on demand, as plugins may be slow to import.
    authorities: Callable[[], Sequence[Authority]]
    # Made on demand, because a command that only reads should not load a parser.
    extractor: Callable[[], Extractor]
    rules: Callable[[], RuleJudge]
    pair_judge: Callable[[], PairJudge | None]
    reporter: Reporter
    clock: Callable[[], datetime]
    actor: str
    # The visibility labels that the actor may read. None means all of them.
    labels: frozenset[str] | None = None

    @property
    def spent(self) -> Usage:
        """What the language model has been used for so far."""
        return self.model.usage if self.model else Usage()
