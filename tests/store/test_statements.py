"""Every statement that ships is valid, and is used."""

from pathlib import Path

import pytest

import claimgraph
from claimgraph import cypher

PACKAGE = Path(claimgraph.__file__).parent


async def test_neo4j_can_plan_every_statement(ctx, driver):
    for name in cypher.statement_names():
        try:
            summary = driver.execute_query(f"EXPLAIN {cypher.statement(name)}").summary
        except Exception as error:
            pytest.fail(f"{name}: {error}")
        assert summary.plan, name


def test_no_statement_or_fragment_is_unused():
    code = "".join(path.read_text() for path in (PACKAGE / "store").glob("*.py"))
    statements = "".join(path.read_text() for path in PACKAGE.glob("cypher/*/*.cypher"))
    assert [name for name in cypher.statement_names() if f'"{name}"' not in code] == []
    fragments = [path.stem for path in PACKAGE.glob("cypher/fragments/*.cypher")]
    assert [name for name in fragments if "{{" + name + "(" not in statements] == []
