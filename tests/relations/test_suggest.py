"""Suggesting links, and making those that a model confirms."""

import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain import nearness
from tests.support import model_server
from tests.support.surfaces import said

BOUGHT = ("Acme acquired Widget in a cash deal.", "Acme has acquired Widget in a cash deal.")
WEIGHS = ("The Obol weighs 0.75 g.", "The Obol weighs 750 mg.")


def pairs(report):
    return {
        frozenset((each["first"]["content"], each["second"]["content"])): each
        for each in report["suggestions"]
    }


@pytest.fixture
def ids(state):
    return state(
        *(said(text, "Acme", "Widget") for text in BOUGHT),
        *(said(text, "Obol", uri=f"a:{place}") for place, text in enumerate(WEIGHS)),
        said("Acme earned $4m in 2021.", "Acme"),
        said("Acme earned $5m in 2022.", "Acme"),
        said(BOUGHT[0], "Elsewhere"),
        said("Acme earned $4m in 2021.", "Acme", visibility="team"),
    )


def test_near_and_restated_pairs_are_suggested_until_linked(cli, ids, state, now):
    found = pairs(cli("links", "suggest", "--all"))
    assert found.keys() == {frozenset(BOUGHT), frozenset(WEIGHS)}
    strict = pairs(cli("links", "suggest", "--all", "--threshold", 1))
    assert strict[frozenset(WEIGHS)]["likeness"] == "RESTATED"
    assert cli("links", "suggest", "--all", "--limit", 1)["more"]
    document = '{ linkSuggestions(subjectId: "Obol") { claimsCompared suggestions { linked } } }'
    assert cli.graphql(document)["linkSuggestions"] == {
        "claimsCompared": 2,
        "suggestions": [{"linked": False}],
    }
    assert cli.error("links", "suggest", "--subject", "Nobody")["code"] == "NOT_FOUND"
    assert cli.error("links", "suggest", "--all", "--apply")["code"] == "MODEL_UNAVAILABLE"
    cli.run("links", "suggest", status=2)

    before = now()
    cli("links", "add", ids[0], ids[1])
    (rival,) = state(said("The Obol weighs 0.70 g.", "Obol", uri="a:rival"))
    assert "review" in cli.error("links", "add", rival, ids[2])["hint"]
    assert pairs(cli("links", "suggest", "--all")).keys() == {frozenset(WEIGHS)}
    assert pairs(cli("links", "suggest", "--all", "--as-of", before)) == found


def test_only_the_models_paraphrases_are_linked(cli, db, ids, model):
    def judge(call):
        verdicts = [
            {"pair": row["pair"], "verdict": "PARAPHRASE" if "Obol" in str(row) else "UNSURE"}
            for row in json.loads(call.data)
        ]
        return model_server.text(json.dumps({"verdicts": verdicts}))

    model.script = judge
    unpaid = cli("links", "suggest", "--all", "--llm-judge", "--max-calls", 0)
    assert "no verdict: 2" in unpaid["disclosures"][0]
    judged = pairs(cli("links", "suggest", "--all", "--llm-judge"))
    assert judged[frozenset(BOUGHT)]["verdict"] == "UNSURE"
    links = "MATCH (a)-[r:CO_EVIDENTIAL]-() RETURN a.content, r.created_by"
    assert db(links) == []

    applied = pairs(cli("links", "suggest", "--all", "--apply"))

    assert [pair for pair, each in applied.items() if each["linked"]] == [frozenset(WEIGHS)]
    assert set(db(links)) == {(text, "LLM_JUDGE") for text in WEIGHS}
    assert len(model.calls) == 1


@given(
    st.lists(st.sets(st.sampled_from("abc")), min_size=1, max_size=14),
    st.sampled_from([0, 0.5, 0.9]),
    st.integers(1, 40),
)
def test_the_nearest_pairs_are_those_of_a_full_comparison(keys, threshold, most):
    vectors = np.random.default_rng(len(keys)).normal(size=(len(keys), 3)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = {
        (a, b): float(vectors[a] @ vectors[b])
        for a, b in combinations(range(len(keys)), 2)
        if keys[a] & keys[b]
    }
    expected = sorted((p for p in cosines if max(cosines[p], 0) >= threshold), key=cosines.get)[
        ::-1
    ]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nearness, "_TILE", 4)
        found = nearness.nearest_pairs(vectors, nearness.blocks_of(keys), threshold, most)

    assert (list(found.pairs), found.capped) == (expected[:most], len(expected) > most)
