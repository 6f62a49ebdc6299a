import pytest

from claimgraph.resolvers.registry import load_authorities
from claimgraph.settings import Settings
from claimgraph.web import Web, replies
from tests.support.authority_server import AuthorityServer


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr(replies, "PAUSE_AFTER_FAULT", 0)


@pytest.fixture
def web(tmp_path):
    web = Web(tmp_path / "lookups", "curator@example.org", offline=False)
    yield web
    web.close()


@pytest.fixture
def server(monkeypatch):
    with AuthorityServer() as server:
        for name, value in server.env().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def authorities(server, web):
    return {authority.name: authority for authority in load_authorities(Settings(), web)}
