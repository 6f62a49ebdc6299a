import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from claimgraph import downloads
from claimgraph.domain.errors import DownloadFailed
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader, RemoteFile
from claimgraph.launcher import NEO4J_VERSION, ManagedServer
from claimgraph.launcher.artifacts import locked_jars

CONTENTS = {"a.jar": b"first", "nested/b.jar": b"second"}


@pytest.fixture(autouse=True)
def no_waiting_between_attempts(monkeypatch):
    monkeypatch.setattr(downloads, "_RETRIES", 0)


@pytest.fixture
def files(web):
    web.files.update({f"/{name}": content for name, content in CONTENTS.items()})
    return [
        RemoteFile(name, f"{web.url}/{name}", hashlib.sha256(content).hexdigest())
        for name, content in CONTENTS.items()
    ]


def fetch(files, folder, offline=False):
    Downloader(Reporter(), offline).fetch("the parts", files, folder, "Bring your own.")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_racing_downloads_fetch_each_file_once(web, files, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: fetch(files, tmp_path / "parts"), range(4)))
    assert contents(tmp_path / "parts") == CONTENTS
    assert sorted(web.requests) == ["/a.jar", "/nested/b.jar"]


def test_a_wrong_checksum_keeps_the_file_out_of_the_cache(web, files, tmp_path):
    web.files["/a.jar"] = b"altered"
    with pytest.raises(DownloadFailed, match=r"the parts: SHA256 .*a\.jar.*Bring your own"):
        fetch(files, tmp_path / "parts")
    assert not (tmp_path / "parts").exists()
    assert b"altered" not in contents(tmp_path).values()


def test_a_failed_download_resumes_with_the_files_it_verified(web, files, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "_THREADS", 1)
    withheld = web.files.pop("/nested/b.jar")
    with pytest.raises(DownloadFailed, match="404"):
        fetch(files, tmp_path / "parts")

    web.files["/nested/b.jar"] = withheld
    web.requests.clear()
    fetch(files, tmp_path / "parts")
    assert web.requests == ["/nested/b.jar"]
    assert contents(tmp_path / "parts") == CONTENTS


def test_a_file_deleted_from_the_cache_is_fetched_again(files, tmp_path):
    fetch(files, tmp_path / "parts")
    (tmp_path / "parts/a.jar").unlink()
    fetch(files, tmp_path / "parts")
    assert contents(tmp_path / "parts") == CONTENTS


def test_offline_uses_the_cache_and_asks_for_nothing(web, files, tmp_path):
    with pytest.raises(DownloadFailed, match="CLAIMGRAPH_OFFLINE"):
        fetch(files, tmp_path / "parts", offline=True)
    assert web.requests == []
    fetch(files, tmp_path / "parts")
    fetch(files, tmp_path / "parts", offline=True)
    assert len(web.requests) == len(files)


def test_a_failure_to_get_neo4j_says_how_to_do_without(web, tmp_path, monkeypatch):
    monkeypatch.setattr("jgo.constants.MAVEN_CENTRAL_URL", web.url)
    server = ManagedServer(tmp_path / "neo4j", tmp_path / "cache", Downloader(Reporter()))
    with pytest.raises(DownloadFailed, match=f"Neo4j Community {NEO4J_VERSION}") as failure:
        server.ensure_running()
    assert "CLAIMGRAPH_NEO4J_URI" in failure.value.hint


def test_the_lock_pins_this_release_under_distinct_file_names():
    jars = locked_jars()
    assert (jars[0].group, jars[0].artifact, jars[0].version) == (
        "org.neo4j",
        "neo4j",
        NEO4J_VERSION,
    )
    assert len({jar.name.lower() for jar in jars}) == len(jars)
    assert {len(bytes.fromhex(jar.sha256)) for jar in jars} == {32}
