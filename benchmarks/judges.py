"""How well each judge finds contradictions, and how often a duplicate is suggested wrongly.

    uv run python -m benchmarks.judges [--nli] [--errors]

The rules are always measured, and the language model if one is set, which costs some 20 calls.
Only the "tuning" half of each data set was read while writing the rules.
"""

import argparse
import asyncio
import csv
import json
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import DATA
from benchmarks.judge_notes import NOTE_SETS, check_set, would_meet
from claimgraph.domain.claims import Role
from claimgraph.domain.judging import PairJudge, Referent, Statement, Verdict
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.judges.model import ModelJudge
from claimgraph.judges.nli import NliJudge
from claimgraph.judges.rules import Rules
from claimgraph.providers.embedding import OnnxEmbedder
from claimgraph.runtime import _language_model
from claimgraph.settings import Settings, load_settings

FEVER = "pairs-fever-symmetric/fever_symmetric_dev.jsonl"
PAWS = "pairs-paws-wiki/test.tsv"
DUPLICATE_COSINE = 0.92
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"'}
_OPENING_NAME = re.compile(r"(?:The )?([A-Z][\w'.-]*(?: [A-Z][\w'.-]*)*)")


@dataclass(frozen=True)
class Pair:
    first: Statement
    second: Statement
    # A contradiction in FEVER, and a paraphrase in PAWS.
    is_positive: bool
    is_for_tuning: bool


def untokenised(text: str) -> str:
    for token, mark in _BRACKETS.items():
        text = text.replace(token, mark)
    return re.sub(r" (?=[,.;:)\]]|'s\b|n't\b)|(?<=[(\[]) ", "", text)


def read_fever(path: Path, *, with_subject: bool = False) -> list[Pair]:
    """`with_subject` files both sentences under the name that the claim opens with."""
    pairs = []
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        claim, evidence = untokenised(row["claim"]), untokenised(row["evidence"])
        name = _OPENING_NAME.match(claim) if with_subject else None
        about = (Referent("subject", name[1], Role.SUBJECT),) if name else ()
        # The rows made from one original keep its number, and so fall in the same half.
        original = int(re.sub(r"000000\d$", "", row["id"]))
        first, second = Statement(claim, about), Statement(evidence, about)
        pairs.append(Pair(first, second, row["label"] == "REFUTES", original % 2 == 0))
    return pairs


def read_paws(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        Pair(
            Statement(untokenised(row["sentence1"])),
            Statement(untokenised(row["sentence2"])),
            row["label"] == "1",
            int(row["id"]) % 2 == 0,
        )
        for row in rows
    ]


def by_rules(pairs: Sequence[Pair]) -> list[bool]:
    """As in a store, two claims are compared only if they share a slot."""
    rules = Rules()
    return [
        bool(would_meet(rules, p.first, p.second) and rules.clash(p.first, p.second)) for p in pairs
    ]


async def by_judge(judge: PairJudge, pairs: Sequence[Pair]) -> list[bool]:
    size = judge.pairs_per_call or len(pairs)
    verdicts = []
    for at in range(0, len(pairs), size):
        verdicts += await judge.judge([(p.first, p.second) for p in pairs[at : at + size]])
    return [verdict is Verdict.CONTRADICTION for verdict in verdicts]


def report(title: str, pairs: Sequence[Pair], flags: Sequence[bool], *, errors: bool) -> None:
    print(title)
    for part, halves in (("tuning", {True}), ("held out", {False}), ("all", {True, False})):
        rows = [
            (p, flag) for p, flag in zip(pairs, flags, strict=True) if p.is_for_tuning in halves
        ]
        positives = sum(pair.is_positive for pair, _ in rows)
        flagged = [pair for pair, flag in rows if flag]
        wrong = [pair for pair in flagged if not pair.is_positive]
        right = len(flagged) - len(wrong)
        print(
            f"  {part:9} precision {right / max(len(flagged), 1):.3f}",
            f"recall {right / positives:.3f}",
            f"({right} of {positives} right, {len(wrong)} of {len(rows) - positives} wrong)",
        )
        for pair in wrong if errors and part == "tuning" else ():
            print(f"    {pair.first.content}\n    {pair.second.content}\n")


async def contradictions(
    settings: Settings, downloader: Downloader, *, nli: bool, errors: bool
) -> None:
    pairs, filed = read_fever(DATA / FEVER), read_fever(DATA / FEVER, with_subject=True)
    report("FEVER-symmetric, rules, no subjects", pairs, by_rules(pairs), errors=errors)
    report("FEVER-symmetric, rules, one subject", filed, by_rules(filed), errors=errors)
    judges: list[PairJudge] = []
    if nli:
        judges.append(NliJudge(settings.nli_model, settings.cache, downloader))
    if model := _language_model(settings):
        judges.append(ModelJudge(model))
    for judge in judges:
        started = time.perf_counter()
        flags = await by_judge(judge, pairs)
        title = f"FEVER-symmetric, {judge.name}, {time.perf_counter() - started:.0f} s"
        report(title, pairs, flags, errors=errors)
    if model:
        await model.close()


def duplicates(settings: Settings, downloader: Downloader, *, errors: bool) -> None:
    pairs = read_paws(DATA / PAWS)
    embed = OnnxEmbedder(settings.embedding_model, settings.cache, downloader).embed
    vectors = embed([each.content for pair in pairs for each in (pair.first, pair.second)])
    near = [a @ b >= DUPLICATE_COSINE for a, b in zip(vectors[::2], vectors[1::2], strict=True)]
    report(f"PAWS, duplicates by cosine >= {DUPLICATE_COSINE} alone", pairs, near, errors=False)
    rules = Rules()
    kept = [n and not rules.differs(p.first, p.second) for n, p in zip(near, pairs, strict=True)]
    report("PAWS, duplicates by cosine and rules", pairs, kept, errors=errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--nli", action="store_true", help="also measure CLAIMGRAPH_NLI_MODEL")
    parser.add_argument("--errors", action="store_true", help="list the tuning half's false alarms")
    options = parser.parse_args()
    settings = load_settings()
    downloader = Downloader(Reporter(), settings.offline)

    if not (DATA / FEVER).exists() or not (DATA / PAWS).exists():
        sys.exit(f"Skipped: this needs the public data at ../shared/data/{FEVER} and {PAWS}")
    for path in NOTE_SETS:
        outcome = check_set(path, Rules())
        print(
            f"Notes, {path.stem}: found {len(outcome.found)} of "
            f"{len(outcome.found | outcome.missed)}, {len(outcome.false_alarms)} false alarms"
        )
    asyncio.run(contradictions(settings, downloader, nli=options.nli, errors=options.errors))
    duplicates(settings, downloader, errors=options.errors)


if __name__ == "__main__":
    main()
