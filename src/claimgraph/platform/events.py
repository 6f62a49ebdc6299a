"""Reading the event log."""

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.records import Event, EventDetail, EventType
from claimgraph.platform.corpus import find_snapshot
from claimgraph.platform.particles import find_particle
from claimgraph.platform.references import CHOICES, id_prefix, the_one
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.views import Reading
from claimgraph.store import events


class EventFilter(Model):
    particle: ShortText | None = Field(None, description="Only events that touched this particle.")
    subject: ShortText | None = Field(None, description="Only events that touched this subject.")
    entry: ShortText | None = Field(None, description="Only events that touched this entry.")
    type: EventType | None = Field(None, description="Only events of this type.")
    limit: int = Field(50, ge=1, le=1_000_000, description="How many to return.")


async def list_events(reading: Reading, which: EventFilter) -> tuple[list[Event], bool]:
    """The newest events, and whether the limit left any out."""
    touching = []
    if which.particle:
        touching.append((await find_particle(reading, which.particle)).id)
    if which.subject:
        touching.append((await find_subject(reading, which.subject)).id)
    if which.entry:
        touching.append((await find_snapshot(reading, which.entry)).entry.id)
    found = await events.recent(reading, touching, which.type, which.limit + 1)
    return found[: which.limit], len(found) > which.limit


async def show_event(reading: Reading, reference: str) -> EventDetail:
    prefix = id_prefix(reference)
    found = await events.find(reading, prefix, CHOICES + 1) if prefix else []
    return the_one(found, "event", reference, lambda event: f"{event.id}  {event.type}")
