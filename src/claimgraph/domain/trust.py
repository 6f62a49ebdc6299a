"""Effective confidence: how far a stated confidence is believed at the time of reading.

Reads use a Cypher fragment, which a test holds equal to this. This form also names the rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from claimgraph.domain.base import Model
from claimgraph.domain.confidence import Decay, effective
from claimgraph.domain.source_types import EXTRACTORS
from claimgraph.domain.trust_rules import DOMAINS, GENERAL, LOCAL, Rule, RuleKind
from claimgraph.domain.url_rules import enclosing, host_of, matches

SECONDS_PER_DAY = 86_400


@dataclass(frozen=True, slots=True)
class Source:
    """All that trust rules can tell of where a piece of evidence comes from."""

    entry_id: str | None = None
    uri: str | None = None
    source_type: str | None = None
    author_id: str | None = None
    tags: Sequence[str] = ()
    published_at: datetime | None = None

    @property
    def domain(self) -> str:
        return DOMAINS.get(self.source_type or "", GENERAL)

    def is_named_by(self, statement: Rule) -> bool:
        """A source is in `general`, in its type's domain, and in one for each of its tags."""
        in_domain = statement.domain in (GENERAL, self.domain, *self.tags)
        return in_domain and statement.ref == self.ref(statement.kind)

    def ref(self, kind: RuleKind) -> str | None:
        return {
            RuleKind.CORPUS_ENTRY: self.entry_id,
            RuleKind.AUTHOR: self.author_id,
            RuleKind.SOURCE_TYPE: self.source_type,
        }.get(kind)


class Factor(Model):
    value: float
    # Empty if no rule applies, and the factor is neutral.
    rules: list[str]

    @classmethod
    def of(cls, rule: Rule | None, neutral: float = 1.0) -> "Factor":
        return cls(value=rule.value, rules=[str(rule)]) if rule else cls(value=neutral, rules=[])


class Factors(Model):
    """What one piece of evidence is worth, and why."""

    stated: float
    extractor_weight: Factor
    source_rank: Factor
    recency: Factor
    effective: float


class Layer:
    """The rules of one holder: the store, a lens or the defaults."""

    def __init__(self, name: str, rules: Iterable[Rule] = ()) -> None:
        self.name = name
        self._rules: dict[RuleKind, dict[str, list[Rule]]] = {
            k: defaultdict(list) for k in RuleKind
        }
        for rule in rules:
            self._rules[rule.kind][rule.ref].append(rule)

    def refs(self, kind: RuleKind) -> Mapping[str, Sequence[Rule]]:
        return self._rules[kind]

    def on(self, kind: RuleKind, ref: str | None) -> Sequence[Rule]:
        return self._rules[kind].get(ref or "", ())

    def of_kind(self, kind: RuleKind) -> list[Rule]:
        return [rule for rules in self._rules[kind].values() for rule in rules]

    def on_host(self, host: str) -> Sequence[Rule]:
        """The rule for the narrowest domain that the host is in."""
        return next(filter(None, (self.on(RuleKind.HOST, each) for each in enclosing(host))), ())


def _default(kind: RuleKind, ref: str, value: float, half_life: float | None = None) -> Rule:
    # Not validated, which would cost every command the time to build a validator.
    return Rule.model_construct(
        kind=kind, ref=ref, value=value, half_life_days=half_life, holder="default"
    )


# The standard's defaults, and a low weight for sentences that no model has read.
DEFAULTS = Layer(
    "default",
    [
        _default(RuleKind.EXTRACTOR, "general-extractor", 0.7),
        _default(RuleKind.EXTRACTOR, "verbatim", 0.5),
        *(_default(RuleKind.EXTRACTOR, name, weight) for name, weight in EXTRACTORS.values()),
        _default(RuleKind.DECAY, "REDDIT_POST", 0.10, 60.0),
        _default(RuleKind.DECAY, "GITHUB_REPO", 0.40, 365.0),
        _default(RuleKind.DECAY, "GITHUB_GIST", 0.20, 180.0),
        _default(RuleKind.DECAY, "GITHUB_PAGES", 0.25, 365.0),
    ],
)


