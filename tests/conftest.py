import functools
import os

import pytest
from hypothesis import settings
from neo4j import GraphDatabase

from claimgraph.providers import embedding
from claimgraph.runtime import open_context
from claimgraph.settings import Settings, load_settings
from tests.support.database import OWN_DATABASE, running_neo4j, short_lived_servers
from tests.support.model_server import ModelServer, echo_sentences
from tests.support.surfaces import Cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")

# Each worker starts a Neo4j of its own, which plans every statement anew, so more gain little.
WORKERS = min(2, os.cpu_count() or 1)


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Spread a run of the whole suite over workers, unless `-n` says otherwise."""
    option = config.option
    if os.environ.get(OWN_DATABASE):
        if option.numprocesses:
            raise pytest.UsageError(f"Workers would wipe each other's data in {OWN_DATABASE}.")
    elif (
        option.numprocesses is None
        and config.args_source is config.ArgsSource.TESTPATHS
        and not (option.keyword or option.usepdb or hasattr(config, "workerinput"))
    ):
        option.numprocesses, option.dist = WORKERS, "worksteal"
    return (yield)


@pytest.fixture(scope="session", autouse=True)
def _no_ambient_settings():
    """No test sees the user's store, or a key with which it could reach a real model."""
    kept = ("CLAIMGRAPH_CACHE", "CLAIMGRAPH_TEST_")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("CLAIMGRAPH_", "ANTHROPIC_")) and not name.startswith(kept):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _quick_starts(_no_ambient_settings):
    """Spare the tests what a user pays once, and they would pay hundreds of times."""
    load, downloads = embedding._Encoder, Settings().cache
    load_once = functools.cache(load)

    def encoder(folder):
        # A test may rewrite a model that it made itself.
        return load_once(folder) if folder.is_relative_to(downloads) else load(folder)

    with pytest.MonkeyPatch.context() as patch, short_lived_servers():
        patch.setattr(embedding, "_Encoder", encoder)
        yield


@pytest.fixture(scope="session")
def connection(_quick_starts, tmp_path_factory):
    with running_neo4j(tmp_path_factory.mktemp("neo4j"), Settings().cache) as connection:
        yield connection


@pytest.fixture(scope="session")
def driver(connection):
    auth = (connection.user, connection.password)
    with GraphDatabase.driver(
        connection.uri, auth=auth, telemetry_disabled=True, notifications_min_severity="OFF"
    ) as driver:
        yield driver


@pytest.fixture
def db(connection, driver, tmp_path, monkeypatch):
    """An empty store that the environment points at, and a way to run any Cypher on it."""

    def run(statement, **parameters):
        records = driver.execute_query(f"CYPHER 25 {statement}", parameters).records
        return [record[0] if len(record) == 1 else tuple(record) for record in records]

    monkeypatch.setenv("CLAIMGRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CLAIMGRAPH_NEO4J_URI", connection.uri)
    monkeypatch.setenv("CLAIMGRAPH_NEO4J_PASSWORD", connection.password)
    monkeypatch.setenv("CLAIMGRAPH_ACTOR", "local:tester")
    run("MATCH (node) WHERE NOT node:Store AND NOT node:Migration DETACH DELETE node")
    run("MATCH (store:Store) SET store.seq = 0, store.judge_credit = 0, store.labels = ['shared']")
    return run


@pytest.fixture
def cli(db):
    return Cli()


@pytest.fixture
async def ctx(db):
    async with open_context(load_settings()) as context:
        yield context


@pytest.fixture
def notes(tmp_path):
    """Writes files into one folder, `notes.folder`, and returns each one's path."""

    def write(name, content):
        path = write.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    write.folder = tmp_path / "notes"
    return write


@pytest.fixture
def model(request, monkeypatch):
    """A scripted model that claimgraph is set to use. Assign its `script`."""
    with ModelServer(echo_sentences) as server:
        for name, value in server.env(getattr(request, "param", "claude")).items():
            monkeypatch.setenv(name, value)
        yield server
