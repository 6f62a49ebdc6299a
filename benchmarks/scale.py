"""Load claims with `claimgraph assert`, and time queries on them.

uv run python -m benchmarks.scale [--claims 100000] [--keep FOLDER]
"""

import argparse
import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness import (
    assert_claims,
    claimgraph,
    own_store,
    read_rows,
    report,
    seconds,
    served,
)

STEP = 10_000
WARM_UP = 100
SAMPLES = 200
SHELL_SAMPLES = 10
CURATION_SAMPLES = 5

QUERY = """
query ($question: String!, $subject: ID, $view: View) {
  query(question: $question, topK: 40, subjectId: $subject, view: $view) {
    disclosures
    hits {
      score
      particle {
        id content effectiveConfidence
        subjects { id canonicalName }
        provenance { quote entry { uri } }
      }
    }
  }
}"""
LENS = {
    "kind": "TrustLensDefinition",
    "name": "benchmark",
    "version": 1,
    "url_rules": [
        *({"scope": "domain", "pattern": f"site{n}.example", "score": 0.5} for n in range(100)),
        {"scope": "domain", "pattern": "example.org", "score": 0.9},
        {"scope": "url_pattern", "pattern": "/webnlg", "modifier": -0.3},
    ],
}
LARGEST = """
MATCH (s:Subject) RETURN s.id AS id, COUNT { (s)<-[:ABOUT]-() } AS claims
ORDER BY claims DESC LIMIT 2"""


def sentences() -> list[dict[str, Any]]:
    """The distinct sentences, in an order that is the same on every run."""
    files = ("tekgen", "webnlg", "templated")
    rows = {r["text"]: r for name in files for r in read_rows(f"load-sentences/{name}.jsonl.gz")}
    return random.Random(0).sample(list(rows.values()), len(rows))


def assertion(number: int, row: dict[str, Any]) -> dict[str, Any]:
    """Each claim has a source of its own, which is the most that a load can be asked to write."""
    subjects = [
        {"name": entity["name"], "externalId": entity["id"] and f"wikidata:{entity['id']}"}
        for entity in row["entities"]
        if entity["name"].strip()
    ]
    return {
        "content": row["text"],
        "subjects": subjects,
        "confidence": 0.5 + number % 5 / 10,
        "source": {"uri": f"https://example.org/{row['source']}/{number}", "excerpt": row["text"]},
    }


def load(rows: list[dict[str, Any]]) -> None:
    stored = json.loads(claimgraph("db", "status", "--json"))["store"]["counts"]["entries"]
    for start in range(stored, len(rows), STEP):
        batch = [assertion(n, row) for n, row in enumerate(rows[start : start + STEP], start)]
        rate = len(batch) / assert_claims(batch)
        print(f"Load, claims {start + 1:,} to {start + len(batch):,}: {rate:,.0f}/s", flush=True)


def time_queries(questions: Iterator[str]) -> None:
    largest, _ = json.loads(claimgraph("cypher", LARGEST, "--json"))
    events = json.loads(claimgraph("events", "list", "--limit", "1000000", "--json"))
    variants = {
        "top 40": {},
        f"in a subject of {largest['claims']:,}": {"subject": largest["id"]},
        "as of half way": {"view": {"asOf": events[len(events) // 2]["at"]}},
        "under a lens": {"view": {"lenses": [LENS["name"]]}},
    }
    with served() as graphql:
        graphql("mutation ($lens: JSON!) { define(definition: $lens) }", lens=LENS)
        for name, variables in variants.items():
            samples = [
                seconds(partial(graphql, QUERY, question=next(questions), **variables))
                for _ in range(WARM_UP + SAMPLES)
            ]
            report(f"GraphQL over HTTP, {name}", samples[WARM_UP:])

    shell = [partial(claimgraph, "query", "--", next(questions)) for _ in range(SHELL_SAMPLES)]
    report("`query` from the shell", [seconds(command) for command in shell])
    report("`--help`", [seconds(partial(claimgraph, "--help")) for _ in range(SHELL_SAMPLES)])


def time_curation() -> None:
    largest, other = (row["id"] for row in json.loads(claimgraph("cypher", LARGEST, "--json")))
    commands = {
        "search": ("search", "united"),
        "show, the largest subject": ("show", largest),
        "merge, the two largest": ("merge", largest, other, "--force"),
        "unmerge": ("unmerge", largest),
        "find-duplicates": ("find-duplicates",),
        "suggest-splits": ("suggest-splits",),
    }
    rounds = [
        [seconds(partial(claimgraph, "subjects", *arguments)) for arguments in commands.values()]
        for _ in range(CURATION_SAMPLES)
    ]
    for name, samples in zip(commands, zip(*rounds, strict=True), strict=True):
        report(f"`subjects` {name}", list(samples))


def time_upkeep() -> None:
    commands = (
        "review",
        "lint",
        "quality",
        "curate",
        "diff --from 2020-01-01",
        "query --count --group-by subject",
        "links suggest --all",
        "links dedup",
    )
    for command in commands:
        run = partial(claimgraph, *command.split())
        report(f"`{command}`", [seconds(run) for _ in range(CURATION_SAMPLES)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, help="keep the store here, and reuse it next time")
    options = parser.parse_args()
    rows = sentences()
    # Sentences that are not in the store, none asked twice, and others on every run.
    unseen = [row["text"] for row in rows[options.claims :]]
    random.shuffle(unseen)
    with own_store(options.keep):
        load(rows[: options.claims])
        time_queries(iter(unseen))
        time_upkeep()
        time_curation()


if __name__ == "__main__":
    main()
