"""The labelled rows that the linking benchmarks read, and how their pins are counted."""

import json
import sys
from collections.abc import Sequence
from typing import Any

from benchmarks.harness import DATA
from benchmarks.linking_namesakes import namesake_rows

Row = dict[str, Any]
PUBLIC_SETS = ("wikidata-search", "prose")
NAMESAKES = "private namesakes"


def labelled_rows() -> list[Row]:
    """Each has its `set`, and its `answer`: the key to pin, or None where no pin is right."""
    rows = []
    for name in PUBLIC_SETS:
        path = DATA / "entity-linking" / f"{name}.jsonl"
        if not path.exists():
            sys.exit("Skipped: this needs the public data at ../shared/data/entity-linking")
        with path.open(encoding="utf-8") as lines:
            rows += [json.loads(line) | {"set": name} for line in lines]
    rows += [row | {"set": NAMESAKES} for row in namesake_rows()]
    for row in rows:
        listed = any(candidate["id"] == row["gold"] for candidate in row["candidates"])
        row["answer"] = f"wikidata:{row['gold']}" if listed else None
    return rows


def report(title: str, rows: Sequence[Row], pins: Sequence[str | None]) -> None:
    """Shares of each set's rows. To abstain is never counted as a right pin."""
    print(f"\n{title:<22}  rows  right pin  wrong pin  rightly none  missed")
    for name in dict.fromkeys(row["set"] for row in rows):
        pairs = [(r["answer"], pin) for r, pin in zip(rows, pins, strict=True) if r["set"] == name]
        outcomes = [(pin is not None, pin == answer) for answer, pin in pairs]
        right, wrong, none, missed = (
            outcomes.count((pinned, correct)) / len(pairs)
            for pinned in (True, False)
            for correct in (True, False)
        )
        print(f"{name:<22}{len(pairs):6}{right:11.1%}{wrong:11.1%}{none:14.1%}{missed:8.1%}")
