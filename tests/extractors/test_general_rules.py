"""The general extractor's pure parts: reading a reply, its two gates, and halving."""

import json
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.claims import Mention, Modality, Polarity, Role, Topic, Triple
from claimgraph.domain.documents import Chunk, Markup
from claimgraph.domain.extraction import Passage
from claimgraph.extractors.general.halving import find_cut
from claimgraph.extractors.general.non_entities import is_non_entity
from claimgraph.extractors.general.prompt import instructions
from claimgraph.extractors.general.reply import read_reply
from claimgraph.extractors.general.schema import REPLY_SCHEMA
from tests.support.model_server import claim, claims

NOW = datetime(2030, 6, 1, 12, tzinfo=UTC)
SOURCE = "The lease runs\nthrough 2040."
FIELDS = REPLY_SCHEMA["properties"]["claims"]["items"]["required"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "role", "cue", "predicate", "object"]), inner)
    ),
    max_leaves=6,
)


def read(reply, source=SOURCE, **context):
    return read_reply(reply, Passage(Chunk(0, source), Markup.PLAIN, **context), 0, NOW)


def kept(context=None, **fields):
    (candidate,) = read(claims(claim(SOURCE, **fields)).text, **(context or {})).candidates
    return candidate.claim


def interval(**changes):
    proposed = {"cue": "runs through 2040", "last_day": "2040-12-31", "confidence": 0.9}
    result = kept(validity=proposed | changes)
    return result.valid_from, result.valid_until


def test_the_examples_in_the_instructions_obey_them():
    pattern = r"<source-\w+>\n(.*?)\n</source-\w+>\n\n(\{.*?\n\]\})"
    examples = re.findall(pattern, instructions(), re.DOTALL)
    assert len(examples) == 3
    for source, reply in examples:
        candidates = read(reply, source).candidates
        for offered, candidate in zip(json.loads(reply)["claims"], candidates, strict=True):
            assert list(offered) == FIELDS
            assert candidate.quote in source
            assert all(each.text in candidate.claim.content for each in candidate.claim.mentions)
            assert bool(offered["validity"]) == bool(candidate.claim.valid_until)
            assert bool(offered["triple"]) == bool(candidate.claim.triple)


@pytest.mark.parametrize(
    "reply", ["", "[]", "{}", '{"claims": 3}', '{"claims": ["A."]}', '{"claims": [', "[" * 9_999]
)
def test_a_reply_that_is_no_list_of_claims_is_malformed(reply):
    assert read(reply) is None


@given(st.dictionaries(st.sampled_from(FIELDS), JSON, max_size=2), JSON)
def test_every_item_is_either_kept_or_reported(changes, stray):
    extraction = read(claims(claim("A."), claim("B.", subjects=["B"]) | changes, stray).text)
    assert extraction.candidates[0].claim.content == "A."
    assert len(extraction.candidates) + len(extraction.rejections) == 3


def test_the_case_of_an_enum_may_drift():
    subject = {"name": "Ardlow", "role": "Object"}
    result = kept(modality="Evaluative", polarity="declined", subjects=[subject])
    assert (result.modality, result.polarity) == (Modality.EVALUATIVE, Polarity.DECLINED)
    assert result.mentions == (Mention.of("Ardlow", Role.OBJECT),)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"polarity": "DOUBTED"}, "polarity"),
        ({"quote": " "}, "quote"),
        ({"confidence": float("nan")}, "confidence"),
        ({"subjects": ["字" * 3_000]}, "at most 500 characters"),
        ({"subjects": [f"Pier {number}" for number in range(101)]}, "at most 100 items"),
    ],
)
def test_a_rejection_names_its_reason(fields, reason):
    (rejection,) = read(claims(claim("A.", **fields)).text).rejections
    assert reason in rejection.reason


@pytest.mark.parametrize("date", ["spring", "1911", "1911-02-30", 19])
def test_a_bad_date_costs_a_triple_only_that_date(date):
    triple = {"predicate": "由...组成", "object": "oak", "date": date, "unit": "", "number": "inf"}
    expected = Triple(predicate="由...组成", object_text="oak")
    assert kept(subjects=["Ardlow"], triple=triple).triple == expected


