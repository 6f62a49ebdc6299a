"""The Neo4j that the tests run against. They wipe it, so it is never the user's own."""

import os
import secrets
import shutil
import subprocess
from contextlib import contextmanager

from claimgraph.domain.connection import Connection
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import NEO4J_VERSION, ManagedServer, container_environment


@contextmanager
def running_neo4j(folder, cache):
    if uri := os.environ.get("CLAIMGRAPH_TEST_NEO4J_URI"):
        yield Connection(uri, "neo4j", os.environ["CLAIMGRAPH_TEST_NEO4J_PASSWORD"])
    elif os.environ.get("CLAIMGRAPH_TEST_CONTAINER") and _docker_runs():
        with _container() as connection:
            yield connection
    else:
        server = ManagedServer(folder, cache, Downloader(Reporter()))
        try:
            yield server.ensure_running()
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
