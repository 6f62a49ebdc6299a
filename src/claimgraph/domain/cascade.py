"""The trust cascade: which open conflicts the store's own trust rules settle."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from claimgraph.domain.base import SHARED, Model
from claimgraph.domain.conflicts import Pair
from claimgraph.domain.ladder import PolicyProvenance, Ruling, Side, climb, may_cascade
from claimgraph.domain.trust import Factor, Source, TrustPolicy
from claimgraph.domain.trust_rules import StoredRule

# In a contest of sources, one that no rule names stands half way. When read, it counts in full.
UNKNOWN_RANK = 0.5
# What a reviewer's preference ranks a source at.
REVIEWER_RANK = 0.8


class Settlement(Model):
    """One pair that trust decides."""

    conflict_id: str
    winner_id: str
    winner_rank: Factor
    loser_id: str
    loser_rank: Factor


@dataclass(frozen=True, slots=True)
class Ranking:
    """The operator's rules, and after them the statements that enough reviewers have made."""

    policy: TrustPolicy
    confirmed: Sequence[StoredRule]

    def best_of(self, sources: Iterable[Source]) -> Factor | None:
        return max(map(self._rank, sources), key=lambda rank: rank.value, default=None)

    def _rank(self, source: Source) -> Factor:
        ruled = self.policy.source_rank(source, UNKNOWN_RANK)
        preferred = next(filter(source.is_named_by, self.confirmed), None)
        return ruled if ruled.rules else Factor.of(preferred, UNKNOWN_RANK)


def confirmed(rules: Iterable[StoredRule]) -> list[StoredRule]:
    """One of each statement that enough different reviewers have made."""
    alike: dict[object, dict[str, StoredRule]] = defaultdict(dict)
    for rule in rules:
        if rule.policy_provenance is PolicyProvenance.REVIEWER_DERIVED:
            alike[rule.kind, rule.ref, rule.domain][rule.asserted_by] = rule
    return [
        next(iter(by_reviewer.values()))
        for by_reviewer in alike.values()
        if may_cascade(PolicyProvenance.REVIEWER_DERIVED, len(by_reviewer))
    ]


def may_put_down(winner_label: str, loser_label: str) -> bool:
    """No reader loses a claim, with nobody asked, to one that they cannot see."""
    return winner_label in (SHARED, loser_label)


def settle(
    pairs: Iterable[Pair],
    sides: Mapping[str, Side],
    ranks: Mapping[str, Factor],
    labels: Mapping[str, str],
) -> list[Settlement]:
    """The most trusted claims go first, so that one which loses puts down no other."""
    outcomes = []
    for pair in pairs:
        ruling = climb(sides[pair.first_id], sides[pair.second_id], single_trust_order=True)
        if ruling in (Ruling.SUPERSEDES, Ruling.SUPERSEDED_BY_EXISTING):
            winner = pair.second_id if ruling is Ruling.SUPERSEDES else pair.first_id
            if may_put_down(labels[winner], labels[pair.other(winner)]):
                outcomes.append((pair, winner, pair.other(winner)))
    settled: dict[str, Settlement] = {}
    for pair, winner, loser in sorted(outcomes, key=lambda outcome: -ranks[outcome[1]].value):
        if winner not in settled and loser not in settled:
            settled[loser] = Settlement(
                conflict_id=pair.id,
                winner_id=winner,
                winner_rank=ranks[winner],
                loser_id=loser,
                loser_rank=ranks[loser],
            )
    return list(settled.values())
