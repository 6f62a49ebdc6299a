"""Enough geography to tell that two places are apart, and not one within the other."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from claimgraph.domain.names import search_form
from claimgraph.extractors.verbatim.lexicon import word_set

# The way down to a place: ("europe", "germany", "bavaria", "munich").
Route = tuple[str, ...]
_REGIONAL = re.compile(
    r"(?:shire|land|ia)\b|\b(?:county|province|region|district|state|republic|empire|kingdom|union"
    r"|valley|islands?|north|south|east|west|greater|hospital|castle|palace|house|street)\b"
)
# Regions whose names do not show it.
_REGIONS = word_set(
    """kent essex sussex surrey devon cornwall dorset somerset norfolk suffolk middlesex durham fife
    gwynedd powys ulster munster leinster connacht kerry donegal mayo tyrol saxony hesse baden
    brittany normandy burgundy provence alsace lorraine flanders tuscany lombardy piedmont sicily
    veneto aragon castile navarre algarve crete crimea kashmir punjab bengal kerala gujarat sindh
    sarawak sabah borneo java sumatra bali luzon hokkaido tibet yunnan sichuan guangdong borough"""
)


def are_apart(first: Sequence[str], second: Sequence[str], *, are_towns: bool) -> bool:
    """Each is a place and those around it, as in "Ulm, Germany". False wherever there is doubt.

    With `are_towns`, two names that are not listed and do not sound like regions are two towns.
    """
    if first[0] in second or second[0] in first:
        return False
    mine, theirs = _routes(first), _routes(second)
    if not (mine or theirs):
        names = " ".join([*first, *second])
        return are_towns and not _REGIONAL.search(names) and _REGIONS.isdisjoint(names.split())
    return bool(mine and theirs) and all(_diverge(one, other) for one in mine for other in theirs)


def is_known(name: str) -> bool:
    return search_form(name) in _gazetteer()


def are_one(first: str, second: str) -> bool:
    return not _gazetteer().get(first, frozenset()).isdisjoint(_gazetteer().get(second, ()))


def _routes(parts: Sequence[str]) -> frozenset[Route]:
    """Where the smallest known part may be. There are two Georgias and several Cambridges."""
    known = [routes for part in parts if (routes := _gazetteer().get(part))]
    if len(known) < 2:
        return known[0] if known else frozenset()
    # "Paris, Texas" is not the Paris that is listed.
    inside = {one for one in known[0] if any(one[: len(outer)] == outer for outer in known[1])}
    return frozenset(inside) or known[1]


def _diverge(first: Route, second: Route) -> bool:
    return any(mine != theirs for mine, theirs in zip(first, second, strict=False))


@cache
def _gazetteer() -> dict[str, frozenset[Route]]:
    routes: dict[str, set[Route]] = {}
    for line in files(__package__).joinpath("places.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        path, _, members = line.partition(":")
        outer = [search_form(step.strip()).split("/") for step in path.split(">")]
        inner = [
            [search_form(member.strip()).split("/")] for member in members.split(",") if member
        ]
        for steps in [*(outer[: n + 1] for n in range(len(outer))), *(outer + m for m in inner)]:
            for name in steps[-1]:
                routes.setdefault(name, set()).add(tuple(step[0] for step in steps))
    return {name: frozenset(found) for name, found in routes.items()}
