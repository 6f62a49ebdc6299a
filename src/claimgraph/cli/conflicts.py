"""What commands print of conflicts."""

from string import ascii_uppercase
from typing import TYPE_CHECKING

from claimgraph.cli.terminal import note_dry_run, one_line, print_notes, say
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.cascade import CascadeReport
    from claimgraph.platform.checking import CheckReport
    from claimgraph.platform.conflicts import ConflictList, Side
    from claimgraph.platform.review import Reviewed, ReviewReport


def print_check(report: "CheckReport") -> None:
    if report.opened:
        say(f"Found {count(report.opened, 'conflicting pair')} of claims: see `claimgraph review`.")
    if report.closed:
        say(f"Closed {count(report.closed, 'conflicting pair')} of claims.")
    if report.calls:
        say(f"Judged {count(report.judged, 'near pair')} in {count(report.calls, 'call')}.")
    print_notes(report.disclosures)


def print_conflicts(found: "ConflictList") -> None:
    for conflict in found.conflicts:
        kinds = dict.fromkeys(f"{pair.clash.lower()}, by {pair.judge}" for pair in conflict.pairs)
        state = "; deferred" if conflict.deferred else ""
        say(f"Conflict {conflict.id[:8]} ({'; '.join(kinds)}{state})", bold=True)
        for note in conflict.notes:
            say(f"  {one_line(note)}")
        for place, side in enumerate(conflict.particles):
            _print_side(ascii_uppercase[place : place + 1] or "·", side)
        say()
    if found.conflicts:
        first = found.conflicts[0].id[:8]
        say(f"{count(found.total, 'open conflict')}. To rule on one:")
        say(f"  claimgraph review {first} --prefer CLAIM_ID")
        say(f"  claimgraph review {first} --action RESOLUTION")
        say("The resolutions: PREFER_A, PREFER_B, BOTH_VALID, SAME_CLAIM, NOT_A_CONFLICT, DEFER.")
    else:
        say("There are no open conflicts.")
    print_notes(found.disclosures)


def _print_side(letter: str, side: "Side") -> None:
    from claimgraph.domain.corpus import source_name

    marks = [side.id[:8], f"confidence {side.effective_confidence:.2f}"]
    marks += [] if side.status == "ACTIVE" else ["quarantined"]
    if side.times_preferred:
        marks.append(f"source preferred in {count(side.times_preferred, 'earlier review')}")
    if side.premise_ids:
        marks.append("inferred from " + ", ".join(premise[:8] for premise in side.premise_ids))
    say(f"  {letter}  {one_line(side.content)}")
    say(f"     {' · '.join(marks)}", dim=True)
    for cited in side.provenance:
        author = f"by {cited.author_id}" if cited.author_id else "no author"
        date = cited.published_at.date() if cited.published_at else "undated"
        quote = f"“{cited.quote}” " if cited.quote else ""
        say(
            "     " + one_line(f"{quote}{source_name(cited.entry.uri)} · {author} · {date}"),
            dim=True,
        )


def print_review(report: "ReviewReport") -> None:
    for reviewed in report.reviewed:
        _print_reviewed(reviewed)
    say(f"{count(report.remaining, 'open conflict')} left.")
    note_dry_run(report.dry_run)


def _print_reviewed(reviewed: "Reviewed") -> None:
    outcome = reviewed.ending.lower().replace("_", " ") if reviewed.ending else "deferred"
    if reviewed.winner_id:
        demoted = ", ".join(id_[:8] for id_ in reviewed.demoted_ids)
        outcome = f"preferred {reviewed.winner_id[:8]}, and demoted {demoted}"
    say(f"Conflict {reviewed.conflict.id[:8]}: {outcome}.")
    for old, new in reviewed.released.items():
        say(f"  {old[:8]} was quarantined, and is now believed as {new[:8]}.")
    for statement in reviewed.statements:
        say(f"  Wrote a {one_line(str(statement))}")
    if reviewed.cascade:
        print_cascade(reviewed.cascade)
    print_notes(reviewed.disclosures)


def print_cascade(report: "CascadeReport") -> None:
    for each in report.demoted:
        say(f"Demoted {each.loser_id[:8]} (rank {each.loser_rank.value:g}): {one_line(each.loser)}")
        say(
            f"  for {each.winner_id[:8]} (rank {each.winner_rank.value:g}): {one_line(each.winner)}"
        )
    print_notes(report.disclosures)
