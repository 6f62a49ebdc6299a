import re
import time
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.judge_notes import would_meet
from claimgraph.domain.claims import Triple
from claimgraph.domain.judging import Clash
from claimgraph.judges.rules import Rules
from tests.judges.support import said

RULES = Rules()


def statement(marked):
    triple = re.search(r" <(.*)\|(.*)>", marked)
    subjects = re.findall(r"[\[{](.*?)[\]}]", marked)
    content = re.sub(r" <.*>| \{.*\}|\[(?:\w+=)?|\]", "", marked)
    return said(
        content, *subjects, triple=triple and Triple(predicate=triple[1], object_text=triple[2])
    )


def read_pairs():
    pairs = {}
    for line in Path(__file__).with_name("pairs.txt").read_text(encoding="utf-8").splitlines():
        if line.isupper():
            listed = pairs[line] = []
        elif " | " in line:
            listed.append(line)
    return pairs


PAIRS = read_pairs()
STATEMENTS = [
    statement(side)
    for lines in PAIRS.values()
    for line in lines
    for side in line.removesuffix(" !").split(" | ")
]


def verdict(first, second):
    if clash := RULES.clash(first, second):
        return clash.value
    if RULES.restates(first, second):
        return "RESTATES"
    return "DIFFERS" if RULES.differs(first, second) else "ALIKE"


def wrong_verdicts(line, expected):
    sides = [[statement(side)] for side in line.removesuffix(" !").split(" | ")]
    if not re.search(r"[{<]| !$", line):
        sides = [[one, replace(one, referents=())] for [one] in sides]
    return {verdict(*pair) for pair in product(*sides)} - {expected}


@pytest.mark.parametrize("expected", PAIRS)
def test_pairs(expected):
    wrong = {line: found for line in PAIRS[expected] if (found := wrong_verdicts(line, expected))}
    assert wrong == {}


def test_claims_that_hold_at_different_times_do_not_clash():
    def job(employer, start, end):
        start, end = (year and datetime(year, 1, 1, tzinfo=UTC) for year in (start, end))
        return said(f"Ida works at {employer}.", "Ida", valid_from=start, valid_until=end)

    assert RULES.clash(job("Acme", 2015, 2020), job("Globex", 2020, None)) is None
    assert RULES.clash(job("Acme", 2015, 2021), job("Globex", 2020, None)) is Clash.VALUE


def test_a_triple_is_read_from_its_fields_where_its_text_falls_short():
    def tower(predicate, text, **fields):
        return said(
            "See the survey.",
            "Varn",
            triple=Triple(predicate=predicate, object_text=text, **fields),
        )

    height = tower("height", "330", object_number=330, object_unit="m")
    assert RULES.clash(height, said("Varn is 300 m tall.", "Varn")) is Clash.NUMBER
    assert RULES.clash(height, said("Varn is 0.33 km tall.", "Varn")) is None
    opened = tower("opened on", "Easter", object_date=datetime(1911, 4, 16, tzinfo=UTC))
    assert RULES.clash(opened, said("Varn opened in May 1911.", "Varn")) is Clash.DATE


def test_a_hub_spreads_its_claims_over_many_slots():
    forms = (
        "has ticket {}",
        "works with Firm{}",
        "earned $5 in shop {}",
        "visited site {} in 2020",
    )
    claims = [said(f"Hub {form.format(n)}.", "Hub") for form in forms for n in range(200)]
    assert max(Counter(slot for claim in claims for slot in RULES.slots(claim)).values()) == 1


@pytest.mark.parametrize(
    "form",
    [
        "Item {} belongs to the Hub.",
        "The Hub has property number {}.",
        "The Hub has a shelf numbered {}.",
        "The Hub shipped crate {}.",
        "The Hub employs worker {}.",
        "The Hub opened store {} in the north.",
        "The Hub holds record {}.",
        "The Hub sold ticket #{}.",
        "Sensor {} of the Hub reads 20 degrees.",
    ],
)
def test_serial_numbers_are_not_rival_figures(form):
    claims = [said(form.format(number), "Hub") for number in (1, 17, 1911, 1924)]
    assert not any(RULES.clash(*pair) for pair in product(claims, claims))


@pytest.mark.parametrize(
    "piece",
    ["1,", "9", "one ", "a, ", "(", "(a) ", "Acme and ", "has 3 g, ", "5 May ", "is a ", "x-"],
)
def test_the_longest_claims_are_read_quickly(piece):
    first, second = (said(f"{name} {piece * 4000}"[:4000], name) for name in ("Acme", "Acme is"))
    started = time.process_time()
    assert len(RULES.slots(first)) <= 6
    verdict(first, second)
    assert time.process_time() - started < 1


WORDS = sorted({word for each in STATEMENTS for word in re.findall(r"\w+|\S", each.content)})
# Known sentences with some of their words replaced, which reaches far more rules than noise does.
EDITS = st.lists(
    st.tuples(st.integers(0, 12), st.sampled_from(WORDS) | st.text(max_size=3)), max_size=3
)


def edited(original, edits):
    words = original.content.split()
    for at, word in edits:
        words[at % len(words)] = word
    return replace(original, content=" ".join(words))


@given(st.integers(0, len(STATEMENTS) // 2 - 1), EDITS, EDITS)
def test_verdicts_are_symmetric_and_a_clash_implies_a_shared_slot(pair, edits, other_edits):
    first, second = map(edited, STATEMENTS[2 * pair :], (edits, other_edits))
    for ask in (RULES.clash, RULES.restates, RULES.differs):
        assert ask(first, second) == ask(second, first)
    if RULES.clash(first, second):
        assert would_meet(RULES, first, second)
        assert RULES.differs(first, second) and not RULES.restates(first, second)
    assert len(RULES.slots(first)) <= 6
    assert not RULES.differs(first, first)


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), min_size=1, max_size=9), st.data())
def test_any_words_can_be_judged(words, data):
    pick = st.sampled_from(words)
    text, mention, predicate = " ".join(words), data.draw(pick), data.draw(st.sampled_from(WORDS))
    triple = Triple(predicate=predicate, object_text=data.draw(st.sampled_from(WORDS)))
    for each in (said(text), said(text, mention), said(text, mention, triple=triple)):
        assert verdict(each, each) in {"ALIKE", "RESTATES"}


@given(st.integers(1, 10**6), st.integers(1, 10**6))
def test_figures_clash_only_when_they_differ_whatever_their_units(one, other):
    grams, kilos = said(f"Ceres weighs {one}.0 g."), said(f"Ceres weighs {other / 1000:,.4f} kg.")
    assert (RULES.clash(grams, kilos) is Clash.NUMBER) == (one != other)
    assert RULES.restates(grams, said(f"The mass of Ceres is {one * 1000:,} mg."))
