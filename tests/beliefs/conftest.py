import pytest

CONFLICTS = """query ($view: View) { conflicts(view: $view) {
  totalCount nodes { id deferred particles { id content status } }
} }"""


class Store:
    """Short ways to fill a store and to see what it believes."""

    def __init__(self, cli, db, notes):
        self.cli, self.db, self.notes = cli, db, notes

    def note(self, name, text, *options, **front_matter):
        head = "".join(f"{key}: {value}\n" for key, value in front_matter.items())
        path = self.notes(f"{name}.md", f"---\n{head}---\n{text}\n" if head else text)
        return self.cli("add", path, *options)["deposit"]["results"][0]["entry_id"]

    def id(self, words):
        """The latest particle that holds the words."""
        return self.db(
            """MATCH (p:Particle) WHERE p.content CONTAINS $words
            RETURN p.id ORDER BY p.asserted_at DESC""",
            words=words,
        )[0]

    def conflicts(self, **view):
        found = self.cli.graphql(CONFLICTS, view=view)["conflicts"]
        assert found["totalCount"] == len(found["nodes"])
        return found["nodes"]

    def sides(self, **view):
        return [{side["content"] for side in each["particles"]} for each in self.conflicts(**view)]

    def active(self):
        return set(self.db("MATCH (p:Particle {status: 'ACTIVE'}) RETURN p.content"))

    def now(self):
        return self.db("MATCH (s:Store) RETURN toString(s.at)")[0]


@pytest.fixture
def store(cli, db, notes):
    return Store(cli, db, notes)
