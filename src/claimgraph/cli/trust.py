"""`claimgraph trust`"""

from typing import Annotated, Any

import typer

from claimgraph.cli.conflicts import print_cascade
from claimgraph.cli.options import DryRun, Json, Lens, Reason, Yes, given, upper
from claimgraph.cli.running import command, read, run
from claimgraph.cli.terminal import (
    note_dry_run,
    one_line,
    print_json,
    print_notes,
    print_table,
    say,
)
from claimgraph.domain.plurals import count

app = typer.Typer(help="How far sources and extractors are believed.", no_args_is_help=True)

Basis = Annotated[str | None, typer.Option("--basis", "--reason", help="Why.")]
Rank = Annotated[float, typer.Argument(help="From 0 to 1.")]


# So that a modifier such as -0.3 is not taken for an option.
@app.command("set", context_settings={"ignore_unknown_options": True})
def set_(
    pattern: Annotated[
        str, typer.Argument(help="A host, or with --modifier a regular expression.")
    ],
    score: Annotated[float, typer.Argument(help="From 0 to 1, or with --modifier from -1 to 1.")],
    modifier: Annotated[
        bool, typer.Option("--modifier", help="Add the score to that of each URL that matches.")
    ] = False,
    basis: Basis = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Rank the sources on a host and its subdomains, or those whose URL matches a pattern."""
    _set(
        as_json,
        yes,
        kind="URL_PATTERN" if modifier else "HOST",
        ref=pattern,
        value=score,
        basis=basis,
    )


@app.command()
def statement_set(
    domain: Annotated[str, typer.Argument(help="`general`, a source type's domain, or a tag.")],
    ref_type: Annotated[str, typer.Argument(help="CORPUS_ENTRY, SOURCE_TYPE or AUTHOR.")],
    ref: Annotated[str, typer.Argument(help="The entry's id, the type or the author.")],
    rank: Rank,
    basis: Basis = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Rank an entry, an author or a source type, and settle the conflicts that this decides."""
    kind = upper(ref_type)
    _set(as_json, yes, kind=kind, ref=ref, value=rank, domain=domain, basis=basis, dry_run=dry_run)


@app.command()
def set_entry(
    entry: Annotated[str, typer.Argument(help="A corpus entry's id.")],
    rank: Rank,
    domain: Annotated[str | None, typer.Option(help="By default, the entry's own.")] = None,
    basis: Basis = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Rank one source, and settle the conflicts that this decides."""
    kind = "CORPUS_ENTRY"
    _set(
        as_json, yes, kind=kind, ref=entry, value=rank, domain=domain, basis=basis, dry_run=dry_run
    )


@app.command()
def set_extractor(
    name: Annotated[str, typer.Argument(help="Such as verbatim or general-extractor.")],
    weight: Rank,
    basis: Basis = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Weigh the confidences that an extractor states."""
    _set(as_json, yes, kind="EXTRACTOR", ref=name, value=weight, basis=basis)


@app.command()
def set_decay(
    source_type: Annotated[str, typer.Argument(help="Such as WEB_PAGE.")],
    half_life_days: Annotated[float, typer.Argument(help="The age at which a claim counts half.")],
    floor: Annotated[float, typer.Option(help="The least share that age leaves.")] = 0.1,
    basis: Basis = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Make the claims of a source type count for less as their source ages."""
    curve = {"value": floor, "half_life_days": half_life_days}
    _set(as_json, yes, kind="DECAY", ref=source_type, basis=basis, **curve)


def _set(as_json: bool, yes: bool, **fields: Any) -> None:
    with command(as_json):
        from claimgraph.platform.trust import RuleRequest, set_rule

        request = RuleRequest(**given(**fields))
        report = run(lambda ctx: set_rule(ctx, request, confirmed=yes))
        if as_json:
            print_json(report)
            return
        say(f"Set {one_line(str(report.rule))}.")
        if report.cascade:
            print_cascade(report.cascade)
        print_notes(report.disclosures)
        note_dry_run(report.dry_run)


@app.command()
def unset(
    rule: Annotated[str, typer.Argument(help="The rule's id, or what it is about.")],
    reason: Reason = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Drop a rule."""
    with command(as_json):
        from claimgraph.platform.trust import unset_rule

        dropped = run(lambda ctx: unset_rule(ctx, rule, reason))
        print_json(dropped) if as_json else say(f"Dropped {one_line(str(dropped))}.")


@app.command("list")
def list_(as_json: Json = False) -> None:
    """List the store's own rules, and the statements that reviews have left."""
    with command(as_json):
        from claimgraph.platform.trust import list_rules

        rules = read(list_rules, None)
        if as_json:
            print_json(rules)
            return
        print_table(
            ("id", "kind", "about", "domain", "value", "made as", "by", "basis"),
            (
                (
                    r.id[:8],
                    r.kind,
                    r.ref,
                    r.domain,
                    r.amount,
                    r.policy_provenance,
                    r.asserted_by,
                    r.basis,
                )
                for r in rules
            ),
        )


@app.command()
def show(
    uri: Annotated[str, typer.Argument(help="A URL, or only a host.")],
    source_type: Annotated[str | None, typer.Option(help="WEB_PAGE if unset.")] = None,
    lens: Lens = None,
    as_json: Json = False,
) -> None:
    """Show the rank that a source at an address has, and the rules that give it."""
    with command(as_json):
        from claimgraph.platform.trust import RankRequest, rank_of

        request = RankRequest(**given(uri=uri, source_type=source_type))
        rank = read(lambda reading: rank_of(reading, request), None, lenses=lens)
        if as_json:
            print_json(rank)
            return
        say(f"{rank.value:.2f}", bold=True)
        for rule in rank.rules or ["No rule applies, so it counts in full."]:
            say(f"  {one_line(rule)}")


@app.command()
def cascade(dry_run: DryRun = False, yes: Yes = False, as_json: Json = False) -> None:
    """Settle every open conflict in which one side's source clearly outranks the other's."""
    with command(as_json):
        from claimgraph.platform.cascade import cascade

        report = run(lambda ctx: cascade(ctx, dry_run))
        if as_json:
            print_json(report)
            return
        print_cascade(report)
        say(f"{count(len(report.demoted), 'claim')} demoted.")
        note_dry_run(dry_run)
