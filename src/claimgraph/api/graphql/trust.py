"""The root fields for trust rules, lenses and taxonomies."""

from datetime import datetime
from typing import Annotated, cast

import strawberry
from strawberry.scalars import JSON

from claimgraph.api.graphql.checks import Cascade
from claimgraph.api.graphql.curation import DryRun, Reason
from claimgraph.api.graphql.evidence import Factor
from claimgraph.api.graphql.fields import about, argument, given, resolved, stated
from claimgraph.api.graphql.queries import ViewArgument, open_loaders
from claimgraph.domain.ladder import PolicyProvenance
from claimgraph.domain.trust_rules import RuleKind
from claimgraph.platform import tags, trust
from claimgraph.platform.cascade import cascade
from claimgraph.platform.definitions import deposit_definition
from claimgraph.platform.trust import RankRequest, RuleRequest

for _enum in (PolicyProvenance, RuleKind):
    strawberry.enum(_enum, description=_enum.__doc__)

LensName = Annotated[str, strawberry.argument(description="The lens's name.")]


@strawberry.type(description="A rule of trust.")
class Rule:
    kind: RuleKind = about("What `ref` names.")
    ref: str = about("The entry, author, source type, host, pattern or extractor.")
    value: float = about("A rank or weight, a pattern's modifier, or the floor of a decay.")
    domain: str | None = about("For a statement, the domain in which it holds.")
    half_life_days: float | None = about("For a decay.")


@strawberry.type(description="One of the store's own rules.")
class TrustRule(Rule):
    id: strawberry.ID = about("Its id.")
    policy_provenance: PolicyProvenance = about("A reviewer's counts only in the trust cascade.")
    asserted_by: str = about("Who made it.")
    asserted_at: datetime = about("When.")
    basis: str | None = about("Why.")
    event_id: strawberry.ID = about("The event that made it.")


@strawberry.type(description="A named set of rules that can pass from store to store.")
class Lens:
    name: str = about("What `view.lenses` calls it.")
    version: int = about("The latest version deposited.")
    publisher: str | None = about("Who publishes it.")
    description: str | None = about("What it is for.")
    adopted: bool = about("Whether reads that name no lens use it.")
    entry_id: strawberry.ID = about("The corpus entry that defines it.")
    rules: list[Rule] = about("Its rules.")


@strawberry.type(description="A tag in a taxonomy.")
class TagNode:
    tag: str = about("The tag.")
    parent: str | None = about("The tag above it.")
    aliases: list[str] | None = about("Other words for it.")
    description: str | None = about("What it is for.")


@strawberry.type(description="A tree of tags.")
class Taxonomy:
    name: str = about("Its name.")
    version: str = about("The latest version deposited.")
    tags: list[TagNode] = about("Its tags.")


@strawberry.type(description="What setting a rule did, or would do.")
class RuleChange:
    dry_run: bool = about("Whether it was only tried.")
    rule: Rule = about("The rule.")
    cascade: Cascade | None = about(
        "For a statement, the conflicts of its sources that it settled."
    )
    disclosures: list[str] = about("Why it may apply to nothing.")


@strawberry.input(description="A rule of trust, in place of any other on the same thing.")
class RuleInput:
    kind: RuleKind = given(RuleRequest, "kind")
    ref: str = given(RuleRequest, "ref")
    value: float = given(RuleRequest, "value")
    domain: str | None = given(RuleRequest, "domain")
    half_life_days: float | None = given(RuleRequest, "half_life_days")
    basis: str | None = given(RuleRequest, "basis")
    cascade: bool | None = given(RuleRequest, "cascade")


@strawberry.type
class TrustQueries:
    @resolved("The store's own rules, and the statements that reviews have left.")
    async def trust_rules(self, info: strawberry.Info) -> list[TrustRule]:
        return cast(list[TrustRule], await trust.list_rules((await open_loaders(info)).reading))

    @resolved("The rank that a source at an address has.")
    async def source_rank(
        self,
        info: strawberry.Info,
        uri: Annotated[str, argument(RankRequest, "uri")],
        source_type: Annotated[str, argument(RankRequest, "source_type")] = "WEB_PAGE",
        view: ViewArgument = None,
    ) -> Factor:
        reading = (await open_loaders(info, view)).reading
        request = RankRequest(uri=uri, source_type=source_type)
        return cast(Factor, await trust.rank_of(reading, request))

    @resolved("The lenses that have been deposited.")
    async def lenses(self, info: strawberry.Info) -> list[Lens]:
        return cast(list[Lens], await trust.list_lenses((await open_loaders(info)).reading))

    @resolved("The taxonomies that have been deposited.")
    async def taxonomies(self, info: strawberry.Info) -> list[Taxonomy]:
        return cast(list[Taxonomy], await tags.list_taxonomies((await open_loaders(info)).reading))


@strawberry.type
class TrustMutations:
    @resolved("Set a rule. A statement also settles the conflicts that it decides.")
    async def set_trust_rule(
        self,
        info: strawberry.Info,
        input: Annotated[RuleInput, strawberry.argument(description="The rule.")],
        dry_run: DryRun = False,
    ) -> RuleChange:
        request = RuleRequest(**stated(input), dry_run=dry_run)
        return cast(RuleChange, await trust.set_rule(info.context["ctx"], request))

    @resolved("Drop a rule, and return it. Claims that it has demoted stay so.")
    async def unset_trust_rule(
        self,
        info: strawberry.Info,
        id: Annotated[strawberry.ID, strawberry.argument(description="Its id, or its `ref`.")],
        reason: Reason = None,
    ) -> TrustRule:
        return cast(TrustRule, await trust.unset_rule(info.context["ctx"], id, reason))

    @resolved("Settle every open conflict in which one side's source clearly outranks the other's.")
    async def cascade_trust(self, info: strawberry.Info, dry_run: DryRun = False) -> Cascade:
        return cast(Cascade, await cascade(info.context["ctx"], dry_run))

    @resolved("Deposit a lens or a taxonomy, which defines it. Returns what was done, in words.")
    async def define(
        self,
        info: strawberry.Info,
        definition: Annotated[JSON, strawberry.argument(description="The standard's document.")],
    ) -> str:
        return await deposit_definition(info.context["ctx"], definition)

    @resolved("Use a lens for every read that names none.")
    async def adopt_lens(self, info: strawberry.Info, name: LensName) -> Lens:
        return cast(Lens, await trust.adopt_lens(info.context["ctx"], name, True))

    @resolved("Stop using a lens by default.")
    async def unadopt_lens(self, info: strawberry.Info, name: LensName) -> Lens:
        return cast(Lens, await trust.adopt_lens(info.context["ctx"], name, False))
