"""English pronouns that nothing in their own sentence explains."""

from collections.abc import Iterator, Sequence

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.kinds import is_person_noun
from claimgraph.extractors.verbatim.sentences import Word, phrases
from claimgraph.extractors.verbatim.statement import Statement

_IT_IS = r"it (?:is|'s|was|(?:can|may|might|would|will) be|seems|remains|became|has been)"
_EMPTY_IT = phrases(
    rf"""{_IT_IS}(?: \S+){{0,3}} (?:(?:im)?possible|important|necessary|difficult|hard|safe
    |best|common|rare|illegal|legal|useful|essential|advisable|recommended) (?:to|that|for \S+ to)
    |{_IT_IS}(?: \S+){{0,3}} (?:(?:un)?likely|(?:un)?clear|true|(?:un)?known|believed|thought|said
    |estimated|reported|expected|rumou?red|announced|decided) (?:that|whether|if|how|when)
    |it (?:seems|appears|turns out|turned out) that|it (?:rains|rained|snows|snowed)"""
)
THING_PRONOUNS = lexicon.word_set("it its itself it'll")
PERSON_PRONOUNS = lexicon.word_set("he him his she her he'd she'd he'll she'll")
_PLURAL_PRONOUNS = lexicon.word_set("they them their they're they've they'll")
_OPENS_CLAUSE = lexicon.SUBORDINATORS - lexicon.PREPOSITIONS
_PRONOUNS = THING_PRONOUNS | PERSON_PRONOUNS | _PLURAL_PRONOUNS


def loose_pronouns(statement: Statement) -> Iterator[int]:
    """The position of the first pronoun of each kind that has no antecedent in the sentence."""
    words = statement.words
    subject_at, verb_at = (
        (statement.clause.start, statement.clause.verb) if statement.clause else (0, 0)
    )
    named = {at for name in statement.names for at in range(name.first, name.last)}
    # The nouns of "In Paris, he..." are no antecedents, but those of "When Curie died, she..." are.
    first_antecedent = 0 if words[0].key in _OPENS_CLAUSE else subject_at
    explained: set[str] = set()
    for at, word in enumerate(words):
        if word.key not in _PRONOUNS or at in named or word.text == "IT":
            is_verb = at == verb_at or (at == verb_at + 1 and words[verb_at].key in lexicon.MODALS)
            if at >= first_antecedent and not is_verb:
                explained |= _could_explain(word, at in named, bool(explained))
        elif _is_empty_it(words[at : at + 10]):
            continue
        elif _is_plain_object(statement, at):
            yield at
        elif word.key in explained:
            continue
        # "After her death, Curie was..." looks ahead to the subject.
        elif at >= subject_at or not _subject_explains(statement, word):
            yield at
            explained |= _kind_of(word)


def _is_plain_object(statement: Statement, at: int) -> bool:
    """The "it" of "The euro replaced it" cannot be the euro, and nothing else is on offer."""
    clause, words = statement.clause, statement.words
    if clause and at == 2 < clause.start and words[1].key.endswith("ing"):
        return words[at].key in {"it", "him", "them"}  # "By selling it, Ida..."
    if not clause or clause.start or not clause.head_end <= clause.verb < at <= clause.verb + 3:
        return False
    following = words[at + 1].key if at + 1 < len(words) else "."
    others = [word.key for word in (*words[: clause.verb], *words[clause.verb + 1 : at])]
    return (
        words[at].key in {"it", "him", "her", "them"}
        and following in lexicon.PREPOSITIONS | {".", ","} | lexicon.QUANTIFIERS
        and clause.verb - clause.head_end < 2
        and {"'s", "and", "to", "with"}.isdisjoint(others)
        and not any(map(lexicon.is_noun, others[clause.verb :]))
    )


def _could_explain(word: Word, is_name: bool, follows_noun: bool) -> frozenset[str]:
    if is_name or not word.key:
        # A band or a firm has "their" first album, whatever its name.
        singular = THING_PRONOUNS | PERSON_PRONOUNS | {"their"}
        return _PRONOUNS if word.text.endswith("s") else singular
    if lexicon.is_plural(word.key) or (word.key == "and" and follows_noun):
        return _PLURAL_PRONOUNS
    if lexicon.is_noun(word.key):
        return THING_PRONOUNS | PERSON_PRONOUNS if is_person_noun(word.key) else THING_PRONOUNS
    # What the dictionary lacks is nearly always a noun.
    if word.key[0].isalpha() and not lexicon.is_word(word.key) and "-" not in word.key:
        return _PLURAL_PRONOUNS if lexicon.singular(word.key) != word.key else THING_PRONOUNS
    return frozenset()


def _subject_explains(statement: Statement, pronoun: Word) -> bool:
    subject = statement.subject_words
    if statement.subject or any(word.key in _kind_of(pronoun) for word in subject[:1]):
        return True
    return any(pronoun.key in _could_explain(word, False, False) for word in subject)


def _kind_of(pronoun: Word) -> frozenset[str]:
    kinds = (THING_PRONOUNS, PERSON_PRONOUNS, _PLURAL_PRONOUNS)
    return next(kind for kind in kinds if pronoun.key in kind)


def _is_empty_it(words: Sequence[Word]) -> bool:
    """The "it" of "it is possible to" refers to nothing."""
    return bool(_EMPTY_IT.match(" ".join(word.key for word in words)))
