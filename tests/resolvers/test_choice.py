import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimgraph.domain.authorities import Entity, NameInUse
from claimgraph.domain.errors import ModelUnavailable
from claimgraph.domain.language_model import Reply, Stop
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.providers.embedding import OnnxEmbedder
from claimgraph.resolvers import numista
from claimgraph.resolvers.choice import choose
from claimgraph.settings import DEFAULT_EMBEDDING_MODEL, Settings


@pytest.fixture(scope="module")
def embedder():
    return OnnxEmbedder(DEFAULT_EMBEDDING_MODEL, Settings().cache, Downloader(Reporter()))


def items(*entries):
    pairs = (entry.split(": ") for entry in entries)
    return [
        Entity(key=f"wikidata:Q{number}", label=label, description=description)
        for number, (label, description) in enumerate(pairs, 1)
    ]


def used(name, *claims, neighbours=()):
    return NameInUse(name, (), claims, neighbours)


class ScriptedModel:
    name = "test:scripted"

    def __init__(self, reply):
        self.reply = reply
        self.prompts = []

    async def complete(self, prompt):
        self.prompts.append(prompt)
        if isinstance(self.reply, Exception):
            raise self.reply
        return self.reply


MERCURY = items(
    "Mercury: smallest planet and closest to the Sun",
    "mercury: chemical element with symbol Hg, a liquid metal",
    "Mercury: Roman god of trade and messenger of the gods",
)
PARIS = items("Paris: capital and largest city of France", "Paris: city in Lamar County, Texas")
COINS = [
    numista.entity_from(
        {"id": n, "title": "5 Pfennigs", "issuer": {"name": by}, "min_year": a, "max_year": b}
    )
    for n, by, a, b in [
        (1, "Germany", 1950, 2001),
        (2, "Germany", 1874, 1889),
        (3, "Danzig", 1923, 1928),
    ]
]
CLOSE = used("5 Pfennigs", "The 5 Pfennigs coin was minted in Germany.")


@pytest.mark.parametrize(
    ("use", "candidates", "place"),
    [
        (used("Mercury", "Mercury orbits the Sun every 88 days."), MERCURY, 0),
        (used("Mercury", "Mercury is a toxic metal that was used in thermometers."), MERCURY, 1),
        (used("Mercury", "The Romans built a temple to Mercury."), MERCURY, 2),
        (used("Mercury (element)", "Mercury freezes at -39 °C."), MERCURY, 1),
        (used("Paris", "The Louvre is in Paris."), PARIS, 0),
        (used("Paris", "Paris is a small city in northeast Texas."), PARIS, 1),
        (used("5 Pfennigs", "The German 5 Pfennigs of 1875 weighs 2.5 g."), COINS, 1),
        (used("5 Pfennigs", "Danzig struck the 5 Pfennigs in copper-nickel."), COINS, 2),
        (used("N#3", "It is scarce."), COINS, 2),
    ],
)
async def test_context_decides_among_namesakes(embedder, use, candidates, place):
    model = ScriptedModel(None)
    choice = await choose(use, candidates, embedder, model)
    assert choice.chosen == choice.ranked[0][0] == candidates[place]
    assert model.prompts == []


@pytest.mark.parametrize(
    ("use", "candidates"),
    [
        (used("Orla Venn", "Orla Venn runs our seed swap."), items("Orla Venn: Irish footballer")),
        (used("Orla Venn", "Orla Venn is a geologist."), items("Orla Venn: Irish footballer")),
        (used("Orla Venn", "Orla Venn is a geologist."), items("Orla Vennberg: geologist")),
        (
            used("Orla Venn", "Orla Venn was born in 1990."),
            items("Orla Venn: painter (1801–1870)"),
        ),
        (used("Skylark", "Skylark deploys from the main branch."), items("Skylark: 1941 song")),
        (used("He", "He discovered helium."), items("He: chemical symbol of helium")),
        (used("5 Pfennigs", "The 5 Pfennigs is a small coin."), COINS),
        (CLOSE, COINS),
        (used("Paris", "Paris is large."), []),
    ],
)
async def test_it_abstains_and_keeps_the_candidates(embedder, use, candidates):
    choice = await choose(use, candidates, embedder)
    assert choice.chosen is None
    assert {entity for entity, _ in choice.ranked} == set(candidates)


async def test_the_other_subjects_of_a_document_move_the_ranking(embedder):
    for neighbours, first in [((), PARIS[0]), (("Lamar County", "Texas"), PARIS[1])]:
        use = used("Paris", "Paris has a rodeo.", neighbours=neighbours)
        assert (await choose(use, PARIS, embedder)).ranked[0][0] == first


async def test_a_repository_is_matched_by_its_own_name(embedder):
    found = [
        Entity(key="github:1", label="a/polars-book", description="A guide", prominence=90),
        Entity(key="github:2", label="b/polars", description="Fast dataframes", prominence=9000),
    ]
    for use in (used("Polars", "Polars is a dataframe library."), used("B/Polars")):
        assert (await choose(use, found, embedder)).chosen == found[1]


async def test_the_reason_gives_evidence_but_none_of_numistas_data(embedder):
    assert "texas" in (await choose(used("Paris", "Paris is in Texas."), PARIS, embedder)).why
    coin = await choose(used("5 Pfennigs", "Danzig struck the 5 Pfennigs."), COINS, embedder)
    assert coin.chosen and "danzig" not in coin.why.lower()


async def test_a_model_settles_a_close_choice_and_gets_claims_as_data(embedder):
    model = ScriptedModel(Reply('{"candidate": 2, "sure": true}', Stop.DONE))
    choice = await choose(CLOSE, COINS, embedder, model)
    (prompt,) = model.prompts
    data = json.loads(prompt.data)
    assert choice.chosen == choice.ranked[0][0]
    assert choice.chosen.description == data["candidates"][1]["description"]
    assert data["claims"] == list(CLOSE.claims)
    assert prompt.schema and CLOSE.name not in prompt.instructions
    assert model.name in choice.why


@pytest.mark.parametrize(
    "reply",
    [
        ModelUnavailable("Down."),
        Reply('{"candidate": 1, "sure": true}', Stop.CUT_OFF),
        Reply("The first one.", Stop.DONE),
        Reply('{"candidate": 1, "sure": false}', Stop.DONE),
        Reply('{"candidate": 0, "sure": true}', Stop.DONE),
        Reply('{"candidate": 9, "sure": true}', Stop.DONE),
    ],
)
async def test_a_model_that_fails_or_doubts_means_no_pin(embedder, reply):
    choice = await choose(CLOSE, COINS, embedder, ScriptedModel(reply))
    assert choice.chosen is None
    assert "model" in choice.why


TEXT = st.text("ab C(.\\*é東", max_size=12)


@settings(max_examples=40)
@given(TEXT.filter(str.strip), st.lists(TEXT, max_size=2), st.lists(TEXT, min_size=1, max_size=3))
def test_any_text_gives_a_repeatable_ranking(embedder, name, claims, texts):
    candidates = [
        Entity(key=f"wikidata:Q{n}", label=text, description=text[::-1] or None)
        for n, text in enumerate(texts, 1)
    ]
    first, again = (asyncio.run(choose(used(name, *claims), candidates, embedder)) for _ in "12")
    chances = [chance for _, chance in first.ranked]
    assert first == again
    assert chances == sorted(chances, reverse=True)
    assert 0 <= sum(chances) <= 1.002
