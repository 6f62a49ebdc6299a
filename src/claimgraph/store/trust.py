"""The store's own trust rules, and the policy that they make with its lenses."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from uuid import uuid4

from claimgraph.domain.ladder import PolicyProvenance
from claimgraph.domain.lenses import LensDefinition
from claimgraph.domain.records import Kind
from claimgraph.domain.trust import Layer, TrustPolicy
from claimgraph.domain.trust_rules import LOCAL, Rule, RuleKind, StoredRule
from claimgraph.store.graph import Reader, ViewedGraph
from claimgraph.store.ledger import Write
from claimgraph.store.values import present

_RULE_FIELDS = ("kind", "ref", "value", "domain", "half_life_days")


@dataclass(frozen=True, slots=True)
class StoredPolicy:
    """Rules and lenses as the graph holds them, each after its label."""

    rules: list[Any]
    lenses: list[Any]

    def under(self, labels: Container[str]) -> TrustPolicy:
        return _policy(
            tuple(tuple(rule) for label, rule in self.rules if label in labels),
            tuple(lens for label, lens in self.lenses if label in labels),
        )


async def read_policy(graph: Reader, lenses: Sequence[str] | None) -> StoredPolicy:
    """With the lenses named, or else with the adopted ones."""
    (row,) = await graph.read("trust/policy", lenses=lenses)
    return StoredPolicy(**row)


# Every read needs the policy, and it seldom changes.
@lru_cache(maxsize=16)
def _policy(rules: tuple[tuple[Any, ...], ...], lenses: tuple[str, ...]) -> TrustPolicy:
    definitions = (LensDefinition.model_validate_json(lens) for lens in lenses)
    return TrustPolicy(
        Layer(LOCAL, (Rule(**dict(zip(_RULE_FIELDS, rule, strict=True))) for rule in rules)),
        tuple(Layer(f"lens {lens.name}", lens.rules()) for lens in definitions),
    )


async def rules(graph: ViewedGraph) -> list[StoredRule]:
    return [StoredRule(**row) for row in await graph.read("trust/rules")]


async def source_types(graph: ViewedGraph) -> list[str]:
    return await graph.read("trust/source_types")


async def add(
    write: Write, rule: Rule, provenance: PolicyProvenance, actor: str, label: str
) -> None:
    fields = {
        **rule.model_dump(include=set(_RULE_FIELDS)),
        "id": str(uuid4()),
        "policy_provenance": provenance,
        "asserted_by": actor,
        "event_id": write.event_id,
        "visibility": label,
    }
    await write.run("trust/add", fields=present(fields))
    write.counts["trust rules"] += 1
    if rule.kind is RuleKind.CORPUS_ENTRY:
        write.touch(Kind.ENTRY, rule.ref, label)


async def retire(write: Write, ids: Sequence[str]) -> None:
    if ids:
        write.counts["trust rules retired"] += len(await write.run("trust/retire", ids=ids))
