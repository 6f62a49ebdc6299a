import asyncio
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.chunks import cut
from claimgraph.documents.read import read_document
from claimgraph.domain.claims import Modality, Polarity, Role, Topic
from claimgraph.domain.documents import Chunk, Markup
from claimgraph.domain.extraction import Passage
from claimgraph.domain.language_model import Usage
from claimgraph.domain.names import name_key
from claimgraph.extractors.verbatim import VerbatimExtractor
from tests.support.shared import shared_path

MERCURY = Topic(name="Mercury (planet)", aliases=("Mercury",), external_ids=("wikidata:Q308",))
JUNE_12 = datetime(2019, 6, 12, tzinfo=UTC)


def extract(text, markup=Markup.MARKDOWN, known=(), topic=None, **about):
    topic = Topic(name=topic) if isinstance(topic, str) else topic
    names = {name_key(name): name for name in known}
    passage = Passage(Chunk(0, text), markup, topic=topic, known_names=names, **about)
    return run(passage)


def run(passage):
    # A loop of its own leaves the one that async tests share in place.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(VerbatimExtractor().extract(passage))


def contents(text, *args, **kwargs):
    return [each.claim.content for each in extract(text, *args, **kwargs).candidates]


def claim_of(text, **kwargs):
    [candidate] = extract(text, **kwargs).candidates
    return candidate.claim


def names_in(text, **kwargs):
    """The subjects of the only claim, with a star on the grammatical one."""
    mentions = claim_of(text, **kwargs).mentions
    return ["*" * (each.role is Role.SUBJECT) + each.topic.name for each in mentions]


def test_it_costs_nothing():
    extractor = VerbatimExtractor()
    assert (extractor.name, extractor.model) == ("verbatim", None)
    assert extractor.estimate(Passage(Chunk(0, "Bees fly far."), Markup.PLAIN)) == Usage()


@pytest.mark.parametrize(
    "sentence",
    [
        "The bridge opened in 1932.",
        "Water boils at 100 °C at sea level",
        "Bees pollinate flowers",
        "the backup runs at 02:00",
        "Search results are cached for an hour.",
        "In 1911 Amundsen reached the South Pole.",
        "After her death, Curie was buried in Sceaux.",
        "It is illegal to fish in Lake Varn.",
        "We use Redis for caching.",
        "Yahoo! was founded in 1994.",
        "C++ has std::vector.",
        "A std::map keeps its keys in order.",
        "Peter Moss joined Acme in 2020.",
        "Plan A failed in 2021.",
        "Rents fell by 35% in Oslo.",
        "Am 3. Oktober 1990 wurde Deutschland wiedervereinigt.",
        "Москва — столица России.",
        "故宫博物院位于北京市中心。",
        "東京は日本の首都です。",
        "서울은 대한민국의 수도이다.",
        "Madrid es la capital de España.",
        "दिल्ली भारत की राजधानी है।",
    ],
)
@pytest.mark.parametrize("markup", [Markup.MARKDOWN, Markup.PLAIN])
def test_a_fact_is_kept_alone_or_as_a_bullet(sentence, markup):
    assert contents(sentence, markup) == contents(f"- {sentence}", markup) == [sentence]


@pytest.mark.parametrize(
    "text",
    [
        "Is Oslo a large city?",
        "# Oslo is a city",
        "```\nOslo is a city.\n```",
        "| City | Fact |\n|---|---|\n| Oslo | Oslo is a city. |",
        "<!-- Oslo is a city. -->",
        "%% Oslo is a city. %%",
        "~~Oslo is in Sweden.~~",
        "- [ ] Ida renews the lease",
        "> [!example]\n> Ida owns a boat.",
        "Myth: Bats are blind.",
        "Install the package from the shelf.",
        "If the lamp fails, call the keeper.",
        "Project goals and plans",
        "Acme sells three things:",
        "The ferry stays in port if:\n\n- Oslo is frozen in\n- Ida is away",
        "Map of the city walls at night",
        "This makes Oslo a port.",
        "The figures are shown below.",
        "For example, Oslo has trams.",
        "It opened in 1871.",
        "They moved to Oslo.",
        "Some look odd.",
        "Two are red.",
        "By selling it, Ida Moss grew rich.",
        "The euro replaced it in 2002.",
        "If Oslo is warm enough, then yes, Ida can swim.",
        "We always work to improve Acme.",
        "_Above: Varn Lighthouse is lit at dusk._",
        "- [Big news](https://example.org) by Ida Moss: Acme gets a new look",
        "[Acme opens a new office](https://example.org/news)",
        "Acme was founded in {{year}}.",
        "All rights reserved by Acme.",
        "Diese Brücke wurde 1932 eröffnet.",
        "Она стоит на реке.",
        "它位于北京市中心。",
    ],
)
def test_what_does_not_stand_alone_is_dropped(text):
    assert contents(text) == []


