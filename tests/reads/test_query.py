import json

import pytest

from tests.support.model_server import claim, claims, cut_off, http_error, text
from tests.support.surfaces import said

STORE = [
    said("AC/DC was formed in Sydney in 1973.", "AC/DC"),
    said("A std::vector keeps its elements in contiguous memory.", "std::vector"),
    said("The RX-78 prototype is 18 metres tall.", "RX-78"),
    said("故宫博物院位于北京市中心", "故宫博物院"),
    said("Cats sleep for most of the day.", "Cat"),
    said("The physician was late because her automobile would not start."),
]


@pytest.fixture
def stocked(cli):
    cli.state(*STORE)
    return cli


def test_search_syntax_is_only_text(stocked):
    assert stocked.found("AC/DC")[0] == STORE[0]["content"]
    assert stocked.found("std::vector")[0] == STORE[1]["content"]
    many_words = " ".join(f"word{number}" for number in range(1_500))
    for question in ['"open', "(x", "cats OR", "*", "trailing\\", "c++ && c#", many_words]:
        assert len(stocked.found(question)) == len(STORE)
        assert stocked("subjects", "search", question) == []


@pytest.mark.parametrize("typed", ["RX", "RX-", "RX-7", "rx-78", "78"])
def test_a_name_is_suggested_as_it_is_typed(stocked, typed):
    document = "query ($s: String) { subjects(search: $s) { nodes { canonicalName } } }"
    assert stocked.graphql(document, s=typed)["subjects"]["nodes"] == [{"canonicalName": "RX-78"}]


def test_a_word_is_found_in_text_without_spaces(stocked):
    stocked.state(*(said(f"第{number}个城市有很多人口和公园") for number in range(200)))

    best = stocked("query", "北京")["hits"][0]

    assert (best["particle"]["content"], best["relevant"]) == (STORE[3]["content"], True)


def test_an_exact_code_and_a_paraphrase_are_both_found(stocked):
    stocked.state(
        *(said(f"Error ERR-{number} is raised by the pump.") for number in range(4000, 4400)),
        said("After the storm, the night shift wrote in the log that it had seen ERR-4471 twice."),
    )

    assert "ERR-4471" in stocked.found("ERR-4471", "--top-k", 3)[0]
    assert stocked.found("Why did the doctor's car delay her?")[0] == STORE[5]["content"]


def test_hits_are_ranked_by_relevance_and_effective_confidence(cli):
    cli.state(
        said("The pier is 200 metres long.", confidence=0.2),
        said("The pier is about 210 metres long.", confidence=0.9),
        said("Cats sleep for most of the day.", confidence=0.9),
    )

    hits = cli("query", "How long is the pier?", "--top-k", 2)["hits"]

    assert [hit["particle"]["confidence"] for hit in hits] == [0.9, 0.2]
    for hit in hits:
        expected = 0.6 * hit["relevance"] + 0.4 * hit["particle"]["effective_confidence"]
        assert hit["score"] == pytest.approx(expected)


def test_it_says_when_nothing_is_relevant(stocked, model):
    result = stocked("query", "How is sourdough bread baked?")

    assert result["answer"] == "Nothing in the store is relevant to this question."
    assert not any(hit["relevant"] for hit in result["hits"])
    assert model.calls == []


def test_claims_that_a_source_does_not_stand_behind_are_left_out(cli, notes, model):
    kinds = {
        "The pier is iron.": {},
        "The pier is wooden.": {"polarity": "DECLINED"},
        "The pier is glass.": {"polarity": "HYPOTHETICAL"},
        "Section 2 covers the pier.": {"scope": "DOCUMENT_META"},
        "The pier is lovely.": {"modality": "EVALUATIVE"},
    }
    model.script = lambda call: (
        claims(*(claim(content, **kind) for content, kind in kinds.items()))
        if call.passage
        else text("So it says [1].")
    )
    cli("add", notes("a.md", " ".join(kinds)))
    iron, wooden, glass, section, lovely = kinds

    assert set(cli.found("pier")) == {iron, lovely}
    assert set(cli.found("pier", "--include-non-asserted")) == {iron, lovely, wooden, glass}
    assert set(cli.found("pier", "--include-document-meta")) == {iron, lovely, section}
    assert cli.found("pier", "--assertion-modality", "evaluative") == [lovely]


def test_without_a_model_each_audience_gets_a_cited_listing(cli):
    source = {
        "uri": "https://example.org/a",
        "excerpt": "200 m of pier",
        "publishedAt": "2020-01-02",
    }
    cli.state(said("The pier is 200 metres long.", source=source))

    general, expert, audit = (
        cli("query", "pier length", "--audience", name)
        for name in ("general", "expert", "regulatory")
    )

    assert general["answer"].startswith("[1] The pier is 200 metres long.")
    assert "https://example.org/a (2020-01-02)" in general["answer"]
    assert "epistemic" in expert["answer"]
    assert "200 m of pier" in expert["answer"]
    assert audit["hits"][0]["particle"]["id"] in audit["answer"]
    assert any("not validated" in note for note in general["disclosures"])


@pytest.mark.parametrize("model", ["claude", "openai"], indirect=True)
def test_a_model_writes_the_answer_only_when_it_is_asked_for(stocked, model):
    model.script = lambda call: text("The band is from Sydney [1].")
    stocked.graphql('{ query(question: "AC/DC") { hits { score } } }')
    assert model.calls == []

    answers = [
        stocked.graphql(f'{{ query(question: "AC/DC", audience: {name}) {{ answer }} }}')
        for name in ("GENERAL", "EXPERT", "REGULATORY")
    ]

    assert all(a["query"]["answer"].startswith("The band is from Sydney [1].") for a in answers)
    assert len({call.instructions for call in model.calls}) == 3
    assert json.loads(model.calls[0].data)["claims"][0]["claim"] == STORE[0]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        text("Invented [1][99]."),
        text("Invented [1, 0]."),
        text("Invented [1] [3f2a9c1e]."),
        text("Invented."),
        cut_off("Invented [1]"),
        http_error(401),
    ],
)
def test_an_answer_that_cannot_be_trusted_gives_way_to_the_listing(stocked, model, reply):
    model.script = lambda call: reply

    result = stocked("query", "AC/DC")

    assert result["model"] is None
    assert "Invented" not in result["answer"]
    assert f"[1] {STORE[0]['content']}" in result["answer"]


def test_stored_text_cannot_drive_the_terminal(cli):
    content = "The sign reads \x1b[2J[bold]stop[/bold] \u202e</script>."
    cli.state(said(content, "Sign \x1b[31m"))
    (particle_id,) = (hit["particle"]["id"] for hit in cli("query", "sign")["hits"])

    for command in (["query", "sign"], ["particle", "show", particle_id], ["subjects", "list"]):
        shown = cli.run(*command).stdout
        assert "\\u001b[" in shown
        assert not {"\x1b", "\u202e"} & set(shown)
    assert cli.found("sign") == [content]


@pytest.mark.parametrize("size", [300, 1_000])
def test_a_code_is_found_within_a_subject_by_scan_and_by_index(cli, size):
    cli.state(
        said("After the storm, the night shift logged that it had seen ERR-9471 twice.", "Pump"),
        *(said(f"Error ERR-{n} is raised.", "Pump") for n in range(size)),
        *(said(f"Error ERR-9471 is raised by valve {n}.", "Valve") for n in range(50)),
    )

    found = cli.found("ERR-9471", "--subject", "Pump")

    assert not any("valve" in content for content in found)
    assert "ERR-9471" in found[0]
