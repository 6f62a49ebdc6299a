from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.catalogues.times import Calendar, Time
from claimgraph.domain.claims import Polarity
from tests.catalogues.replies import (
    ENTITY,
    JULIAN,
    claims,
    extractions,
    fixture,
    item,
    labelled,
    read,
    statement,
    time,
)
from tests.support.shared import shared_path


def day(*parts):
    return datetime(*parts, tzinfo=UTC)


def only(referenced=(), **statements):
    reply = {"entities": {"Q100": item(**statements)}, "referenced": dict(referenced)}
    (claim,) = claims(reply)
    return claim


def test_the_standards_fixture_gives_typed_claims_without_labels():
    found = claims(fixture("wikidata-entity-001").read_bytes(), "content.bin")
    by_predicate = {claim.triple.predicate: claim for claim in found}
    assert "wdt:P18" not in by_predicate
    born = by_predicate["wdt:P569"]
    assert born.content == "Douglas Adams was born on 11 March 1952."
    assert (born.confidence, born.triple.object_date) == (0.99, day(1952, 3, 11))
    place = by_predicate["wdt:P19"].mentions[1].topic
    assert (place.name, place.external_ids) == ("Q350", ("wikidata:Q350",))


def test_every_recorded_entity_is_read_whole():
    paths = sorted(shared_path("data/api-wikidata").glob("entit*/*.json"))
    assert len(paths) > 30
    for path in paths:
        document = read(path.read_bytes())
        assert document.topic.external_ids[0] == f"wikidata:{path.stem}"
        assert not any("malformed" in warning for warning in document.warnings)
        assert all(found.candidates and not found.rejections for found in extractions(document))


def test_a_label_for_all_languages_names_the_item():
    topic = (
        claims(shared_path("data/api-wikidata/entitydata/Q42.json").read_bytes())[0]
        .mentions[0]
        .topic
    )
    assert (topic.name, topic.subject_class) == ("Douglas Adams", "wd:Q5")
    assert "writer" in topic.description


def test_a_redirected_item_has_its_present_id_and_its_former_one():
    path = shared_path("data/api-wikidata/replies/wbgetentities-redirect-Q53265341.trimmed.json")
    topic = read(path.read_bytes()).topic
    assert (topic.external_ids, topic.former_ids) == (("wikidata:Q11036",), ("wikidata:Q53265341",))


def test_a_missing_entity_is_named_beside_those_that_are_there():
    path = shared_path("data/api-wikidata/replies/wbgetentities-Q6-Q42-P31.json")
    assert "Wikidata has no entity Q6." in read(path.read_bytes()).warnings


@pytest.mark.parametrize(
    ("value", "words", "instant"),
    [
        (time("+1952-03-11"), "on 11 March 1952", day(1952, 3, 11)),
        (time("+1952-03-01", 10), "in March 1952", None),
        (time("+1952-01-01", 9), "in 1952", None),
        (time("+1952-00-00", 11), "in 1952", None),
        (time("+1952-00-00", 8), "in the 1950s", None),
        (time("+2000-00-00", 7), "in the 20th century", None),
        (time("+1201-00-00", 7), "in the 13th century", None),
        (time("-0044-03-15", 11, JULIAN), "on 15 March 44 BCE (Julian calendar)", None),
        (time("+1582-10-05", 11, JULIAN), "on 5 October 1582 (Julian calendar)", day(1582, 10, 15)),
        (
            time("+1700-02-29", 11, JULIAN),
            "on 29 February 1700 (Julian calendar)",
            day(1700, 3, 11),
        ),
        (time("+1900-02-31"), "on 31 February 1900", None),
        (time("-13798000000-00-00", 3), "in about 13,798,000,000 BCE", None),
    ],
)
def test_only_a_day_is_given_a_date(value, words, instant):
    claim = only(P571=statement(value))
    assert claim.content == f"Harbour Town was founded or created {words}."
    assert claim.triple.object_date == instant


