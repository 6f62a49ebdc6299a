from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain import duplicates
from claimgraph.domain.claim_samples import Sample, SampledClaim
from claimgraph.domain.duplicates import Identity, Surroundings, candidate_pairs, survivor


def subject(key, *names, pins=(), same_as=(), might_be=()):
    return Identity(key, list(names), list(pins), list(same_as), list(might_be))


def scores(*subjects, distinct=()):
    pairs, _ = candidate_pairs(subjects, {frozenset(pair) for pair in distinct})
    return {"".join(sorted(pair.one.id + pair.other.id)): pair.score for pair in pairs}


def test_ids_bring_together_and_keep_apart():
    paris = subject("a", "Paris", pins=["wikidata:Q90"], same_as=["nomisma:paris"])

    assert scores(paris, subject("b", "Lutetia", pins=["nomisma:paris"]))["ab"] > 0.9
    assert scores(paris, subject("b", "Lutèce", might_be=[("wikidata:Q90", 0.8)]))["ab"] > 0.4
    assert scores(paris, subject("b", "Paris", pins=["wikidata:Q830149"])) == {}
    assert scores(paris, subject("b", "Paris", pins=["nomisma:paris_tx"])) == {}


def test_a_shared_alias_counts_unless_the_names_differ_in_a_number():
    assert "ab" in scores(subject("a", "Mumbai", "Bombay"), subject("b", "Bombay"))
    family = [subject("a", "GPT-4", "GPT"), subject("b", "GPT-5", "GPT"), subject("c", "GPT")]
    assert scores(*family) == {}


def test_a_name_that_fits_several_is_weaker_evidence():
    short, john = subject("a", "J. Smith"), subject("b", "John Smith")
    assert scores(short, john, subject("c", "Jane Smith"))["ab"] < scores(short, john)["ab"]


def test_a_block_that_is_too_large_is_counted():
    crowd = [subject(str(n), "Smith") for n in range(duplicates.LARGEST_BLOCK + 1)]
    pairs, skipped = candidate_pairs(crowd, set())
    assert (pairs, skipped > 0) == ([], True)


def test_claims_speak_for_and_against():
    def score(ours, theirs):
        (pair,), _ = candidate_pairs([subject("a", "Orla Venn"), subject("b", "O. Venn")], set())
        samples = {
            key: Sample(1, [SampledClaim(key, content, "", neighbours, [])])
            for key, (content, *neighbours) in (("a", ours), ("b", theirs))
        }
        Surroundings(samples).weigh(pair, {"lab": "The lab"})
        return pair.score

    plain = score(["Orla Venn sings."], ["O. Venn rows."])
    assert score(["Orla Venn sings.", "lab"], ["O. Venn rows.", "lab"]) > plain
    assert score(["Orla Venn studies red tides."], ["O. Venn studied red tides."]) > plain
    assert score(["Orla Venn met O. Venn.", "b"], ["Orla Venn met O. Venn.", "a"]) < plain


def test_the_survivor_is_pinned_or_else_better_known_or_else_more_fully_named():
    def kept(claims, pins=()):
        pair = duplicates.Pair(subject("a", "Orla Venn", pins=pins), subject("b", "Orla T. Venn"))
        return survivor(pair, dict(zip("ab", claims, strict=True)))[1].id

    assert [kept((1, 9), ["orcid:1"]), kept((2, 1)), kept((1, 1))] == ["a", "a", "b"]


@given(
    st.lists(
        st.tuples(st.sampled_from(["Orla Venn", "Orla T. Venn", "O. Venn", "OV"]), st.booleans()),
        max_size=6,
    ),
    st.sets(st.sampled_from(["ab", "ac", "bc", "cd"])),
)
def test_no_pair_clashes_or_is_marked_distinct_and_order_does_not_matter(rows, distinct):
    subjects = [
        subject(key, name, pins=[f"orcid:{key}"] * pinned)
        for key, (name, pinned) in zip("abcdef", rows, strict=False)
    ]
    pinned = {each.id for each in subjects if each.pins}
    found = scores(*subjects, distinct=distinct)

    assert found == scores(*reversed(subjects), distinct=distinct)
    assert not [pair for pair in found if pair in distinct or set(pair) <= pinned]
    assert all(0 < score <= 1 for score in found.values())
