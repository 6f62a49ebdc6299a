"""Direct assertions, by command line and by GraphQL."""

import json
import subprocess
import time

import pytest

from tests.support.surfaces import COMMAND, said

ASSERT = """mutation ($input: [AssertionInput!]!) { assertParticles(input: $input) {
  id confidence effectiveConfidence assertedBy calibrationSource visibility
  premises { id } provenance { quote extractor publishedAt entry { uri sourceType } }
  mentions { text role subject { id } }
} }"""
SUBJECTS = "MATCH (s:Subject) RETURN count(s)"


@pytest.fixture
def state(cli):
    return lambda *given: cli.graphql(ASSERT, input=given)["assertParticles"]


def test_the_store_sets_identity_and_caps_confidence(state):
    source = {"uri": "https://example.org/a", "excerpt": "two piers", "publishedAt": "2020-01-02"}

    (particle,) = state(said("Harbour Town has two piers.", confidence=1, source=source))

    assert (particle["confidence"], particle["effectiveConfidence"]) == (0.9, 0.9)
    assert particle["assertedBy"] == "local:tester"
    assert particle["calibrationSource"] == "AGENT_ASSERTED"
    assert particle["provenance"] == [
        {
            "quote": "two piers",
            "extractor": None,
            "publishedAt": "2020-01-02T00:00:00+00:00",
            "entry": {"uri": "https://example.org/a", "sourceType": "CONVERSATION"},
        }
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('{"content": "No source."}', "source"),
        ('{"content": " ", "source": {"uri": "a"}}', "content"),
        ('{"content": "x", "source": {}}', "uri or an excerpt"),
        ('{"content": "x", "source": {"uri": "a"}, "status": "RETRACTED"}', "status"),
        ('{"content": "x", "source": {"uri": "a"}, "confidence": NaN}', "confidence"),
        ('{"content": "x", "source": {"uri": "a", "publishedAt": 2019}}', "publishedAt"),
        ('{"content": "x", "premises": ["abc"]}', "No particle"),
        ('{"content": "x", "source": {"uri": "a"}, "subjects": [{"name": "\\u200b"}]}', "name"),
        ('{"content": "...", "source": {"uri": "a"}}', "letter or digit"),
        ('{"content": "x", "source": {"uri": "a"}, "confidence": true}', "a number"),
        ("[1, 2]", "one JSON object"),
        ("[" * 100_000, "JSON"),
        ("x" * 1_000_001, "longer than"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_line_is_refused_alone(cli, line, complaint):
    good = '{"content": "Fine.", "source": {"uri": "a"}}'

    report = cli("assert", "-", stdin=f"{line}\n{good}\n", status=1)

    assert (report["stored"], [error["line"] for error in report["errors"]]) == (1, [1])
    assert complaint in report["errors"][0]["message"]


def test_utf16_is_named_as_the_cause(cli):
    assert (
        "UTF-16" in cli.error("assert", "-", stdin='{"content": "x"}'.encode("utf-16"))["message"]
    )


def test_one_invalid_input_stores_none_unless_each_is_asked_for(cli, db):
    given = [said("Fine."), said("Not fine.", ("Paris", "90"))]

    (error,) = cli.graphql(ASSERT, input=given, status=1)["errors"]
    assert error["extensions"]["code"] == "INVALID_INPUT"
    assert error["message"].startswith("input[1]: subjects.0")
    assert db("MATCH (p:Particle) RETURN p") == []

    each = """mutation ($input: [AssertionInput!]!) {
      assertEach(input: $input) { stored errors { line } } }"""
    assert cli.graphql(each, input=given)["assertEach"] == {"stored": 1, "errors": [{"line": 2}]}


def test_a_repeat_keeps_the_first_confidence_and_is_worth_the_best(state, db):
    first, second = state(
        said("The pier is iron.", "Pier", confidence=0.4, uri="https://example.org/a"),
        said("The  pier is iron", "PIER", confidence=0.7, uri="https://example.org/b"),
    )

    assert first == second
    assert (first["confidence"], first["effectiveConfidence"]) == (0.4, 0.7)
    assert len(first["provenance"]) == 2


def test_the_same_words_about_another_subject_or_under_another_label_do_not_fold(state):
    particles = state(
        said("Paris is large.", ("Paris", "wikidata:Q90")),
        said("Paris is large.", ("Paris", "wikidata:Q830149")),
        said("Paris is large.", ("Paris", "wikidata:Q90"), visibility="mine"),
        said("paris is large.", ("Paris", "wikidata:Q90")),
    )

    assert len({particle["id"] for particle in particles}) == 4
    assert len({particle["mentions"][0]["subject"]["id"] for particle in particles}) == 2


@pytest.mark.parametrize(
    "spellings",
    [
        ["Café Zürich", "Cafe\u0301 Zu\u0308rich", "CAFÉ ZÜRICH", "Café\u00a0Zürich"],
        ["Acme Corp", "Acme Corp."],
        ["The Lowell Observatory", "Lowell Observatory"],
    ],
)
def test_spellings_of_one_name_are_one_subject(cli, spellings):
    for number, name in enumerate(spellings):
        cli.state(said(f"Claim {number}.", name))

    (subject,) = cli("subjects", "list")
    kept = {" ".join(name.split()) for name in spellings}
    assert (subject["canonical_name"], {subject["canonical_name"], *subject["aliases"]}) == (
        spellings[0],
        kept,
    )


def test_names_that_differ_are_subjects_of_their_own(cli):
    names = [
        "Node.js",
        "COVID-19",
        "GPT-4",
        "C++",
        "C#",
        "C",
        "서울",
        "서울대",
        "東京",
        "The Who",
        "WHO",
    ]
    cli.state(*(said(f"{name} exists.", name) for name in names))

    assert [cli("subjects", "show", name)["canonical_name"] for name in names] == names


def test_an_outside_id_joins_names_and_a_bare_namesake_is_not_guessed(cli, db):
    cli.state(said("One.", "Paris"), said("Two.", ("Paris", "wikidata:Q90")))
    cli.state(said("Three.", ("Lutetia", "Wikidata:q90")))
    assert cli("subjects", "show", "wikidata:Q90")["particle_count"] == 3

    cli.state(said("Four.", ("Paris", "wikidata:Q830149")), said("Five.", "Paris"))
    cli.state(said("Six.", "Paris"))

    counts = {
        tuple(pin["id"] for pin in subject["external_ids"]): subject["particle_count"]
        for subject in cli("subjects", "list")
    }
    assert counts == {("Q90",): 3, ("Q830149",): 1, (): 2}


def test_an_inference_takes_its_premises_label_and_falls_with_them(cli, state, db):
    shared, mine, yours = state(
        said("A."), said("B.", visibility="mine"), said("C.", visibility="yours")
    )
    (inference,) = state(said("So D.", premises=[shared["id"], mine["id"][:13]]))
    (further,) = state(said("So E.", premises=[inference["id"]]))
    assert (inference["visibility"], further["visibility"]) == ("mine", "mine")
    assert state(said("So E.", premises=[inference["id"]])) == [further]

    both = said("So F.", premises=[mine["id"], yours["id"]])
    assert cli.state(both, status=1)["errors"][0]["code"] == "NOT_ALLOWED"

    cli("particle", "retract", shared["id"], "--reason", "Wrong.", "--yes")
    assert cli("particle", "show", further["id"])["status_reason"] == "RETRACTED_DEPENDENCY"
    assert cli.state(said("So G.", premises=[shared["id"]]), status=1)["rejected"] == 1


def test_a_slow_stream_is_stored_as_it_comes(db):
    command = [*COMMAND, "assert", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.stdin.write(json.dumps(said("The pier is iron.")).encode() + b"\n")
        process.stdin.flush()
        for _ in range(600):
            if stored := db("MATCH (p:Particle) RETURN p.content"):
                break
            time.sleep(0.1)

    assert (stored, process.returncode) == (["The pier is iron."], 0)
