"""Properties of the pure rules."""

import io
import json
import re
from collections import defaultdict
from datetime import UTC
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.assertions import AssertionInput, read_json_lines
from claimgraph.domain.claims import Topic, content_key
from claimgraph.domain.corpus import local_path
from claimgraph.domain.errors import InvalidInput
from claimgraph.domain.external_ids import namespace_of
from claimgraph.domain.names import name_key
from claimgraph.domain.paging import Cursor
from claimgraph.domain.quotes import locate
from claimgraph.domain.ranking import Nominee, Question, cut_off, most_relevant
from claimgraph.domain.resolution import KnownSubject, Resolver
from claimgraph.domain.terms import claim_terms, question_terms

words = st.lists(st.text(st.characters(categories=["L", "Nd"]), min_size=1), min_size=1, max_size=8)
topics = st.builds(
    Topic,
    name=st.sampled_from(["Paris", "PARIS", "Lutetia", "Rome"]),
    aliases=st.lists(st.sampled_from(["Paris", "City"]), max_size=1),
    external_ids=st.lists(st.sampled_from(["a:1", "a:2", "b:1", "b:2"]), max_size=2),
)
mentions = st.lists(st.tuples(topics, st.sampled_from(["shared", "mine", "yours"])), max_size=12)
json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from([*AssertionInput.model_fields, "uri", "name", "publishedAt"]), inner
        )
    ),
    max_leaves=12,
)


@given(st.text())
def test_a_name_key_is_its_own_key_and_ignores_spacing(name):
    key = name_key(name)
    assert name_key(key) == key == name_key(f"\u00a0{name} ")


@given(words)
def test_spacing_and_a_final_stop_do_not_make_another_claim(parts):
    assert content_key(" ".join(parts)) == content_key(" \n".join(parts) + ".")
    assert content_key(" ".join(parts)) != content_key(" ".join([*parts, "not"]))


@given(st.text())
def test_a_claim_holds_every_term_of_itself_as_a_question(text):
    assert set(question_terms(text)) <= set(claim_terms(text).split())


@given(words, st.text(), st.text())
def test_a_quote_is_found_however_its_spaces_are_typed(parts, before, after):
    parts = [*parts, "so"]
    text = f"{before} {' '.join(parts)} {after}"

    start, end = locate("\n ".join(parts), text)

    assert locate(text[start:end], " ".join(parts))


@given(st.integers(0, 999), st.integers(0, 999))
def test_a_quote_with_another_number_is_not_found(said, quoted):
    found = locate(f"It weighs {quoted} g", f"It weighs **{said}** g.")
    assert (found is not None) == (said == quoted)
    assert (locate(f"{quoted} g", f"It weighs {said} g.") is not None) == (said == quoted)
    assert locate(f"{quoted} g", f"It weighs {said}.{quoted} g.") is None


@given(mentions)
def test_one_id_is_one_subject_and_a_subject_has_one_id_in_a_namespace(given_mentions):
    resolver = Resolver([])
    for topic, label in given_mentions:
        resolver.resolve(topic, label, None)

    owners, ids = defaultdict(set), defaultdict(set)
    for pin in resolver.new_pins:
        owners[pin.key].add(pin.subject_id)
        ids[pin.subject_id, namespace_of(pin.key)].add(pin.key)
    assert all(len(found) == 1 for found in [*owners.values(), *ids.values()])


@given(mentions, st.integers(0, 12))
def test_resolution_does_not_depend_on_where_a_batch_ends(given_mentions, split):
    def grouping(ids):
        return [ids.index(subject_id) for subject_id in ids]

    whole, first = Resolver([]), Resolver([])
    at_once = [whole.resolve(topic, label, None) for topic, label in given_mentions]
    in_two = [first.resolve(topic, label, None) for topic, label in given_mentions[:split]]
    second = Resolver(
        KnownSubject(
            subject_id,
            [name for name in first.new_names if name.subject_id == subject_id],
            [pin for pin in first.new_pins if pin.subject_id == subject_id],
        )
        for subject_id in first.new_subjects
    )
    in_two += [second.resolve(topic, label, None) for topic, label in given_mentions[split:]]

    assert grouping(at_once) == grouping(in_two)


@given(st.lists(st.tuples(st.floats(-1, 1), st.floats(0, 1)), max_size=30), st.integers(1, 10))
def test_hits_are_in_order_and_no_relevant_claim_loses_to_an_irrelevant_one(figures, top_k):
    nominees = [
        Nominee(str(n), str(n), "shared", "", False, *pair) for n, pair in enumerate(figures)
    ]

    pool = most_relevant(Question("pier", lambda _: None), nominees, 120)

    hits, rest = cut_off([[item] for item in pool], top_k)

    assert len(hits) == min(top_k, len(nominees))
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert all(hit.relevant for hit in hits) or not any(other.relevant for other in rest)


@given(st.lists(json_values.map(json.dumps) | st.text().map(lambda s: re.sub("[\n\0]", "", s))))
def test_every_line_gives_an_assertion_or_a_refusal(lines):
    read = list(read_json_lines(io.StringIO("\n".join(lines), newline="\n")))

    assert [number for number, _ in read] == [n for n, line in enumerate(lines, 1) if line.strip()]
    assert all(isinstance(item, InvalidInput) or item.claim() for _, item in read)


@given(st.text(), st.datetimes(timezones=st.just(UTC)))
def test_a_cursor_reads_back_equal(key, at):
    cursor = Cursor(listing="subjects", at=at, key=key, id="a")
    assert Cursor.decode(cursor.encode(), "subjects") == cursor


@given(words)
def test_a_file_uri_names_its_file(parts):

    path = Path.cwd().joinpath(*(f"{part} #%" for part in parts))
    assert local_path(path.as_uri()) == path


def test_a_shared_cross_id_fuses_nothing_and_a_redirect_moves_the_pin():
    resolver = Resolver([])

    def resolve(*keys, **more):
        return resolver.resolve(Topic(name="X", external_ids=keys, **more), "shared", None)

    first = resolve("a:1", "b:1")
    assert resolve("a:2", "b:1") != first
    assert resolve("a:3", former_ids=["a:1"]) == resolve("a:3") == first
    assert {pin.key for pin in resolver.new_pins if pin.subject_id == first} == {"a:3", "b:1"}
