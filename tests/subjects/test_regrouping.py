"""Merging, splitting, moving, deleting and undoing, as a curator does them."""

import pytest

from tests.support.surfaces import said

PLANET = ["Mercury is the planet nearest to the Sun.", "Mercury orbits the Sun every 88 days."]
METAL = ["Mercury is a liquid metal used in thermometers.", "Mercury dissolves gold as an amalgam."]
PRESENT = """MATCH (s:Subject) WHERE s.retired_at IS NULL
RETURN s.id, s.canonical_name, s.aliases, s.subject_class, COLLECT {
  MATCH (s)-[r]-(other) WHERE r.until IS NULL AND NOT other:Event
  RETURN [type(r), coalesce(other.key, other.id), r {.*, since: null}] AS edge
  ORDER BY edge[0], edge[1], r.text
} ORDER BY s.id"""


def claims_of(cli, subject):
    return sorted(claim["content"] for claim in cli("subjects", "show", subject)["particles"])


def ids_of(cli, contents):
    listing = cli.graphql("{ particles { nodes { id content } } }")["particles"]["nodes"]
    chosen = [node["id"] for node in listing if node["content"] in contents]
    return [part for particle_id in chosen for part in ("--particle", particle_id)]


@pytest.fixture
def pair(cli):
    cli.state(
        said("Orla Venn leads Alder Works.", ("Orla Venn", "orcid:1"), "Alder Works"),
        said("Orla T. Venn was born in Leeds.", ("Orla T. Venn", "wikidata:Q5")),
        said("Orla Venn also signs as Orla T. Venn.", "Orla Venn", "Orla T. Venn"),
    )
    return [cli("subjects", "show", name)["id"] for name in ("Orla Venn", "Orla T. Venn")]


def test_a_merge_keeps_everything_and_the_old_id_resolves(cli, db, pair):
    first, second = pair
    before = cli("events", "list")[0]["at"]

    change = cli("subjects", "merge", "Orla Venn", second, "--reason", "One person.")

    merged = cli("subjects", "show", first)
    assert (merged["id"], merged["aliases"]) == (second, ["Orla Venn"])
    assert [pin["key"] for pin in merged["external_ids"]] == ["orcid:1", "wikidata:Q5"]
    assert (merged["particle_count"], merged["merged"][0]["id"]) == (3, first)
    assert len(cli("subjects", "list")) == 2
    assert db("MATCH (:Particle)-[r:ABOUT]->({id: $id}) RETURN count(r)", id=second) == [3]
    assert db("MATCH (a)-[:MERGED_INTO]->(b) RETURN a.id, b.id") == [(first, second)]
    assert len(cli.found("Orla", "--subject", first)) == 3
    assert cli("subjects", "show", first, "--as-of", before)["id"] == first
    event = cli("events", "show", change["event_id"])
    assert (event["type"], event["reason"]) == ("SUBJECTS_MERGED", "One person.")
    assert cli("subjects", "merge", first, second)["event_id"] is None


def test_unmerging_restores_both_and_lists_the_later_claim(cli, db, pair):
    first, second = pair
    start = db(PRESENT)
    cli("subjects", "merge", first, second)
    cli("subjects", "unmerge", "Orla Venn")
    assert db(PRESENT) == start

    cli("subjects", "merge", first, second)
    cli.state(said("Orla Venn plays the oboe.", "Orla Venn"))
    change = cli("subjects", "unmerge", first)

    assert [claim["content"] for claim in change["undecided"]] == ["Orla Venn plays the oboe."]
    assert len(claims_of(cli, first)) == 2
    assert "Orla Venn plays the oboe." in claims_of(cli, second)


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_chain_of_merges_is_undone_in_either_order(cli, db, order):
    cli.state(*(said(f"{name} exists.", name) for name in "ABC"), said("All exist.", *"ABC"))
    ids, start = {name: cli("subjects", "show", name)["id"] for name in "ABC"}, db(PRESENT)
    cli("subjects", "merge", "A", "B")
    cli("subjects", "merge", "B", "C")
    assert cli("subjects", "show", ids["A"])["id"] == ids["C"]

    cli("subjects", "unmerge", ids[order[0]])
    expected = {"A": ["A exists.", "All exist."], "B": ["A exists.", "All exist.", "B exists."]}
    assert claims_of(cli, ids[order[0]]) == expected[order[0]]
    cli("subjects", "unmerge", ids[order[1]])

    assert db(PRESENT) == start


