from datetime import UTC, datetime

import pytest


@pytest.fixture
def id_of(db):
    """The id of the claim with this content."""

    def find(content):
        (found,) = db("MATCH (p:Particle {content: $content}) RETURN p.id", content=content)
        return found

    return find


@pytest.fixture
def now():
    return lambda: datetime.now(UTC).isoformat()


@pytest.fixture
def old_post(cli, notes):
    """A source of a type that decays, long after it was published."""
    post = notes("post.md", "The Harbour Bridge was repainted by Acme Paints.")
    cli("add", post, "--source-type", "GITHUB_PAGES", "--date", "2015-01-01")
    return "The Harbour Bridge was repainted by Acme Paints."
