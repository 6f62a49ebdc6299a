"""The manual is current, its links lead somewhere, and its examples run."""

import re
from urllib.parse import unquote

import pytest

from scripts.references.__main__ import pages
from tests.support.shared import REPOSITORY

MANUAL = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def examples(language):
    text = "".join(map(read, MANUAL))
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert found
    return found


def test_the_references_are_current():
    stale = [path.name for path, text in pages().items() if read(path) != text]
    assert stale == [], "run `uv run python -m scripts.references`"


@pytest.mark.parametrize("page", MANUAL, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / unquote(name) if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_examples_run_on_the_example_notes(cli):
    cli("add", REPOSITORY / "examples" / "notes")

    for document in examples("graphql"):
        assert all(cli.graphql(document).values()), document
    for statement in examples("cypher"):
        assert cli("cypher", statement), statement
    for line in examples("json"):
        assert cli("assert", "-", stdin=line)["rejected"] == 0