def test_an_old_id_is_not_merged_a_second_time(cli, pair):
    cli("subjects", "merge", *pair)
    for gone in (pair[0], "Orla Venn"):
        assert "already merged" in cli.error("subjects", "merge", gone, "Alder Works")["message"]
        assert "merged into" in cli.error("subjects", "delete", gone, "--force")["message"]


def test_clashing_ids_and_distinct_subjects_need_force(cli, pair):
    cli.state(said("One.", ("Paris", "wikidata:Q90")), said("Two.", ("Paris", "wikidata:Q830149")))
    cli("subjects", "distinct", *pair)

    for subjects in (("wikidata:Q90", "wikidata:Q830149"), pair[::-1]):
        assert "--force" in cli.error("subjects", "merge", *subjects)["hint"]
        (survivor,) = cli("subjects", "merge", *subjects, "--force")["after"]
        assert len(survivor["external_ids"]) == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ("merge", "Orla Venn", "Orla T. Venn"),
        ("distinct", "Orla Venn", "Orla T. Venn"),
        ("pin", "Alder Works", "lei:1"),
        ("pin", "Alder Works", "lei:1", "--broader"),
        ("confirm", "Orla Venn", "orcid:1"),
        ("unlink", "Orla Venn", "orcid:1"),
        ("alias", "Orla Venn", "O. Venn"),
        ("rename", "Orla Venn", "Orla Marsh"),
        ("set-class", "Orla Venn", "wd:Q5"),
        ("delete", "Alder Works", "--force"),
    ],
    ids=" ".join,
)
def test_each_change_has_a_dry_run_an_event_and_an_undo(cli, db, pair, arguments):
    start, events = db(PRESENT), len(cli("events", "list"))

    tried = cli("subjects", *arguments, "--dry-run")
    assert (db(PRESENT), len(cli("events", "list")), tried["event_id"]) == (start, events, None)

    done = cli("subjects", *arguments, "--reason", "Because.")
    assert done["summary"] == tried["summary"] != []
    assert [s["aliases"] for s in done["after"]] == [s["aliases"] for s in tried["after"]]
    assert db(PRESENT) != start
    assert cli("events", "list")[0]["reason"] == "Because."

    cli("subjects", "undo", done["event_id"][:8])
    assert db(PRESENT) == start
    assert cli("subjects", "undo", done["event_id"])["summary"] == []


def test_a_split_with_a_stranger_creates_nothing(cli, db):
    cli.state(said(PLANET[0], "Mercury"), said("Venus is hot.", "Venus"))
    both = ids_of(cli, [PLANET[0], "Venus is hot."])

    error = cli.error("subjects", "split", "Mercury", *both, "--new-name", "Hermes")

    assert "is not about Mercury" in error["message"]
    assert db("MATCH (s:Subject) RETURN count(s)") == [2]


def test_later_mentions_follow_a_split_that_keeps_the_name(cli, db):
    assertions = [said(content, "Mercury") for content in PLANET + METAL]
    cli.state(*assertions)
    start = db(PRESENT)
    split = ("subjects", "split", "Mercury", *ids_of(cli, METAL), "--new-name", "Mercury")
    cli("subjects", "undo", cli(*split)["event_id"])
    assert db(PRESENT) == start

    planet, metal = (subject["id"] for subject in cli(*split)["after"])
    later = ["Mercury is a toxic metal that is liquid.", "Mercury is a planet with no moons."]

    assert cli.state(*assertions)["unchanged"] == 4
    cli.state(said(METAL[0], "Mercury", uri="b:b"), *(said(text, "Mercury") for text in later))
    assert claims_of(cli, metal) == sorted([*METAL, later[0]])
    assert claims_of(cli, planet) == sorted([*PLANET, later[1]])
    refusal = cli.error("subjects", "show", "Mercury")["message"]
    assert "planet" in refusal or "Sun" in refusal


