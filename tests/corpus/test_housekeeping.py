"""Auditing and pruning the blob store, and starting again from the corpus."""

import json
import os
import shutil

from claimgraph.store.blobs import Blobs
from tests.corpus.support import FERRY, LAMP, PIERS, active, blob_files, entry_of, latest
from tests.support.surfaces import said


def test_fsck_copies_home_only_what_is_intact(cli, db, notes, tmp_path):
    notes("a.md", PIERS), notes("b.md", LAMP), notes("c.md", FERRY)
    cli("deposit", notes.folder)
    files, before = {path.read_text(): path for path in blob_files(tmp_path)}, latest(db)
    files[LAMP].write_text("rot")
    backup = shutil.copytree(files[PIERS].parents[1], tmp_path / "backup")
    files[PIERS].unlink()

    def counts(*options):
        report = cli("corpus", "fsck", *options, status=1)
        return [report[name] for name in ("present", "found_elsewhere", "missing", "re_homed")]

    assert counts() == [1, 0, 2, 0]
    assert counts("--search", backup, "--re-home", "--dry-run") == [1, 1, 1, 0]
    assert counts("--search", backup, "--re-home") == [1, 1, 1, 1]
    assert "damaged" in cli.run("corpus", "fsck", status=1).stdout
    cli.error("corpus", "fsck", "--search", tmp_path / "nowhere", status=2)
    assert latest(db) == before
    cli("deposit", notes.folder)
    assert cli("corpus", "fsck")["present"] == 3

    files[PIERS].unlink(), files[FERRY].unlink()
    cli("corpus", "retract", notes.folder / "c.md", "--yes")
    assert "blobs are restored" in cli.run("corpus", "refresh").stdout
    report = cli("corpus", "fsck")
    assert (report["present"], report["missing_retracted"], len(report["absent"])) == (2, 1, 1)


def test_pruning_spares_history_and_a_deposit_in_progress(cli, db, notes, tmp_path, monkeypatch):
    cli("add", notes("a.md", PIERS))
    cli("add", notes("a.md", LAMP))
    assert "Nothing to prune" in cli.run("corpus", "prune-orphans").stdout
    folder = blob_files(tmp_path)[0].parents[1]
    blobs = Blobs(str(folder))
    left, awaited = blobs.put(b"left behind"), blobs.put(b"awaited")
    (folder / left[:2] / "notes.txt").write_text("not ours")
    for path in blob_files(tmp_path):
        os.utime(path, (0, 0))
    blobs.put(b"awaited")
    db("CREATE (:Name {key: 'loose'})")
    db("MATCH (:Particle {content: $text})-[about:ABOUT]->() DELETE about", text=LAMP)
    before = latest(db)

    cli.error("corpus", "prune-orphans")
    with monkeypatch.context() as shared:
        shared.setenv("CLAIMGRAPH_BLOB_URL", str(folder))
        plan = cli.graphql("mutation { pruneOrphans(dryRun: true) { subjects nodes blobs } }")
    assert plan["pruneOrphans"] == {"subjects": 1, "nodes": 1, "blobs": 0}
    report = cli("corpus", "prune-orphans", "--yes")

    assert (report["subjects"], report["nodes"], report["blobs"]) == (1, 1, 1)
    assert (blobs.missing([left, awaited]), len(blob_files(tmp_path))) == ({left}, 4)
    assert [subject["canonical_name"] for subject in cli("subjects", "list")] == ["Harbour Town"]
    assert len(cli("subjects", "list", "--as-of", before)) == 2


def test_a_reset_keeps_the_corpus_from_which_the_claims_come_back(cli, db, notes, tmp_path):
    lens = {"kind": "TrustLensDefinition", "name": "wary", "version": 1}
    notes("lens.json", json.dumps(lens)), notes("forged.md", "Skerry Point has six bells.")
    cli("add", notes.folder, notes("log.md", PIERS), "--mutability", "append-only")
    cli("add", notes("log.md", f"{PIERS}\n{LAMP}"))
    cli("corpus", "retract", entry_of(cli, "forged.md"), "--yes")
    cli.state(said(FERRY, "Tern Line"))

    assert "1 claim from direct assertions" in cli.run("db", "init", "--force", status=1).stderr
    blob = next(path for path in blob_files(tmp_path) if LAMP in path.read_text())
    blob.unlink()
    assert "3 claims from direct" in cli.run("db", "init", "--force", status=1).stderr
    cli("deposit", notes.folder / "log.md")
    assert active(db) == [PIERS, LAMP, FERRY]
    assert cli("db", "init", "--force", "--yes")["pending_sources"] == 1

    assert db("MATCH (n) RETURN DISTINCT labels(n)[0] AS label ORDER BY label") == [
        *("CorpusEntry", "Event", "Lens", "Migration", "Snapshot", "Store")
    ]
    assert cli("events", "list")[0]["type"] == "STORE_RESET"
    cli("extract", "--all-pending")
    assert active(db) == [PIERS, LAMP]
