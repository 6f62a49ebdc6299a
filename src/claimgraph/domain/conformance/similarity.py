"""The L3 vectors: bands for the similarity of two texts, and the nearest texts to a query."""

from collections.abc import Iterator

from claimgraph.domain.conformance.checks import Check, CheckOutcome
from claimgraph.domain.conformance.profile import Level, SimilarityVectors
from claimgraph.domain.embedding import Embedder


def check_similarity(vectors: SimilarityVectors, embedder: Embedder) -> Iterator[Check]:
    texts = list(
        {
            *(text for pair in vectors.pairs for text in (pair.text_a, pair.text_b)),
            *(case.query for case in vectors.topk),
            *(passage.text for case in vectors.topk for passage in case.corpus),
        }
    )
    embedded = dict(zip(texts, embedder.embed(texts), strict=True))

    def similarity(first: str, second: str) -> float:
        return min(max(float(embedded[first] @ embedded[second]), 0.0), 1.0)

    for pair in vectors.pairs:
        (low, high), found = pair.band, similarity(pair.text_a, pair.text_b)
        yield Check.of(Level.L3, "bands", pair.id, [low, high], found, low <= found <= high)
    for case in vectors.topk:
        scores = {passage.id: similarity(case.query, passage.text) for passage in case.corpus}
        top = sorted(scores, key=scores.__getitem__, reverse=True)[: case.k]
        held = set(case.expected_topk) <= set(top)
        yield Check.of(Level.L3, "top_k", case.id, [*case.expected_topk], [*top], held)
    for family, value in (vectors.model_extra or {}).items():
        if isinstance(value, list):
            problem = "The product does not know this family."
            yield Check.not_run(Level.L3, family, "all", CheckOutcome.UNKNOWN, problem)
