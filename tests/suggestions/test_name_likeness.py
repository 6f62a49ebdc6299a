import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.name_likeness import blocking_keys, compare, parse_name, short_forms

WORDS = "Orla O. T. Tess Venn Vann Venns Acme Inc GmbH of the Dr Zürich Zurich 5 II OV OTV"
names = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)


def likeness(one, other):
    return compare(parse_name(one), parse_name(other))


def brought_together(one, other):
    one, other = parse_name(one), parse_name(other)
    ours, theirs = set(blocking_keys(one)), set(blocking_keys(other))
    return bool(ours & theirs or ours & short_forms(other) or theirs & short_forms(one))


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        ("Orla Venn", "Orla T. Venn", "middle initial"),
        ("Orla Venn", "Orla V. Venn", "middle initial"),
        ("Orla Tess Venn", "Orla T. Venn", "middle initial"),
        ("O. Venn", "Orla Venn", "initials"),
        ("Venn, Orla", "Orla Venn", "order"),
        ("Dr. Orla Venn", "Orla Venn", "title"),
        ("University of Oxford", "Oxford University", "main words"),
        ("Café Zürich", "Cafe Zurich", "accents"),
        ("Løkke", "Lokke", "accents"),
        ("Marks & Spencer", "Marks and Spencer", "punctuation"),
        ("Node.js", "NodeJS", "same letters"),
        ("GPT-4", "GPT4", "same letters"),
        ("Morgan dollars", "Morgan dollar", "plural"),
        ("Battery", "Batteries", "plural"),
        ("Acme", "Acme, Inc.", "legal form"),
        ("Acme S.A.", "Acme", "legal form"),
        ("Acme Corp", "Acme Corporation", "legal form"),
        ("Lowell Observatory", "Lowell Obsevratory", "one letter"),
        ("Kubernetes", "Kubernets", "one letter"),
        ("WHO", "World Health Organization", "acronym"),
        ("U.S.A.", "United States of America", "acronym"),
        ("Mercury", "Mercury (planet)", "brackets"),
    ],
)
def test_alike(one, other, reason):
    assert reason in likeness(one, other).reason
    assert brought_together(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("GPT-4", "GPT-5"),
        ("5 Pfennigs", "10 Pfennigs"),
        ("Python 3.1", "Python 31"),
        ("Flight 1 to 2", "Flight 2 to 1"),
        ("C++", "C#"),
        ("C", "C++"),
        ("Henry VIII", "Henry XIII"),
        ("Henry V Tudor", "Henry Tudor"),
        ("Orla Venn Jr.", "Orla Venn"),
        ("Orla T. Venn", "Orla K. Venn"),
        ("Orla Venn", "Owen Venn"),
        ("Mercury (planet)", "Mercury (element)"),
        ("Gambia", "Zambia"),
        ("Austria", "Australia"),
        ("Vitamin A", "Vitamin B"),
        ("서울", "서울대"),
    ],
)
def test_unlike(one, other):
    assert likeness(one, other) is None


@given(names, names)
def test_likeness_is_mutual_and_blocking_finds_it(one, other):
    assert likeness(one, other) == likeness(other, one)
    assert not likeness(one, other) or brought_together(one, other)


@given(st.text("abcde", min_size=7, max_size=10), st.data())
def test_blocking_survives_any_one_slip(word, data):
    place = data.draw(st.integers(1, len(word) - 2))
    head, here, after, tail = word[:place], word[place], word[place + 1], word[place + 2 :]
    for slipped in (after, "z" + after, after + here, "z" + here + after):
        assert brought_together(word, head + slipped + tail)


@given(st.text(min_size=1).filter(str.strip), st.integers(0, 99), st.integers(100, 199))
def test_any_name_differs_from_itself_with_another_number(name, one, other):
    assert likeness(f"{name} {one}", f"{name} {other}") is None
