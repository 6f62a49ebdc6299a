"""What the benchmarks share. They reach the product only as its users do."""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import requests

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
COMMAND = [sys.executable, "-m", "claimgraph"]

GraphQL = Callable[..., Any]


def read_rows(relative: str) -> list[dict[str, Any]]:
    path = DATA / relative
    if not path.exists():
        sys.exit(f"Skipped: this needs the public data at ../shared/data/{relative}")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@contextmanager
def own_store(keep: Path | None) -> Iterator[None]:
    """Point claimgraph at a store of its own, with no model, and stop its server afterwards."""
    for name in list(os.environ):
        if name.startswith(("CLAIMGRAPH_", "ANTHROPIC_")) and name != "CLAIMGRAPH_CACHE":
            del os.environ[name]
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["CLAIMGRAPH_HOME"] = str(keep or temporary)
        try:
            claimgraph("db", "init")
            yield
        finally:
            claimgraph("db", "stop")


def claimgraph(*arguments: str, stdin: str = "") -> str:
    done = subprocess.run(
        [*COMMAND, *arguments], input=stdin, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        sys.exit(f"claimgraph {arguments[0]} failed:\n{done.stderr}")
    return done.stdout


def assert_claims(assertions: Iterable[dict[str, Any]]) -> float:
    """Returns the seconds that the whole command took."""
    lines = "".join(json.dumps(assertion) + "\n" for assertion in assertions)
    return seconds(lambda: claimgraph("assert", "-", stdin=lines))


@contextmanager
def served() -> Iterator[GraphQL]:
    """A function that runs GraphQL over HTTP."""
    command = [*COMMAND, "serve", "--port", "0", "--json"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
        requests.Session() as http,
    ):
        assert server.stdout
        url = json.loads(server.stdout.readline())["url"]

        def graphql(document: str, **variables: Any) -> Any:
            body = {"query": document, "variables": variables}
            response = http.post(f"{url}/graphql", json=body, timeout=600).json()
            assert "errors" not in response, response["errors"]
            return response["data"]

        try:
            yield graphql
        finally:
            server.terminate()


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def report(name: str, samples: list[float]) -> None:
    p95 = statistics.quantiles(samples, n=20, method="inclusive")[-1]
    median = statistics.median(samples)
    print(f"{name:<44} median {median * 1000:7.1f} ms   p95 {p95 * 1000:7.1f} ms", flush=True)