@dataclass(frozen=True, eq=False)
class TrustPolicy:
    """On each matter the store's own rule wins, then the most sceptical lens, then the default."""

    local: Layer = field(default_factory=lambda: Layer(LOCAL))
    lenses: tuple[Layer, ...] = ()
    # The policy whose decay applies, if not this one's.
    ageing: "TrustPolicy | None" = None

    def standalone(self) -> dict[str, "TrustPolicy"]:
        """The store's rules alone and each lens alone, all ageing claims as this policy does."""
        alone = {lens.name: TrustPolicy(lenses=(lens,), ageing=self) for lens in self.lenses}
        return {LOCAL: replace(self, lenses=(), ageing=self), **alone}

    def factors(
        self, stated: float, extractor: str | None, source: Source, now: datetime
    ) -> Factors:
        weight = Factor.of(_lowest(self.on(RuleKind.EXTRACTOR, extractor)))
        rank, recency = self.source_rank(source), (self.ageing or self).recency(source, now)
        return Factors(
            stated=stated,
            extractor_weight=weight,
            source_rank=rank,
            recency=recency,
            effective=effective(stated, weight.value, rank.value, recency.value),
        )

    def source_rank(self, source: Source, unknown: float = 1.0) -> Factor:
        """An entry's statement, else its author's, else the lower of its type's and its URL's."""
        by_entry, by_author, by_type = (
            _lowest(r for r in self.statements(kind, source.ref(kind)) if source.is_named_by(r))
            for kind in (RuleKind.CORPUS_ENTRY, RuleKind.AUTHOR, RuleKind.SOURCE_TYPE)
        )
        if specific := by_entry or by_author:
            return Factor.of(specific)
        ranks = (self._url_rank(source.uri, unknown), Factor.of(by_type, unknown))
        return min((rank for rank in ranks if rank.rules), key=lambda f: f.value, default=ranks[1])

    def recency(self, source: Source, now: datetime) -> Factor:
        by_url = [rule for rule in self.url_decays() if matches(rule.ref, source.uri)]
        rules = by_url or self.on(RuleKind.DECAY, source.source_type)
        if not (rules and source.published_at):
            return Factor.of(None)
        age_days = (now - source.published_at).total_seconds() / SECONDS_PER_DAY
        return Factor(value=quickest(rules).factor(age_days), rules=list(map(str, rules)))

    def on(self, kind: RuleKind, ref: str | None) -> Sequence[Rule]:
        in_lenses = [rule for lens in self.lenses for rule in lens.on(kind, ref)]
        return self.local.on(kind, ref) or in_lenses or DEFAULTS.on(kind, ref)

    def statements(self, kind: RuleKind, ref: str | None) -> list[Rule]:
        own = self.local.on(kind, ref)
        taken = {rule.domain for rule in own}
        in_lenses = (rule for lens in self.lenses for rule in lens.on(kind, ref))
        return [*own, *(rule for rule in in_lenses if rule.domain not in taken)]

    def host_rule(self, host: str) -> Rule | None:
        in_lenses = (rule for lens in self.lenses for rule in lens.on_host(host))
        return _lowest(self.local.on_host(host)) or _lowest(in_lenses)

    def modifiers(self) -> list[list[Rule]]:
        """For each lens, its patterns with the store's own. The set with the least sum applies."""
        kind = RuleKind.URL_PATTERN
        own, taken = self.local.of_kind(kind), self.local.refs(kind)
        return [
            own + [rule for rule in lens.of_kind(kind) if rule.ref not in taken]
            for lens in self.lenses
        ] or [own]

    def url_decays(self) -> list[Rule]:
        return [rule for lens in self.lenses for rule in lens.of_kind(RuleKind.URL_DECAY)]

    def _url_rank(self, uri: str | None, unknown: float) -> Factor:
        base = Factor.of(self.host_rule(host_of(uri)), unknown)
        matching = (
            [rule for rule in rules if matches(rule.ref, uri)] for rules in self.modifiers()
        )
        applied = min(matching, key=lambda rules: sum(rule.value for rule in rules))
        value = base.value + sum(rule.value for rule in applied)
        return Factor(value=min(max(value, 0.0), 1.0), rules=[*base.rules, *map(str, applied)])


def quickest(rules: Sequence[Rule]) -> Decay:
    """The shortest half-life with the lowest floor."""
    half_life = min(rule.half_life_days for rule in rules if rule.half_life_days)
    return Decay(half_life, min(rule.value for rule in rules))


def _lowest(rules: Iterable[Rule]) -> Rule | None:
    return min(rules, key=lambda rule: rule.value, default=None)


DEFAULT_POLICY = TrustPolicy()
