"""From a statement to its facts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from claimgraph.domain.judging import Statement
from claimgraph.judges.rules import events, figures, triples, vocabulary
from claimgraph.judges.rules.answers import Answer, Name, Truth
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.facts import Fact, Setting
from claimgraph.judges.rules.relations import relation
from claimgraph.judges.rules.rewording import reworded
from claimgraph.judges.rules.splitting import split_clauses, split_heading
from claimgraph.judges.rules.tokens import Token, tokenise
from claimgraph.judges.rules.truths import truths
from claimgraph.judges.rules.values import Value
from claimgraph.judges.rules.verbs import Verb, read_verb

MOST_SLOTS = 6
_CACHED_READINGS = 20_000


@lru_cache(maxsize=_CACHED_READINGS)
def read(statement: Statement) -> tuple[Fact, ...]:
    tokens = tokenise(statement.content, statement.referents)
    if not tokens or _is_hedged(tokens):
        return ()
    heading, body = split_heading(tokens)
    setting = Setting(statement.referents, heading, body)
    triple = statement.triple
    resolved = filter(None, map(setting.resolve, split_clauses(body)))
    clauses = [each for clause in resolved for each in reworded(clause)]
    facts = [
        setting.fact(clause, verb, answer)
        for clause in clauses
        for verb, answer in _answers(clause)
        if not triple or triples.rules_out_others(triple, body, answer)
    ]
    if stated := triples.as_clause(statement, setting.subject, body):
        # Where both give a figure, the wording is the better witness to its precision.
        worded = {fact.slots for fact in facts if fact and isinstance(fact.value, Value)}
        for verb, answer in _answers(stated):
            fact = setting.fact(stated, verb, answer)
            if fact and not (fact.slots in worded and isinstance(fact.value, Value)):
                facts.append(fact)
    return _within_budget(_without_lists([fact for fact in facts if fact]))


def _is_hedged(tokens: list[Token]) -> bool:
    words = [*(token.word for token in tokens), "."]
    is_reported = any(
        word in vocabulary.REPORTING and after in ({"that", "."} if "," in words else {"that"})
        for word, after in pairwise(words)
    )
    return is_reported or words[-2] == "?" or _has_any(tokens, vocabulary.HEDGES)


def _has_any(tokens: list[Token], words: frozenset[str]) -> bool:
    return any(token.word in words and not token.is_name for token in tokens)


def _answers(clause: Clause) -> Iterator[tuple[Verb, Answer]]:
    """A figure; or else a date, a name or both; or else just that the clause is true."""
    if _has_any(clause.tokens, vocabulary.PARTIAL) or clause.predicate[-1].word == "today":
        return
    verb = read_verb(clause.predicate)
    found: list[Answer | None] = [*figures.measures(clause, verb)]
    if not found or verb.key in vocabulary.SINGLE_EVENTS:
        found += *events.dates(clause, verb), relation(clause, verb)
    for answer in found if any(found) else truths(clause, verb):
        if answer:
            yield verb, answer


def _without_lists(facts: list[Fact]) -> list[Fact]:
    """A claim that answers one question in two ways shows that it has several answers."""
    answers: dict[tuple[str, type], set[object]] = defaultdict(set)
    for fact in facts:
        value: object = fact.value.parts if isinstance(fact.value, Name) else fact.value
        value = None if isinstance(value, Truth) else value
        for slot in fact.slots:
            answers[slot, type(fact.value)].add((value, fact.negator))
    return [
        fact
        for fact in dict.fromkeys(facts)
        if all(len(answers[slot, type(fact.value)]) == 1 for slot in fact.slots)
    ]


def _within_budget(facts: list[Fact]) -> tuple[Fact, ...]:
    """Values come before bare assertions, and each fact's first slot before any fact's second."""
    facts.sort(key=lambda fact: isinstance(fact.value, Truth) and not fact.negator)
    if len({slot for fact in facts for slot in fact.slots}) <= MOST_SLOTS:
        return tuple(facts)
    ranked = [fact.slots[0] for fact in facts if not isinstance(fact.value, Truth) or fact.negator]
    ranked += (slot for fact in facts for slot in fact.slots)
    kept = set(list(dict.fromkeys(ranked))[:MOST_SLOTS])
    trimmed = (replace(fact, slots=tuple(s for s in fact.slots if s in kept)) for fact in facts)
    return tuple(fact for fact in trimmed if fact.slots)
