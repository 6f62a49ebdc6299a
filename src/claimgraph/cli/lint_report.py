"""A lint report, for the terminal and as Markdown."""

from collections.abc import Iterator
from itertools import groupby

from claimgraph.cli.markdown import callout, escaped
from claimgraph.cli.terminal import one_line, print_notes, print_table, say
from claimgraph.domain.lint import Finding
from claimgraph.domain.lint_checks import CHECKS
from claimgraph.domain.plurals import count
from claimgraph.platform.lint.report import CLAIMS_SHOWN, LintReport

_COLUMNS = ("Check", "What", "Findings")


def print_report(report: LintReport) -> None:
    claims = {particle.id: particle for particle in report.particles}
    for heading, findings in _sections(report):
        say(heading, bold=True)
        for finding in findings:
            say(f"  {one_line(_sentence(finding))}")
            for id_ in finding.particle_ids[:CLAIMS_SHOWN]:
                say(f"    {id_[:8]}  {one_line(claims[id_].content)}")
            if more := _more(finding):
                say(f"    {more}", dim=True)
        if action := findings[-1].recommended_action:
            say(f"  → {action}", dim=True)
        say()
    print_table(_COLUMNS, _rows(report))
    say()
    for line in _totals(report):
        say(line)
    print_notes(report.disclosures)


def print_markdown(report: LintReport) -> None:
    claims = {particle.id: particle for particle in report.particles}
    table = [_COLUMNS, ("---", "---", "---:"), *_rows(report)]
    as_of = f", as of {report.as_of.isoformat()}" if report.as_of else ""
    blocks = [
        "# Lint report",
        f"Run at {report.ran_at:%Y-%m-%d %H:%M %Z}{as_of}. Scope: {escaped(report.scope)}.",
        " ".join(_totals(report)),
        "\n".join(f"| {' | '.join(row)} |" for row in table),
        "\n".join(f"- {escaped(disclosure)}" for disclosure in report.disclosures),
    ]
    for heading, findings in _sections(report):
        blocks += [f"## {heading}", findings[-1].recommended_action or ""]
        for finding in findings:
            blocks.append(escaped(_sentence(finding)))
            blocks += (callout(claims[id_]) for id_ in finding.particle_ids[:CLAIMS_SHOWN])
            blocks.append(_more(finding))
    say("\n\n".join(filter(None, blocks)))


def _sections(report: LintReport) -> Iterator[tuple[str, list[Finding]]]:
    for problem, alike in groupby(report.findings, lambda finding: finding.finding_type):
        findings, total = list(alike), report.summary.by_type[problem]
        shown = f"{total:,}" if len(findings) == total else f"{len(findings):,} of {total:,}"
        yield f"{findings[0].severity} {findings[0].check_id} {problem} ({shown})", findings


def _sentence(finding: Finding) -> str:
    name = finding.details.get("subject")
    about = f"{name} ({finding.subject_ids[0][:8]}): " if name else ""
    return f"{about}{finding.message}{' Fixed.' * finding.fixed}"


def _more(finding: Finding) -> str:
    left = len(finding.particle_ids) - CLAIMS_SHOWN
    return f"… and {count(left, 'more claim')}." if left > 0 else ""


def _rows(report: LintReport) -> list[tuple[str, str, str]]:
    return [
        (check_id, CHECKS[check_id], found if isinstance(found, str) else f"{found:,}")
        for check_id, found in report.summary.by_check.items()
    ]


def _totals(report: LintReport) -> Iterator[str]:
    errors, warnings, notices = report.summary.by_severity.values()
    yield (
        f"Examined {count(report.claims_examined, 'believed claim')}: {count(errors, 'error')}, "
        f"{count(warnings, 'warning')}, {notices:,} for information."
    )
    if fixes := report.fixes:
        for reason, number in fixes.staled.items():
            yield f"Marked {count(number, 'claim')} stale: {reason}."
        if fixes.cascaded:
            yield f"Inferences that went stale with them: {fixes.cascaded:,}."
        if fixes.conflicts.opened:
            yield f"Found {count(fixes.conflicts.opened, 'conflicting pair')} of claims."
        if not (fixes.staled or fixes.conflicts.opened):
            yield "There was nothing to fix."
