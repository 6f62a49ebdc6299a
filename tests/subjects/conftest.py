import pytest

from tests.support.authority_server import AuthorityServer


@pytest.fixture
def catalogue(monkeypatch):
    """Scripted Wikidata, Numista and GitHub, which claimgraph is set to use."""
    with AuthorityServer() as server:
        for name, value in server.env().items():
            monkeypatch.setenv(name, value)
        yield server
