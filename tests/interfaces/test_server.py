import socket

import requests

from tests.support.surfaces import said, serving

COUNT = {"query": "{ particles { totalCount } }"}


def test_add_can_go_on_to_serve(cli, notes):
    note = notes("a.md", "Harbour Town has two piers.")

    with serving("add", note, "--serve", "--port", 0) as address:

        def post(body=COUNT, **headers):
            return requests.post(f"{address}/graphql", json=body, headers=headers, timeout=60)

        assert post().json() == {"data": {"particles": {"totalCount": 1}}}
        cli.state(said("A claim from another process."))
        assert post(Origin=address).json()["data"]["particles"]["totalCount"] == 2
        assert post({"query": "{ nonsense }"}).json()["errors"][0]["extensions"]["code"]
        assert "/graphql" in requests.get(address, timeout=60).text

        assert post(Origin="https://example.org").status_code == 403
        assert post(Host="rebound.example.org").status_code == 403
        assert not requests.get(f"{address}/graphql", params=COUNT, timeout=60).ok


def test_engine_serve_takes_an_address(db):
    with serving("engine", "serve", "localhost:0") as address:
        assert requests.get(f"{address}/health", timeout=60).json() == {"status": "ok"}


def test_it_serves_on_loopback_only(cli):
    assert cli.error("serve", "--host", "0.0.0.0")["code"] == "NOT_ALLOWED"


def test_a_taken_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in cli.error("serve", "--port", port)["message"]
