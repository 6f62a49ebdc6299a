"""Pinning by hand and by look-up, against scripted catalogues."""

import pytest

from claimgraph.web import client
from tests.support.surfaces import said, start
from tests.support.web_server import WebServer

LOWELL = "Lowell Observatory is an astronomical observatory in Flagstaff, Arizona."
PAGE = f"<html><body><article><p>{LOWELL} {'Why go there? ' * 20}</p></article></body></html>"


@pytest.fixture
def wikidata(catalogue):
    catalogue.add_item(
        "Q466587",
        "Lowell Observatory",
        "astronomical observatory in Flagstaff, Arizona",
        aliases=["Lowell", "Flagstaff Observatory"],
        instance_of="Q1254933",
    )
    return catalogue


def keys(cli, subject):
    return [pin["key"] for pin in cli("subjects", "show", subject)["external_ids"]]


def outcomes(report):
    return {result["name"]: result["outcome"] for result in report["results"]}


def test_a_pin_is_checked_for_form_existence_and_redirects(cli, wikidata):
    wikidata.add_redirect("Q7", "Q466587")
    cli.state(said(LOWELL, "The Dome"))

    assert "NAMESPACE:ID" in cli.error("subjects", "pin", "The Dome", "93", status=2)["message"]
    assert cli.error("subjects", "pin", "The Dome", "wikidata:Q404")["code"] == "NOT_FOUND"
    (subject,) = cli("subjects", "pin", "The Dome", "https://www.wikidata.org/wiki/Q7")["after"]

    (pin,) = subject["external_ids"]
    assert (pin["key"], pin["confirmed"], pin["pinned_by"]) == (
        "wikidata:Q466587",
        True,
        "local:tester",
    )
    assert (subject["subject_class"], subject["canonical_name"]) == ("wd:Q1254933", "The Dome")
    assert "Flagstaff Observatory" in subject["aliases"]

    (subject,) = cli("subjects", "unlink", "The Dome", "wikidata:Q466587")["after"]
    assert (subject["aliases"], subject["subject_class"], subject["description"]) == (
        [],
        None,
        None,
    )


def test_a_catalogues_nickname_finds_a_subject_but_attracts_no_claims(cli, wikidata):
    cli.state(said(LOWELL, "Lowell Observatory"))
    cli("subjects", "pin", "Lowell Observatory", "wikidata:Q466587")
    assert keys(cli, "Lowell") == ["wikidata:Q466587"]

    cli.state(
        said("Lowell is a mill town.", "Lowell"), said("It is high.", "Flagstaff Observatory")
    )

    assert keys(cli, "Lowell") == []
    assert cli("subjects", "show", "wikidata:Q466587")["particle_count"] == 2


def test_one_id_is_one_subject_but_a_broader_one_is_shared(cli, wikidata):
    wikidata.add_item("Q2", "Observatory")
    cli.state(said("One.", "North Dome"), said("Two.", "South Dome"))
    racers = [
        start("subjects", "pin", name, "wikidata:Q466587") for name in ("North Dome", "South Dome")
    ]
    outputs = [racer.communicate() for racer in racers]
    assert sorted(racer.returncode for racer in racers) == [0, 1], outputs

    assert "--force" in cli.error("subjects", "pin", "wikidata:Q466587", "wikidata:Q2")["hint"]
    for name in ("North Dome", "South Dome"):
        cli("subjects", "pin", name, "wikidata:Q2", "--broader")
        assert cli("subjects", "show", name)["broader_ids"] == ["wikidata:Q2"]


def test_pinning_to_numista_keeps_only_the_id(cli, db, catalogue, monkeypatch):
    catalogue.add_coin(1492, "5 Pfennigs - Wilhelm I", "Zorbaland", "1874-1889")
    cli.state(said("One.", "My coin"), said("Two.", "My other coin"))

    cli("subjects", "pin", "My coin", "N#1492")

    assert keys(cli, "My coin") == ["numista:1492"]
    stored = db("MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN properties(n), properties(r)")
    assert "Zorbaland" not in str(stored)
    assert "Wilhelm" not in str(stored)
    monkeypatch.delenv("CLAIMGRAPH_NUMISTA_API_KEY")
    (note,) = cli("subjects", "pin", "My other coin", "numista:7")["disclosures"]
    assert "CLAIMGRAPH_NUMISTA_API_KEY" in note


