"""The store's own trust rules, and the lenses that it adopts."""

from typing import Annotated, Any, Self

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError, model_validator

from claimgraph.domain.base import SHARED, Model, ShortText, text_up_to
from claimgraph.domain.claims import Text
from claimgraph.domain.errors import NotFound, describe
from claimgraph.domain.ladder import PolicyProvenance
from claimgraph.domain.lenses import HalfLife, Lens
from claimgraph.domain.limits import MAX_URI_CHARS
from claimgraph.domain.records import EventType
from claimgraph.domain.trust import DEFAULTS, Factor, Source
from claimgraph.domain.trust_rules import DOMAINS, GENERAL, STATEMENTS, Rule, RuleKind, StoredRule
from claimgraph.domain.url_rules import Host, UrlPattern
from claimgraph.platform.cascade import CascadeReport, cascade_in
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import find_snapshot
from claimgraph.platform.references import id_prefix, the_one
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import definitions, ledger, trust

_REF_TYPES: dict[RuleKind, Any] = {RuleKind.HOST: Host, RuleKind.URL_PATTERN: UrlPattern}


class RuleRequest(Model):
    kind: RuleKind = Field(description="What `ref` names.")
    ref: ShortText = Field(description="An entry, author, source type, host, pattern or extractor.")
    value: FiniteFloat = Field(
        ge=-1, le=1, description="A rank, weight or floor from 0 to 1, or a pattern's modifier."
    )
    domain: ShortText | None = Field(
        None, description="For a statement, where it holds. By default, its source's own domain."
    )
    half_life_days: HalfLife | None = Field(None, description="For a decay.")
    basis: Text | None = Field(None, description="Why.")
    cascade: bool = Field(
        True, description="Have a statement settle the conflicts that it decides."
    )
    dry_run: bool = Field(False, description="Show the effect, and change nothing.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.kind is RuleKind.URL_DECAY:
            raise ValueError("only a lens can set decay by URL")
        if self.value < 0 and self.kind is not RuleKind.URL_PATTERN:
            raise ValueError("only a URL pattern's modifier can be below 0")
        if self.domain and self.kind not in STATEMENTS:
            raise ValueError("only a statement on an entry, author or source type has a domain")
        if bool(self.half_life_days) != (self.kind is RuleKind.DECAY):
            raise ValueError("a decay, and no other rule, needs a half-life")
        try:
            _ = self.plain_ref
        except ValidationError as error:
            raise ValueError(describe(error)) from None
        return self

    @property
    def plain_ref(self) -> str:
        if self.kind in (RuleKind.SOURCE_TYPE, RuleKind.DECAY):
            return self.ref.upper()
        return str(TypeAdapter(_REF_TYPES.get(self.kind, str)).validate_python(self.ref))


class RuleReport(Model):
    dry_run: bool
    rule: Rule
    # Only a statement starts the cascade, and only on the conflicts of the sources that it names.
    cascade: CascadeReport | None
    disclosures: list[str]


async def set_rule(ctx: Context, request: RuleRequest, confirmed: bool = True) -> RuleReport:
    """Make the rule, in place of any other on the same thing.

    A demotion is final. So unless it is `confirmed`, or the user agrees, the rule makes none.
    """
    if confirmed or request.dry_run or request.kind not in STATEMENTS:
        return await _set(ctx, request)
    tried = await _set(ctx, request.model_copy(update={"dry_run": True}))
    demoted = tried.cascade.demoted if tried.cascade else []
    for each in demoted:
        ctx.reporter.note(f"This would demote “{each.loser}” for “{each.winner}”")
    agreed = bool(demoted) and ctx.reporter.confirm("Demote them, for good?")
    report = await _set(ctx, request.model_copy(update={"cascade": agreed}))
    if demoted and not agreed:
        report.disclosures.append(
            f"Conflicts that the rule decides, left open: {len(demoted):,}. "
            "--yes or `trust cascade` settles them."
        )
    return report


async def _set(ctx: Context, request: RuleRequest) -> RuleReport:
    reading = await open_view(ctx)
    kind, ref, label = request.kind, request.plain_ref, SHARED
    source = Source(source_type=ref if kind is RuleKind.SOURCE_TYPE else None)
    if kind is RuleKind.CORPUS_ENTRY:
        entry = (await find_snapshot(reading, ref)).entry
        ref, label = entry.id, entry.visibility
        source = Source(source_type=entry.source_type, tags=entry.tags)
    rule = Rule(
        kind=kind,
        ref=ref,
        value=request.value,
        domain=(request.domain or source.domain) if kind in STATEMENTS else None,
        half_life_days=request.half_life_days,
    )

    async def work(write: ledger.Write) -> CascadeReport | None:
        seen = write.view(reading.vantage)
        earlier = [old for old in await trust.rules(seen) if _is_replaced(old, rule)]
        if [(old.value, old.half_life_days) for old in earlier] != [
            (rule.value, rule.half_life_days)
        ]:
            await trust.retire(write, [old.id for old in earlier])
            await trust.add(write, rule, PolicyProvenance.OPERATOR_DIRECT, ctx.actor, label)
        settles = request.cascade and rule.domain
        return await cascade_in(write, seen, [rule], request.dry_run) if settles else None

    cascaded = await commit_settled(
        ctx, EventType.TRUST_CHANGED, work, request.basis, request.dry_run
    )
    by_type = kind in (RuleKind.SOURCE_TYPE, RuleKind.DECAY)
    known_types = await trust.source_types(reading) if by_type else [ref]
    return RuleReport(
        dry_run=request.dry_run,
        rule=rule,
        cascade=cascaded,
        disclosures=_doubts(rule, source, known_types),
    )


def _is_replaced(old: StoredRule, new: Rule) -> bool:
    by_operator = old.policy_provenance is PolicyProvenance.OPERATOR_DIRECT
    return by_operator and (old.kind, old.ref, old.domain) == (new.kind, new.ref, new.domain)


def _doubts(rule: Rule, source: Source, known_types: list[str]) -> list[str]:
    """Why the rule may apply to nothing."""
    if rule.ref not in known_types:
        return [f"No source has that type yet. The store has: {', '.join(known_types) or 'none'}."]
    own = DOMAINS.values() if rule.kind is RuleKind.AUTHOR else [source.domain]
    if rule.domain not in (None, GENERAL, *own, *source.tags):
        return [
            f"It holds only for sources tagged `{rule.domain}`. Every source is in `{GENERAL}`."
        ]
    if rule.kind is RuleKind.EXTRACTOR and not DEFAULTS.on(rule.kind, rule.ref):
        return [f"No built-in extractor is called `{rule.ref}`."]
    return []


async def unset_rule(ctx: Context, reference: str, reason: str | None = None) -> StoredRule:
    """Drop a rule, given its id or what it is about. Claims that it has demoted stay so."""
    vantage, prefix = (await open_view(ctx)).vantage, id_prefix(reference)

    async def work(write: ledger.Write) -> StoredRule:
        rules = await trust.rules(write.view(vantage))
        found = [rule for rule in rules if rule.ref.lower() == reference.lower()] or [
            rule for rule in rules if prefix and any(id_.startswith(prefix) for id_ in _ids(rule))
        ]
        rule = the_one(found, "trust rule", reference, lambda each: f"{each.id}  {each}")
        await trust.retire(write, [rule.id])
        return rule

    return await ledger.commit(ctx.graph, EventType.TRUST_CHANGED, ctx.actor, work, reason)


def _ids(rule: StoredRule) -> list[str]:
    return [rule.id, rule.ref] if rule.kind is RuleKind.CORPUS_ENTRY else [rule.id]


async def list_rules(reading: Reading) -> list[StoredRule]:
    return await trust.rules(reading)


class RankRequest(Model):
    uri: Annotated[str, text_up_to(MAX_URI_CHARS)] = Field(description="A URL, or only a host.")
    source_type: ShortText = Field("WEB_PAGE", description="The type of a source at that address.")


async def rank_of(reading: Reading, request: RankRequest) -> Factor:
    """The rank that a source at the address would have, and the rules that give it."""
    uri = request.uri if ":" in request.uri else f"https://{request.uri}"
    return reading.vantage.trust.source_rank(
        Source(uri=uri, source_type=request.source_type.upper())
    )


async def list_lenses(reading: Reading) -> list[Lens]:
    return await definitions.lenses(reading)


async def find_lens(reading: Reading, name: str) -> Lens:
    for lens in await definitions.lenses(reading):
        if lens.name == name:
            return lens
    raise NotFound(f"There is no lens named {name!r}.", "Deposit its JSON to define it.")


async def adopt_lens(ctx: Context, name: str, adopted: bool) -> Lens:
    lens = await find_lens(await open_view(ctx), name)
    await ledger.commit(
        ctx.graph,
        EventType.LENS_ADOPTED if adopted else EventType.LENS_UNADOPTED,
        ctx.actor,
        lambda write: definitions.adopt(write, name, adopted),
    )
    return lens.model_copy(update={"adopted": adopted})