def test_content_is_plain_and_the_quote_is_raw():
    quote = "**Varn** was [built](http://a.b/c.d) by [[people/Ida Moss#Life|Ida]]\n> &amp; `Bo`."
    text = f"> Oslo is a port. {quote} Bees fly far."
    candidate = extract(text).candidates[1]
    assert candidate.claim.content == "Varn was built by Ida & Bo."
    assert (candidate.quote, candidate.offset) == (quote, text.index(quote))
    assert ("Ida Moss", "Ida") in [(m.topic.name, m.text) for m in candidate.claim.mentions]


def test_sentences_end_after_units_but_not_after_titles():
    assert contents("Dr. J. Moss weighs 70 kg. Acme sells .NET tools.") == [
        "Dr. J. Moss weighs 70 kg.",
        "Acme sells .NET tools.",
    ]


def test_lines_without_stops_are_separate_facts():
    assert contents("Oslo has trams\nBergen has a funicular") == [
        "Oslo has trams",
        "Bergen has a funicular",
    ]


def test_facts_under_a_lead_in_are_kept():
    assert contents("Things learned in Norway:\n\n- Oslo has trams") == ["Oslo has trams"]


def test_openings_that_say_nothing_are_removed():
    assert contents("However, Oslo has trams.\n\nSpeed: Redis answers quickly.") == [
        "Oslo has trams.",
        "Redis answers quickly.",
    ]


def test_pages_are_unwrapped_and_their_furniture_dropped():
    text = (
        "12 Oslo Has Many Sights\n"
        "The Varn Lighthouse was built beside an old obser-\n"
        "vatory in 1871 and soon became a well-\n"
        "known landmark of the coast.\n"
        "f(x) = 2x + 1 is increasing.\fand Bergen has a funicular."
    )
    assert contents(text, Markup.PAGES) == [
        "The Varn Lighthouse was built beside an old observatory in 1871 and soon became a "
        "well-known landmark of the coast."
    ]


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Orla T. Venn founded Acme Corp. in Oslo.", ["*Orla T. Venn", "Acme Corp.", "Oslo"]),
        ("AC/DC toured Japan in March 1981.", ["*AC/DC", "Japan"]),
        ("The RX-78 runs Node.js and C++.", ["*RX-78", "Node.js", "C++"]),
        ("The French chemist Marie Curie won.", ["*Marie Curie"]),
        ("President Ida Moss visited the University of Oslo.", ["*Ida Moss", "University of Oslo"]),
        ("Acme's revenue fell on Monday.", ["Acme"]),
        ("The largest moon of Saturn is Titan.", ["Saturn", "Titan"]),
        ("Researchers found many new beetles.", []),
        ("The Moss–Venn Act passed in 1901.", ["*Moss–Venn Act"]),
        ("Item XK-2 bears the mark KB.", ["*XK-2"]),
        ("The 1998 World Cup was held in France.", ["*1998 World Cup", "France"]),
        ("The Ministry of Trade and Industry met.", ["*Ministry of Trade and Industry"]),
        ("Ida left the Bank of Oslo and Acme.", ["*Ida", "Bank of Oslo", "Acme"]),
        ("Google bought Acme.", ["*Google", "Acme"]),
        ("Ida Moss moved to Zu\u0308rich.", ["*Ida Moss", "Zu\u0308rich"]),
        ("Ida Moss calls the city 北京 in letters.", ["*Ida Moss"]),
        ("Redis reads README.md under RFC 2119 and MAX_SIZE.", ["*Redis"]),
        ("Berlin hat viele Brücken über den Fluss.", ["*Berlin"]),
        ("故宫博物院位于市中心。", ["*故宫博物院"]),
    ],
)
def test_proper_names_are_subjects(sentence, names):
    assert names_in(sentence) == names


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("A kite is made of silk.", ["*kite"]),
        ("Most box kites have two cells.", ["*box kite"]),
        ("Yeast turns sugar into gas.", ["*Yeast"]),
        ("The weight of a kite is small.", ["kite"]),
        ("When glaciers melt, there is a flood.", ["glacier"]),
        ("In a kite, there are two spars.", ["kite"]),
        ("The bridge opened in 1932.", []),
        ("Many things are heavy.", []),
    ],
)
def test_a_general_statement_is_filed_under_its_head_term(sentence, names):
    assert names_in(sentence) == names


