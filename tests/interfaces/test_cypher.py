import json

import pytest

from tests.support.surfaces import said


def test_the_graph_reads_naturally(cli):
    cli.state(said("Paris has piers.", ("Paris", "wikidata:Q90"), uri="https://example.org/a"))

    rows = cli(
        "cypher",
        """MATCH (e:CorpusEntry)<-[:SNAPSHOT_OF]-(:Snapshot)<-[:EXTRACTED_FROM]-(p:Particle)
          -[a:ABOUT]->(:Subject)-[:IDENTIFIED_BY]->(:ExternalId {key: $key})
        WHERE p.confidence > $floor AND p.asserted_at > datetime('2020-01-01')
        RETURN p.content AS claim, a.mention AS mention, e.uri AS uri;""",
        *("--param", "key=wikidata:Q90", "--param", "floor=0.5"),
    )

    assert rows == [
        {"claim": "Paris has piers.", "mention": "Paris", "uri": "https://example.org/a"}
    ]


def test_every_type_comes_out_as_valid_json_with_nothing_lost(cli):
    cli.state(said("Paris has piers.", "Paris"))

    output = cli.run(
        "cypher",
        """MATCH path = (s:Subject)-[r:NAMED]->()
        RETURN datetime('2024-03-01T01:00:00.123456789+09:00') AS time,
          duration('P1M2DT3.5S') AS span,
          0.0 / 0.0 AS nan, 9007199254740993 AS big, point({x: 1, y: 2}) AS point, s, r, path""",
        "--json",
    ).stdout

    (row,) = json.loads(output, parse_constant=pytest.fail)
    assert (row["time"], row["span"]) == ("2024-03-01T01:00:00.123456789+09:00", "P1M2DT3.5S")
    assert (row["nan"], row["big"], row["point"]["coordinates"]) == ("NaN", 2**53 + 1, [1, 2])
    assert row["s"]["properties"]["canonical_name"] == "Paris"
    assert (row["path"]["nodes"][0], row["path"]["relationships"]) == (row["s"], [row["r"]])


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE (:Scribble)",
        "MATCH (n) DETACH DELETE n",
        "DROP INDEX particle_terms",
        "LOAD CSV FROM 'file:///absent.csv' AS row RETURN row",
        "SHOW USERS",
        "TERMINATE TRANSACTION 'neo4j-transaction-0'",
        "CALL db.clearQueryCaches()",
    ],
)
def test_it_only_reads_the_graph(cli, db, statement):
    assert cli.error("cypher", statement)["code"] == "NOT_ALLOWED"


def test_rows_and_time_are_limited_and_it_says_so(cli):
    result = cli.run("cypher", "UNWIND range(1, 100000000) AS n RETURN n", "--max-rows", 3)
    assert result.stdout.split() == ["n", "1", "2", "3"]
    assert "first 3 rows" in result.stderr

    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a * b % 7)"
    assert "limit of 0.5 seconds" in cli.error("cypher", endless, "--timeout", 0.5)["message"]


def test_a_mistake_is_explained(cli):
    assert "RETRUN" in cli.error("cypher", "MATCH (n) RETRUN n")["message"]
    assert cli.error("cypher", "RETURN 1 / 0")["code"] == "INVALID_INPUT"
    assert cli("cypher", "CALL db.labels() YIELD label RETURN count(label) > 0 AS any") == [
        {"any": True}
    ]
