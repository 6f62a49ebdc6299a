import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.support.web_server import WebServer

PIERS = "Harbour Town has two piers."
PAGE = f"""<html><head><title>Harbour Town</title>
<meta property="article:published_time" content="2021-04-05"></head><body><nav>Home</nav><article>
<p>{PIERS} The harbour was dredged in 1902, and the fishing fleet has used it ever since.</p>
</article></body></html>"""


def only(results):
    (result,) = results["results"] if isinstance(results, dict) else results
    return result


def test_a_file_is_kept_by_its_hash_and_read_back(cli, notes):
    data = f"{PIERS}\r\n".encode()
    result = only(cli("deposit", notes("a.txt", data), "--tags", "sea,towns"))

    entry = only(cli("corpus", "list"))
    assert (entry["entry_id"], entry["tags"]) == (result["entry_id"], ["sea", "towns"])
    assert (entry["extraction_status"], entry["mutability"]) == ("PENDING", "MUTABLE")
    assert cli.run("corpus", "cat", result["entry_id"][:8], "--raw").stdout_bytes == data
    assert cli("corpus", "cat", result["snapshot_id"])["text"] == f"{PIERS}\n"
    blobs = Path(os.environ["CLAIMGRAPH_HOME"]).rglob(hashlib.sha256(data).hexdigest())
    assert [blob.read_bytes() for blob in blobs] == [data]


def test_pasted_text_and_standard_input_are_one_source(cli):
    first = only(cli("deposit", "--text", PIERS, "--deposited-by", "local:guide"))
    second = only(cli("deposit", "-", stdin=PIERS))

    assert (second["outcome"], second["entry_id"]) == ("unchanged", first["entry_id"])
    entry = only(cli("corpus", "list", "--source-type", "conversation"))
    assert (entry["uri_r"], entry["deposited_by"]) == (None, "local:guide")
    assert cli("corpus", "cat", first["entry_id"])["author_id"] == "local:guide"


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["a.md", "--text", "x"],
        ["--text", "x", "--date", "2020-01-01"],
        ["a.md", "--date", "12/06/2019"],
        ["a.md", "--mutability", "sometimes"],
        ["a.md", "--visibility", "two words"],
    ],
)
def test_misuse_is_refused(cli, arguments):
    assert cli.error("deposit", *arguments, status=2)["code"] == "INVALID_INPUT"


def test_the_date_is_the_given_one_else_the_stated_one_else_the_files(cli, notes):
    dated, undated = notes("a.md", f"2020-02-03\n\n{PIERS}"), notes("b.md", PIERS)
    stamp = datetime(2015, 6, 7, tzinfo=UTC).timestamp()
    for path in (dated, undated):
        os.utime(path, (stamp, stamp))

    def dates():
        entries = sorted(cli("corpus", "list"), key=lambda entry: entry["uri_r"])
        return [entry["content_published_at"][:10] for entry in entries]

    cli("deposit", notes.folder)
    assert dates() == ["2020-02-03", "2015-06-07"]
    cli("deposit", dated, "--date", "2001-01-01")
    cli("deposit", notes.folder)
    assert dates() == ["2001-01-01", "2015-06-07"]


def test_a_url_is_fetched_once_for_each_version(cli):
    with WebServer({"/town": PAGE}) as server:
        address = server.url.replace("://", "://reader:secret@") + "/town#history"
        report = cli("add", address)
        again = only(cli("deposit", f"{server.url}/town"))
        missing = only(cli("deposit", f"{server.url}/gone", status=1))

    entry = only(cli("corpus", "list"))
    assert (entry["uri_r"], entry["source_type"]) == (f"{server.url}/town", "WEB_PAGE")
    assert entry["content_published_at"].startswith("2021-04-05")
    assert "secret" not in str(report)
    assert (again["outcome"], missing["outcome"]) == ("unchanged", "failed")
    assert cli.found("piers")[0] == PIERS


