"""`claimgraph conformance`"""

import json
from collections import Counter, defaultdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.options import Json
from claimgraph.cli.running import command, exit_unless
from claimgraph.cli.terminal import (
    TerminalReporter,
    one_line,
    print_fields,
    print_json,
    print_notes,
    print_table,
    say,
)

if TYPE_CHECKING:
    from claimgraph.platform.conformance import ConformanceReport

app = typer.Typer(help="Run the standard's test vectors.", no_args_is_help=True)

Standard = Annotated[
    Path,
    typer.Argument(metavar="DIR", help="A copy of the standard, or its folder with profile.yaml."),
]


class Levels(StrEnum):
    L2 = "L2"
    L3 = "L3"
    ALL = "all"


@app.command()
def check(
    folder: Standard,
    level: Annotated[
        Levels, typer.Option(case_sensitive=False, help="L2 is arithmetic, and L3 similarity.")
    ] = Levels.ALL,
    as_json: Json = False,
) -> None:
    """Run the vectors through claimgraph's own functions, and name any that fails."""
    with command(as_json):
        from claimgraph.domain.conformance.profile import Level
        from claimgraph.downloads import Downloader
        from claimgraph.platform.conformance import check_conformance, read_request
        from claimgraph.providers.embedding import OnnxEmbedder
        from claimgraph.settings import load_settings

        request = read_request(folder, None if level is Levels.ALL else Level(level))
        settings = load_settings()
        downloader = Downloader(TerminalReporter(), settings.offline)
        embedder = OnnxEmbedder(settings.embedding_model, settings.cache, downloader)
        report = check_conformance(embedder, request)
        print_json(report) if as_json else _print_report(report)
        exit_unless(report.passed)


@app.command()
def show(folder: Standard, as_json: Json = False) -> None:
    """Print the standard's profile: its constants, decay table and formulas."""
    with command(as_json):
        from claimgraph.platform.conformance import CONSTANTS, read_profile

        profile = read_profile(folder)
        if as_json:
            print_json(profile)
            return
        print_fields(
            {
                "Profile version": profile.profile_version,
                "Float tolerance": profile.float_tolerance,
                "Reference embedding": profile.embedding_profile.reference,
            }
        )
        constants = (*profile.constants, *profile.similarity_thresholds)
        decays = profile.recency_decay.sources.items()
        tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
            ("constant", "level", "value", "in claimgraph"): [
                (c.name, c.level, f"{c.value:g}", CONSTANTS.get(c.name)) for c in constants
            ],
            ("source type", "half-life in days", "floor"): [
                (name, f"{row.half_life_days:g}", row.floor) for name, row in decays
            ],
            ("formula", "definition"): [*profile.formulas.items()],
            ("family", "vectors"): [(name, len(v)) for name, v in profile.test_vectors.items()],
        }
        for columns, rows in tables.items():
            say()
            print_table(columns, rows)


def _print_report(report: "ConformanceReport") -> None:
    families: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for each in report.checks:
        families[each.level, each.family][each.outcome] += 1
    outcomes = [outcome for outcome, total in report.counts.items() if total]
    print_table(
        ("level", "family", *(outcome.lower() for outcome in outcomes)),
        (
            (*family, *(counts[outcome] for outcome in outcomes))
            for family, counts in sorted(families.items(), key=lambda item: item[0][0])
        ),
    )
    say()
    for each in report.checks:
        if each.outcome in ("FAIL", "UNKNOWN"):
            found = f"expected {json.dumps(each.expected)}, got {json.dumps(each.computed)}"
            say(one_line(f"{each.outcome} {each.family} {each.id}: {each.problem or found}"))
    verdict = "All that apply pass" if report.passed else "Not all pass"
    totals = ", ".join(f"{report.counts[outcome]} {outcome.lower()}" for outcome in outcomes)
    say(one_line(f"Profile {report.profile_version}. {verdict}: {totals}."), bold=True)
    print_notes(report.disclosures)
