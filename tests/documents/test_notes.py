from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.documents.chunks import cut
from claimgraph.documents.read import read_document
from claimgraph.domain.claims import Topic

BODY = "The tower is 41 m tall."
DAY = datetime(2019, 6, 12, tzinfo=UTC)
BOMB = "a0: &a0 [x, x]\n" + "\n".join(
    f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]" for level in range(1, 10)
)


def read(text, name="note.md"):
    return read_document(text.encode(), name)


def with_header(header, name="note.md"):
    return read(f"---\n{header}\n---\n{BODY}\n", name)


def test_front_matter_is_read_and_stays_in_the_text():
    document = with_header(
        "title: Mercury\naliases: [Hermes]\ntags: '#space, planet'\nauthor: [Ida Moss, Bo Lund]\n"
        "date: 2019-06-12\nid: 007\nwikidata: q308\nnumista: 1492\nexternal_ids: [jpl:199]"
    )
    assert document.text.startswith("---\ntitle")
    assert document.topic == Topic(
        name="Mercury",
        aliases=("Hermes",),
        external_ids=("wikidata:Q308", "numista:1492", "jpl:199"),
    )
    assert (document.tags, document.author) == (("space", "planet"), "Ida Moss, Bo Lund")
    assert (document.published_at, document.handle, document.warnings) == (DAY, "007", ())


def test_toml_front_matter_is_read():
    document = read(f'+++\ntitle = "Varn"\ndate = 2019-06-12\n+++\n{BODY}')
    assert (document.title, document.published_at) == ("Varn", DAY)


@pytest.mark.parametrize(
    "value", ["[Old, Older]", "'[[Old|the old one]], [[Older#Part]]'", "\n- [[Old]]\n- Older"]
)
def test_supersedes_takes_lists_and_wikilinks(value):
    assert with_header(f"supersedes: {value}").supersedes == ("Old", "Older")


@pytest.mark.parametrize(
    "header",
    [
        "title: [unclosed",
        "title: a: b",
        "title: {nested: map}",
        "title: [one, two]",
        f"aliases: [{'名' * 3000}]",
        "date: 2019-02-30",
        "date: 01/02/2024",
        "date: soon",
        "wikidata: 93",
        "a: " + "[" * 1000,
        BOMB,
    ],
    ids=lambda header: ascii(header[:20]),
)
def test_broken_front_matter_warns_and_the_body_is_read(header):
    document = with_header(header)
    assert len(document.warnings) == 1
    assert document.published_at is None
    assert [chunk.text for chunk in cut(document.text, document.markup)] == [BODY]


@pytest.mark.parametrize("text", [f"---\ntitle: Varn\n\n{BODY}", f"---\n{BODY}\n\n---\nMore."])
def test_text_after_a_rule_is_not_lost(text):
    document = read(text)
    assert document.warnings
    assert BODY in cut(document.text, document.markup)[0].text


@given(
    st.dictionaries(
        st.sampled_from(["title", "aliases", "tags", "date", "id", "supersedes", "wikidata"]),
        st.lists(st.sampled_from([*"[]{}&*!:,'\"#- \n1aÉ.", "\\ud800", "2019", "\u00ad"])).map(
            "".join
        ),
    )
)
def test_no_front_matter_costs_the_body(fields):
    document = with_header("\n".join(f"{key}: {value}" for key, value in fields.items()))
    assert BODY in cut(document.text, document.markup)[-1].text
    assert document.model_dump_json()


@pytest.mark.parametrize(
    "opening",
    [
        "2019-06-12",
        "## 12 June 2019",
        "# Varn\n\n*Wednesday, June 12th, 2019*",
        "Varn\n====\n2019/06/12",
        "Title: Varn\nAuthor: Ida Moss\n**Date:** 12.06.2019",
        "2019年6月12日",
        "[[2019-06-12]]",
    ],
)
def test_a_leading_date_line_is_the_publication_date(opening):
    assert read(f"{opening}\n\n{BODY}").published_at == DAY


@pytest.mark.parametrize(
    "text", ["It opened on 12 June 2019.", f"{BODY}\n2019-06-12", "# June 2019", "1984\n\nA novel."]
)
def test_other_dates_are_not(text):
    assert read(text).published_at is None


def test_front_matter_outranks_the_date_line():
    assert read("---\ncreated: 2019-06-12\n---\n2020-01-01\n").published_at == DAY


def test_an_offset_is_honoured():
    assert with_header("date: 2019-06-12T09:00+09:00").published_at == DAY


@given(
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d.%m.%Y", "%Y/%m/%d"]),
)
def test_every_clear_spelling_gives_its_day(day, spelling):
    assert read(f"{day:{spelling}}\n{BODY}").published_at.date() == day


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_an_ambiguous_date_is_never_guessed(day, spelling):
    document = read(f"Date: {day:{spelling}}\n{BODY}")
    if day.day > 12 or day.day == day.month:
        assert document.published_at.date() == day
    else:
        assert document.published_at is None
        assert "YYYY-MM-DD" in document.warnings[0]


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("Mercury (planet).md", "# Mercury", ("Mercury (planet)", "Mercury")),
        ("Mercury.md", "# Why Mercury is hot", ("Mercury",)),
        ("Node.js.md", "", ("Node.js",)),
        ("varn-lighthouse.md", "# Varn Lighthouse", ("Varn Lighthouse", "varn-lighthouse")),
        ("varn.md", "Ships pass Varn daily.", ("Varn",)),
        ("draft2.md", "# Museum of Natural History", ("Museum of Natural History",)),
        ("a.txt", "Morgan dollar\n\nIt is silver.", ("Morgan dollar",)),
        ("故宫.md", "", ("故宫",)),
    ],
)
def test_a_title_that_names_a_thing_is_the_topic(name, text, names):
    topic = read(text, name).topic
    assert (topic.name, *topic.aliases) == names


def test_a_qualifier_shows_that_a_sentence_is_the_title_of_a_work():
    assert read(BODY, "The Tide Is High (song).md").topic.name == "The Tide Is High (song)"


def test_a_file_name_that_is_part_of_a_name_is_no_topic():
    assert read("The Varn Tower is tall.", "tower.txt").topic is None


@pytest.mark.parametrize(
    "title",
    [
        "Index",
        "README",
        "Meeting notes",
        "2024-03-01",
        "March 2024",
        "How to brew tea",
        "Is tea healthy?",
        "Acme acquires Widget",
        "Acme Acquires Widget",
        "Storm closes the harbour for three days",
        "Adding and Removing Harbour Lights",
        "IMG_2041",
        "ADR-0007",
        "Untitled 3",
    ],
)
def test_other_titles_give_no_topic(title):
    assert read(f"# {title}\n\n{BODY}", f"{title}.md").topic is None
