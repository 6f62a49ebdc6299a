"""Tagging particles."""

from collections.abc import Sequence

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.errors import InvalidInput, NotFound
from claimgraph.domain.limits import MAX_TAGS
from claimgraph.domain.records import EventType, Kind, Particle
from claimgraph.domain.taxonomies import TaxonomyDefinition, Vocabulary
from claimgraph.platform.context import Context
from claimgraph.platform.particles import find_claim
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import definitions, ledger, particles


class TagRequest(Model):
    id: ShortText = Field(description="The particle's id, or a unique beginning of it.")
    tags: tuple[ShortText, ...] = Field(min_length=1, max_length=MAX_TAGS, description="The tags.")
    force: bool = Field(False, description="Allow tags that are in none of the taxonomies.")


async def list_taxonomies(reading: Reading) -> list[TaxonomyDefinition]:
    return await definitions.taxonomies(reading)


async def tag(ctx: Context, request: TagRequest) -> Particle:
    """An alias is stored as its tag. While the store has no taxonomy, any tag will do."""
    vocabulary = Vocabulary(await list_taxonomies(await open_view(ctx)))
    for text in request.tags:
        if vocabulary and not (request.force or vocabulary.tag_for(text)):
            raise NotFound(
                f"No taxonomy has the tag {text!r}.", "Force it, to use it all the same."
            )
    tags = ledger.unique(vocabulary.tag_for(text) or text for text in request.tags)
    return await _retag(ctx, EventType.PARTICLE_TAGGED, request.id, tags, ())


async def untag(ctx: Context, request: TagRequest) -> Particle:
    vocabulary = Vocabulary(await list_taxonomies(await open_view(ctx)))
    tags = [
        each.lower() for text in request.tags for each in (text, vocabulary.tag_for(text)) if each
    ]
    return await _retag(ctx, EventType.PARTICLE_UNTAGGED, request.id, (), tags)


async def _retag(
    ctx: Context, event: EventType, reference: str, added: Sequence[str], removed: Sequence[str]
) -> Particle:
    particle = await find_claim(await open_view(ctx), reference)

    async def work(write: ledger.Write) -> None:
        changed, held = await particles.retag(write, particle.id, added, removed)
        if added and held > MAX_TAGS:
            raise InvalidInput(f"A claim can have at most {MAX_TAGS} tags.")
        if changed:
            write.counts["tags"] += changed
            write.touch(Kind.PARTICLE, particle.id, particle.visibility)

    await ledger.commit(ctx.graph, event, ctx.actor, work)
    return await find_claim(await open_view(ctx), particle.id)
