import subprocess
import sys

import pytest

from tests.support.surfaces import Cli
from tests.support.web_server import closed_url


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_HOME", str(tmp_path))
    return tmp_path / "config.yaml"


def test_the_environment_overrides_the_file_and_secrets_are_not_shown(config, monkeypatch):
    config.write_text("confirm_calls: 5\nllm_concurrency: 2\nneo4j_password: hunter2\n")
    monkeypatch.setenv("CLAIMGRAPH_CONFIRM_CALLS", "7")
    monkeypatch.setenv("CLAIMGRAPH_OFLINE", "1")

    result = Cli()("config", "validate")

    assert (result["settings"]["confirm_calls"], result["settings"]["llm_concurrency"]) == (7, 2)
    assert result["ignored"] == ["CLAIMGRAPH_OFLINE"]
    assert "hunter2" not in str(result) + Cli().run("config", "validate").stdout


@pytest.mark.parametrize(
    ("content", "culprit"),
    [
        ("confirm_calls: many", "confirm_calls"),
        ("confirm_cals: 5", "confirm_cals"),
        ("neo4j_uri: localhost:7687", "bolt://"),
        ("llm_url: http://127.0.0.1:1", "llm_model"),
        ("offline: [", "YAML"),
        ("- a list", "name: value"),
        ("neo4j_password: 'hunter2", "line 1"),
    ],
)
def test_a_wrong_setting_is_named(config, content, culprit):
    config.write_text(content)

    error = Cli().error("config", "validate")

    assert error["code"] == "INVALID_CONFIG"
    assert culprit in error["message"]
    assert "hunter2" not in error["message"]


def test_status_starts_nothing(config):
    status = Cli()("db", "status")

    assert (status["managed"], status["running"]) == (True, False)
    assert Cli()("db", "stop") == {"stopped": False}
    assert list(config.parent.iterdir()) == []


def test_a_server_of_ones_own_that_fails_says_why(cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("CLAIMGRAPH_NEO4J_PASSWORD", "wrong")
        assert "refused the login" in cli.error("subjects", "list")["message"]
    with monkeypatch.context() as patch:
        patch.setenv("CLAIMGRAPH_NEO4J_DATABASE", "absent")
        assert "no database `absent`" in cli.error("subjects", "list")["message"]
    monkeypatch.setenv("CLAIMGRAPH_NEO4J_URI", closed_url().replace("http", "bolt"))
    assert "cannot be reached" in cli.error("subjects", "list")["message"]


def test_help_loads_no_heavy_library():
    code = "import sys, claimgraph.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "typer" in loaded.split()
    assert not {"neo4j", "numpy", "pydantic_settings", "strawberry"} & set(loaded.split())
