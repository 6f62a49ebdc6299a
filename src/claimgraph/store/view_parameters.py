"""A view as the parameters that the fragments read. They grow with rules, not with sources."""

from functools import lru_cache
from typing import Any

from claimgraph.domain.trust import DEFAULTS, TrustPolicy, quickest
from claimgraph.domain.trust_rules import DOMAINS, STATEMENTS, RuleKind
from claimgraph.domain.view import Vantage


def view_parameters(vantage: Vantage) -> dict[str, Any]:
    return {
        "at": vantage.at,
        "now": vantage.now,
        "on": vantage.on,
        "on_through": vantage.on_through or vantage.on,
        "labels": vantage.labels,
        "min_confidence": vantage.min_confidence,
        **_trust(vantage.trust),
    }


@lru_cache(maxsize=16)
def _trust(policy: TrustPolicy) -> dict[str, Any]:
    def refs(kind: RuleKind) -> set[str]:
        return {
            ref for layer in (policy.local, *policy.lenses, DEFAULTS) for ref in layer.refs(kind)
        }

    curves = {ref: quickest(policy.on(RuleKind.DECAY, ref)) for ref in refs(RuleKind.DECAY)}
    statements = {
        f"{kind} {ref}": [(rule.domain, rule.value) for rule in policy.statements(kind, ref)]
        for kind in STATEMENTS
        for ref in refs(kind)
    }
    hosts = {host: rule.value for host in refs(RuleKind.HOST) if (rule := policy.host_rule(host))}
    modifiers = [[(_whole(r.ref), r.value) for r in rules] for rules in policy.modifiers()]
    ranks = {"statements": statements, "hosts": hosts, "modifiers": modifiers, "domains": DOMAINS}
    return {
        "weights": {
            ref: min(rule.value for rule in policy.on(RuleKind.EXTRACTOR, ref))
            for ref in refs(RuleKind.EXTRACTOR)
        },
        "decay": {ref: (curve.half_life_days, curve.floor) for ref, curve in curves.items()},
        "url_decay": [(r.half_life_days, r.value, _whole(r.ref)) for r in policy.url_decays()],
        "ranks": ranks if statements or hosts or any(modifiers) else None,
    }


def _whole(pattern: str) -> str:
    """Neo4j matches a pattern against the whole text."""
    return f"(?s).*(?:{pattern}).*"