def test_a_triple_needs_a_predicate_and_a_subject():
    assert kept(subjects=["Ardlow"], triple={"predicate": "", "object": "oak"}).triple is None
    assert kept(subjects=["a.yaml"], triple={"predicate": "is", "object": "long"}).triple is None


def test_a_name_is_mentioned_once_and_never_with_the_models_id():
    subjects = [
        {"name": "PARIS", "role": "passer-by"},
        {"name": "Paris", "role": "subject", "external_ids": ["wikidata:Q90"]},
    ]
    assert kept(subjects=subjects).mentions == (Mention.of("Paris", Role.SUBJECT),)


def test_a_claim_holds_to_the_end_of_its_last_day():
    expected = datetime(2029, 3, 1, tzinfo=UTC), datetime(2041, 1, 1, tzinfo=UTC)
    assert interval(first_day="2029-03-01") == expected
    assert interval(first_day="2029-03-01", last_day=None) == (expected[0], None)


@pytest.mark.parametrize(
    "doubt",
    [
        {"cue": "expires in 2040"},
        {"cue": ""},
        {"cue": "\u200b"},
        {"confidence": 0.79},
        {"last_day": "2040"},
        {"last_day": "9999-12-31"},
        {"first_day": "2010-01-01", "last_day": "2030-05-31"},
        {"first_day": "2041-01-01"},
    ],
)
def test_a_doubtful_boundary_leaves_the_claim_undated(doubt):
    assert interval(**doubt) == (None, None)


@given(st.none() | st.dates().map(str), st.dates().map(str))
def test_no_claim_is_born_expired(first_day, last_day):
    _, until = interval(first_day=first_day, last_day=last_day)
    assert until is None or until > NOW


@pytest.mark.parametrize(
    "name",
    [
        *("FALSIFIABLE", "CO_EVIDENTIAL", "RFC 2119", "ADR-0042", "Figure 3", "Section 6.2"),
        *("config.yaml", "README.md", "/etc/hosts", "src/main.py", "`--force`", "rm -rf build"),
        *("git push --force", "get_user_name", "__init__", "parse()", "std::vector"),
    ],
)
def test_apparatus_is_not_an_entity(name):
    assert is_non_entity(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Node.js", "COVID-19", "GPT-4", "C++", "C#", "서울", "AC/DC", "TCP/IP", "RX-78", "NASA"),
        *("PostgreSQL", "iPhone", "mercury", "Amazon.com", "mod_perl", "x86_64", "ISO 9001"),
        *("Section 230", "Chapter 11", "WORLD", "neo4j/neo4j", "mrdoob/three.js", "/r/coins"),
        *("discord.py", "Sunn O)))", "scikit-learn", "Paris - Roubaix", "Table Mountain"),
    ],
)
def test_what_may_be_real_is_an_entity(name):
    assert not is_non_entity(name)


@given(st.lists(st.from_regex(r"[A-Z][a-z]+", fullmatch=True), min_size=1, max_size=4))
def test_capitalised_words_always_pass_the_gate(words):
    assert not is_non_entity(" ".join(words))


def test_the_gate_spares_the_topic_and_known_subjects():
    context = {"topic": Topic(name="RFC 2119"), "known_names": {"pep 8": "PEP 8"}}
    result = kept(context, subjects=["RFC 2119", "PEP 8", "RFC 822"])
    assert [each.topic.name for each in result.mentions] == ["RFC 2119", "PEP 8"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("One is here. Two is here.\n\n", "Three is here. Four is here. Five is here too."),
        ("Hi.\n\nThe pier is very long. ", "Dr. Venn says it is oak."),
        ("| a | 1 |\n| b | 2 |\n", "| c | 3 |\n| d | 4 |"),
        ("北京很大。", "上海也很大。"),
        ("log line\n" * 100, "log line\n" * 100),
    ],
)
def test_a_text_is_cut_at_its_best_boundary(first, second):
    assert find_cut(first + second) == len(first)


@given(st.text(" \n\f.#|-aB。😀", max_size=60) | st.text())
def test_both_halves_hold_text(words):
    cut = find_cut(words)
    assert cut is None or (words[:cut].strip() and words[cut:].strip())