def test_a_renamed_repository_stays_one_subject(cli, catalogue):
    catalogue.add_repository(42, "alder/pump")
    catalogue.rename_repository(42, "birch/valve")
    cli.state(
        said("One.", ("pump", "github:Alder/Pump")), said("Two.", ("valve", "github:birch/valve"))
    )

    cli("subjects", "resolve")
    cli.state(said("Three.", ("the pump", "github:alder/pump")))

    (subject,) = cli("subjects", "list")
    assert (subject["particle_count"], keys(cli, "github:alder/pump")) == (3, ["github:42"])
    cli("subjects", "unlink", subject["id"], "github:alder/pump")
    assert cli("subjects", "show", subject["id"])["external_ids"] == []


def test_resolve_pins_what_is_clear_and_records_why(cli, wikidata):
    cli.state(said(LOWELL, "Lowell Observatory"), said("Orla Venn likes tea.", "Orla Venn"))
    assert wikidata.requests == []
    assert outcomes(cli("subjects", "resolve", "--dry-run"))["Lowell Observatory"] == "PINNED"
    assert keys(cli, "Lowell Observatory") == []

    report = cli("subjects", "resolve")

    assert outcomes(report) == {"Lowell Observatory": "PINNED", "Orla Venn": "NO_MATCH"}
    (pin,) = cli("subjects", "show", "Lowell Observatory")["external_ids"]
    assert (pin["confirmed"], pin["pinned_by"]) == (False, "local:tester")
    assert pin["why"] and pin["resolver"].startswith("wikidata ") and 0.5 < pin["confidence"] <= 1
    assert cli("subjects", "resolve")["results"] == []

    cli("subjects", "unlink", "Lowell Observatory", pin["key"])
    cli("subjects", "resolve", "--again")
    assert keys(cli, "Lowell Observatory") == []


def test_an_unclear_name_keeps_its_candidates_for_a_curator(cli, catalogue):
    for number in (1, 2, 3, 4):
        catalogue.add_item(f"Q{number}", "Steve Clark", f"American footballer, born 19{number}0")
    cli.state(said("Steve Clark fixed our boiler on Tuesday.", "Steve Clark"))

    assert outcomes(cli("subjects", "resolve")) == {"Steve Clark": "ABSTAINED"}

    dossier = cli.graphql('{ subject(id: "Steve Clark") { dossier { candidates { key } } } }')
    assert len(dossier["subject"]["dossier"]["candidates"]) == 4
    cli("subjects", "confirm", "Steve Clark", "wikidata:Q3")
    subject = cli("subjects", "show", "wikidata:Q3")
    assert (subject["candidates"], subject["description"]) == ([], "American footballer, born 1930")


def test_two_names_for_one_id_become_one_subject_unless_marked_distinct(cli, wikidata):
    other = "Flagstaff Observatory is an astronomical observatory in Arizona."
    cli.state(said(LOWELL, ("The Dome", "wikidata:Q466587")), said(other, "Lowell Observatory"))
    marked = cli("subjects", "distinct", "The Dome", "Lowell Observatory")
    assert outcomes(cli("subjects", "resolve")) == {"Lowell Observatory": "ABSTAINED"}
    cli("subjects", "undo", marked["event_id"])

    (event_id,) = cli("subjects", "resolve", "Lowell Observatory")["event_ids"]

    assert [subject["particle_count"] for subject in cli("subjects", "list")] == [2]
    cli("subjects", "undo", event_id)
    assert [subject["particle_count"] for subject in cli("subjects", "list")] == [1, 1]
    cli("subjects", "resolve", "Lowell Observatory")
    cli("subjects", "unmerge", "Lowell Observatory")
    assert outcomes(cli("subjects", "resolve", "--again")) == {"Lowell Observatory": "ABSTAINED"}


@pytest.mark.parametrize("fault", ["429", "timeout", "error-in-200"])
def test_a_look_up_that_fails_stays_pending_and_blocks_nothing(
    cli, wikidata, notes, fault, monkeypatch
):
    monkeypatch.setattr("claimgraph.web.session.SILENT_SECONDS", 0.3)
    wikidata.fault = fault

    report = cli(
        "add", notes("a.md", "Lowell Observatory is an astronomical observatory."), "--link"
    )

    assert report["extract"]["stored"] == 1
    assert outcomes(report["lookups"])["Lowell Observatory"] == "PENDING"
    wikidata.fault = None
    assert outcomes(cli("subjects", "resolve"))["Lowell Observatory"] == "PINNED"


def test_max_calls_protects_a_quota(cli, wikidata):
    cli.state(*(said(f"Zorb{name} exists.", f"Zorb{name}") for name in "abcde"))

    first = cli("subjects", "resolve", "--max-calls", 2)

    assert (len(wikidata.requests), first["calls"], first["remaining"]) == (2, 2, 3)
    assert cli("subjects", "resolve")["counts"]["no_match"] == 3


