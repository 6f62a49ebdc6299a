"""One real server, which eight processes asked for at once before it existed."""

import json
import os
import stat
import subprocess
import sys
from types import SimpleNamespace

import neo4j
import psutil
import pytest

from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import NEO4J_VERSION, PRIVACY_SETTINGS, ManagedServer

COMMAND = """
import json, sys
from pathlib import Path
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import ManagedServer

notes = []
reporter = Reporter()
reporter.note = notes.append
server = ManagedServer(Path(sys.argv[1]), Path(sys.argv[2]), Downloader(reporter))
uri = server.ensure_running().uri
print(json.dumps({"uri": uri, "notes": notes, "modules": list(sys.modules)}))
"""
SURPRISES = {"ANTHROPIC_API_KEY": "secret", "JAVA_TOOL_OPTIONS": "-XX:NoSuchOption"}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and sessions")


def run_commands(count, folder, cache):
    commands = [
        subprocess.Popen(
            [sys.executable, "-c", COMMAND, folder, cache],
            stdout=subprocess.PIPE,
            env=os.environ | SURPRISES,
        )
        for _ in range(count)
    ]
    # Reading to the end would hang if the server had inherited a pipe.
    return [json.loads(command.communicate(timeout=900)[0]) for command in commands]


@pytest.fixture(scope="module")
def running(tmp_path_factory, download_cache):
    folder = tmp_path_factory.mktemp("launcher") / "Zoë's #1 home"
    server = ManagedServer(folder, download_cache, Downloader(Reporter()))
    try:
        first_runs = run_commands(8, folder, download_cache)
        connection = server.ensure_running()
        auth = (connection.user, connection.password)
        with neo4j.GraphDatabase.driver(connection.uri, auth=auth) as driver:
            yield SimpleNamespace(
                first_runs=first_runs,
                connection=connection,
                status=server.status(),
                process=psutil.Process(server.status().pid),
                query=lambda text: driver.execute_query(text).records,
            )
    finally:
        server.stop()


def test_racing_first_runs_start_one_server_and_say_how_to_stop_it(running):
    assert {run["uri"] for run in running.first_runs} == {running.connection.uri}
    [note] = [note for run in running.first_runs for note in run["notes"]]
    assert running.connection.uri in note
    assert "claimgraph db stop" in note


def test_a_running_server_is_found_without_heavy_imports(running, download_cache):
    [run] = run_commands(1, running.status.folder, download_cache)
    assert run["notes"] == []
    assert not {"filelock", "jgo", "neo4j", "pooch", "rattler", "requests"} & set(run["modules"])


def test_status_describes_the_server(running):
    kernel = running.query("CALL dbms.components()")[0]
    assert (kernel["versions"], kernel["edition"]) == ([NEO4J_VERSION], "community")
    assert running.status.running
    assert (running.status.uri, running.status.version) == (running.connection.uri, NEO4J_VERSION)
    assert running.status.password_file.read_text() == running.connection.password
    assert "Started." in running.status.log_file.read_text(encoding="utf-8")


def test_the_only_socket_is_bolt_on_loopback(running):
    sockets = running.process.net_connections("inet")
    addresses = {f"bolt://{socket.laddr.ip}:{socket.laddr.port}" for socket in sockets}
    assert addresses == {running.connection.uri}
    assert running.connection.uri.startswith("bolt://127.0.0.1:")


def test_the_privacy_settings_are_in_force(running):
    settings = dict(map(tuple, running.query("SHOW SETTINGS YIELD name, value")))
    public = {name for name in PRIVACY_SETTINGS if not name.startswith("internal.")}
    assert {name: settings[name] for name in public} == dict.fromkeys(public, "false")


def test_load_csv_reads_no_file(running, tmp_path):
    (tmp_path / "rows.csv").write_text("a,b\n")
    with pytest.raises(neo4j.exceptions.ClientError, match="allow_csv_import_from_file_urls"):
        running.query(f"LOAD CSV FROM '{(tmp_path / 'rows.csv').as_uri()}' AS row RETURN row")


def test_load_csv_reads_no_url(running, web):
    web.files["/rows.csv"] = b"a,b\n"
    with pytest.raises(neo4j.exceptions.Neo4jError, match="blocked"):
        running.query(f"LOAD CSV FROM '{web.url}/rows.csv' AS row RETURN row")
    assert web.requests == []


def test_queries_are_cypher_25_in_utc(running):
    [record] = running.query("LET now = datetime() RETURN now.offsetSeconds AS offset")
    assert record["offset"] == 0


def test_the_default_password_is_refused(running):
    with (
        neo4j.GraphDatabase.driver(running.connection.uri, auth=("neo4j", "neo4j")) as driver,
        pytest.raises(neo4j.exceptions.AuthError),
    ):
        driver.verify_connectivity()


@posix_only
def test_only_the_user_can_read_the_password(running):
    assert stat.S_IMODE(running.status.password_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(running.status.folder.stat().st_mode) == 0o700


def test_the_password_is_in_one_file_and_on_no_process_list(running):
    password = running.connection.password
    folder = running.status.folder
    files = [*folder.glob("conf/*"), *folder.glob("logs/*"), folder / "state.json"]
    assert not [file for file in files if password.encode() in file.read_bytes()]
    assert password not in str([running.process.cmdline(), running.process.environ()])


def test_the_server_inherits_no_keys_or_java_options(running):
    assert not SURPRISES.keys() & running.process.environ().keys()


@posix_only
def test_the_terminal_cannot_interrupt_the_server(running):
    assert os.getsid(running.status.pid) == running.status.pid
