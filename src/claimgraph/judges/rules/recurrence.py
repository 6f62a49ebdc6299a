"""Whether an event can happen only once, so that two dates for it disagree."""

from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.verbs import Tense, Verb

_DATED_NOUNS = word_set("birth death start end open release debut first complete retire float")
_PRIZES = word_set("prize award medal")


def happens_once(clause: Clause, verb: Verb, events: set[str]) -> bool:
    subject = [token for token in clause.subject if token.is_content]
    if len(subject) == 1 and subject[0].key in vocabulary.RECURRING:
        return False
    if verb.key in {"be", "come_in"}:
        # "The launch is on 3 March", but not "Ida is in Rome on 3 March".
        said = [t for t in verb.rest if t.is_content and not t.value and t.key != "due"]
        return all(
            token.key in vocabulary.WEEKDAYS | {"birth", "expire"} for token in said
        ) and bool(subject)
    if verb.key in {"have", "make", "come", "get", "go", "see"} and events & _DATED_NOUNS:
        return True  # "Had its premiere", "the end came".
    if verb.key in {"hold", "fight"} and not verb.is_passive:
        return False
    if verb.key in {"open", "close"} and verb.tense is Tense.PRESENT and verb.is_passive:
        return False
    # "Opened a shop" and "released updates" can be said of any year.
    has_any_object = verb.key not in {"become", "declare", "designate"} and any(
        token.word in {"a", "an"}
        or (not token.is_name and lexicon.is_plural(token.word) and token.key != "operation")
        for token in verb.rest[:1]
    )
    is_ranked = any(token.word in {"first", "last"} for token in clause.predicate[:4])
    # A state has one beginning.
    is_ranked |= verb.tense is Tense.PRESENT and any(t.word == "since" for t in verb.rest)
    is_planned = verb.key in {"plan", "set"} and verb.is_passive
    if verb.key in vocabulary.RECEIVING:
        return is_ranked or _is_given_once(clause)
    is_single = verb.key in events or _is_done_once(clause, verb)
    return is_ranked or is_planned or (is_single and not has_any_object)


def _is_given_once(clause: Clause) -> bool:
    """A town has one charter and a book wins a prize once, but a person may win it again."""
    words = {token.word for token in clause.tokens}
    is_work = not clause.is_personal and lexicon.is_word(clause.subject[0].word)
    return (is_work and not words.isdisjoint(_PRIZES)) or not words.isdisjoint(vocabulary.HONOURS)


def _is_done_once(clause: Clause, verb: Verb) -> bool:
    """As in "was electrified in 1960", but not "was flooded" or "was repainted"."""
    if verb.key in vocabulary.ONCE_TO_A_NAME and any(token.is_name for token in verb.rest[:1]):
        return True
    is_again = verb.key.startswith("re") and bool(lexicon.verb_forms(verb.key[2:].lstrip("-")))
    is_one = clause.subject[0].word not in {"a", "an"}
    is_one &= clause.predicate[0].word != "were" or clause.subject[-1].is_name
    is_placed = any(a.word in {"in", "at"} and b.is_name for a, b in pairwise(verb.rest))
    is_note = clause.predicate[0].word == ":"
    is_done = is_note or (verb.is_passive and verb.tense is not Tense.PRESENT)
    is_repeated = is_again or is_placed or verb.key in vocabulary.REPEATED_EVENTS
    return is_done and is_one and not (is_repeated or clause.is_personal)
