from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.matching import MatchQuery, fits
from claimgraph.domain.records import ExternalId, Subject


def subject(key, name, *aliases, kind=None, pin=None):
    pins = [ExternalId.model_construct(key=pin, namespace="wikidata")] if pin else []
    return Subject.model_construct(
        id=key, canonical_name=name, aliases=list(aliases), subject_class=kind, external_ids=pins
    )


def matched(query, *named, firm="ab"):
    return [fit.subject.id for fit in fits(query, [], named, firm) if fit.match]


def test_only_a_firm_name_of_one_subject_is_a_match():
    mercury, element = MatchQuery(text="mercury"), subject("a", "Quicksilver", "Mercury")

    assert matched(mercury, element, subject("b", "Mercury Records"), firm="a") == ["a"]
    assert matched(mercury, element, firm="") == []
    assert matched(mercury, element, subject("b", "Mercury (planet)"), firm="a") == []


def test_ruling_out_a_namesake_by_id_does_not_make_the_other_right():
    query = MatchQuery(text="Paris", external_ids=["wikidata:Q1"])
    named = subject("a", "Paris"), subject("b", "Paris", pin="wikidata:Q90")

    assert [(fit.subject.id, fit.match) for fit in fits(query, [], named, "ab")] == [("a", False)]


def test_a_subject_with_no_class_is_offered_for_a_class_but_not_matched():
    query = MatchQuery(text="Mercury", classes=["planet"], include_unclassed=True)
    named = subject("a", "Mercury"), subject("b", "Mercury", kind="metal")

    assert [(fit.subject.id, fit.match) for fit in fits(query, [], named, "ab")] == [("a", False)]


@given(st.lists(st.sampled_from(["GPT-4", "gpt-4", "GPT 4", "GPT-5", "Paris"]), max_size=5))
def test_candidates_are_in_order_and_a_match_is_the_only_one_of_its_name(names):
    named = [subject(str(place), name) for place, name in enumerate(names)]
    exact = [each.id for each in named if each.canonical_name.upper() == "GPT-4"]
    found = fits(MatchQuery(text="GPT-4"), [], named, exact)

    assert [fit.score for fit in found] == sorted((fit.score for fit in found), reverse=True)
    assert [fit.subject.id for fit in found if fit.match] == (exact if len(exact) == 1 else [])
