"""The standard's vectors pass, and a tampered copy of them does not."""

import json

import pytest
import yaml

from tests.support.shared import shared_path
from tests.support.surfaces import Cli

FILES = ("profile.yaml", "similarity_vectors.json")


@pytest.fixture
def standard():
    return shared_path("standard")


@pytest.fixture
def texts(standard):
    return [(standard / "artifacts/conformance" / name).read_text("utf-8") for name in FILES]


@pytest.fixture
def storeless(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_HOME", str(tmp_path / "home"))
    yield Cli()
    assert not (tmp_path / "home").exists()


def test_every_vector_of_the_standard_passes(storeless, standard, texts):
    profile, similarity = yaml.safe_load(texts[0]), json.loads(texts[1])
    families = (*profile["test_vectors"].values(), similarity["pairs"], similarity["topk"])

    report = storeless("conformance", "check", standard)

    passed = {check["id"] for check in report["checks"] if check["outcome"] == "PASS"}
    assert passed >= {vector["id"] for vectors in families for vector in vectors}
    assert passed >= {*profile["recency_decay"]["sources"], "links_suggest_candidate"}
    assert "REDDIT_POST\t60\t0.1" in storeless.run("conformance", "show", standard).stdout


def test_each_tampered_vector_is_named(storeless, texts, tmp_path):
    profile, similarity = yaml.safe_load(texts[0]), json.loads(texts[1])
    vectors, tampered = profile["test_vectors"], set()
    for vector, *_ in vectors.values():
        key = next(key for key in vector if key.startswith("expected"))
        value = vector[key]
        wrong = {bool: lambda v: not v, str: str.swapcase, int: lambda v: v + 1}
        vector[key] = wrong.get(type(value), lambda v: v + 1e-6)(value)
        tampered.add(vector["id"])
    vectors["recency_factor"][1]["new_input"] = 1
    vectors["new_family"] = [{"id": "new-01", "expected": 1}]
    profile["constants"][0]["value"] += 0.01
    del profile["recency_decay"]["sources"]["REDDIT_POST"]
    similarity["pairs"][0]["band"] = [0, 0.1]
    similarity["topk"][0]["expected_topk"].append("absent")
    tampered |= {vectors["recency_factor"][1]["id"], profile["constants"][0]["name"], "REDDIT_POST"}
    similar = {similarity["pairs"][0]["id"], similarity["topk"][0]["id"]}
    (tmp_path / FILES[0]).write_text(yaml.safe_dump(profile))
    (tmp_path / FILES[1]).write_text(json.dumps(similarity))

    def named(*options):
        lines = storeless.run("conformance", "check", tmp_path, *options, status=1).stdout
        told = (line.split() for line in lines.splitlines() if line.startswith(("FAIL", "UNKNOWN")))
        return {words[2].rstrip(":") for words in told}

    assert named("--level", "l2") == {*tampered, "new-01"}
    assert named("--level", "L3") == similar


@pytest.mark.parametrize("text", [None, "", "a: [", "- 1", "profile_version: 1", "\udcff"])
def test_what_is_no_profile_is_refused(storeless, tmp_path, text):
    if text is not None:
        (tmp_path / FILES[0]).write_text(text, errors="surrogateescape")

    error = storeless.error("conformance", "check", tmp_path)

    assert error["code"] == ("NOT_FOUND" if text is None else "INVALID_INPUT")


def test_graphql_runs_the_vectors_that_it_is_given(cli, texts):
    document = "query ($text: String!) { conformance(profile: $text, level: L2) { passed counts } }"

    report = cli.graphql(document, text=texts[0])["conformance"]

    assert report["passed"]
    assert report["counts"]["PASS"] > 0
