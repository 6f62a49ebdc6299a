"""Precision and recall of `subjects suggest-splits`, on subjects that are fused on purpose.

uv run python -m benchmarks.splits [--tuning]
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from benchmarks.harness import assert_claims, claimgraph, own_store, read_rows

FEWEST = 4
LONGEST_SENTENCE = 220
ROUNDS = 2
THRESHOLDS = (0.5, 0.75)

# For each thing, its sentences, each with the other things that it names.
Things = dict[str, dict[str, list[str]]]


@dataclass(frozen=True)
class Case:
    name: str
    # For each claim, the thing that it is truly about and the others that it names.
    claims: dict[str, tuple[str, list[str]]]

    @property
    def fused(self) -> bool:
        return len({thing for thing, _ in self.claims.values()}) > 1


def naming(thing: str) -> re.Pattern[str]:
    forms = f"{re.escape(thing)}|{re.escape(thing.split()[-1])}"
    return re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.IGNORECASE)


def wikipedia_pages() -> Things:
    """The sentences that use their page's title, or its last word."""
    things: Things = defaultdict(dict)
    for row in read_rows("fm2/dev.jsonl.gz"):
        title = re.sub(r" \(.*", "", row["wikipedia_page"]).removeprefix("The ")
        for sentence in (*row["gold_evidence"], *row["retrieved_evidence"], row):
            if len(sentence["text"]) < LONGEST_SENTENCE and naming(title).search(sentence["text"]):
                things[title][sentence["text"]] = []
    return things


def single_facts() -> Things:
    """One sentence for each property of a thing, so that its facts are as varied as can be."""
    things: Things = defaultdict(dict)
    seen = set()
    for row in read_rows("load-sentences/webnlg.jsonl.gz"):
        thing, *others = (entity["name"] for entity in row["entities"])
        fact = thing, row["triples"][0][1]
        if len(row["triples"]) == 1 and thing.lower() in row["text"].lower() and fact not in seen:
            seen.add(fact)
            things[thing][row["text"]] = [name for name in others if name.strip()]
    return things


def cases(things: Things, prefix: str, tuning: bool) -> Iterator[Case]:
    """As many fused subjects as whole ones. Every other thing, by name, is held out."""
    chance = random.Random(0)
    names = sorted(name for name in things if len(things[name]) >= FEWEST)[0 if tuning else 1 :: 2]

    def case(number: int, sizes: dict[str, int]) -> Case:
        name = f"{prefix}{number}"
        claims = {}
        for thing, size in sizes.items():
            for text in chance.sample(sorted(things[thing]), min(size, len(things[thing]))):
                claims[naming(thing).sub(name, text)] = thing, things[thing][text]
        return Case(name, claims)

    for number, thing in enumerate(names * ROUNDS):
        yield case(2 * number, {thing: chance.randint(4, 16)})
        other = chance.choice([name for name in names if name != thing])
        yield case(2 * number + 1, {thing: chance.randint(2, 8), other: chance.randint(2, 8)})


def assertions(case: Case) -> Iterator[dict[str, Any]]:
    """All cite one source, so that sources give nothing away."""
    for text, (_, others) in case.claims.items():
        subjects = [{"name": name} for name in (case.name, *others)]
        yield {"content": text, "subjects": subjects, "source": {"uri": "https://example.org/"}}


def suggestions() -> dict[str, Any]:
    found, skip = {}, 0
    while skip is not None:
        options = ("--limit", "1000", "--max-claims", "4000", "--skip", str(skip), "--json")
        report = json.loads(claimgraph("subjects", "suggest-splits", *options))
        found |= {each["subject"]["canonical_name"]: each for each in report["suggestions"]}
        skip = report["next_skip"]
    return found


def placed_rightly(case: Case, suggestion: Any, contents: dict[str, str]) -> float:
    """The share of the claims that are in a group mostly about their own thing."""
    tallies = [
        Counter(case.claims[contents[key]][0] for key in group["particle_ids"])
        for group in suggestion["groups"]
    ]
    return sum(max(each.values()) for each in tallies) / sum(each.total() for each in tallies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the half that was tuned on")
    tuning = parser.parse_args().tuning
    sets = {
        "Wikipedia sentences": list(cases(wikipedia_pages(), "Page", tuning)),
        "Single facts": list(cases(single_facts(), "Thing", tuning)),
    }
    with own_store(None):
        assert_claims(row for each in sets.values() for case in each for row in assertions(case))
        found = suggestions()
        stored = "MATCH (p:Particle) RETURN p.id AS id, p.content AS content"
        rows = json.loads(claimgraph("cypher", stored, "--json"))
    contents = {row["id"]: row["content"] for row in rows}
    for title, each in sets.items():
        fused = sum(case.fused for case in each)
        for threshold in THRESHOLDS:
            flagged = [c for c in each if c.name in found and found[c.name]["score"] >= threshold]
            right = [case for case in flagged if case.fused]
            placed = fmean(placed_rightly(case, found[case.name], contents) for case in right)
            print(
                f"{title}, {fused} fused of {len(each)}, score {threshold}: "
                f"precision {len(right) / len(flagged):.2f}, recall {len(right) / fused:.2f}, "
                f"false alarms {(len(flagged) - len(right)) / (len(each) - fused):.1%}, "
                f"claims placed rightly {placed:.0%}"
            )


if __name__ == "__main__":
    main()
