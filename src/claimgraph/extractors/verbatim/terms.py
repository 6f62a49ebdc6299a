"""The plain term that a general statement is about: "kite" in "Most kites have a tail"."""

from collections.abc import Sequence

from claimgraph.domain.claims import Mention, Role, Topic
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.grammar import Clause, is_past, main_clause
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import is_storable
from claimgraph.extractors.verbatim.proper_names import is_nationality
from claimgraph.extractors.verbatim.sentences import Word
from claimgraph.extractors.verbatim.statement import Statement

_COUNTING = (lexicon.ARTICLES | lexicon.QUANTIFIERS | lexicon.NUMBERS) | word_set(
    "average certain common different existing important main only popular possible typical various"
)
# Too general to gather claims under.
_EMPTY = word_set(
    """amount answer aspect attribute benefit case cause difference effect evidence example
    expert fact factor feature form group idea kind level location lot number option part people
    person problem process property purpose reason research researcher result scientist sort study
    thing time type use user variety way"""
)
_LONGEST_TERM = 4


def head_term(statement: Statement) -> Mention | None:
    """None where a name is the subject, or where no short run of nouns clearly is."""
    if not statement.clause or statement.subject:
        return None
    named = {word for name in statement.names for word in statement.words[name.first : name.last]}
    for words, clause in _clauses(statement.words, statement.clause):
        at, role = _term_start(words, clause)
        term = _noun_phrase(words[at : clause.verb if at < clause.verb else None])
        term = _without_verb(term, words) if term else term
        if not term or not named.isdisjoint(term) or is_nationality(term[-1].key):
            continue
        text = statement.sentence.text[term[0].start : term[-1].end]
        head = lexicon.singular(term[-1].key)
        is_bare = term[0] is words[clause.start]
        # "The cache is full" and "Sales fell" tell of one occasion, not of a kind of thing.
        is_narrowed = any(word.key.endswith("ed") for word in words[at + 2 : clause.verb][:1])
        is_particular = words[at].key == "the" and len(term) == 1 and not is_narrowed
        if role is Role.SUBJECT and is_past(words[clause.verb]):
            is_particular |= not is_bare or (
                head != term[-1].key and words[clause.verb].key != "were"
            )
        if not is_particular and head not in _EMPTY and is_storable(text):
            # A bare singular may be a name after all, so it keeps its capital.
            stem = [word.key for word in term[:-1]]
            name = text if head == term[-1].key else " ".join([*stem, head])
            role = role if words is statement.words else Role.OTHER
            return Mention(topic=Topic(name=name), text=text, role=role)
    return None


def _clauses(words: Sequence[Word], main: Clause) -> list[tuple[Sequence[Word], Clause]]:
    """The main clause, and the one in "When ice melts, ..." or "It is said that ice melts"."""
    keys = [word.key for word in words]
    inner: Sequence[Word] = ()
    if "that" in keys[main.verb : main.verb + 4]:
        inner = words[keys.index("that", main.verb) + 1 :]
    elif keys[0] in lexicon.SUBORDINATORS:
        inner = words[1 : max(main.start - 1, 0)]
    others = [(inner, clause)] if (clause := main_clause(inner)) else []
    return [*others, (words, main)] if keys[0] == "when" else [(words, main), *others]


def _term_start(words: Sequence[Word], clause: Clause) -> tuple[int, Role]:
    head = [word.key for word in words[clause.start : clause.head_end]]
    is_facet = head[0] == "the" or head[-1] in _COUNTING or lexicon.singular(head[-1]) in _EMPTY
    # "In a kite, there are two spars".
    if head == ["there"] and clause.start > 2 and words[1].key in {"a", "an"}:
        return 1, Role.OTHER
    # "The weight of a kite" and "most kinds of kite" tell of kites.
    if is_facet and words[clause.head_end].key == "of":
        is_action = any(
            "VBG" in lexicon.verb_forms(w.key) for w in words[clause.head_end + 1 :][:1]
        )
        return clause.head_end + 1 + is_action, Role.OTHER
    # So does "The oldest flying toy is the kite".
    is_ranked = head[0] == "the" and any(key == "most" or key.endswith("est") for key in head[1:2])
    if is_ranked and words[clause.verb].key in lexicon.COPULAS and words[clause.verb + 1 :]:
        return clause.verb + 1, Role.OTHER
    return clause.start, Role.OTHER if "'s" in head else Role.SUBJECT


def _noun_phrase(words: Sequence[Word]) -> list[Word]:
    """The opening nouns and adjectives, without the words that count them."""
    phrase: list[Word] = []
    for word in words:
        if not phrase and (word.key in _COUNTING or word.is_number):
            continue
        is_participle = bool(phrase) and word.key.endswith("ed") and not lexicon.is_noun(word.key)
        if word.key in lexicon.FUNCTION_WORDS or not word.key[:1].isalpha() or is_participle:
            break
        phrase.append(word)
        if lexicon.is_plural(word.key):
            break
    while phrase and not _can_be_head(phrase[-1].key):
        phrase.pop()
    is_plain = all(word.text[1:].islower() for word in phrase)
    return phrase if is_plain and len(phrase) <= _LONGEST_TERM else []


def _without_verb(term: list[Word], words: Sequence[Word]) -> list[Word]:
    """Its last word may be a verb: "Mixing the paints is...", "Yeast turns sugar into gas"."""
    last = term[-1]
    after = next((word.key for word in words if word.start >= last.end), ".")
    if last.key.endswith("ing"):
        return [] if after in lexicon.DETERMINERS or after == "," else term
    is_single = any(word.key in {"a", "an"} and word.end + 1 == term[0].start for word in words)
    is_verb = "VBZ" in lexicon.verb_forms(last.key) and (is_single or lexicon.is_noun(after))
    return term[:-1] if is_verb and len(term) > 1 else term


def _can_be_head(word: str) -> bool:
    return lexicon.is_noun(word) or word.endswith("ing") or not lexicon.is_word(word)
