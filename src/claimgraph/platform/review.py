"""Review: a person's ruling on a conflict, and the trust statement that it leaves."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field, model_validator

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.cascade import REVIEWER_RANK, confirmed, may_put_down
from claimgraph.domain.checking import Finding, findings_on
from claimgraph.domain.claims import Text
from claimgraph.domain.conflicts import Conflict, Ending, Pair, Resolution
from claimgraph.domain.errors import InvalidInput, NotAllowed
from claimgraph.domain.explanation import source_of
from claimgraph.domain.ladder import PolicyProvenance
from claimgraph.domain.records import EventType, Provenance
from claimgraph.domain.relations import Relation, RelationOrigin
from claimgraph.domain.status import StatusReason
from claimgraph.domain.trust_rules import Rule, RuleKind
from claimgraph.platform.cascade import CascadeReport, cascade_in
from claimgraph.platform.conflicts import find_conflict, open_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.groups import evidence_on, groups_of
from claimgraph.platform.references import id_prefix, the_one
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import checking, conflicts, ledger, relations, retiring, trust

_PREFERENCES: dict[Resolution | None, int] = {Resolution.PREFER_A: 0, Resolution.PREFER_B: 1}


class ReviewRequest(Model):
    resolution: Resolution | None = Field(
        None, description="A is the conflict's first particle, and B its second."
    )
    prefer: ShortText | None = Field(
        None, description="The particle that is right. It overrides A and B."
    )
    between: tuple[ShortText, ...] = Field(
        (), description="Rule on these of the conflict's particles only, and leave the others."
    )
    note: Text | None = Field(None, description="Why, for the event log.")
    dry_run: bool = Field(False, description="Show the effect, and change nothing.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.resolution or self.prefer):
            raise ValueError("give a resolution, or the particle to prefer")
        if self.prefer and self.resolution not in (None, *_PREFERENCES):
            raise ValueError(f"{self.resolution} prefers no particle")
        return self


class Reviewed(Model):
    """What a review did to one conflict."""

    conflict: Conflict
    ending: Ending | None
    winner_id: str | None = None
    demoted_ids: tuple[str, ...] = ()
    # By its old id, the new id of each quarantined claim that is now believed.
    released: dict[str, str] = Field(default_factory=dict)
    statements: tuple[Rule, ...] = ()
    cascade: CascadeReport | None = None
    disclosures: tuple[str, ...] = ()


class ReviewReport(Model):
    dry_run: bool
    reviewed: list[Reviewed]
    # The conflicts that are still open.
    remaining: int


async def review(ctx: Context, reference: str | None, request: ReviewRequest) -> ReviewReport:
    """Rule on one conflict, or with no `reference` on all of them, in one transaction."""
    if reference is None and (request.prefer or request.between):
        raise InvalidInput("Particles can be named only in the review of one conflict.")
    vantage = (await open_view(ctx)).vantage

    async def work(write: ledger.Write) -> ReviewReport:
        reading = write.view(vantage)
        found = [await find_conflict(reading, reference)] if reference else []
        reviewed = [
            await _rule(ctx, write, reading, conflict, request)
            for conflict in found or await open_conflicts(reading)
        ]
        # Last, as it may settle conflicts that a bulk review had yet to reach.
        if reviewed and (gated := await _newly_confirmed(reading, reviewed)):
            cascaded = await cascade_in(write, reading, gated, request.dry_run)
            reviewed[-1] = reviewed[-1].model_copy(update={"cascade": cascaded})
        remaining = len(await open_conflicts(reading))
        return ReviewReport(dry_run=request.dry_run, reviewed=reviewed, remaining=remaining)

    return await commit_settled(
        ctx, EventType.CONFLICT_REVIEWED, work, request.note, request.dry_run
    )


async def _rule(
    ctx: Context, write: ledger.Write, reading: Reading, conflict: Conflict, request: ReviewRequest
) -> Reviewed:
    sides = (
        ledger.unique(_side(conflict, each) for each in request.between) or conflict.particle_ids
    )
    pairs = [pair for pair in conflict.pairs if set(pair.sides) <= set(sides)]
    if not pairs:
        raise InvalidInput("No two of those particles are in conflict with each other.")
    pair_ids, resolution = [pair.id for pair in pairs], request.resolution
    if resolution is None or resolution in _PREFERENCES:
        winner = (
            _side(conflict, request.prefer) if request.prefer else sides[_PREFERENCES[resolution]]
        )
        if winner not in sides:
            raise InvalidInput("The particle to prefer is not one of those to rule on.")
        return await _prefer(ctx, write, reading, conflict, winner, sides, pairs)
    if resolution is Resolution.DEFER:
        await conflicts.defer(write, pair_ids)
        return Reviewed(conflict=conflict, ending=None)

    ending = Ending(resolution)
    if ending is Ending.BOTH_VALID:
        await conflicts.make_aleatory(write, sides)
    released = await retiring.overrule(write, pair_ids, ending, {})
    if ending is Ending.SAME_CLAIM:
        same = ([released.get(side, side) for side in pair.sides] for pair in pairs)
        await relations.open_relations(
            write, [Relation.equivalence(a, b, RelationOrigin.HUMAN_REVIEW) for a, b in same]
        )
    return Reviewed(conflict=conflict, ending=ending, released=released)


def _side(conflict: Conflict, reference: str) -> str:
    prefix = id_prefix(reference)
    found = [id_ for id_ in conflict.particle_ids if prefix and id_.startswith(prefix)]
    return the_one(found, "particle of this conflict", reference, str)


async def _prefer(
    ctx: Context,
    write: ledger.Write,
    reading: Reading,
    conflict: Conflict,
    winner: str,
    sides: Sequence[str],
    pairs: Sequence[Pair],
) -> Reviewed:
    """The winner's rivals go stale, with their equivalents. A side that agrees with it stays."""
    own = [pair for pair in pairs if winner in pair.sides]
    # In a large conflict, not every two rivals are joined by a pair.
    claims = await checking.contenders(reading, sides)
    unjoined: list[Finding] = []
    if winner in claims:
        unjoined = findings_on(ctx.rules(), claims[winner], claims.values())
    losers = [pair.other(winner) for pair in own]
    losers += [finding.first.id for finding in await conflicts.undismissed(write, unjoined)]
    groups = (await groups_of(reading, losers)).members
    losers = ledger.unique(id_ for loser in losers for id_ in groups[loser] if id_ != winner)

    evidence = await evidence_on(reading, [winner, *losers])
    beaten = [cited for loser in losers for cited in evidence.provenance.get(loser, ())]
    statements = _statements(evidence.provenance.get(winner, ()), beaten)
    label = evidence.particles[winner].visibility
    for statement in statements:
        await trust.add(write, statement, PolicyProvenance.REVIEWER_DERIVED, ctx.actor, label)
    released = await retiring.overrule(
        write, [pair.id for pair in own], Ending.PREFERRED, dict.fromkeys(losers, winner)
    )
    if write.statuses.get(winner, (None, None))[1] is StatusReason.RETRACTED_DEPENDENCY:
        raise NotAllowed("That claim is inferred from its rival, so it would fall with it.")
    notes = []
    if not statements:
        notes.append("No trust statement was written, as the sides share their sources.")
    if not all(may_put_down(label, evidence.particles[id_].visibility) for id_ in losers):
        notes.append(f"Readers without `{label}` lose a claim, and do not see the winner.")
    return Reviewed(
        conflict=conflict,
        ending=Ending.PREFERRED,
        winner_id=released.get(winner, winner),
        demoted_ids=tuple(losers),
        released=released,
        statements=tuple(statements),
        disclosures=tuple(notes),
    )


def _statements(preferred: Sequence[Provenance], beaten: Sequence[Provenance]) -> list[Rule]:
    """For each of the winner's sources, its author where that sets it apart, or else its entry."""
    rules = []
    for cited in preferred:
        source = source_of(cited)
        # An assertion's author is whoever asserted it, which says nothing of its source.
        for kind in (RuleKind.AUTHOR, RuleKind.CORPUS_ENTRY)[not cited.extractor :]:
            ref = source.ref(kind)
            if ref and all(source_of(other).ref(kind) != ref for other in beaten):
                rules.append(
                    Rule(
                        kind=kind,
                        ref=ref,
                        value=REVIEWER_RANK,
                        domain=source.domain,
                        holder="reviewer's",
                    )
                )
                break
    return ledger.unique(rules)


async def _newly_confirmed(reading: Reading, reviewed: Sequence[Reviewed]) -> list[Rule]:
    made = {(rule.kind, rule.ref, rule.domain) for each in reviewed for rule in each.statements}
    standing = confirmed(await trust.rules(reading)) if made else []
    return [rule for rule in standing if (rule.kind, rule.ref, rule.domain) in made]
