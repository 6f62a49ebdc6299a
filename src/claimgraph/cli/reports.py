"""What the commands that bring claims in print for a person."""

from typing import TYPE_CHECKING

from claimgraph.cli.changes import print_lookup_counts
from claimgraph.cli.conflicts import print_check
from claimgraph.cli.terminal import one_line, print_notes, print_table, say, warn
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.add import AddReport
    from claimgraph.platform.assertions import AssertReport
    from claimgraph.platform.deposit import DepositReport
    from claimgraph.platform.extract import ExtractReport

_LISTED = 10


def print_deposit(report: "DepositReport") -> None:
    print_table(
        ("entry", "outcome", "source", "notes"),
        ((r.entry_id, r.outcome, r.source, " ".join(r.notes)) for r in report.results),
    )
    warn(_sources_line(report))
    if any(result.pending for result in report.results):
        warn("Next: claimgraph extract --all-pending")


def print_estimate(report: "ExtractReport") -> None:
    estimate = report.estimate
    cost = f"{estimate} on {report.model}" if report.model else "no model is set, so it is free"
    say(f"{count(estimate.sources, 'source')}, {count(estimate.passages, 'passage')}: {cost}.")


def print_extract(report: "ExtractReport") -> None:
    if not report.estimate.sources:
        say("Nothing to extract.")
        return
    if report.succeeded and not report.complete:
        say("Other workers have extracted everything.")
        return
    by = f"{report.extractor} on {report.model}" if report.model else report.extractor
    say(
        f"Extracted {count(report.complete, 'source')} with {by}: {report.stored:,} stored, "
        f"{report.folded:,} folded, {report.rejected:,} rejected."
    )
    if report.carried or report.retired:
        say(f"From earlier versions: {report.carried:,} carried over, {report.retired:,} retired.")
    remarks = {
        "Inferences among those, now stale as a premise is gone": report.stale_inferences,
        "A model's claims that were kept, as no model is set and their sentences are unchanged": (
            report.spared
        ),
        "Claims held back, as they quote what a retracted, superseded or overruled claim did": (
            report.held_back
        ),
        "Replaced claims whose tags or links no one successor could take": report.stranded,
    }
    for remark, number in remarks.items():
        if number:
            say(f"{remark}: {number:,}.")
    if usage := report.model and report.usage:
        say(
            f"Used {count(usage.calls, 'call')}, {usage.input_tokens:,} tokens in "
            f"({usage.cached_tokens:,} cached) and {usage.output_tokens:,} out."
        )
    _list(
        [f"Rejected from {r.source}, as {r.reason}: {r.content[:200]}" for r in report.rejections],
        report.rejected,
    )
    for failure in report.failures:
        warn(one_line(f"Failed: {failure.source} ({failure.entry_id[:8]}). {failure.message}"))
    if report.stopped:
        warn(f"Stopped. {report.stopped}")


def print_assert(report: "AssertReport") -> None:
    say(
        f"{report.stored:,} stored, {report.folded:,} folded, {report.unchanged:,} unchanged, "
        f"{report.rejected:,} rejected."
    )
    if report.quarantined:
        say(f"Held back until review, as they contradict believed claims: {report.quarantined:,}.")
    print_check(report.conflicts)
    for error in report.errors:
        warn(f"Line {error.line}: {error.message}")
    print_notes(report.disclosures)


def print_add(report: "AddReport", serving: bool) -> None:
    say(_sources_line(report.deposit))
    noted = [result for result in report.deposit.results if result.notes]
    lines = {
        failed: [
            f"{result.outcome.capitalize()}: {result.source}. {' '.join(result.notes)}"
            for result in noted
            if (result.outcome == "failed") == failed
        ]
        for failed in (True, False)
    }
    _list(lines[False], len(lines[False]))
    for line in lines[True]:
        warn(one_line(line))
    if not report.deposit.entry_ids:
        return
    print_extract(report.extract)
    print_lookup_counts(report.lookups)
    print_check(report.conflicts)
    _print_learned(report)
    _print_next_steps(report, serving)


def _print_learned(report: "AddReport") -> None:
    from claimgraph.domain.corpus import source_name

    learned = report.learned
    say()
    say(
        f"These sources give {count(learned.claims, 'claim')} about "
        f"{count(learned.subjects, 'subject')}.",
        bold=True,
    )
    for subject in learned.top_subjects:
        pins = "".join(f" ({external.key})" for external in subject.external_ids)
        say(f"  {subject.particle_count:>5,}  {one_line(subject.canonical_name)}{pins}")
    if learned.top_claims:
        say()
        say("Best supported:", bold=True)
    for claim in learned.top_claims:
        sources = list(dict.fromkeys(source_name(cited.entry.uri) for cited in claim.provenance))
        more = f" and {len(sources) - 3:,} more" if sources[3:] else ""
        say(f"  {one_line(claim.content)}")
        say(f"    {one_line(', '.join(sources[:3]))}{more}", dim=True)


def _print_next_steps(report: "AddReport", serving: bool) -> None:
    if not report.learned.top_subjects:
        return
    subject = report.learned.top_subjects[0]
    # These lines get pasted into a shell, so a name keeps only characters that are plain there.
    name = " ".join("".join(c if c.isalnum() else " " for c in subject.canonical_name).split())
    say()
    say("Try next:", bold=True)
    say(f'  claimgraph query "What is known about {name}?"')
    say(f"  claimgraph subjects show {subject.id[:8]}")
    say('  claimgraph cypher "MATCH (p)-[:ABOUT]->(s) RETURN s.canonical_name, count(p) LIMIT 9"')
    if not serving:
        say("  claimgraph serve")


def _sources_line(report: "DepositReport") -> str:
    counts = ", ".join(f"{number:,} {name}" for name, number in report.counts.items() if number)
    line = f"Sources: {counts}." if counts else "No sources were found there."
    return " ".join([line, *report.disclosures])


def _list(lines: list[str], total: int) -> None:
    for line in lines[:_LISTED]:
        warn(one_line(line))
    if total > _LISTED:
        warn(f"There are {total - _LISTED:,} more like these; --json lists them.")
