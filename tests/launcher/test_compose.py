"""What can be checked of the Compose file without a Docker engine."""

import pytest
import yaml

from claimgraph.launcher import NEO4J_VERSION, container_environment
from claimgraph.settings import Settings
from tests.support.shared import REPOSITORY

COMPOSE = yaml.safe_load((REPOSITORY / "docker-compose.yml").read_text(encoding="utf-8"))
NEO4J, API = COMPOSE["services"]["neo4j"], COMPOSE["services"]["api"]


def test_neo4j_has_the_managed_servers_release_and_privacy_settings():
    assert NEO4J["image"] == f"neo4j:{NEO4J_VERSION}"
    assert container_environment().items() <= NEO4J["environment"].items()


def test_there_is_no_default_password():
    password = API["environment"]["CLAIMGRAPH_NEO4J_PASSWORD"]
    assert password.startswith("${CLAIMGRAPH_NEO4J_PASSWORD:?")
    assert NEO4J["environment"]["NEO4J_AUTH"] == f"neo4j/{password}"


@pytest.mark.parametrize("service", [NEO4J, API], ids=["neo4j", "api"])
def test_each_service_is_on_loopback_checked_and_kept_in_volumes(service):
    assert {port.split(":")[0] for port in service["ports"]} == {"127.0.0.1"}
    assert "network_mode" not in service
    assert service["healthcheck"]["test"]
    assert {volume.split(":")[0] for volume in service["volumes"]} < COMPOSE["volumes"].keys()


def test_the_api_waits_for_neo4j_and_is_given_only_real_settings():
    assert API["depends_on"] == {"neo4j": {"condition": "service_healthy"}}
    names = {name.removeprefix("CLAIMGRAPH_").lower() for name in API["environment"]}
    assert names <= Settings.model_fields.keys()
