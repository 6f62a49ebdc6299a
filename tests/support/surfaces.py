"""The product as a user reaches it: the command line, in process or not, and the server."""

import json
import subprocess
import sys
from contextlib import contextmanager

import requests
from typer.testing import CliRunner

from claimgraph.cli import app

COMMAND = [sys.executable, "-m", "claimgraph"]
PARTICLE = "id content status subjects { canonicalName } provenance { quote entry { uri } }"


class Cli:
    def run(self, *arguments, stdin=None, status=0):
        result = CliRunner().invoke(
            app, [str(argument) for argument in arguments], input=stdin, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    def __call__(self, *arguments, **options):
        """The command's JSON output."""
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def error(self, *arguments, status=1, **options):
        return self(*arguments, status=status, **options)["error"]

    def state(self, *assertions, status=0):
        lines = "".join(json.dumps(each) + "\n" for each in assertions)
        return self("assert", "-", stdin=lines, status=status)

    def graphql(self, document, status=0, **variables):
        response = self("graphql", document, "--variables", json.dumps(variables), status=status)
        return response if status else response["data"]

    def found(self, question, *options):
        """The contents of the hits."""
        return [hit["particle"]["content"] for hit in self("query", question, *options)["hits"]]


def said(content, *subjects, uri="https://example.org/source", **more):
    """An assertion. A subject is a name, or a name and an outside id."""
    named = [
        {"name": each} if isinstance(each, str) else {"name": each[0], "externalId": each[1]}
        for each in subjects
    ]
    source = {} if "premises" in more else {"source": {"uri": uri}}
    return {"content": content, "subjects": named, **source, **more}


def start(*arguments):
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


@contextmanager
def serving(*arguments):
    """Yields the address once the server answers."""
    with start(*arguments) as process:
        try:
            line = next(line for line in process.stderr if line.startswith("GraphQL is at"))
            address = line.split()[3].removesuffix("/graphql.")
            requests.get(f"{address}/health", timeout=60).raise_for_status()
            yield address
        finally:
            process.terminate()
