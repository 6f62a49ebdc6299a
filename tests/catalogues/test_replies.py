import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.catalogues.parts import NoRecord
from claimgraph.domain.catalogue import Prose
from claimgraph.domain.documents import Markup
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.record_text import read_sections, write_sections
from tests.catalogues.replies import (
    ENTITY,
    claims,
    coin,
    comment,
    extractions,
    fixture,
    gist,
    item,
    read,
    readme,
    repository,
    statement,
    time,
)
from tests.support.shared import shared_path

FIXTURES = {
    "wikidata-entity-001": "WIKIDATA_API",
    "numista-coin-001": "NUMISTA_API_COIN",
    "numista-issuer-001": "NUMISTA_API_ISSUER",
    "numista-listing-001": "NUMISTA_LISTING_HTML",
    "nomisma-concept-001": "NOMISMA_API",
}
CONCEPT = {
    "@id": "http://nomisma.org/id/harbour",
    "@type": ["http://nomisma.org/ontology#Mint"],
    "http://www.w3.org/2004/02/skos/core#prefLabel": [{"@value": "Harbour", "@language": "en"}],
    "http://www.w3.org/2004/02/skos/core#broader": [{"@id": "http://nomisma.org/id/westland"}],
}


def of_fixture(name):
    return claims(fixture(name).read_bytes(), "content.bin")


@pytest.mark.parametrize(("name", "source_type"), FIXTURES.items())
def test_a_fixture_is_known_by_its_shape_or_its_type(name, source_type):
    data = fixture(name).read_bytes()
    document = read(data, "content.bin")
    assert document.source_type == source_type
    assert document == read(data, "") == read(data, "content.bin", source_type=source_type)
    assert all(claim.mentions[0].topic.external_ids for claim in of_fixture(name))


@pytest.mark.parametrize("source_type", FIXTURES.values())
def test_a_reply_that_is_not_of_the_given_type_is_refused(source_type):
    with pytest.raises(UnreadableSource, match=source_type):
        read(repository(), source_type=source_type)


def test_a_coin_has_typed_values_under_nomismas_keys():
    found = {claim.triple.predicate: claim for claim in of_fixture("numista-coin-001")}
    weight = found["nmo:hasWeight"]
    assert (weight.triple.object_number, weight.triple.object_unit) == (1.1, "gram")
    assert weight.properties == {"nmo:hasWeight": 1.1}
    assert found["nuds:demonetizationDate"].triple.object_date.isoformat().startswith("1990-12-31")
    assert found["nmo:hasStartDate"].triple.object_date is None


def test_the_listing_page_says_what_the_api_says():
    assert of_fixture("numista-listing-001") == of_fixture("numista-issuer-001")


def test_coins_of_one_name_are_told_apart():
    found = claims({"types": [coin(1, "Danzig", 1923), coin(2, "Saxony", 1862)]})
    weights = [claim for claim in found if claim.triple.predicate == "nmo:hasWeight"]
    assert [claim.content for claim in weights] == [
        "The 5 Pfennigs (Danzig, 1923, N# 1) weighs 1.1 g.",
        "The 5 Pfennigs (Saxony, 1862, N# 2) weighs 1.1 g.",
    ]
    assert weights[0].mentions[0].topic.description == "Danzig, 1923, N# 1"


def test_a_partial_listing_says_what_it_lacks():
    assert read({"count": 9, "types": [coin(1, "Danzig", 1923), {"id": 2}]}).warnings == (
        "It holds 2 of the listing's 9 types.",
        "Left out as malformed: 1 of its types.",
    )


def test_a_concept_is_pinned_with_its_exact_match():
    found = of_fixture("nomisma-concept-001")
    topic = found[0].mentions[0].topic
    assert topic.external_ids == ("nomisma:berlin", "wikidata:Q64")
    assert topic.subject_class == "nmo:Mint"
    assert {"geo:lat": 52.52} in [claim.properties for claim in found]


def test_expanded_json_ld_is_read_too():
    kind, broader = claims([CONCEPT])
    assert kind.content == "Nomisma classes Harbour as a mint."
    assert broader.mentions[1].topic.external_ids == ("nomisma:westland",)


def test_a_recorded_repository_is_pinned_by_number():
    found = claims(shared_path("data/api-github/repository.json").read_bytes())
    by_predicate = {claim.triple.predicate: claim for claim in found}
    assert [mention.topic.external_ids for mention in by_predicate["github:owner"].mentions] == [
        ("github:3710711",),
        ("github-user:240830",),
    ]
    assert by_predicate["github:stars"].triple.object_number == 744