def test_nothing_is_fetched_offline(cli, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_OFFLINE", "1")
    with WebServer({"/town": PAGE}) as server:
        result = only(cli("deposit", f"{server.url}/town", status=1))
    assert "CLAIMGRAPH_OFFLINE" in result["notes"][0]
    assert server.requests == []


def test_a_folder_reports_what_it_leaves_out(cli, notes):
    notes("deep/er/a.md", PIERS)
    notes("photo.png", b"\x89PNG")
    notes(".obsidian/hidden.md", "The hidden note is private.")

    report = cli("deposit", notes.folder, notes.folder / "absent.md", status=1)

    assert {Path(r["source"]).name: r["outcome"] for r in report["results"]} == {
        "a.md": "added",
        "photo.png": "skipped",
        ".obsidian": "skipped",
        "absent.md": "failed",
    }


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_supersedes_is_recorded_in_either_order(cli, db, notes, order):
    paths = {
        "old": notes("plan-1.md", "The pier is wooden."),
        "new": notes("plan-2.md", "---\nsupersedes: '[[plan-1]]'\n---\nThe pier is iron."),
    }
    ids = {name: only(cli("deposit", paths[name]))["entry_id"] for name in order}
    links = "MATCH (a:CorpusEntry)-[r]->(b:CorpusEntry) RETURN a.id, type(r), b.id"
    assert db(links) == [(ids["new"], "SUPERSEDES", ids["old"])]

    cli("deposit", notes("plan-2.md", "The pier is iron."))
    assert db(links) == [(ids["new"], "WAS_SUPERSEDES", ids["old"])]


def test_a_private_file_stays_private_when_its_folder_is_added(cli, notes):
    path = notes("a.md", PIERS)
    cli("add", path, "--visibility", "mine")
    path.write_text(f"{PIERS} Harbour Town has one lighthouse.")
    cli("add", notes.folder)
    path.rename(path.with_name("b.md"))
    cli("add", notes.folder)

    entry = only(cli("corpus", "list"))
    assert (entry["visibility"], entry["particle_count"]) == ("mine", 2)
    assert entry["uri_r"].endswith("b.md")


def test_a_lost_blob_is_reported_and_restored(cli, notes):
    path = notes("a.md", PIERS)
    cli("deposit", path)
    (blob,) = (p for p in Path(os.environ["CLAIMGRAPH_HOME"]).rglob("*") if p.is_file())
    blob.write_text("Damaged.")

    assert "damaged" in cli("extract", "--all-pending", status=1)["failures"][0]["message"]
    assert cli("add", path)["extract"]["stored"] == 1


def labels(cli):
    entries = cli("corpus", "list")
    return sorted((entry["uri_r"].rpartition("/")[2], entry["visibility"]) for entry in entries)


def test_nothing_in_a_private_folder_is_published_by_adding_it_again(cli, notes):
    notes("inner/a.md", PIERS)
    cli("deposit", notes.folder / "inner", "--visibility", "mine")
    notes("inner/b.md", "Harbour Town owes money."), notes("copy.md", PIERS), notes("c.md", "Hi.")

    cli("deposit", notes.folder)

    assert labels(cli) == [("a.md", "mine"), ("b.md", "mine"), ("c.md", "shared")]


def test_a_file_that_was_made_private_is_updated_in_private(cli, db, notes):
    path = notes("a.md", PIERS)
    cli("add", path)
    assert "stays there" in only(cli("deposit", path, "--visibility", "mine"))["notes"][0]

    cli("add", notes("a.md", "Harbour Town has a secret tunnel."))

    assert db("MATCH (p:Particle) WHERE p.content CONTAINS 'secret' RETURN p.visibility") == [
        "mine"
    ]


def test_a_note_that_is_renamed_and_edited_is_the_same_source(cli, notes):
    text = "Lumen Tower is 120 metres tall. Lumen Tower has 30 floors."
    old, other = notes("a.md", text), notes("z.md", PIERS)
    cli("add", notes.folder)
    old.unlink(), other.unlink()
    notes("b.md", text.replace("120", "125"))

    report = cli("add", notes.folder)

    assert only(report["deposit"])["outcome"] == "updated"
    assert (report["extract"]["stored"], report["extract"]["retired"]) == (1, 1)
    assert "z.md" in only(report["deposit"]["disclosures"])


def test_a_new_file_name_gives_a_note_its_new_subject(cli, notes):
    path = notes("Zorbal Coin.md", "It weighs 12 grams.")
    cli("add", path)

    cli("add", path.rename(path.with_name("Quexal Coin.md")))

    assert cli.found("weighs") == ["Quexal Coin weighs 12 grams."]


def test_an_edit_keeps_what_the_user_gave_and_follows_the_front_matter(cli, notes):
    cli(
        "deposit",
        notes("a.md", "---\ntags: draft\n---\nOne."),
        "--date",
        "2019-06-12",
        "--tags",
        "t",
    )

    cli("deposit", notes("a.md", "---\ntags: final\n---\nTwo."))

    entry = only(cli("corpus", "list"))
    assert (entry["content_published_at"][:10], entry["tags"]) == ("2019-06-12", ["final", "t"])


def test_every_version_of_a_stable_source_is_extracted(cli, notes):
    cli("deposit", notes("a.md", PIERS), "--mutability", "stable")
    cli("deposit", notes("a.md", "Skerry Point has one lighthouse."))

    assert cli("extract", "--all-pending")["stored"] == len(cli.found("piers")) == 2


def test_links_in_a_folder_are_skipped_and_hide_nothing(cli, notes):
    target = notes("z.md", PIERS)
    try:
        (notes.folder / "a.md").symlink_to(target)
        (notes.folder / "loop.md").symlink_to("loop.md")
    except OSError:
        pytest.skip("this account cannot make links")

    counts = cli("deposit", notes.folder)["counts"]

    assert (counts["added"], counts["skipped"]) == (1, 2)


def test_a_note_moved_into_a_private_folder_is_private_from_then_on(cli, db, notes):
    notes("inner/a.md", "Hi there.")
    cli("deposit", notes.folder / "inner", "--visibility", "mine")
    text = f"{PIERS} Harbour Town has one lighthouse. Harbour Town has a fishing fleet."
    outside = notes("b.md", text)
    cli("add", notes.folder)
    outside.unlink(), notes("inner/c.md", f"{text} Harbour Town owes money.")

    cli("add", notes.folder)

    assert db("MATCH (p:Particle) WHERE p.content CONTAINS 'owes' RETURN p.visibility") == ["mine"]