def test_re_extraction_follows_a_move_a_merge_and_an_unlink(cli, notes):
    def note(name, front_matter, *facts):
        notes(f"{name}.md", f"---\n{front_matter}\n---\n" + "\n\n".join(facts))

    note("Skerry Point", "wikidata: Q1", "Skerry Point has one lighthouse.")
    note("Harbour Town", "tags: towns", "Harbour Town has two piers.")
    cli("add", notes.folder)
    cli.state(said("Old Harbour is a port.", "Old Harbour"), said("Skerry is rocky.", "Skerry"))
    piers = ids_of(cli, ["Harbour Town has two piers."])
    cli("subjects", "move", "Harbour Town", "Old Harbour", *piers)
    cli("subjects", "unlink", "Skerry Point", "wikidata:Q1")
    cli("subjects", "merge", "Skerry Point", "Skerry")

    note("Skerry Point", "wikidata: Q1", "Skerry Point has one lighthouse and one jetty.")
    note("Harbour Town", "tags: towns", "Harbour Town has two piers.", "Harbour Town has a mayor.")
    cli("add", notes.folder)

    assert {
        subject["canonical_name"]: (subject["particle_count"], subject["external_ids"])
        for subject in cli("subjects", "list")
    } == {"Harbour Town": (0, []), "Old Harbour": (3, []), "Skerry": (2, [])}


def test_gc_sweeps_only_subjects_without_active_claims(cli, db):
    cli.state(said("Cats sleep.", "Cat"), said("Dogs bark.", "Dog"))
    cli("particle", "retract", ids_of(cli, ["Cats sleep."])[1], "--reason", "No.", "--yes")
    before = cli("events", "list")[0]["at"]
    assert "--force" in cli.error("subjects", "delete", "Dog")["hint"]
    assert [s["canonical_name"] for s in cli("subjects", "list", "--phantoms-only")] == ["Cat"]

    cli("subjects", "prune-empty")

    assert [subject["canonical_name"] for subject in cli("subjects", "list")] == ["Dog"]
    assert len(cli("subjects", "list", "--as-of", before)) == 2


def test_an_undo_that_would_lose_something_is_refused(cli, db):
    cli.state(said(PLANET[0], ("Mercury", "a:1")), said(METAL[0], "Mercury"), said("V.", "Venus"))
    split = cli("subjects", "split", "Mercury", *ids_of(cli, METAL), "--new-name", "Quicksilver")
    cli.state(said("Quicksilver is heavy.", "Quicksilver"))
    unlink = cli("subjects", "unlink", "Mercury", "a:1")
    cli("subjects", "pin", "Venus", "a:1")
    state = db(PRESENT)

    assert "another subject" in cli.error("subjects", "undo", unlink["event_id"])["message"]
    assert db(PRESENT) == state
    assert "later claims" in cli("subjects", "undo", split["event_id"])["summary"][0]
    assert len(claims_of(cli, "Mercury")) == 3


def test_curating_a_private_subject_publishes_nothing(cli, db):
    cli.state(said("The mole is Jan.", "Mole", visibility="mine"), said("Jan is tall.", "Jan"))

    cli("subjects", "rename", "Mole", "Badger")
    cli("subjects", "pin", "Badger", "hr:7")
    cli("subjects", "move", "Jan", "Badger", *ids_of(cli, ["Jan is tall."]))

    shared = "MATCH ()-[r {visibility: 'shared'}]->(n) RETURN DISTINCT n.key"
    assert db(shared) == ["jan"]


