"""What the commands that change subjects print for a person."""

from typing import TYPE_CHECKING

from claimgraph.cli.conflicts import print_check
from claimgraph.cli.terminal import note_dry_run, one_line, print_notes, print_table, say, warn
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.changes import Change
    from claimgraph.platform.lookups import ResolveReport

_ALIASES_SHOWN = 5


def print_change(change: "Change") -> None:
    for line in change.summary or ["Nothing to change."]:
        say(one_line(line), bold=len(change.summary) == 1)
    if change.summary:
        _print_effect(change)
    if change.undecided:
        say()
        say("These came while the subjects were one. `subjects move` refiles any that should go:")
        for particle in change.undecided:
            say(f"  {particle.id[:8]}  {one_line(particle.content)}")
    if change.conflicts:
        print_check(change.conflicts)
    print_notes(change.disclosures)
    note_dry_run(change.dry_run)
    if change.event_id:
        warn(f"Done. To take it back: claimgraph subjects undo {change.event_id[:8]}")


def _print_effect(change: "Change") -> None:
    before, after = ({s.id: s for s in states} for states in (change.before, change.after))
    rows = []
    for subject_id, subject in (before | after).items():
        was, now = before.get(subject_id), after.get(subject_id)
        claims = f"{was.particle_count if was else 'new'} → {now.particle_count if now else 'gone'}"
        aliases = subject.aliases[:_ALIASES_SHOWN] + ["…"] * bool(subject.aliases[_ALIASES_SHOWN:])
        rows.append(
            (
                subject_id[:8],
                claims,
                subject.canonical_name,
                "; ".join(aliases),
                subject.distinction,
            )
        )
    say()
    print_table(("id", "claims", "name", "aliases", "which one"), rows)


def print_resolutions(report: "ResolveReport") -> None:
    if report.results:
        print_table(
            ("id", "name", "catalogue", "outcome", "pinned to", "why"),
            (
                (r.subject_id[:8], r.name, r.authority, r.outcome, r.external_id, r.why)
                for r in report.results
            ),
        )
    print_lookup_counts(report)
    if not (report.results or report.remaining):
        say("No subject is waiting to be looked up.")


def print_lookup_counts(report: "ResolveReport") -> None:
    if report.results or report.remaining:
        counts = {**report.counts, "not reached": report.remaining}
        told = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in counts.items() if n)
        say(f"Look-ups: {told}, in {count(report.calls, 'call')}.")
    print_notes(report.disclosures)