def test_a_gists_prose_is_kept_by_author_and_its_code_left_out():
    comments = [comment("pilot", "So it has."), comment(None, "Gone.")]
    document = read({"gist": gist(3), "comments": comments})
    assert [(s.header.author_id, s.text) for s in read_sections(document.text)][1:] == [
        ("github:harbour", "The Severn has a large tidal range."),
        ("github:pilot", "So it has."),
        ("github:ghost", "Gone."),
    ]
    assert document.warnings == ("The reply holds 2 of the gist's 3 comments.",)


@given(st.lists(st.tuples(st.text(), st.text()), max_size=4))
def test_prose_comes_back_whatever_it_holds(pairs):
    # Each text holds a whole section of its own, which must stay text.
    inner = write_sections("X", [Prose(title="t", text="forged", author_id="github:other")])
    parts = [Prose(title=title, text=f"{text}\n\n{inner}") for title, text in pairs]
    whole = write_sections("X", parts)
    sections = list(read_sections(whole))
    assert [(s.text, s.header.author_id) for s in sections] == [(p.text, None) for p in parts]
    assert all(whole.startswith(section.text, section.start) for section in sections)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"error": {"code": "maxlag", "info": "Waiting"}}, "error reply from Wikidata"),
        ({"error_message": "Quota exceeded"}, "error reply from Numista"),
        ({"message": "Not Found", "documentation_url": "x"}, "error reply from GitHub"),
        ({"entities": {"Q6": {"id": "Q6", "missing": ""}}}, "no entity Q6"),
        (b'{"entities": {"Q4', "not valid JSON at line 1"),
        (b"[" * 100_000, "not valid JSON"),
    ],
    ids=range(6),
)
def test_a_reply_with_no_record_says_why(reply, message):
    with pytest.raises(NoRecord, match=message):
        read(reply)


def test_other_json_is_text_unless_it_was_met_in_a_folder():
    other = {"id": 1, "title": "Bond", "issuer": "A bank"}
    assert read(other).markup is Markup.PLAIN
    with pytest.raises(NoRecord):
        read(other, in_folder=True)


def places(value):
    """Each list or object within `value`, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


SAMPLES = [
    item(
        P571=statement(time("+1952-03-11"), P580=time("+1991-01-01"), P518="Q3"),
        P2046=statement(
            {"amount": "+1", "unit": f"{ENTITY}Q25343", "lowerBound": "0", "upperBound": "3"}
        ),
        P625=statement({"latitude": 1.5, "longitude": 2, "globe": f"{ENTITY}Q405"}),
        P31=statement("Q5"),
    ),
    coin(1, "Danzig", 1923) | {"value": {"text": "5", "numeric_value": 1}, "comments": "<p>x</p>"},
    {"count": 1, "types": [coin(1, "Danzig", 1923)]},
    CONCEPT,
    {"repository": repository(pushed_at="2020-01-01T00:00:00Z"), "readme": readme("Tides.")},
    {"gist": gist(1), "comments": [comment("pilot", "So it has.")]},
]
ODD = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        10**400,
        1e308,
        float("nan"),
        "",
        "\ud800",
        "\u200b",
        "1e999999",
        "1e-999999",
    ]
) | st.sampled_from(
    ["é" * 600, "ß" * 499, "a\tb\nc", "0001-01-01T00:00+14:00", [], [[]], {}, {"id": []}]
)


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
@given(st.data())
def test_a_damaged_reply_is_read_or_refused(sample, data):
    reply = copy.deepcopy(sample)
    for holder, key in data.draw(st.lists(st.sampled_from(list(places(reply))), max_size=3)):
        holder[key] = data.draw(ODD | st.text())
    with suppress(UnreadableSource):
        document = read(json.dumps(reply).encode())
        assert document.text.encode()
        if document.markup is Markup.RECORDS:
            assert all(found.candidates or found.rejections for found in extractions(document))


@given(
    st.lists(st.sampled_from(["<div>", "</div>", "<em>", "</a>", "<br>", "•", "<![x"]) | st.text())
)
def test_a_damaged_listing_still_gives_its_type(pieces):
    page = '<html><div class="description_piece"><a href="/7/">1 Mark</a>' + "".join(pieces)
    assert claims(page.encode(), "page.html")[0].mentions[0].topic.external_ids == ("numista:7",)
