"""Measure entity linking end to end: assert each row, resolve its name, and read the pin."""

import json
import os
from collections.abc import Sequence
from typing import Any

from benchmarks.harness import assert_claims, claimgraph, own_store
from benchmarks.linking_rows import Row, labelled_rows, report
from tests.support.authority_server import AuthorityServer

PINS = """
MATCH (claim:Particle)-[:ABOUT]->(:Subject)-[pin:IDENTIFIED_BY]->(id:ExternalId)
WHERE pin.visibility = claim.visibility
RETURN claim.visibility AS label, id.key AS key
"""


class RecordedWikidata(AuthorityServer):
    """Answers each search with the row's candidates: a label, a description and an order."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__()
        self._listed = {row["search"]: row["candidates"] for row in rows}
        for row in rows:
            for found in row["candidates"]:
                self.add_item(found["id"], found["label"], found["description"])

    def search_items(self, text: str) -> list[dict[str, Any]]:
        return [self.items[found["id"]] for found in self._listed.get(text, ())]


def pins_of(rows: Sequence[Row]) -> list[str | None]:
    """Each row has a visibility label of its own, or rows with one name would share a subject."""
    labels = [f"row-{number}" for number in range(len(rows))]
    with own_store(None), RecordedWikidata(rows) as server:
        os.environ.update(server.env())
        assert_claims(
            {
                "content": row["sentence"],
                "subjects": [{"name": row["search"]}],
                "source": {"excerpt": row["sentence"]},
                "visibility": label,
            }
            for row, label in zip(rows, labels, strict=True)
        )
        claimgraph("subjects", "resolve", "--all-labels", "--yes", "--json")
        pinned = {
            pin["label"]: pin["key"] for pin in json.loads(claimgraph("cypher", PINS, "--json"))
        }
    return [pinned.get(label) for label in labels]


def main() -> None:
    rows = labelled_rows()
    pins = []
    # A store for each set, as two sets give one search different candidates.
    for name in dict.fromkeys(row["set"] for row in rows):
        pins += pins_of([row for row in rows if row["set"] == name])
    report("End to end", rows, pins)


if __name__ == "__main__":
    main()
