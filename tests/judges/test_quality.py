from itertools import combinations

from benchmarks.judge_notes import NOTE_SETS, check_set, statement_of
from benchmarks.judges import FEVER, by_rules, read_fever
from benchmarks.verbatim_sample import read_documents, verdicts
from claimgraph.domain.extraction import Candidate
from claimgraph.judges.rules import Rules
from tests.support.shared import REPOSITORY, shared_path


def clashes_in(folder):
    kept = (each for each in verdicts(read_documents(folder, "")) if isinstance(each, Candidate))
    rules, by_slot = Rules(), {}
    for statement in {statement_of(each.claim) for each in kept}:
        for slot in rules.slots(statement):
            by_slot.setdefault(slot, []).append(statement)
    pairs = (pair for rivals in by_slot.values() for pair in combinations(rivals, 2))
    return {tuple(sorted(each.content for each in pair)) for pair in pairs if rules.clash(*pair)}


def test_the_example_notes_hold_three_contradictions():
    assert clashes_in(REPOSITORY / "examples" / "notes") == {
        ("The Morgan dollar weighs 26.73 g.", "The Morgan dollar weighs 27.2 g."),
        ("The Carson City Mint opened in 1863.", "The Carson City Mint opened in 1870."),
        (
            "The Carson City Mint never struck the Peace dollar.",
            "The Carson City Mint struck the Peace dollar.",
        ),
    }


def test_most_planted_contradictions_are_found_and_nothing_else():
    outcomes = [check_set(path, Rules()) for path in NOTE_SETS]
    assert [alarm for outcome in outcomes for alarm in outcome.false_alarms] == []
    found, missed = (sum(len(getattr(o, part)) for o in outcomes) for part in ("found", "missed"))
    assert found / (found + missed) >= 0.8


def test_precision_on_fever_symmetric():
    for with_subject in (False, True):
        pairs = read_fever(shared_path(f"data/{FEVER}"), with_subject=with_subject)
        flagged = [pair for pair, flag in zip(pairs, by_rules(pairs), strict=True) if flag]
        assert len(flagged) >= 5
        assert sum(pair.is_positive for pair in flagged) / len(flagged) >= 0.95
