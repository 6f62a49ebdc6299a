"""Fit the weights in `claimgraph.resolvers.scoring`, and cross-validate them.

Rows that share a search string stay in one fold, so no name is both learnt and tested.
"""

import json
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from benchmarks.linking_rows import NAMESAKES, Row, labelled_rows, report
from claimgraph.domain.authorities import Entity, NameInUse
from claimgraph.domain.embedding import Vector
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.providers.embedding import OnnxEmbedder
from claimgraph.resolvers import scoring
from claimgraph.resolvers.choice import rate
from claimgraph.resolvers.evidence import gather
from claimgraph.resolvers.signs import is_pronoun
from claimgraph.resolvers.wikidata import candidates_from
from claimgraph.settings import DEFAULT_EMBEDDING_MODEL, Settings

FOLDS = 5
RIDGE = 3.0
STEPS = 30
# Private names are far commoner in people's notes than among these rows.
NAMESAKE_WEIGHT = 2.0

Weights = dict[str, float]
# The measures of each option, the place of the right one, and how much the example counts.
Example = tuple[NDArray[np.float64], int, float]


class RememberingEmbedder(OnnxEmbedder):
    def __init__(self) -> None:
        super().__init__(DEFAULT_EMBEDDING_MODEL, Settings().cache, Downloader(Reporter()))
        embed = super().embed
        self._one = cache(lambda text: embed([text])[0])

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        return [self._one(text) for text in texts]


def use_of(row: Row) -> NameInUse:
    return NameInUse(row["search"], (), (row["sentence"],), ())


def candidates_of(row: Row) -> list[Entity]:
    return [] if is_pronoun(row["search"]) else candidates_from(row["candidates"], {})


def fit_choices(examples: Sequence[Example], names: Sequence[str]) -> Weights:
    """A conditional logit, by damped Newton steps, with a ridge on standardised measures."""
    ridge = np.diag(RIDGE * (np.vstack([options for options, _, _ in examples]).var(0) + 1e-3))
    total = sum(count for _, _, count in examples)
    weights = np.zeros(len(names))
    for _ in range(STEPS):
        slope, curve = ridge @ weights, ridge.copy()
        for options, right, count in examples:
            shares = np.array(scoring.shares(list(options @ weights)))
            centred = options - shares @ options
            slope -= count * centred[right]
            curve += count * (centred.T * shares) @ centred
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1, 1.5 * np.sqrt(slope @ step / total))
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def fit(rows: Sequence[Row]) -> tuple[Weights, Weights]:
    # A name that recurs would otherwise teach its own answer.
    repeats = Counter(row["search"].lower() for row in rows)
    which: list[Example] = []
    listed: list[Example] = []
    for row in rows:
        count = repeats[row["search"].lower()] ** -0.5
        keys = [entity.key for entity in candidates_of(row)]
        if row["answer"] in keys:
            right = keys.index(row["answer"])
            which.append((_table(row["measures"], list(scoring.WHICH)), right, count))
            listed.append((_against_none(row["measures"][right]), 0, count))
    which_weights = fit_choices(which, list(scoring.WHICH))
    for row in rows:
        if row["answer"] is None and row["measures"]:
            count = repeats[row["search"].lower()] ** -0.5
            count *= NAMESAKE_WEIGHT if row["set"] == NAMESAKES else 1
            best = max(row["measures"], key=lambda found: scoring.score(found, which_weights))
            listed.append((_against_none(best), 1, count))
    return which_weights, fit_choices(listed, list(scoring.LISTED))


def _table(measures: Sequence[Weights], names: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[{**found, "constant": 1}[name] for name in names] for found in measures])


def _against_none(measures: Weights) -> NDArray[np.float64]:
    return np.vstack([_table([measures], list(scoring.LISTED)), np.zeros(len(scoring.LISTED))])


def fold_of(row: Row) -> int:
    return zlib.crc32(row["search"].lower().encode()) % FOLDS


def pin_of(row: Row, embedder: OnnxEmbedder, weights: tuple[Weights, Weights]) -> str | None:
    if not (candidates := candidates_of(row)):
        return None
    best = rate(use_of(row), candidates, embedder, *weights)[0]
    return best.entity.key if best.is_sure else None


def main() -> None:
    rows, embedder = labelled_rows(), RememberingEmbedder()
    for row in rows:
        row["measures"] = [e.measures for e in gather(use_of(row), candidates_of(row), embedder)]
    report("Top hit", rows, [f"wikidata:{row['candidates'][0]['id']}" for row in rows])
    without = [fit([row for row in rows if fold_of(row) != fold]) for fold in range(FOLDS)]
    report("Cross-validated", rows, [pin_of(row, embedder, without[fold_of(row)]) for row in rows])
    for name, weights in zip(("WHICH", "LISTED"), fit(rows), strict=True):
        state = "as in" if weights == getattr(scoring, name) else "differs from"
        print(f"\n# {state} claimgraph.resolvers.scoring\n{name} = {json.dumps(weights, indent=4)}")


if __name__ == "__main__":
    main()
