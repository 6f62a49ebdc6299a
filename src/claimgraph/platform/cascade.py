"""Settling open conflicts by the trust in their sources."""

from claimgraph.domain.base import Model
from claimgraph.domain.cascade import Ranking, Settlement, confirmed, may_put_down, settle
from claimgraph.domain.conflicts import Ending
from claimgraph.domain.explanation import source_of
from claimgraph.domain.ladder import CASCADE_CAP, Side, cascade_share
from claimgraph.domain.records import EventType
from claimgraph.domain.trust_rules import Rule
from claimgraph.platform.context import Context
from claimgraph.platform.groups import evidence_on, groups_of
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import conflicts, ledger, retiring, trust


class Demotion(Settlement):
    winner: str
    loser: str


class CascadeReport(Model):
    dry_run: bool
    demoted: list[Demotion]
    disclosures: list[str]


async def cascade(ctx: Context, dry_run: bool = False) -> CascadeReport:
    vantage = (await open_view(ctx)).vantage
    return await commit_settled(
        ctx,
        EventType.TRUST_CASCADED,
        lambda write: cascade_in(write, write.view(vantage), None, dry_run),
        dry_run=dry_run,
    )


async def cascade_in(
    write: ledger.Write, reading: Reading, statements: list[Rule] | None, dry_run: bool
) -> CascadeReport:
    """With `statements`, only the conflicts in which a side cites a source that one names.

    Lenses take no part: a lens can be dropped again, and a demotion cannot be taken back.
    """
    pairs = await conflicts.open_pairs(reading)
    members = (await groups_of(reading, (side for pair in pairs for side in pair.sides))).members
    evidence = await evidence_on(reading, {id_ for each in members.values() for id_ in each})
    sources = {
        side: [source_of(cited) for id_ in each for cited in evidence.provenance.get(id_, ())]
        for side, each in members.items()
    }
    if statements is not None:
        named = {
            side
            for side, cited in sources.items()
            if any(source.is_named_by(rule) for source in cited for rule in statements)
        }
        pairs = [pair for pair in pairs if not named.isdisjoint(pair.sides)]

    own = (await trust.read_policy(write, ())).under(reading.vantage.labels)
    ranking = Ranking(own, confirmed(await trust.rules(reading)))
    ranks = {side: rank for side in sources if (rank := ranking.best_of(sources[side]))}
    claims = evidence.particles
    sides = {
        id_: Side(
            claims[id_].assertion_modality,
            claims[id_].uncertainty_nature,
            trust=ranks[id_].value if id_ in ranks else None,
        )
        for id_ in sources
    }
    settled = settle(pairs, sides, ranks, {id_: claims[id_].visibility for id_ in sources})
    share, capped = cascade_share(len(settled))
    left, settled = len(settled) - share, settled[:share]
    falling = {
        each.loser_id: [
            id_
            for id_ in members[each.loser_id]
            if id_ in claims
            and may_put_down(claims[each.winner_id].visibility, claims[id_].visibility)
        ]
        for each in settled
    }
    await retiring.overrule(
        write,
        [each.conflict_id for each in settled],
        Ending.TRUST_CASCADE,
        {id_: each.winner_id for each in settled for id_ in falling[each.loser_id]},
    )
    return CascadeReport(
        dry_run=dry_run,
        demoted=[
            Demotion(
                **dict(each),
                winner=claims[each.winner_id].content,
                loser=claims[each.loser_id].content,
            )
            for each in settled
        ],
        disclosures=[
            f"A run demotes at most {CASCADE_CAP}. `trust cascade` goes on with the other {left:,}."
        ]
        if capped
        else [],
    )
