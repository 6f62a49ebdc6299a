import subprocess
import sys

import pytest

from claimgraph.domain.errors import DownloadFailed
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import config, java, jvm

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


def pretend_java(home, *modules):
    executable = home / "bin" / "java"
    executable.parent.mkdir(parents=True)
    executable.write_text("#!/bin/sh\n" + "".join(f"echo {module}\n" for module in modules))
    executable.chmod(0o755)
    return executable.resolve()


@posix_only
@pytest.mark.parametrize(
    ("module", "usable"),
    [
        ("jdk.incubator.vector@17.0.15", False),
        ("jdk.incubator.vector@21", True),
        ("jdk.incubator.vector@24.0.1", False),
        ("jdk.incubator.vector@25.0.3", True),
        ("java.base@25.0.3", False),
    ],
)
def test_only_a_whole_java_21_or_25_is_used(tmp_path, module, usable):
    assert java.is_usable(pretend_java(tmp_path, module)) is usable


@posix_only
def test_java_home_comes_first_and_is_passed_over_if_unusable(tmp_path, monkeypatch):
    on_path = pretend_java(tmp_path / "path", "jdk.incubator.vector@25")
    chosen = pretend_java(tmp_path / "home", "jdk.incubator.vector@21")
    monkeypatch.setenv("PATH", str(on_path.parent))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "home"))
    assert java.find_java() == chosen
    chosen.unlink()
    assert java.find_java() == on_path


def test_offline_without_java_says_what_to_install(tmp_path):
    with pytest.raises(DownloadFailed, match=r"Java 21 or 25.*CLAIMGRAPH_NEO4J_URI"):
        java.install_java(tmp_path, Downloader(Reporter(), offline=True))


@posix_only
async def test_a_failed_install_is_begun_again_even_inside_an_event_loop(tmp_path, monkeypatch):
    async def solve(*arguments, **options):
        return []

    async def fail(records, prefix, **options):
        pretend_java(prefix / "lib/jvm", "jdk.incubator.vector@25")
        raise RuntimeError("connection reset")

    async def succeed(records, prefix, **options):
        assert not prefix.exists()
        pretend_java(prefix / "lib/jvm", "jdk.incubator.vector@25")

    monkeypatch.setattr("rattler.solve", solve)
    monkeypatch.setattr("rattler.install", fail)
    with pytest.raises(DownloadFailed, match=r"Java 25.*connection reset"):
        java.install_java(tmp_path, Downloader(Reporter()))
    with pytest.raises(DownloadFailed, match="not downloaded yet"):
        java.install_java(tmp_path, Downloader(Reporter(), offline=True))

    monkeypatch.setattr("rattler.install", succeed)
    installed = java.install_java(tmp_path, Downloader(Reporter()))
    assert java.install_java(tmp_path, Downloader(Reporter(), offline=True)) == installed


def test_java_reads_awkward_arguments_back_unchanged(tmp_path, download_cache):
    value = r"""C:\new folder\Zoë's "notes" #1 @home"""
    arguments = tmp_path / "java.args"
    arguments.write_bytes(
        jvm.argument_file(
            [f"-Dprobe={value}", "-Dstderr.encoding=UTF-8", "-XshowSettings:properties", "-version"]
        )
    )
    executable = java.ensure_java(download_cache, Downloader(Reporter()))
    result = subprocess.run(
        [executable, f"@{arguments}"], env=jvm.environment(), capture_output=True, encoding="utf-8"
    )
    assert f"probe = {value}\n" in result.stderr


@pytest.mark.parametrize(
    ("machine", "heap", "page_cache"), [(2048, 512, 256), (8192, 1024, 1024), (262144, 2048, 4096)]
)
def test_memory_is_sized_to_the_machine(machine, heap, page_cache):
    assert f"-Xmx{heap}m" in config.heap_options(machine)
    assert f"pagecache.size={page_cache}m\n" in config.server_conf(7687, machine)
