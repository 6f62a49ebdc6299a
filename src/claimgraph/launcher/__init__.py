"""A Neo4j Community server that claimgraph fetches, configures and runs itself."""

from claimgraph.launcher.artifacts import NEO4J_VERSION
from claimgraph.launcher.config import PRIVACY_SETTINGS, container_environment
from claimgraph.launcher.server import ManagedServer, ServerStatus

__all__ = [
    "NEO4J_VERSION",
    "PRIVACY_SETTINGS",
    "ManagedServer",
    "ServerStatus",
    "container_environment",
]