@pytest.mark.parametrize("sentence", ["Spiders have eight legs.", "Orla Venn works at Acme Corp."])
def test_a_sentence_that_stands_alone_reads_the_same_in_any_note(sentence):
    alone, in_note = claim_of(sentence), claim_of(sentence, topic=MERCURY)
    assert alone.content == in_note.content == sentence
    assert alone.mentions[0] in in_note.mentions


def test_a_known_name_is_found_in_the_plural():
    names = names_in("Acme sells Varn thalers.", known=["Varn thaler"])
    assert names == ["*Acme", "Varn thaler"]


def test_a_biography_keeps_to_its_subject():
    text = "Orla Mae Venn married Tom Venn. Venn lives in Oslo."
    claims = [each.claim for each in extract(text, topic="Orla Venn").candidates]
    assert [claim.mentions[0].topic.name for claim in claims] == ["Orla Venn", "Orla Venn"]


MANUAL = "Set `a_b`, `c_d`, `e_f` and `g_h`.\n\n```\nrun\n```\n\n"


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("`prune` removes old files.", ["Varn: “prune” removes old files."]),
        ("`varn-cli` prints a report.", ["varn-cli prints a report."]),
        ("The default cache size is 64 MB.", ["Varn: The default cache size is 64 MB."]),
        ("The start date of 2021-02-30 is invalid in Varn.", []),
        ("A Varn report is written to disk.", []),
        ("Varn 2.0 fixed the bug.", []),
        ("`prune` - removes the old files that Varn has left behind", []),
    ],
)
def test_a_manual_gives_its_rules_but_not_its_examples(sentence, claims):
    assert contents(MANUAL + sentence, topic="Varn") == claims


def test_a_known_subject_does_not_catch_the_common_word():
    known = ["Status", "Will", "Tide Table", "Mercury"]
    assert names_in("Acme will show the status in a tide table.", known=known) == [
        "*Acme",
        "Tide Table",
    ]
    assert names_in("Will joined Mercury Records.", known=known) == ["*Will", "Mercury Records"]


@pytest.mark.parametrize(
    ("before", "subject"),
    [("Orla Venn runs Acme.", "Orla Venn"), ("Orla Venn married Ida Venn.", "Venn")],
)
def test_a_surname_means_the_one_person_who_has_it(before, subject):
    claim = extract(f"{before} Venn lives in Oslo.").candidates[-1].claim
    assert claim.mentions[0].topic.name == subject


def test_the_topic_keeps_its_ids_and_the_wording_used():
    [mention] = claim_of("Mercury has no moons.", topic=MERCURY).mentions
    assert (mention.topic, mention.text, mention.role) == (MERCURY, "Mercury", Role.SUBJECT)


