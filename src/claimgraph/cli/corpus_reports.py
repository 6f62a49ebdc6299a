"""What the commands that keep the corpus print for a person."""

from typing import TYPE_CHECKING

from claimgraph.cli.changes import print_lookup_counts
from claimgraph.cli.conflicts import print_check
from claimgraph.cli.reports import print_extract
from claimgraph.cli.terminal import note_dry_run, one_line, print_notes, print_table, say, warn
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.fsck import FsckReport
    from claimgraph.platform.learning import Learning
    from claimgraph.platform.pruning import PruneReport
    from claimgraph.platform.refresh import RefreshReport
    from claimgraph.platform.retraction import Retraction


def print_learning(report: "Learning") -> None:
    if report.extract:
        print_extract(report.extract)
    if report.lookups:
        print_lookup_counts(report.lookups)
    if report.conflicts:
        print_check(report.conflicts)


def print_retraction(report: "Retraction", in_full: bool) -> None:
    entries = f"{len(report.entry_ids):,} entries" if report.entry_ids[1:] else report.entry_id[:8]
    source = one_line(f"{report.source} ({entries})")
    if report.already_retracted:
        say(f"{source} is retracted already.")
        print_notes(report.disclosures)
        return
    say(f"{'Retracting' if report.dry_run else 'Retracted'} {source}.", bold=True)
    claims = {
        "Claims that are retracted with it": report.retracted,
        "Inferences that go stale": report.inferences,
        "Quarantined claims that are released": report.released,
        "Claims that another source still supports": report.surviving,
    }
    lines = {title: [f"{c.id[:8]}  {c.content}" for c in found] for title, found in claims.items()}
    lines["Conflicts that close"] = [
        " / ".join(side.content for side in conflict.sides) for conflict in report.conflicts_closed
    ]
    for title, found in lines.items():
        say(f"{title}: {len(found):,}")
        for line in found if in_full else ():
            say(f"  {one_line(line)}")
    if report.restatable:
        say(f"Claims that had lost to a retracted one: {len(report.restatable):,}")
    for loser in report.restatable:
        say(f"  {loser.id[:8]}  {one_line(loser.content)}")
    print_notes(report.disclosures)


def print_refresh(report: "RefreshReport") -> None:
    if notable := [r for r in report.results if r.notes or r.outcome == "changed"]:
        print_table(
            ("entry", "outcome", "source", "notes"),
            ((r.entry_id[:8], r.outcome, r.source, " ".join(r.notes)) for r in notable),
        )
    counts = ", ".join(f"{number:,} {name}" for name, number in report.counts.items() if number)
    say(f"Sources: {counts}." if counts else "There is no source to check.")
    print_learning(report)
    print_notes(report.disclosures)
    note_dry_run(report.dry_run)
    if report.counts["changed"] and not (report.extract or report.dry_run):
        warn("Next: claimgraph extract --all-pending")


def print_fsck(report: "FsckReport") -> None:
    if report.absent:
        print_table(
            ("entry", "blob", "state", "found in", "source"),
            (
                (
                    blob.entry_id[:8],
                    blob.hash[:12],
                    ("damaged" if blob.damaged else "absent") + ", retracted" * blob.retracted,
                    blob.found_in,
                    blob.uri or "pasted text",
                )
                for blob in report.absent
            ),
        )
    say(
        f"Blobs: {report.present:,} present, {report.found_elsewhere:,} found elsewhere, "
        f"{report.missing:,} missing."
    )
    if report.missing_retracted:
        say(f"Also missing: {count(report.missing_retracted, 'blob')} of retracted sources only.")
    if report.re_homed:
        say(f"Copied {count(report.re_homed, 'blob')} into the store.")
    elif report.found_elsewhere:
        warn("Nothing was copied. --re-home, without --dry-run, copies those that were found.")
    if report.missing:
        warn(
            "Deposit or refresh a source that is unchanged to restore its blobs, "
            "--search a backup, or `corpus retract` it."
        )


def print_prune(report: "PruneReport") -> None:
    if report.is_clean:
        say("Nothing to prune.")
    else:
        closed, destroyed = (
            ("To close", "To destroy") if report.dry_run else ("Closed", "Destroyed")
        )
        say(f"{closed}: {count(report.subjects, 'subject')} that no claim is about.")
        say(
            f"{destroyed}: {count(report.nodes, 'node')} and {count(report.blobs, 'blob')} "
            f"({count(report.blob_bytes, 'byte')}) that nothing refers to."
        )
    print_notes(report.disclosures)
