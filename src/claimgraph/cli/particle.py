"""`claimgraph particle`"""

from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.options import AsOf, Json, Yes
from claimgraph.cli.running import command, read, run
from claimgraph.cli.terminal import TerminalReporter, one_line, print_fields, print_json, say, warn

if TYPE_CHECKING:
    from claimgraph.domain.records import CitedParticle

app = typer.Typer(help="Single claims.", no_args_is_help=True)

ParticleId = Annotated[str, typer.Argument(metavar="ID", help="Its id, or how its id begins.")]


@app.command()
def show(particle_id: ParticleId, as_of: AsOf = None, as_json: Json = False) -> None:
    """Show a claim with its subjects and its evidence."""
    with command(as_json):
        from claimgraph.platform.particles import show_particle

        found = read(lambda reading: show_particle(reading, particle_id), as_of)
        print_json(found) if as_json else _print_particle(found)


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
        from claimgraph.domain.errors import NotAllowed
        from claimgraph.platform.particles import RetractRequest, retract, show_particle

        request = RetractRequest(id=particle_id, reason=reason)
        found = read(lambda reading: show_particle(reading, particle_id), None)
        if dry_run:
            warn("This would be retracted:")
        elif yes or TerminalReporter().confirm(f"Retract “{one_line(found.content)}” for good?"):
            found = run(lambda ctx: retract(ctx, request))
        else:
            raise NotAllowed("The retraction was not confirmed.", "Pass --yes to go ahead.")
        print_json(found) if as_json else _print_particle(found)


def _print_particle(particle: "CitedParticle") -> None:
    triple = particle.triple
    say(one_line(particle.content), bold=True)
    print_fields(
        {
            "Id": particle.id,
            "Status": " ".join(filter(None, (particle.status, particle.status_reason))),
            "Confidence": f"{particle.effective_confidence:.2f} effective, "
            f"{particle.confidence:.2f} stated ({particle.calibration_source})",
            "Kind": f"{particle.assertion_modality}, {particle.polarity}, {particle.scope}",
            "About": "; ".join(f"{s.canonical_name} ({s.id[:8]})" for s in particle.subjects),
            "Triple": triple and f"{triple.predicate} → {triple.object_text}",
            "Inferred from": ", ".join(particle.premise_ids),
            "Holds from": particle.valid_from,
            "Holds until": particle.valid_until,
            "Asserted": f"{particle.asserted_at} by {particle.asserted_by}",
            "Retired": particle.retired_at,
            "Visibility": particle.visibility,
            "Tags": ", ".join(particle.tags),
        }
    )
    for cited in particle.provenance:
        say()
        print_fields(
            {
                "Quote": cited.quote,
                "Source": cited.entry.uri,
                "Entry": f"{cited.entry.id} ({cited.entry.source_type})",
                "Characters": None if cited.start is None else f"{cited.start}–{cited.end}",
                "Published": cited.published_at and cited.published_at.date(),
                "Recorded by": " on ".join(filter(None, (cited.asserted_by, cited.model))),
                "Withdrawn": cited.withdrawn_at,
            }
        )