@pytest.mark.parametrize(
    ("topic", "text", "last"),
    [
        (MERCURY, "It has no moons.", "Mercury has no moons."),
        (MERCURY, "Mercury is near the Sun. Its core is iron.", "Mercury's core is iron."),
        (MERCURY, "The planet spins slowly.", "Mercury spins slowly."),
        (MERCURY, "## Facts\n- Has no moons", "Mercury has no moons"),
        (MERCURY, "- Visited in 1974", "Mercury: visited in 1974"),
        (MERCURY, "- Radius: 2,440 km", "Mercury, radius: 2,440 km"),
        (MERCURY, "- Venus is larger\n- Has no moons", "Mercury has no moons"),
        (MERCURY, "\x1b[32mIt has no moons.\x1b[0m", "Mercury has no moons."),
        (MERCURY, "The surface is grey.", "Mercury: The surface is grey."),
        (MERCURY, "## Venus\nIt has thick clouds.", "Venus has thick clouds."),
        ("Varn Thaler", "It was struck in Oslo. It weighs 28 g.", "Varn Thaler weighs 28 g."),
        ("Varn cent", "The Varn cent is a coin. It weighs 2 g.", "The Varn cent weighs 2 g."),
        ("Varn cent", "The Varn cent is old. In 1998, it fell.", "In 1998, the Varn cent fell."),
        (MERCURY, "It spins slowly.\n\nWho built the Mercury probe?", "Mercury spins slowly."),
        (None, "Acme Ltd. is in Oslo. The firm sells nuts.", "Acme Ltd. sells nuts."),
        ("Orla Venn", "She met Ida Moss. She left in 2001.", "Orla Venn left in 2001."),
        ("Varn", "Ida Moss is the team lead.", "Varn: Ida Moss is the team lead."),
        ("Varn", "## Features\n- Uses OAuth 2.0", "Varn uses OAuth 2.0"),
        ("2 Skilling", "The coin weighs 1.5 g.", "2 Skilling weighs 1.5 g."),
        ("Orla Venn", "## Awards\nIn 1998, she won a medal.", "In 1998, Orla Venn won a medal."),
        ("Einstein", "He was born in Ulm.", "Einstein was born in Ulm."),
        ("Corvid 7", "The battery lasts an hour.\nIt costs $90.", "Corvid 7 costs $90."),
        ("Varn", "Our billing service.\nIt uses Redis.", "Varn uses Redis."),
        ("Varn Lighthouse", "The tower has 90 steps.", "Varn Lighthouse has 90 steps."),
        ("Acme Ltd", "They employ 40 people.", "Acme Ltd employs 40 people."),
        ("Acme Ltd", "- 240 employees", "Acme Ltd has 240 employees"),
        ("Corvid 7", "- Not waterproof", "Corvid 7 is not waterproof"),
        ("Oslo", "Population: 709,037", "Oslo, population: 709,037"),
        ("Москва", "Она стоит на реке.", "Москва стоит на реке."),
        (None, "Orla Venn works at Acme. She lives in Oslo.", "Orla Venn lives in Oslo."),
    ],
)
def test_a_subject_left_unsaid_is_supplied(topic, text, last):
    claim = extract(text, topic=topic).candidates[-1].claim
    assert claim.content == last
    opening = last.removeprefix("In 1998, ").removeprefix("The ").removeprefix("the ")
    assert opening.startswith(claim.mentions[0].text)


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        (MERCURY, "Mercury was visited by Mariner 10. It is gone."),
        (MERCURY, "Mercury has a core. It is gone."),
        (MERCURY, "## Atmosphere\nIt is gone."),
        (MERCURY, "He is gone."),
        ("Orla Venn", "Orla Venn hired Ida Moss. She is gone."),
        ("Orla Venn", "Orla Venn was born in Oslo. It is gone."),
        (None, "Acme bought Widget. The company is gone."),
        ("Corvid 7", "The battery lasts an hour. It is gone."),
        ("Varn Abbey", "The chapel seats 40.\nIt is gone."),
        ("Orla Venn", "She married Tom Venn.\nHe is gone."),
        ("Acme Ltd", "Acme Ltd has 40 shops. They are gone."),
    ],
)
def test_an_ambiguous_subject_is_not_guessed(topic, text):
    assert not [content for content in contents(text, topic=topic) if "gone" in content]


