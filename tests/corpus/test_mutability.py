"""What each class of source keeps, and what a new version of it costs."""

import json

from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.chunks import appended_at, cut
from claimgraph.domain.documents import Markup
from tests.corpus.support import FERRY, LAMP, PIERS, active, blob_files, extractions, standing
from tests.ingest.test_extract import assert_quotes_are_in_their_sources
from tests.support.model_server import claim, claims, refusal

MARKER = "Zq7marker"
EVERYTHING = """MATCH (n) RETURN properties(n) AS fields
    UNION ALL MATCH ()-[r]->() RETURN properties(r) AS fields"""


def test_an_append_only_source_costs_its_addition_until_it_is_edited(cli, db, notes, model):
    cli("add", notes("log.md", f"# Log\n\n{PIERS}\n"), "--mutability", "append-only")
    cli("add", notes("log.md", f"# Log\n\n{PIERS}\n{LAMP}"))
    notes("log.md", f"# Log\n\n{PIERS}\n{LAMP} {FERRY}")
    cli("corpus", "refresh")

    assert [passage.strip() for passage in extractions(model)[1:]] == [LAMP, FERRY]
    assert [call.context["headings"] for call in model.calls[1:] if call.passage] == [["Log"]] * 2
    assert active(db) == [PIERS, LAMP, FERRY]
    assert_quotes_are_in_their_sources(cli, db)

    cli("add", notes("log.md", f"# Log\n\n{LAMP} {FERRY}"))
    assert standing(db) == [(PIERS, "DOCUMENT_SUPERSEDED"), (LAMP, "ACTIVE"), (FERRY, "ACTIVE")]


@given(st.text("ab. \n#", max_size=30), st.text("ab. \n#", max_size=30))
def test_an_addition_is_cut_apart_from_what_was_there(old, more):
    if (offset := appended_at(old, old + more)) is not None:
        chunks = cut(old + more, Markup.MARKDOWN, offset)
        assert "".join("".join(chunk.text for chunk in chunks).split()) == "".join(more.split())
    assert appended_at(f"{old}a 3", f"{old}a 30 {more}") is None
    assert appended_at(f"a{old}", f"b{old}\n{more}") is None


def test_an_ephemeral_source_leaves_nothing_but_its_claims(cli, db, notes, model, tmp_path):
    def note(fact):
        fields = ("title", "author", "tags", "aliases", "id", "supersedes")
        header = "".join(f"{name}: {MARKER} {name}\n" for name in fields)
        return f"---\n{header}---\n# {MARKER}\n\n{fact} {MARKER} says so."

    def stating(fact):
        return lambda call: claims(claim(fact, f"{fact} {MARKER}", [" ".join(fact.split()[:2])]))

    model.script = lambda call: refusal()
    path = notes("chat.md", note(PIERS))
    cli("add", path, "--mutability", "ephemeral", "--fetch-policy", "lazy", status=1)
    assert "Add it again" in cli("extract", "--all-pending")["skipped"][0]["message"]
    assert "Add it again" in cli("lint")["findings"][0]["recommended_action"]
    model.script = stating(PIERS)
    # It stays ephemeral without the flag, and so does a copy of it.
    assert cli("add", path, notes("copy.md", note(PIERS)))["extract"]["stored"] == 1

    model.script = stating(LAMP)
    notes("chat.md", note(LAMP))
    assert cli("corpus", "refresh")["extract"]["retired"] == 1
    model.script = stating(FERRY)
    pasted = cli("deposit", "-", "--mutability", "EPHEMERAL", stdin=note(FERRY))

    assert active(db) == [LAMP, FERRY]
    assert MARKER.lower() not in str(db(EVERYTHING)).lower() + json.dumps(pasted).lower()
    kept = [path for path in (tmp_path / "home").rglob("*") if path.is_file()]
    assert [path for path in kept if MARKER.encode() in path.read_bytes()] == []
    assert blob_files(tmp_path) == []
    (cited,) = cli("query", "ferries")["hits"][0]["particle"]["provenance"]
    assert (cited["quote"], cited["author_id"]) == (None, None)
    assert "EPHEMERAL" in cli.error("corpus", "cat", cited["entry"]["id"])["message"]
    assert cli("corpus", "fsck")["missing"] == 0

    # No label lifts it, and nor does copying an edit that the corpus has not seen.
    cli("add", notes("a-copy.md", note(PIERS + " So.")), notes("chat.md", note(PIERS + " So.")))
    cli("add", path, "--visibility", "private")
    cli("add", "-", "--visibility", "me", stdin=note(FERRY))
    cli("add", path, "--visibility", "team", "--mutability", "mutable", status=1)
    assert db("MATCH (e:CorpusEntry) RETURN e.mutability") == ["EPHEMERAL"] * 4
    assert blob_files(tmp_path) == []

    cli("deposit", notes("kept.md", PIERS))
    for name, mutability in (("kept.md", "EPHEMERAL"), ("chat.md", "MUTABLE")):
        report = cli("deposit", notes.folder / name, "--mutability", mutability, status=1)
        assert "cannot change" in report["results"][0]["notes"][0]
    assert len(blob_files(tmp_path)) == 1


def test_a_definition_is_defined_at_once_and_a_stale_one_fails_alone(cli, db, notes):
    lens = {"kind": "TrustLensDefinition", "name": "wary", "version": 2}
    taxonomy = {"name": "coins", "version": "1.0.0", "tags": [{"tag": "coin"}]}
    notes("lens.json", json.dumps(lens).encode("utf-16"))
    notes("tags.json", json.dumps(taxonomy).encode("utf-8-sig"))
    cli("deposit", notes.folder)
    assert db("MATCH (n:Lens|Taxonomy) RETURN n.name ORDER BY n.name") == ["coins", "wary"]

    notes("older.json", json.dumps(lens | {"version": 1})), notes("a.md", PIERS)
    results = cli("add", notes.folder, status=1)["deposit"]["results"]
    assert [r["outcome"] for r in results] == ["added", "unchanged", "failed", "unchanged"]
    newer = lens | {"version": 3, "extractor_weights": {"Verbatim": 0.5, "verbatim": 0.5}}
    (note,) = cli("deposit", "-", stdin=json.dumps(newer))["results"][0]["notes"]
    assert note.endswith("`wary`. No built-in extractor is called `Verbatim`.")
    del taxonomy["name"]
    assert "name" in cli.error("deposit", "-", stdin=json.dumps(taxonomy))["message"]

    assert db("MATCH (lens:Lens) RETURN lens.version") == [3]
    assert [entry["extraction_status"] for entry in cli("corpus", "list")] == ["COMPLETE"] * 4
    assert active(db) == [PIERS]