def test_a_sheet_is_previewed_applied_and_undone_as_one(cli, db, pair, tmp_path):
    sheet, start = tmp_path / "decisions.csv", db(PRESENT)
    rows = "Checked\n\nAction;Subject;Target\nmerge;Orla Venn;Orla T. Venn\n;Nobody;\n"
    sheet.write_bytes(f"{rows}pin;Alder Works;lei:1\n".replace("\n", "\r\n").encode("utf-16"))

    assert len(cli("subjects", "apply", sheet, "--dry-run")["summary"]) == 2
    assert "--yes" in cli.error("subjects", "apply", sheet)["hint"]
    assert db(PRESENT) == start
    change = cli("subjects", "apply", sheet, "--yes")
    assert len(change["after"]) == 2
    cli("subjects", "undo", change["event_id"])
    assert db(PRESENT) == start

    sheet.write_text(f"{rows}pin;Alder Works;orcid:1\n")
    assert cli.error("subjects", "apply", sheet, "--yes")["message"].startswith("Line 6: orcid:1")
    assert db(PRESENT) == start


def test_graphql_does_the_same(cli, db, pair):
    first, second = pair
    start = db(PRESENT)

    def mutate(field):
        return cli.graphql(f"mutation {{ done: {field} }}")["done"]

    assert (
        mutate(f'mergeSubjects(sourceId: "{first}", targetId: "{second}") {{ id }}')["id"] == second
    )
    assert mutate(f'unmergeSubject(sourceId: "{first}") {{ id }}')["id"] == first
    assert db(PRESENT) == start
    claim = ids_of(cli, ["Orla Venn leads Alder Works."])[1]
    new = mutate(
        f"""splitSubject(sourceId: "{first}", particleIds: ["{claim}"], newName: "Orla Venn")
        {{ id distinction particles {{ totalCount }} }}"""
    )
    assert (new["id"] in pair, new["particles"]["totalCount"]) == (False, 1)
    assert "Alder Works" in new["distinction"]

    change = mutate(
        """curateSubjects(reason: "Tidy.", decisions: [
          {alias: {subject: "Alder Works", names: ["Alder"]}}
          {setClass: {subject: "Alder Works", subjectClass: "firm"}}
          {gc: true}
        ]) { eventId after { aliases subjectClass } }"""
    )
    assert change["after"] == [{"aliases": ["Alder"], "subjectClass": "firm"}]
    undone = mutate(
        f"""curateSubjects(decisions: {{undo: {{event: "{change["eventId"]}"}}}})
        {{ after {{ aliases }} }}"""
    )
    assert undone["after"] == [{"aliases": []}]


def test_an_undo_does_not_give_a_subject_two_ids_in_a_namespace(cli):
    cli.state(said("One.", ("Alpha", "x:1")), said("Two.", ("Beta", "x:2")))
    unlink = cli("subjects", "unlink", "Alpha", "x:1")
    cli("subjects", "merge", "Alpha", "Beta")

    assert "two ids" in cli.error("subjects", "undo", unlink["event_id"])["message"]


def test_replaying_assertions_undoes_no_decision(cli, db):
    assertions = [
        said("Lyon is big.", ("Lyon", "geo:1"), uri="a:a"),
        said("Lyon has a river.", ("Lyon", "geo:1"), uri="b:b"),
        said("Delta is odd.", "Delta"),
    ]
    cli.state(*assertions)
    cli("subjects", "unlink", "Lyon", "geo:1")
    cli("subjects", "delete", "Delta", "--force")
    state = db(PRESENT)

    assert cli.state(*assertions)["unchanged"] == 3
    assert db(PRESENT) == state


def test_a_split_does_not_publish_a_private_name(cli):
    cli.state(said("Gamma is a firm.", "Gamma"), said("Our bid.", "Nightjar", visibility="mine"))
    cli("subjects", "merge", "Gamma", "Nightjar")
    claim = ids_of(cli, ["Gamma is a firm."])

    change = cli("subjects", "split", "Gamma", *claim, "--new-external-id", "x:9")

    assert change["after"][-1]["canonical_name"] == "Gamma"
