"""A trust lens: a named, versioned set of trust rules that can pass from store to store."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field, FiniteFloat

from claimgraph.domain.base import Model, Probability, ShortText
from claimgraph.domain.claims import Text
from claimgraph.domain.limits import MAX_LENS_RULES
from claimgraph.domain.trust_rules import Rule, RuleKind
from claimgraph.domain.url_rules import Host, UrlPattern

HalfLife = Annotated[FiniteFloat, Field(gt=0)]


class Open(Model):
    """The standard lets these documents carry members that it does not define."""

    model_config = ConfigDict(extra="allow")


class _Statement(Open):
    domain: ShortText
    source_type: ShortText
    trust_rank: Probability

    def rule(self) -> dict[str, Any]:
        ref, rank = self.source_type.upper(), self.trust_rank
        return {"kind": RuleKind.SOURCE_TYPE, "ref": ref, "value": rank, "domain": self.domain}


class _HostRule(Open):
    scope: Literal["domain"]
    pattern: Host
    score: Probability

    def rule(self) -> dict[str, Any]:
        return {"kind": RuleKind.HOST, "ref": self.pattern, "value": self.score}


class _PatternRule(Open):
    scope: Literal["url_pattern"]
    pattern: UrlPattern
    modifier: FiniteFloat

    def rule(self) -> dict[str, Any]:
        return {"kind": RuleKind.URL_PATTERN, "ref": self.pattern, "value": self.modifier}


class _TypeDecay(Open):
    scope: Literal["source_type"]
    pattern: ShortText
    half_life_days: HalfLife
    floor: Probability

    def rule(self) -> dict[str, Any]:
        curve = {"value": self.floor, "half_life_days": self.half_life_days}
        return {"kind": RuleKind.DECAY, "ref": self.pattern.upper(), **curve}


class _UrlDecay(Open):
    scope: Literal["url_pattern"]
    pattern: UrlPattern
    half_life_days: HalfLife
    floor: Probability

    def rule(self) -> dict[str, Any]:
        curve = {"value": self.floor, "half_life_days": self.half_life_days}
        return {"kind": RuleKind.URL_DECAY, "ref": self.pattern, **curve}


class LensDefinition(Open):
    """The standard's TrustLensDefinition."""

    source_type: ClassVar[str] = "TRUST_LENS_DEFINITION"

    kind: Literal["TrustLensDefinition"]
    name: ShortText
    version: int = Field(ge=1, lt=2**63)
    lens_id: ShortText | None = None
    corpus_entry_id: ShortText | None = None
    publisher: ShortText | None = None
    description: Text | None = None
    statements: list[_Statement] = Field([], max_length=MAX_LENS_RULES)
    url_rules: list[Annotated[_HostRule | _PatternRule, Field(discriminator="scope")]] = Field(
        [], max_length=MAX_LENS_RULES
    )
    extractor_weights: dict[ShortText, Probability] = Field({}, max_length=MAX_LENS_RULES)
    decay_rules: list[Annotated[_TypeDecay | _UrlDecay, Field(discriminator="scope")]] = Field(
        [], max_length=MAX_LENS_RULES
    )
    utility_rules: list[dict[str, Any]] = Field([], max_length=MAX_LENS_RULES)

    def rules(self) -> list[Rule]:
        holder = f"lens {self.name}"
        listed = [each.rule() for each in self.statements]
        listed += [each.rule() for each in self.url_rules]
        listed += [each.rule() for each in self.decay_rules]
        listed += [
            {"kind": RuleKind.EXTRACTOR, "ref": name, "value": weight}
            for name, weight in self.extractor_weights.items()
        ]
        return [Rule(**fields, holder=holder) for fields in listed]


class Lens(Model):
    """A lens that the store holds."""

    name: str
    version: int
    publisher: str | None
    description: str | None
    adopted: bool
    entry_id: str
    rules: list[Rule]
