"""Giving a subject to a claim that has none."""

from contextlib import suppress
from uuid import uuid4

from pydantic import TypeAdapter

from claimgraph.domain.base import SHARED
from claimgraph.domain.claims import Role
from claimgraph.domain.errors import NotAllowed, NotFound
from claimgraph.domain.external_ids import external_uri
from claimgraph.domain.links import ClaimState, Draft, Link, LinkKind
from claimgraph.domain.names import Name
from claimgraph.domain.records import EventType, Particle
from claimgraph.domain.regrouping import living, naming
from claimgraph.platform.changes import Change, Step, commit_steps
from claimgraph.platform.context import Context
from claimgraph.platform.subjects import find_subject, read_reference
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import queue, subjects


async def assign_subject(
    ctx: Context, claim: Particle, reference: str, create: bool, reason: str | None
) -> Change:
    """It is a move from nowhere, so `subjects undo` reverses it."""
    new: dict[str, str] = {}
    try:
        subject = await find_subject(await open_view(ctx), reference)
        subject_id, name = subject.id, subject.canonical_name
    except NotFound as error:
        if (key := read_reference(reference).external_key) and external_uri(key):
            raise NotFound(
                f"No subject is pinned to {key}.",
                "Give a name, with --create if it is new, and then use `subjects pin`.",
            ) from None
        if not create:
            raise NotFound(error.message, "With --create, it is made.") from None
        subject_id, name = str(uuid4()), TypeAdapter(Name).validate_python(reference)
        new[subject_id] = name

    def apply(draft: Draft) -> str:
        if new:
            draft.add(naming(subject_id, name, claim.visibility, preferred=True))
        home = living(draft, subject_id)
        if {SHARED, claim.visibility}.isdisjoint(draft.labels(home)):
            raise NotAllowed(f"{name} is hidden from some who can see the claim.")
        draft.claims[claim.id] = ClaimState(claim.visibility, active=True)
        draft.add(Link.of(LinkKind.ABOUT, home, claim.id, mention=name, role=Role.SUBJECT, place=0))
        return f"File claim {claim.id[:8]} under {name}."

    step = Step(apply, [] if new else [subject_id], with_claims=True, new_subjects=new)
    return await commit_steps(ctx, EventType.PARTICLES_MOVED, [step], reason)


async def require_assigned(reading: Reading, key: str, reference: str) -> None:
    """A repeat of the gesture is done already only if the card's claim has that very subject."""
    filed = await subjects.of_particles(reading, await queue.claims_of(reading, key))
    homes = {link.subject.id: link.subject for links in filed.values() for link in links}
    with suppress(NotFound):
        if (await find_subject(reading, reference)).id in homes:
            return
    names = " and ".join(subject.canonical_name for subject in homes.values())
    raise NotAllowed(
        f"The card is resolved, and its claim is filed under {names or 'no subject'}.",
        "`claimgraph subjects move` refiles a claim.",
    )
