"""Choose the candidate that a name means, or abstain."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from claimgraph.domain.authorities import Choice, Entity, NameInUse
from claimgraph.domain.embedding import Embedder
from claimgraph.domain.language_model import LanguageModel
from claimgraph.resolvers import scoring, second_opinion
from claimgraph.resolvers.evidence import Evidence, gather
from claimgraph.resolvers.signs import is_coin, is_named_outright, is_pronoun, signs_for

# Recorded with each resolution. Raise it when the same input could give another choice.
VERSION = "1"

# Below this chance of being the thing at all, a candidate is not worth a model's call.
_WORTH_ASKING = 0.25
_SHOWN_TO_MODEL = 6
_WORDS_IN_REASON = 3


@dataclass(frozen=True, slots=True)
class Rated:
    entity: Entity
    evidence: Evidence
    # Its share among the candidates, and the chance that it is more than a namesake.
    which: float
    listed: float

    @property
    def is_sure(self) -> bool:
        return self.which >= scoring.SURE_WHICH and self.listed >= scoring.SURE_LISTED


async def choose(
    use: NameInUse,
    candidates: Sequence[Entity],
    embedder: Embedder,
    model: LanguageModel | None = None,
) -> Choice:
    """Choose among one authority's candidates, given in its order.

    Without a model the result depends on the arguments alone. `why` quotes nothing of an entity
    that may not be stored.
    """
    if not candidates:
        return Choice((), None, "The search found nothing.")
    if is_pronoun(use.name):
        return Choice(tuple((entity, 0.0) for entity in candidates), None, "It is a pronoun.")
    if named := next((c for c in candidates if is_named_outright(use.name, c)), None):
        return Choice(((named, 1.0),), named, "The name is its id.")

    rated = await asyncio.to_thread(rate, use, candidates, embedder)
    ranked = _ranking(rated)
    if rated[0].is_sure:
        return Choice(ranked, rated[0].entity, _reason(rated[0], len(rated)))

    doubt = _doubt(rated)
    close = [one.entity for one in rated[:_SHOWN_TO_MODEL] if one.listed >= _WORTH_ASKING]
    if model is None or not close:
        return Choice(ranked, None, f"{doubt}.")
    try:
        chosen = await second_opinion.ask(model, use, close)
    except second_opinion.NoOpinion as cause:
        return Choice(ranked, None, f"{doubt}, and {cause}.")
    return Choice(_led_by(chosen, ranked), chosen, f"The choice was close; {model.name} made it.")


def rate(
    use: NameInUse,
    candidates: Sequence[Entity],
    embedder: Embedder,
    which: Mapping[str, float] = scoring.WHICH,
    listed: Mapping[str, float] = scoring.LISTED,
) -> list[Rated]:
    """The candidates with their chances, likeliest first. It blocks."""
    evidence = gather(use, candidates, embedder)
    for entity, found in zip(candidates, evidence, strict=True):
        if is_coin(entity):
            # The order of coins that share a title says nothing of which is meant.
            found.measures["rank"] = 0
    rows = list(zip(candidates, evidence, signs_for(use, candidates), strict=True))
    shares = scoring.shares([scoring.score(e.measures, which) + s.which for _, e, s in rows])
    rated = [
        Rated(entity, e, share, scoring.chance(scoring.score(e.measures, listed) + s.listed))
        for (entity, e, s), share in zip(rows, shares, strict=True)
    ]
    return sorted(rated, key=lambda one: -one.which)


def _ranking(rated: Sequence[Rated]) -> tuple[tuple[Entity, float], ...]:
    chances = [(one.entity, round(one.which * one.listed, 3)) for one in rated]
    return tuple(sorted(chances, key=lambda pair: -pair[1]))


def _led_by(
    chosen: Entity, ranked: Sequence[tuple[Entity, float]]
) -> tuple[tuple[Entity, float], ...]:
    """A model's choice counts as just sure enough, and the rest share what that leaves."""
    sure = scoring.SURE_WHICH
    rest = [(entity, round(p * (1 - sure), 3)) for entity, p in ranked if entity is not chosen]
    return ((chosen, sure), *rest)


def _reason(best: Rated, count: int) -> str:
    among = "The only candidate" if count == 1 else f"The best of {count} candidates"
    if best.entity.storable and (words := best.evidence.shared_words[:_WORDS_IN_REASON]):
        return f"{among}, and its entry shares words with the claims: {', '.join(words)}."
    if count > 1 and best.evidence.measures["rank"] == 0 and not is_coin(best.entity):
        return f"{among}: the search puts it first, and its description fits the claims."
    return f"{among}, and its description fits the claims."


def _doubt(rated: Sequence[Rated]) -> str:
    if rated[0].listed < scoring.SURE_LISTED:
        return f"Too little in the claims points to {rated[0].entity.key}, the nearest candidate"
    return f"The claims do not tell {rated[0].entity.key} from {rated[1].entity.key}"
