"""Stops, crashes and damaged folders. A start takes seconds, so each test covers a whole story."""

import json
import os
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import neo4j
import psutil
import pytest

from claimgraph.domain.errors import DatabaseUnavailable
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import ManagedServer, config, jvm, startup


def query(connection, text):
    auth = (connection.user, connection.password)
    with neo4j.GraphDatabase.driver(connection.uri, auth=auth) as driver:
        return [record.value() for record in driver.execute_query(text).records]


def crash(server):
    jvm.end(psutil.Process(server.status().pid), patience=0)


def press_control_c_while_starting(server, reporter, monkeypatch):
    @contextmanager
    def interrupt(description, total=None):
        if description == "Starting Neo4j":
            raise KeyboardInterrupt
        yield lambda steps: None

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(reporter, "progress", interrupt)
        server.ensure_running()


def test_data_outlives_a_crash_a_taken_port_and_a_lost_password(managed, reporter, monkeypatch):
    press_control_c_while_starting(managed, reporter, monkeypatch)
    starting = managed.status().pid
    first = managed.ensure_running()
    assert managed.status().pid == starting
    query(first, "CREATE (:Note {text: 'kept'})")

    crash(managed)
    assert not managed.status().running
    assert managed.ensure_running() == first
    assert query(first, "MATCH (note:Note) RETURN note.text") == ["kept"]

    managed.status().password_file.unlink()
    with pytest.raises(DatabaseUnavailable, match="claimgraph db stop"):
        managed.ensure_running()
    process = psutil.Process(managed.status().pid)
    assert managed.stop()
    assert jvm.has_exited(process)
    assert not managed.stop()
    assert managed.status().uri == first.uri

    with socket.create_server(("127.0.0.1", urlsplit(first.uri).port)):
        moved = managed.ensure_running()
    assert moved.uri != first.uri
    assert moved.password != first.password
    assert query(moved, "MATCH (note:Note) RETURN note.text") == ["kept"]
    assert any("Another program has port" in note for note in reporter.notes)
    assert any("users are reset" in note for note in reporter.notes)


def test_a_first_start_that_died_half_way_is_begun_again(managed, reporter, monkeypatch):
    press_control_c_while_starting(managed, reporter, monkeypatch)
    crash(managed)
    half_written = managed.status().folder / "data/databases/system/neostore"
    half_written.parent.mkdir(parents=True, exist_ok=True)
    half_written.write_bytes(b"\0" * 100)

    assert query(managed.ensure_running(), "RETURN 1") == [1]


def test_a_server_whose_state_is_lost_is_still_found_and_stopped(managed, reporter, monkeypatch):
    press_control_c_while_starting(managed, reporter, monkeypatch)
    process = psutil.Process(managed.status().pid)
    (managed.status().folder / "state.json").write_text("{")

    assert managed.status().pid == process.pid
    assert managed.stop()
    assert jvm.has_exited(process)


def test_a_slow_start_is_reported_and_left_to_finish(managed, monkeypatch):
    monkeypatch.setattr(startup, "_START_SECONDS", -1)
    with pytest.raises(DatabaseUnavailable, match="still starting"):
        managed.ensure_running()
    assert managed.status().running


def test_a_failed_start_quotes_the_log(managed, monkeypatch):
    monkeypatch.setattr(config, "heap_options", lambda megabytes: ["-Xmx1k"])
    with pytest.raises(DatabaseUnavailable, match="Too small maximum heap") as failure:
        managed.ensure_running()
    assert str(managed.status().log_file) in failure.value.message
    assert not managed.status().running


def test_a_reused_process_id_is_not_taken_for_the_server(managed):
    folder = managed.status().folder
    folder.mkdir()
    state = {"port": 1, "version": "2026.08.1", "pid": os.getpid(), "ready": True}
    (folder / "state.json").write_text(json.dumps(state))

    assert not managed.status().running
    assert not managed.stop()


def test_status_and_stop_create_nothing(tmp_path):
    server = ManagedServer(tmp_path / "neo4j", tmp_path / "cache", Downloader(Reporter()))
    status = server.status()
    assert (status.running, status.pid, status.uri) == (False, None, None)
    assert not server.stop()
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    server = ManagedServer(tmp_path / "file/neo4j", tmp_path / "cache", Downloader(Reporter()))
    with pytest.raises(DatabaseUnavailable, match="cannot be managed in"):
        server.ensure_running()
