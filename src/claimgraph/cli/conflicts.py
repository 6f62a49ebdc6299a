"""What commands print of conflicts."""

from typing import TYPE_CHECKING

from claimgraph.cli.terminal import count, say, warn

if TYPE_CHECKING:
    from claimgraph.platform.checking import CheckReport


def print_check(report: "CheckReport") -> None:
    if report.opened:
        say(f"Found {count(report.opened, 'conflicting pair')} of claims: see `claimgraph review`.")
    if report.closed:
        say(f"Closed {count(report.closed, 'conflicting pair')} of claims.")
    if report.calls:
        say(f"Judged {count(report.judged, 'near pair')} in {count(report.calls, 'call')}.")
    for disclosure in report.disclosures:
        warn(f"Note: {disclosure}")