def test_names_leave_the_machine_only_when_the_rule_allows(cli, wikidata, notes, monkeypatch):
    cli("add", notes("a.md", "Orla Venn works at Alder Works."))
    cli("add", "--text", "Birch Foundry makes valves.", "--visibility", "mine")
    with WebServer({"/a": PAGE, "/b": PAGE.replace("Why", "Who would")}) as site:
        cli("add", f"{site.url}/a", "--no-link")
        assert wikidata.requests == []
        cli("deposit", f"{site.url}/b")
        cli("extract", "--all-pending")

    def sent():
        return " ".join(request.path for request in wikidata.requests)

    assert keys(cli, "Lowell Observatory") == ["wikidata:Q466587"]
    assert "Orla" not in sent()
    assert any("private" in note for note in cli("subjects", "resolve")["disclosures"])
    assert ("Orla" in sent(), "Birch" in sent()) == (True, False)

    monkeypatch.setenv("CLAIMGRAPH_OFFLINE", "1")
    cli("subjects", "resolve", "--all-labels", status=1)
    assert "Birch" not in sent()


def test_an_intranet_pages_names_do_not_go_to_a_public_catalogue(cli, monkeypatch):
    asked = []
    monkeypatch.setattr(client.Web, "get_json", lambda self, *given, **_: asked.append(given))

    with WebServer({"/a": PAGE}) as site:
        report = cli("add", f"{site.url}/a")

    assert (asked, report["learned"]["subjects"] > 0) == ([], True)
    assert "not looked up" in report["lookups"]["disclosures"][0]


def test_fix_labels_names_and_describes_what_sources_pinned(cli, wikidata):
    wikidata.add_redirect("Q7", "Q8")
    wikidata.add_item("Q8", "Pluto", "dwarf planet")
    cli.state(said("One.", ("Q466587", "wikidata:Q466587"), ("Planet X", "wikidata:Q7")))

    cli.graphql("mutation { fixSubjectLabels { summary } }")

    assert {
        subject["canonical_name"]: (subject["external_ids"][0]["id"], subject["description"][:5])
        for subject in cli("subjects", "list")
    } == {"Lowell Observatory": ("Q466587", "astro"), "Planet X": ("Q8", "dwarf")}
    assert cli("subjects", "fix-labels")["summary"] == []
    cli.state(said("Two.", ("Planet X", "wikidata:Q7")))
    assert cli("subjects", "show", "wikidata:Q7")["particle_count"] == 2


def test_a_catalogue_that_keeps_failing_ends_the_run(cli, wikidata):
    cli.state(*(said(f"Zorb{name} exists.", f"Zorb{name}") for name in "abcdefgh"))
    wikidata.fault = "error-in-200"

    report = cli("subjects", "resolve", status=1)

    assert (report["counts"]["pending"], report["remaining"]) == (5, 3)
    wikidata.fault = None
    assert cli("subjects", "resolve")["counts"]["no_match"] == 8


def test_resolving_fails_when_a_pin_cannot_be_completed(cli, catalogue):
    cli.state(said("One.", ("Padder", "github:alder/pump")))
    catalogue.fault = "429"

    assert cli("subjects", "resolve", status=1)["failed"]


def test_what_follows_from_a_private_pin_stays_private(cli, db, catalogue):
    catalogue.add_repository(11, "alder/pump", "Our fork")
    cli.state(
        said("One.", "Padder"), said("Two.", ("Padder", "github:alder/pump"), visibility="mine")
    )

    cli("subjects", "fix-labels", "--all-labels")

    assert keys(cli, "Padder") == ["github:11"]
    assert db("MATCH ()-[{visibility: 'shared'}]->(n) RETURN n.key") == ["padder"]


def test_two_github_accounts_are_two_subjects_whatever_they_are_called(cli):
    cli.state(said("One.", ("orla", "github:ovenn")), said("Two.", ("Orla Tool", "github:orla")))
    assert len(cli("subjects", "list")) == 2


def test_fix_labels_asks_numista_once_and_reports_a_failure(cli, catalogue):
    catalogue.add_coin(7, "5 Pfennigs", "Zorbaland", 1900)
    cli.state(said("One.", ("My coin", "numista:7")))
    for _ in range(2):
        cli("subjects", "fix-labels")
    assert len(catalogue.requests) == 1

    cli.state(said("Two.", ("Pluto", "wikidata:Q8")))
    catalogue.fault = "error-in-200"
    assert cli("subjects", "fix-labels", status=1)["failed"]
