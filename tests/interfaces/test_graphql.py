import pytest
from graphql import build_schema, find_breaking_changes, is_introspection_type

from claimgraph.api.graphql.schema import schema
from claimgraph.store.graph import Graph
from tests.support.shared import shared_path
from tests.support.surfaces import said

# The parts of the public contract that belong to features which the product does not have.
ABSENT = ("Conflict", "conflicts", "Graph", "graph", "Resolution", "review")


def stock(cli, how_many):
    cli.state(*(said(f"Pier {n} is iron.", f"Pier {n:02}", "Harbour") for n in range(how_many)))


def test_the_schema_keeps_the_public_contract():
    contract = build_schema(shared_path("api.graphql").read_text())

    changes = find_breaking_changes(contract, build_schema(str(schema)))

    described = [change.description for change in changes]
    assert [text for text in described if not any(name in text for name in ABSENT)] == []


def test_every_field_and_argument_is_described():
    for kind in build_schema(str(schema)).type_map.values():
        if not is_introspection_type(kind):
            for name, field in getattr(kind, "fields", {}).items():
                assert field.description, f"{kind}.{name}"
                assert all(arg.description for arg in getattr(field, "args", {}).values()), name


@pytest.mark.parametrize(
    "listing",
    [
        "subjects(first: 5, after: $after) { PAGE }",
        'subjects(search: "pier", first: 5, after: $after) { PAGE }',
        "particles(status: ACTIVE, first: 5, after: $after) { PAGE }",
        'subject(id: "Harbour") { particles(first: 5, after: $after) { PAGE } }',
    ],
)
def test_paging_is_not_moved_by_writes_in_between(cli, listing):
    stock(cli, 12)
    fields = "totalCount edges { cursor node { id } } pageInfo { hasNextPage endCursor }"
    document = f"query ($after: String) {{ root: {listing.replace('PAGE', fields)} }}"
    seen, totals, after = [], set(), None
    while True:
        page = cli.graphql(document, after=after)["root"]
        page = page.get("particles", page)
        seen += [edge["node"]["id"] for edge in page["edges"]]
        totals.add(page["totalCount"])
        after = page["pageInfo"]["endCursor"]
        assert after == page["edges"][-1]["cursor"]
        if not page["pageInfo"]["hasNextPage"]:
            break
        oldest = cli.graphql("{ particles(status: ACTIVE) { nodes { id } } }")["particles"]
        cli("particle", "retract", oldest["nodes"][-1]["id"], "--reason", "Gone.", "--yes")
        cli.state(said(f"Pier 9{len(seen)} is new.", f"Pier 9{len(seen)}", "Harbour"))

    assert totals == {len(seen)} == {len(set(seen))}
    assert len(seen) >= 12


def test_statements_grow_with_depth_and_not_with_rows(cli, monkeypatch):
    stock(cli, 30)
    statements, real_read = [], Graph.read

    def counting(self, name, **parameters):
        statements.append(name)
        return real_read(self, name, **parameters)

    monkeypatch.setattr(Graph, "read", counting)

    def cost(first):
        statements.clear()
        cli.graphql(
            f"""{{ particles(first: {first}) {{ nodes {{ provenance {{ quote }}
            contested {{ bases }}
            subjects {{ particles(first: 2) {{ totalCount nodes {{ id }} }} }} }} }} }}"""
        )
        return sorted(statements)

    assert cost(2) == cost(30)


def test_what_is_absent_is_null(cli):
    document = '{ particle(id: "abc") { id } subject(externalId: "wikidata:Q1") { id } }'
    assert cli.graphql(document) == {"particle": None, "subject": None}


@pytest.mark.parametrize(
    ("document", "code"),
    [
        ("{ nonsense }", "INVALID_DOCUMENT"),
        ("{ ", "INVALID_DOCUMENT"),
        ("", "INVALID_DOCUMENT"),
        ("query A { __typename } query B { __typename }", "INVALID_DOCUMENT"),
        ('{ query(question: "x", topK: 0) { answer } }', "INVALID_INPUT"),
        ('{ query(question: " ") { answer } }', "INVALID_INPUT"),
        ("{ particles(first: 5000) { nodes { id } } }", "INVALID_INPUT"),
        ('{ particles(after: "nonsense") { nodes { id } } }', "INVALID_INPUT"),
        ("{ subject { id } }", "INVALID_INPUT"),
        ('mutation { retractParticle(id: "abc", reason: "x") { id } }', "NOT_FOUND"),
        ("{ particles { nodes {" + " premises {" * 12 + " id" + " }" * 15, "INVALID_DOCUMENT"),
    ],
)
def test_errors_carry_a_stable_code(cli, document, code):
    assert cli.graphql(document, status=1)["errors"][0]["extensions"] == {"code": code}
