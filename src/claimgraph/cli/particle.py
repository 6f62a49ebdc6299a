"""`claimgraph particle`"""

from typing import Annotated

import typer

from claimgraph.cli.claims import print_particle
from claimgraph.cli.options import AsOf, Json, Lens, Limit, Reason, Yes, given
from claimgraph.cli.running import command, confirm, read, run, run_read
from claimgraph.cli.terminal import one_line, print_json, print_notes, print_table, say, warn

app = typer.Typer(help="Single claims.", no_args_is_help=True)

# What a successor cites when it rests on the word of whoever made it.
_NO_SOURCE = "claimgraph:correction"

ParticleId = Annotated[str, typer.Argument(metavar="ID", help="Its id, or how its id begins.")]
Tags = Annotated[list[str], typer.Option("--tag", help="A tag. Repeat it for more.")]


@app.command()
def show(
    particle_id: ParticleId, as_of: AsOf = None, lens: Lens = None, as_json: Json = False
) -> None:
    """Show a claim with its subjects, evidence and rivals, and how its confidence is made up."""
    with command(as_json):
        _show(particle_id, as_json, as_of, lens)


def _show(reference: str, as_json: bool, as_of: str | None = None, lens: object = None) -> None:
    from claimgraph.platform.details import show_particle

    found = run_read(lambda ctx, seen: show_particle(ctx, seen, reference), as_of, lenses=lens)
    print_json(found) if as_json else print_particle(found)


@app.command()
def search(
    fingerprint: Annotated[str, typer.Option(help="A context fingerprint, or how one begins.")],
    limit: Limit = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """List the claims that were made while the store believed the same things."""
    with command(as_json):
        from claimgraph.domain.limits import MAX_SELECTED
        from claimgraph.platform.fingerprints import FingerprintRequest, sharing_fingerprint

        wanted = limit or (MAX_SELECTED if as_json else None)
        request = FingerprintRequest(**given(fingerprint=fingerprint, limit=wanted))
        found = run_read(lambda ctx, reading: sharing_fingerprint(ctx, reading, request), as_of)
        if as_json:
            print_json(found)
            return
        print_table(
            ("id", "status", "claim"), ((p.id[:8], p.status, p.content) for p in found.particles)
        )
        print_notes(found.disclosures)


@app.command()
def retract(
    particle_id: ParticleId,
    reason: Annotated[str, typer.Option(help="Why, for the event log.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the claim.")] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Stop believing a claim and the inferences that rest on it."""
    with command(as_json):
        from claimgraph.platform.particles import RetractRequest, find_claim, retract

        request = RetractRequest(id=particle_id, reason=reason)
        found = read(lambda reading: find_claim(reading, particle_id), None)
        if dry_run:
            warn("This would be retracted:")
        else:
            confirm(f"Retract “{one_line(found.content)}” for good?", yes)
            run(lambda ctx: retract(ctx, request))
        _show(found.id, as_json)


@app.command()
def supersede(
    particle_id: ParticleId,
    content: Annotated[str, typer.Option(help="The claim that takes its place.")],
    uri: Annotated[str | None, typer.Option(help="Where that was found.")] = None,
    excerpt: Annotated[str | None, typer.Option(help="The words that support it.")] = None,
    published_at: Annotated[
        str | None, typer.Option(metavar="TIME", help="The source's date.")
    ] = None,
    subject: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="What it is about, if not the same.")
    ] = None,
    confidence: Annotated[float | None, typer.Option(help="From 0 to 1; 0.8 if unset.")] = None,
    valid_from: Annotated[str | None, typer.Option(metavar="TIME", help="When it began.")] = None,
    valid_until: Annotated[str | None, typer.Option(metavar="TIME", help="When it ends.")] = None,
    reason: Reason = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Put a new claim in the place of an old one."""
    with command(as_json):
        from claimgraph.domain.assertions import AssertionInput
        from claimgraph.platform.supersede import supersede

        cited = uri or (None if excerpt else _NO_SOURCE)
        assertion = AssertionInput.model_validate(
            {
                "content": content,
                "confidence": confidence,
                "valid_from": valid_from,
                "valid_until": valid_until,
                "subjects": [{"name": name} for name in subject or ()],
                "source": {"uri": cited, "excerpt": excerpt, "published_at": published_at},
            }
        )
        _show(run(lambda ctx: supersede(ctx, particle_id, assertion, reason)), as_json)


@app.command()
def tag(
    particle_id: ParticleId,
    tags: Tags,
    force: Annotated[
        bool, typer.Option("--force", help="Allow tags that no taxonomy has.")
    ] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Add tags to a claim."""
    _retag(True, particle_id, tags, force, as_json)


@app.command()
def untag(particle_id: ParticleId, tags: Tags, yes: Yes = False, as_json: Json = False) -> None:
    """Take tags off a claim."""
    _retag(False, particle_id, tags, False, as_json)


def _retag(
    adding: bool, particle_id: str, given_tags: list[str], force: bool, as_json: bool
) -> None:
    with command(as_json):
        from claimgraph.platform import tags

        request = tags.TagRequest(id=particle_id, tags=given_tags, force=force)
        found = run(lambda ctx: (tags.tag if adding else tags.untag)(ctx, request))
        print_json(found) if as_json else say(one_line(f"Tags: {', '.join(found.tags) or 'none'}"))
