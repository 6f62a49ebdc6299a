"""Single rules of trust, whether a store's own or a lens's."""

from datetime import datetime
from enum import StrEnum

from claimgraph.domain.base import Model
from claimgraph.domain.ladder import PolicyProvenance
from claimgraph.domain.source_types import Catalogue

LOCAL = "local"
# The domain that every source is in.
GENERAL = "general"
DOMAINS: dict[str, str] = {
    source_type: domain
    for prefixes, domain in ((("NUMISTA", "NOMISMA"), "numismatics"), (("GITHUB",), "software"))
    for source_type in Catalogue
    if source_type.startswith(prefixes)
}


class RuleKind(StrEnum):
    """What a trust rule's `ref` names. The first three are the standard's trust statements."""

    CORPUS_ENTRY = "CORPUS_ENTRY"
    AUTHOR = "AUTHOR"
    SOURCE_TYPE = "SOURCE_TYPE"
    HOST = "HOST"
    URL_PATTERN = "URL_PATTERN"
    EXTRACTOR = "EXTRACTOR"
    DECAY = "DECAY"
    URL_DECAY = "URL_DECAY"


STATEMENTS = (RuleKind.CORPUS_ENTRY, RuleKind.AUTHOR, RuleKind.SOURCE_TYPE)


class Rule(Model):
    """`value` is a rank or weight, a pattern's modifier, or the floor of a decay."""

    kind: RuleKind
    ref: str
    value: float
    domain: str | None = None
    half_life_days: float | None = None
    # `local`, `default`, or `lens` and its name.
    holder: str = LOCAL

    @property
    def amount(self) -> str:
        if self.half_life_days:
            return f"half-life {self.half_life_days:g} days, floor {self.value:g}"
        return f"{self.value:+g}" if self.kind is RuleKind.URL_PATTERN else f"{self.value:g}"

    def __str__(self) -> str:
        domain = f" in {self.domain}" if self.domain else ""
        kind = self.kind.lower().replace("_", " ")
        return f"{self.holder} rule on {kind} {self.ref}{domain}: {self.amount}"


class StoredRule(Rule):
    """One of the store's own rules, with who made it and why."""

    id: str
    policy_provenance: PolicyProvenance
    asserted_by: str
    asserted_at: datetime
    basis: str | None
    # The event that made it. For a reviewer's statement, that is the review.
    event_id: str
