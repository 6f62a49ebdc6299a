"""The migrated graph, and what the product writes to it, against the declared model."""

import neomodel
import pytest

from claimgraph import cypher, graph_schema
from claimgraph.domain.errors import IncompatibleStore
from claimgraph.store import ledger, schema
from scripts.references.graph_model import declared_properties
from tests.support.declared import assert_all_is_declared
from tests.support.shared import REPOSITORY
from tests.support.surfaces import said


def test_the_indexes_are_the_declared_ones(cli, db):
    cli("db", "init")
    owners = [(node.__name__, node) for node in graph_schema.NODES]
    declared = {
        (owner, name, field.unique_index)
        for owner, model in [*owners, ("ABOUT", graph_schema.knowledge.About)]
        for name, field in declared_properties(model).items()
        if field.unique_index or field.index or field.vector_index or field.fulltext_index
    }

    built = db(
        """SHOW INDEXES YIELD type, labelsOrTypes, properties, owningConstraint, state
        WHERE type <> 'LOOKUP' AND state = 'ONLINE'
        RETURN labelsOrTypes[0], properties[0], owningConstraint IS NOT NULL"""
    )

    assert set(built) == declared


def test_all_that_is_written_is_declared(cli, db, notes):
    cli("add", REPOSITORY / "examples" / "notes", "--tags", "coins")
    cli("add", notes("a.md", "Harbour Town has two piers."))
    cli("add", notes("a.md", "---\nsupersedes: Peace dollar\nauthor: Port Office\n---\nGone."))
    triple = {"predicate": "p", "objectText": "1 m", "objectNumber": 1, "objectUnit": "m"}
    cli.state(said("A.", triple=triple, tags=["t"], properties={}, validUntil="2999-01-01"))
    premise = cli("query", "Mercury")["hits"][0]["particle"]["id"]
    cli.state(said("So B.", premises=[premise]))
    cli("particle", "retract", premise, "--reason", "Wrong.", "--yes")
    cli.state(said("A.", uri="b:b", tags=["u"], properties={}, validUntil="2999-01-01"))
    coin = ("--source-type", "NUMISTA_API_COIN")
    cli("add", notes("coin.json", '{"id": 1, "title": "5 Pfennigs", "weight": 2.5}'), *coin)
    cli("subjects", "set-class", "Peace dollar", "coin")
    cli("subjects", "pin", "Peace dollar", "x:1", "--broader")
    cli("subjects", "unlink", "wikidata:Q308", "wikidata:Q308")
    cli("subjects", "merge", "Peace dollar", "Morgan dollar")
    moved = cli("subjects", "show", "Morgan dollar")["particles"][0]["id"]
    cli("subjects", "split", "Morgan dollar", "--particle", moved, "--new-name", "Other")

    assert_all_is_declared(db)


def test_analysts_can_use_the_object_view(cli, driver):
    cli.state(said("Paris has piers.", "Paris"))
    neomodel.db.set_connection(driver=driver)

    (particle,) = graph_schema.Particle.nodes.filter(status="ACTIVE")

    assert [subject.canonical_name for subject in particle.subjects.all()] == ["Paris"]
    assert particle.uid == cli("query", "Paris")["hits"][0]["particle"]["id"]


def test_a_store_of_format_1_keeps_its_tags_history(cli, db):
    cli.state(said("A.", tags=["first"]))
    then = cli("events", "list")[0]["at"]
    cli.state(said("A.", uri="b:b", tags=["late"]))
    db(
        """MATCH (p:Particle) SET p.late_tags_since = p.tags_changed_at
        REMOVE p.tags_changed, p.tags_changed_at"""
    )

    for _ in range(2):
        db("MATCH (s:Store) SET s.format_version = 1")
        tags = [
            cli("query", "A", *view)["hits"][0]["particle"]["tags"]
            for view in ((), ("--as-of", then))
        ]
        assert tags == [["first", "late"], ["first"]]


async def test_a_later_migration_runs_once_and_an_older_release_then_refuses(ctx, db):
    shipped = cypher.migrations()
    assert [migration.number for migration in shipped] == list(range(1, len(shipped) + 1))
    later = cypher.Migration(len(shipped) + 1, "trial", ("CREATE (:Reason {text: 'ran'})",))

    async def profile():
        return ctx.embedder.profile

    try:
        for _ in range(2):
            await schema.migrate(ctx.graph, profile, [*shipped, later])
        assert db("MATCH (r:Reason) RETURN r.text") == ["ran"]
        assert db("MATCH (m:Migration) RETURN m.name ORDER BY m.number")[-1] == "trial"
        assert (await ledger.read_head(ctx.graph)).profile.model == "all-MiniLM-L6-v2"
        with pytest.raises(IncompatibleStore, match="newer release"):
            await schema.migrate(ctx.graph, profile)
    finally:
        db("MATCH (m:Migration {name: 'trial'}) DELETE m")
        db("MATCH (s:Store) SET s.format_version = $version", version=len(shipped))


@pytest.mark.parametrize("version", ["4.4.40", "5.26.0", "2025.12.1", "2026.05.0"])
def test_a_server_that_is_too_old_is_refused_by_name(version):
    with pytest.raises(IncompatibleStore, match=f"Neo4j {version}, .* 2026.06"):
        schema.check_server(f"Neo4j/{version}")
