"""Finding the claims that a claim must be compared with, and keeping what has been compared."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from claimgraph.domain.checking import Contender
from claimgraph.domain.claims import Modality, Uncertainty
from claimgraph.domain.judging import Verdict
from claimgraph.store.graph import Reader, ViewedGraph
from claimgraph.store.ledger import Write, unique
from claimgraph.store.statements import to_statement

IdPair = tuple[str, str]

_JUDGING_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Backlog:
    unchecked: int
    # Checked by the rules, and not yet by the model that was set then.
    awaiting: int
    # Claims that have come to a language model, less ten for each call that it has had.
    credit: int


async def backlog(graph: Reader) -> Backlog:
    (counts,) = await graph.read("conflicts/backlog")
    return Backlog(*counts)


async def count_unchecked(graph: ViewedGraph) -> int:
    return int(await graph.one("conflicts/count_unchecked"))


async def unchecked(graph: Reader, limit: int) -> list[str]:
    return await graph.read("conflicts/unchecked", limit=limit)


async def take_awaiting(write: Write, limit: int) -> list[str]:
    """Claims for a model to judge. If they are not marked in time, another run takes them."""
    return await write.run("conflicts/awaiting", limit=limit, seconds=_JUDGING_SECONDS)


async def all_claims(graph: ViewedGraph) -> list[str]:
    """The ids of the claims that could be in a conflict, newest first."""
    return list(await graph.one("conflicts/all_claims"))


async def uncheck(write: Write, ids: Collection[str]) -> None:
    if ids:
        await write.run("conflicts/uncheck", ids=list(ids))


async def mark_judged(write: Write, ids: Sequence[str], judged: bool = True) -> None:
    await write.run("conflicts/judged", ids=ids, judged=judged)


async def add_credit(write: Write, claims: int) -> None:
    await write.run("conflicts/add_credit", claims=claims)


async def contenders(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Contender]:
    """Those of the particles that could be in a conflict now."""
    wanted = unique(ids)
    rows = await graph.one("conflicts/contenders", ids=wanted) if wanted else []
    return {row[0]: _contender(row) for row in rows}


async def fill(
    write: Write, slots: Mapping[str, Mapping[str, str]], awaiting: Collection[str]
) -> None:
    """Index each claim under its slots, and mark it as checked."""
    rows = [(id_, answers, id_ in awaiting) for id_, answers in slots.items()]
    await write.run("conflicts/fill", rows=rows)


async def slot_members(
    graph: Reader, slots: Mapping[str, Mapping[str, str]], limit: int
) -> dict[str, list[list[str]]]:
    """For each of each claim's slots, up to `limit` of the claims that answer it otherwise."""
    answers = unique(answer for each in slots.values() for answer in each.items())
    (rows,) = await graph.read("conflicts/slot_members", answers=answers, limit=limit)
    found = {tuple(answer): ids for answer, ids in rows}
    return {id_: [found[a] for a in each.items() if a in found] for id_, each in slots.items()}


async def neighbours(
    graph: ViewedGraph, ids: Sequence[str], fetch: int, floor: float
) -> list[tuple[str, str, float]]:
    """Each claim with each of its nearest, and their cosine."""
    return list(await graph.one("conflicts/neighbours", ids=ids, fetch=fetch, floor=floor))


async def verdicts(graph: Reader, judge: str, pairs: Sequence[IdPair]) -> dict[IdPair, Verdict]:
    rows = await graph.read("conflicts/verdicts", judge=judge, pairs=pairs)
    return {(ids[0], ids[1]): Verdict(verdict) for ids, verdict in rows}


async def keep_verdicts(write: Write, judge: str, found: Mapping[IdPair, Verdict]) -> None:
    await write.run("conflicts/keep_verdicts", judge=judge, rows=list(found.items()))


def _contender(row: list[Any]) -> Contender:
    id_, label, key, at, quarantined, modality, uncertainty, statement, *ties = row
    voices, holder, equivalent_ids, rivals = ties
    return Contender(
        id_,
        label,
        key,
        datetime.fromisoformat(at),
        quarantined,
        Modality(modality),
        Uncertainty(uncertainty),
        to_statement(statement),
        frozenset(voice and tuple(voice) for voice in voices),
        holder,
        equivalent_ids,
        {rival_id: (pair_id, judge) for rival_id, pair_id, judge in rivals},
    )
