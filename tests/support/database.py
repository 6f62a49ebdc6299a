"""The Neo4j that the tests run against. They wipe it, so it is never the user's own."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from unittest import mock

from claimgraph.domain.connection import Connection
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import NEO4J_VERSION, ManagedServer, config, container_environment

OWN_DATABASE = "CLAIMGRAPH_TEST_NEO4J_URI"
# Planning takes most of a test server's time. Neo4j plans a statement again whenever the store's
# size or a list parameter's has changed much, as they do from each test to the next.
_PLAN_ONCE = {
    "dbms.cypher.min_replan_interval": "1h",
    "internal.cypher.use_parameter_size": "false",
}


def short_lived_servers():
    """Turn off Java's optimising compiler, which takes longer to pay off than a test lasts."""
    return mock.patch.object(
        config, "JVM_OPTIONS", (*config.JVM_OPTIONS, "-XX:TieredStopAtLevel=1")
    )


@contextmanager
def running_neo4j(folder, cache):
    if uri := os.environ.get(OWN_DATABASE):
        yield Connection(uri, "neo4j", os.environ["CLAIMGRAPH_TEST_NEO4J_PASSWORD"])
    elif os.environ.get("CLAIMGRAPH_TEST_CONTAINER") and _docker_runs():
        with _container() as connection:
            yield connection
    else:
        server = ManagedServer(folder, cache, Downloader(Reporter()))
        try:
            with mock.patch.dict(config._OPERATING_SETTINGS, _PLAN_ONCE):
                connection = server.ensure_running()
            yield connection
        finally:
            server.stop()


def _docker_runs():
    docker = shutil.which("docker")
    return docker and subprocess.run([docker, "info"], capture_output=True).returncode == 0


@contextmanager
def _container():
    from testcontainers.community.neo4j import Neo4jContainer

    password = secrets.token_hex(16)
    container = Neo4jContainer(f"neo4j:{NEO4J_VERSION}-community", password=password)
    for name, value in container_environment().items():
        container.with_env(name, value)
    with container:
        yield Connection(container.get_connection_url(), "neo4j", password)
