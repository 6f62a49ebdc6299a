"""Completing the pins that sources gave: labels, descriptions, redirects and GitHub's numbers."""

import asyncio
from collections.abc import Callable, Collection

from pydantic import Field

from claimgraph.domain import findings
from claimgraph.domain.authorities import Authority, Entity
from claimgraph.domain.base import SHARED, Model
from claimgraph.domain.claims import Text
from claimgraph.domain.errors import AuthorityUnavailable
from claimgraph.domain.external_ids import handle_of
from claimgraph.domain.identifying import Grounds
from claimgraph.domain.records import EventType
from claimgraph.platform.changes import Change, Step, commit_steps
from claimgraph.platform.context import Context
from claimgraph.platform.views import open_view
from claimgraph.store import lookups
from claimgraph.web import CallsSpent

_KEYS_PER_REQUEST = 50


class FixLabelsRequest(Model):
    all_labels: bool = Field(False, description="Also ids known only under private labels.")
    max_calls: int | None = Field(None, ge=0, description="Stop after this many requests.")
    reason: Text | None = Field(None, description="Why, for the event log.")
    dry_run: bool = Field(False, description="Show the effect, and change nothing.")


async def fix_labels(ctx: Context, request: FixLabelsRequest) -> Change:
    """Fetch each pinned id that no catalogue has described, and keep what it says."""
    with ctx.web.limited(request.max_calls):
        return await _complete(ctx, request, lambda subject_id, key: True)


async def complete_pins(
    ctx: Context, ids: Collection[str] | None, all_labels: bool, reason: str | None, dry_run: bool
) -> Change:
    """Give GitHub's `owner/repo` pins their lasting ids."""
    request = FixLabelsRequest(all_labels=all_labels or bool(ids), reason=reason, dry_run=dry_run)
    return await _complete(
        ctx, request, lambda id_, key: bool(handle_of(key)) and (ids is None or id_ in ids)
    )


async def _complete(
    ctx: Context, request: FixLabelsRequest, wanted: Callable[[str, str], bool]
) -> Change:
    reading = await open_view(ctx)
    if not request.all_labels:
        reading = reading.under_labels(SHARED)
    steps, notes, failed = [], [], False
    for authority in ctx.authorities():
        pins = await lookups.bare_pins(reading, authority.namespaces)
        owners = {key: subject_id for subject_id, key in pins if wanted(subject_id, key)}
        answers, stopped_by = await _fetch(ctx, authority, list(owners))
        grounds = Grounds(
            ctx.actor, ctx.clock(), "", resolver=f"{authority.name} {authority.version}"
        )
        steps += [
            _step(owners[key], key, entity, grounds) for key, entity in answers.items() if entity
        ]
        notes += [f"{key} does not exist in its catalogue." for key in answers if not answers[key]]
        if stopped_by:
            notes.append(f"Ids not fetched: {len(owners) - len(answers):,}. {stopped_by}")
            failed |= not (authority.unusable or isinstance(stopped_by, CallsSpent))
    change = await commit_steps(
        ctx, EventType.SUBJECT_LABELS_FIXED, steps, request.reason, request.dry_run
    )
    return change.model_copy(
        update={"disclosures": [*notes, *change.disclosures], "failed": failed}
    )


async def _fetch(
    ctx: Context, authority: Authority, keys: list[str]
) -> tuple[dict[str, Entity | None], AuthorityUnavailable | None]:
    """The answers that came, and why the rest did not."""
    answers: dict[str, Entity | None] = {}
    if keys and authority.unusable:
        return answers, AuthorityUnavailable(authority.unusable)
    with ctx.reporter.progress(f"Asking {authority.name}", len(keys)) as advance:
        for start in range(0, len(keys), _KEYS_PER_REQUEST):
            batch = keys[start : start + _KEYS_PER_REQUEST]
            try:
                answers |= await asyncio.to_thread(authority.fetch, batch)
            except AuthorityUnavailable as error:
                return answers, error
            advance(len(batch))
    return answers, None


def _step(subject_id: str, key: str, entity: Entity, grounds: Grounds) -> Step:
    return Step(
        lambda draft: findings.complete(draft, key, entity, grounds),
        [subject_id],
        [entity.key, *entity.same_as],
        # The lasting id may be another subject's, and then the two are merged.
        with_claims=entity.key != key,
    )