def test_a_chunk_that_begins_in_mid_section_has_no_antecedent():
    passage = Passage(Chunk(7000, "It is gone.", ("Mercury",)), Markup.MARKDOWN, "Mercury", MERCURY)
    assert run(passage).candidates == ()


def test_a_sentence_about_something_else_is_not_filed_under_the_topic():
    assert names_in("Venus has thick clouds.", topic=MERCURY) == ["*Venus"]


@pytest.mark.parametrize(
    ("title", "claims"),
    [
        ("Board meeting 2019-06-12", ["Board meeting 2019-06-12: Rents rose 4% in May."]),
        ("How to read a rent bill", ["Rents rose 4% in May."]),
    ],
)
def test_only_a_title_that_gives_a_setting_is_a_prefix(title, claims):
    assert contents("Rents rose 4% in May.", title=title) == claims


def test_an_article_lends_its_lead_subject():
    text = "Acme is a firm in Oslo.\n\nWe hired 40 people in 2020."
    assert contents(text, title="A year of fast growth")[-1] == "Acme: We hired 40 people in 2020."


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Acme opened yesterday.", "Acme opened on 2019-06-11."),
        ("Acme is closed until tomorrow.", "Acme is closed until 2019-06-13."),
        ("Today Acme has 40 shops.", "As of 2019-06-12 Acme has 40 shops."),
        ("Last year Acme earned $4m.", "In 2018 Acme earned $4m."),
        ("Acme moved last month.", "Acme moved in May 2019."),
        ("Acme moved three days ago.", "Acme moved on 2019-06-09."),
    ],
)
def test_relative_dates_need_the_date_of_the_source(written, meant):
    assert contents(written, published_at=JUNE_12) == [meant]
    assert contents(written) == []


@pytest.mark.parametrize("text", ["Acme opens next Friday.", 'Ida said "Acme opened yesterday".'])
def test_an_unsafe_relative_date_is_dropped(text):
    assert contents(text, published_at=JUNE_12) == []


@pytest.mark.parametrize("text", ["Ida reads USA Today.", "Ida left in the last year of the war."])
def test_what_only_looks_like_a_relative_date_is_kept(text):
    assert contents(text) == [text]


def test_a_journal_entry_counts_from_its_own_date():
    text = "## 2019-07-01\nAcme opened yesterday."
    assert contents(text, published_at=JUNE_12) == ["Acme opened on 2019-06-30."]


@pytest.mark.parametrize(
    ("sentence", "confidence"),
    [
        ("Acme opened in May.", 0.9),
        ("Acme employs about 40 people.", 0.85),
        ("According to Ida, Acme is growing.", 0.77),
        ("Acme is probably growing.", 0.72),
        ("Acme may be growing.", 0.54),
        ("Ida says Acme may be growing.", 0.46),
        ("Berlin hat vielleicht mehr Brücken als Venedig.", 0.54),
    ],
)
def test_hedging_and_attribution_lower_confidence(sentence, confidence):
    assert claim_of(sentence).confidence == confidence


@pytest.mark.parametrize(
    ("sentence", "modality", "polarity"),
    [
        ("Oslo is best known for ships.", Modality.FALSIFIABLE, Polarity.ASSERTED),
        ("Oslo is a beautiful city.", Modality.EVALUATIVE, Polarity.ASSERTED),
        ("I love Oslo in winter.", Modality.EXPERIENTIAL, Polarity.ASSERTED),
        ("A knot is defined as one sea mile an hour.", Modality.CONSTITUTIVE, Polarity.ASSERTED),
        ("If Oslo were warmer, palms would grow.", Modality.FALSIFIABLE, Polarity.HYPOTHETICAL),
    ],
)
def test_plain_wording_sets_modality_and_polarity(sentence, modality, polarity):
    claim = claim_of(sentence)
    assert (claim.modality, claim.polarity) == (modality, polarity)


def test_an_overlong_sentence_is_rejected_and_the_next_is_read():
    extraction = extract("Acme sells " + "nuts and " * 600 + "bolts. Oslo has trams.")
    assert [each.claim.content for each in extraction.candidates] == ["Oslo has trams."]
    assert "4,000" in extraction.rejections[0].reason


