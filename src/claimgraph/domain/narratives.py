"""The order of a narrative's members."""

from collections.abc import Mapping, Sequence


def runs_of(members: Sequence[str], successors: Mapping[str, str]) -> list[list[str]]:
    """The members, split into the chains that they lie on, each in its own order.

    A chain may pass through claims that are not members, and those are left out. Chains come in
    the order of their earliest member, and a member that is on none makes a run by itself.
    """
    rank = {member: place for place, member in enumerate(members)}
    runs = []
    for head in (rank.keys() | successors.keys()) - set(successors.values()):
        chain = [head]
        while chain[-1] in successors:
            chain.append(successors[chain[-1]])
        if run := [each for each in chain if each in rank]:
            runs.append(run)
    return sorted(runs, key=lambda run: min(rank[each] for each in run))
