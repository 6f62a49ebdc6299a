"""The graph against its declared model."""

from claimgraph import graph_schema
from scripts.references.graph_model import declared_edges, declared_properties


def assert_all_is_declared(db):
    nodes = {
        (node.__name__, name) for node in graph_schema.NODES for name in declared_properties(node)
    }
    edges = {
        (start, kind, end, name)
        for start, kind, end, model in declared_edges()
        for name in declared_properties(model)
    }
    written = db("MATCH (n) UNWIND keys(n) AS key RETURN DISTINCT labels(n)[0], key")
    assert set(written) <= nodes
    written = db(
        """MATCH (a)-[r]->(b) UNWIND keys(r) AS key
        RETURN DISTINCT labels(a)[0], replace(type(r), 'WAS_', ''), labels(b)[0], key"""
    )
    assert set(written) <= edges
    assert db("MATCH ()-[r]->() WHERE r.since IS NULL RETURN type(r)") == []
