"""Making later mentions follow a curator who has moved claims from one subject to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from claimgraph.domain.base import SHARED
from claimgraph.domain.claims import Mention, content_key
from claimgraph.domain.filing import Filing

# How much nearer a claim must be to one subject's claims than to any other's.
_CLEAR_MARGIN = 0.05


@dataclass(frozen=True, slots=True)
class Precedent:
    """A claim that used a name, and that a curator refiled."""

    content_key: str
    label: str
    moved_from: str
    moved_to: str
    # Of the entries now being filed: those that make the claim, and of these, the ones that
    # have no other claim by that name left where it was.
    entry_ids: Sequence[str]
    emptied_entry_ids: Sequence[str]


def precedents_for(filing: Filing, precedents: Sequence[Precedent]) -> list[Precedent]:
    return [each for each in precedents if each.label in (SHARED, filing.label)]


def settled_by(filing: Filing, mention: Mention, precedents: Sequence[Precedent]) -> str | None:
    """The subject, if the curator has ruled on this very claim or on all of its document's.

    An outside id that another source gives outweighs the ruling.
    """
    key, free = content_key(filing.claim.content), not mention.topic.external_ids
    for each in precedents:
        if each.content_key == key and (free or filing.entry_id in each.entry_ids):
            return each.moved_to
    targets = {each.moved_to for each in precedents if filing.entry_id in each.emptied_entry_ids}
    return targets.pop() if filing.is_extracted and len(targets) == 1 else None


def contenders(mention: Mention, precedents: Sequence[Precedent]) -> set[str]:
    """The subjects between which context must decide."""
    if mention.topic.external_ids:
        return set()
    return {subject for each in precedents for subject in (each.moved_from, each.moved_to)}


def clearly_nearest(similarities: Mapping[str, float]) -> str | None:
    ranked = sorted(similarities.items(), key=lambda pair: -pair[1])
    clear = len(ranked) > 1 and ranked[0][1] - ranked[1][1] >= _CLEAR_MARGIN
    return ranked[0][0] if clear else None
