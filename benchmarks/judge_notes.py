"""Sets of notes with planted contradictions, read by the verbatim extractor.

In a set's file, `=== NAME` begins a note. Lines that end in the same `{tag}` contradict each
other, and no other two lines do.
"""

import re
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from benchmarks.verbatim_sample import verdicts
from claimgraph.documents.read import read_document
from claimgraph.domain.claims import Claim
from claimgraph.domain.extraction import Candidate
from claimgraph.domain.judging import Referent, RuleJudge, Statement
from claimgraph.domain.names import name_key

NOTE_SETS = sorted((Path(__file__).parent / "note_sets").glob("*.txt"))
_TAGGED = re.compile(r"^(.*) \{(\w+)\}$", re.MULTILINE)


@dataclass(frozen=True)
class Outcome:
    found: set[str]
    missed: set[str]
    false_alarms: list[tuple[str, str]]


def statement_of(claim: Claim) -> Statement:
    """The claim as a judge is told it, with subjects told apart by name."""
    referents = (Referent(name_key(m.topic.name), m.text, m.role) for m in claim.mentions)
    return Statement(
        claim.content, tuple(referents), claim.triple, claim.valid_from, claim.valid_until
    )


def read_set(path: Path) -> tuple[list[tuple[Statement, str | None]], set[str]]:
    """Each claim with the tag of its line, and all the tags."""
    text = path.read_text(encoding="utf-8")
    tags = dict(_TAGGED.findall(text))
    _, *parts = re.split(r"(?m)^=== (.*)\n", _TAGGED.sub(r"\1", text))
    notes = zip(parts[::2], parts[1::2], strict=True)
    claims = [
        (statement_of(each.claim), next((tags[line] for line in tags if each.quote in line), None))
        for each in verdicts([read_document(body.encode(), name) for name, body in notes])
        if isinstance(each, Candidate)
    ]
    return claims, set(tags.values())


def would_meet(rules: RuleJudge, first: Statement, second: Statement) -> bool:
    """Whether a store's index of slots would bring the two together."""
    ours, theirs = rules.slots(first), rules.slots(second)
    return any(ours[slot] != theirs[slot] or not ours[slot] for slot in ours.keys() & theirs)


def check_set(path: Path, rules: RuleJudge) -> Outcome:
    claims, planted = read_set(path)
    found, false_alarms = set(), []
    for (first, tag), (second, other_tag) in combinations(claims, 2):
        if would_meet(rules, first, second) and rules.clash(first, second):
            if tag and tag == other_tag:
                found.add(tag)
            else:
                false_alarms.append((first.content, second.content))
    return Outcome(found, planted - found, false_alarms)
