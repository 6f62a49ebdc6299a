import pytest


@pytest.fixture
def state(cli):
    """Asserts claims, and returns the id of each."""

    def run(*assertions):
        document = "mutation ($all: [AssertionInput!]!) { assertParticles(input: $all) { id } }"
        return [each["id"] for each in cli.graphql(document, all=assertions)["assertParticles"]]

    return run


@pytest.fixture
def now(db):
    """The instant of the latest write."""
    return lambda: db("MATCH (store:Store) RETURN toString(store.at)")[0]