@given(st.dates(date(1900, 3, 1), date(2099, 12, 31)))
def test_the_julian_calendar_is_thirteen_days_behind_in_our_time(moment):
    start, end = Time(moment.year, moment.month, moment.day, calendar=Calendar.JULIAN).bounds()
    assert (start.date() - moment, end - start) == (timedelta(13), timedelta(1))


def test_an_approximate_day_is_worded_so_and_has_no_date():
    claim = only(P571=statement(time("+1400-05-01"), P1480="Q5727902"))
    assert "circa" in claim.content
    assert claim.triple.object_date is None


def test_ranks_set_confidence_and_a_deprecated_statement_is_not_believed():
    ranked = [
        statement(str(n), rank) for n, rank in enumerate(("preferred", "normal", "deprecated"))
    ]
    assert [(claim.confidence, claim.polarity) for claim in claims(item(P281=ranked))] == [
        (0.99, Polarity.ASSERTED),
        (0.85, Polarity.ASSERTED),
        (0.30, Polarity.DECLINED),
    ]


def test_unknown_and_absent_values_are_stated_as_such():
    assert only(P571=statement("somevalue")).content == "The inception of Harbour Town is unknown."
    assert only(P36=statement("novalue")).content == "Harbour Town has no capital."


def test_a_quantity_keeps_its_number_unit_and_bounds():
    area = {
        "amount": "+12.50",
        "unit": f"{ENTITY}Q712226",
        "lowerBound": "+12",
        "upperBound": "+13",
    }
    claim = only(P2046=statement(area))
    assert claim.content == "The area of Harbour Town is 12.50 ± 0.50 square kilometres."
    assert (claim.triple.object_number, claim.triple.object_unit) == (12.5, "square kilometre")
    unknown = only(P2046=statement({"amount": "+3", "unit": f"{ENTITY}Q999"}))
    assert unknown.triple.object_unit == "wd:Q999"


def test_start_and_end_give_validity_that_encloses_them():
    held = statement("Q7", P580=time("+1991-11-25"), P582=time("+2001-00-00", 9))
    claim = only({"Q7": labelled("Q7", "Westland")}, P1376=held)
    assert (
        claim.content == "Harbour Town was the capital of Westland from 25 November 1991 to 2001."
    )
    assert (claim.valid_from, claim.valid_until) == (day(1991, 11, 25), None)


@pytest.mark.parametrize(
    "qualifiers",
    [
        {"P580": time("+2001-01-01"), "P582": time("+1991-01-01")},
        {"P580": time("+1200-00-00", 7), "P582": "somevalue"},
        {"P585": time("+2011-00-00", 9)},
    ],
)
def test_other_times_are_only_worded(qualifiers):
    claim = only(P1082=statement({"amount": "+20000", "unit": "1"}, **qualifiers))
    assert claim.content.startswith("The population of Harbour Town was 20,000 ")
    assert (claim.valid_from, claim.valid_until) == (None, None)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("patron saint", "The patron saint of Harbour Town is x."),
        ("maintained by", "Harbour Town is maintained by x."),
        ("enclave within", "Harbour Town is an enclave within x."),
        ("connects with", "Harbour Town connects with x."),
        ("has use", "Harbour Town has use x."),
        ("{odd} [a|b]", "The {odd} [a|b] of Harbour Town is x."),
    ],
)
def test_a_fetched_label_is_worded_by_its_grammar(label, expected):
    assert only({"P9999": labelled("P9999", label)}, P9999=statement("x")).content == expected


def test_a_malformed_statement_is_counted_and_a_long_one_rejected():
    document = read(item(P281=[statement("1"), {"mainsnak": 3}, statement("x" * 5000)]))
    assert document.warnings == ("Left out as malformed: 1 of its statements.",)
    (found,) = extractions(document)
    assert (len(found.candidates), len(found.rejections)) == (1, 1)


def test_a_large_item_is_extracted_in_sections():
    document = read(item(P281=[statement(str(n)) for n in range(450)]))
    assert [len(found.candidates) for found in extractions(document)] == [200, 200, 50]