@pytest.mark.parametrize("filler", ["And so on. ", "lorem ipsum dolor sit amet. ", "好吗？"])
def test_the_last_sentence_of_a_huge_paragraph_is_found(filler):
    text = filler * (250_000 // len(filler)) + " The Varn Lighthouse is 41 m tall."
    assert contents(cut(text, Markup.MARKDOWN)[-1].text)[-1] == "The Varn Lighthouse is 41 m tall."


PIECES = [
    *"*_`[]()<>!#&\\|~-.,:?\"'\n\r\t\f\0 ",
    *["\n\n", "\n- ", "\n> ", "\n# ", "[[Oslo]]", "[[", "]]", "&amp;", "<br>", "<http://a.b/%41>"],
    *["Oslo has trams. ", "It is ", "Acme ", "was ", "The coin ", "'s ", "yesterday", "In 1911, "],
    *[
        "If ",
        "then ",
        "However, ",
        "北京是首都。",
        "Das ist ",
        "der ",
        "\u00ad",
        "ß",
        "3 g. ",
        "🔁",
    ],
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from(Markup),
    st.sampled_from([None, MERCURY]),
)
def test_every_quote_is_where_it_says(noise, markup, topic):
    text = f"Bergen has a funicular.\n\nOslo {noise} has trams. {noise}"
    candidates = extract(text, markup, topic=topic, published_at=JUNE_12).candidates
    assert candidates[0].quote == "Bergen has a funicular."
    assert all(each.quote and text.startswith(each.quote, each.offset) for each in candidates)


def test_a_real_vault_gives_claims_with_true_quotes():
    found = 0
    for path in shared_path("data/vault-obsidian-tasks/vault/Getting Started").rglob("*.md"):
        document = read_document(path.read_bytes(), path.name)
        for chunk in cut(document.text, document.markup):
            for each in extract(chunk.text, topic=document.topic).candidates:
                assert document.text.startswith(each.quote, chunk.start + each.offset)
                assert "[[" not in each.claim.content or "`" in each.quote
                found += 1
    assert found > 50


@pytest.mark.parametrize(
    ("topic", "text", "expected"),
    [
        ("Tarn Dam", "The dam is 185 m high.", ["Tarn Dam is 185 m high."]),
        ("Corvid 7", "The drone weighs 249 g.", ["Corvid 7 weighs 249 g."]),
        ("Corvid 7", "## Ports\n\nIt has two ports.", ["Corvid 7 has two ports."]),
        ("Corvid 7", "## Battery\n\nIt weighs 80 g.", []),
        (
            "Varn",
            "31 m tall.\n\nElevation - 210 m",
            ["Varn is 31 m tall.", "Varn, elevation: 210 m"],
        ),
        (
            "Ostby",
            "A market town in Norway. It was founded in 1624.",
            ["Ostby is a market town in Norway.", "Ostby was founded in 1624."],
        ),
        ("Ostby", "A photo of the town.", []),
        (
            "Corvid 7",
            "| Spec | Value |\n|-|-|\n| **Weight** | 249 g |",
            ["Corvid 7, weight: 249 g"],
        ),
        ("Corvid 7", "| Rival | Weight |\n|-|-|\n| Kestrel | 300 g |", []),
        (None, "# Notes on Varn Tower\n\nIt is 31 m tall.", ["Varn Tower is 31 m tall."]),
        (None, "# Meeting notes\n\nIt is 31 m tall.", []),
    ],
)
def test_facts_that_leave_their_subject_to_the_note(topic, text, expected):
    candidates = extract(text, topic=topic).candidates
    assert [each.claim.content for each in candidates] == expected
    assert all(each.claim.mentions[0].role is Role.SUBJECT for each in candidates)
    assert all(text.startswith(each.quote, each.offset) for each in candidates)


def test_a_first_name_means_the_person_whose_note_it_is():
    text = "Ines works at Ferrox."
    assert names_in(text, topic="Ines Duarte") == ["*Ines Duarte", "Ferrox"]
    assert names_in("Oslo is 47 km away.", topic="Oslo Gardermoen") == ["*Oslo"]
