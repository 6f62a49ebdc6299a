import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimgraph.domain.claim_samples import SampledClaim
from claimgraph.domain.progress import Reporter
from claimgraph.domain.splits import Splitter, masked
from claimgraph.downloads import Downloader
from claimgraph.providers.embedding import OnnxEmbedder
from claimgraph.settings import Settings
from tests.suggestions.samples import BAND, COIN, METAL, PERSON, PLANET


@pytest.fixture(scope="module")
def divide():
    chosen = Settings()
    downloader = Downloader(Reporter(), chosen.offline)
    embedder = OnnxEmbedder(chosen.embedding_model, chosen.cache, downloader)
    splitter = Splitter(embedder.embed, embedder.word_rank)

    def divide(name, texts, min_score=0.5, neighbours=(), documents=()):
        claims = [SampledClaim(text, text, name, neighbours, documents) for text in texts]
        return splitter.divide([name], claims, min_score)

    return divide


def groups(division):
    return {frozenset(claim.id for claim in group.claims) for group in division.groups}


@pytest.mark.parametrize("planets", range(2, 6))
@pytest.mark.parametrize("metals", range(2, 6))
def test_the_planet_and_the_metal_come_apart(divide, planets, metals):
    found = divide("Mercury", PLANET[:planets] + METAL[:metals])
    assert groups(found) == {frozenset(PLANET[:planets]), frozenset(METAL[:metals])}


def test_three_things_give_three_groups_with_their_own_words(divide):
    found = divide("Mercury", PLANET + METAL + BAND)

    assert groups(found) == set(map(frozenset, (PLANET, METAL, BAND)))
    assert "sun" in found.groups[0].words
    assert not any("mercury" in group.words for group in found.groups)


@pytest.mark.parametrize("size", range(1, 7))
def test_varied_facts_of_one_thing_stay_together(divide, size):
    assert divide("Orla Venn", PERSON[:size]) is None
    assert divide("Morgan dollar", COIN[:size]) is None


def test_a_shared_neighbour_or_document_binds_the_groups(divide):
    apart = divide("Mercury", PLANET + METAL, 0).score
    assert divide("Mercury", PLANET + METAL, 0, neighbours=["x"]).score < apart
    assert divide("Mercury", PLANET + METAL, 0, documents=["x"]).score < apart


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("Morgan dollar", "The Morgan dollar is silver.", ("it is silver.", True)),
        ("Orla Venn", "In 1990, Venn joined Acme.", ("In 1990, it joined Acme.", True)),
        ("Java (island)", "Rice grows on Java.", ("Rice grows on it.", False)),
        ("C++", "C++ is not JavaScript.", ("it is not JavaScript.", True)),
    ],
)
def test_the_name_is_masked(name, content, expected):
    assert masked(SampledClaim("", content, name, ["other"], []), [name]) == expected


@settings(max_examples=25)
@given(st.lists(st.sampled_from(PLANET + METAL + COIN + ["Mercury", "?"]), min_size=4, max_size=12))
def test_the_groups_hold_each_claim_once(divide, texts):
    found = divide("Mercury", texts, 0)

    assert sorted(claim.id for group in found.groups for claim in group.claims) == sorted(texts)
    assert min(len(group.claims) for group in found.groups) >= 2
    assert 0 <= found.score <= 1


def test_a_place_that_other_things_are_in_stays_whole(divide):
    bands = [f"The band {name} was formed in Leeds." for name in ("Ash", "Elm", "Oak", "Yew")]
    twins = [f"Leeds and {city} are twin cities." for city in ("Lille", "Brno", "Durban")]
    texts = [*bands, "Leeds is where the band Fir was formed.", *twins]

    assert divide("Leeds", texts, neighbours=["another"], min_score=0.3) is None
