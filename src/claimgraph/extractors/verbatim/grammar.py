"""Finding the subject and the verb of an English sentence's main clause.

The dictionary gives every part of speech that a word can have, and its neighbours decide.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import verb_forms, word_set
from claimgraph.extractors.verbatim.sentences import Word

# Verbs that are nouns too, but that nearly always give an order when they open a sentence.
_INSTRUCTIONS = word_set(
    """add ask avoid book buy call change check click consider contact copy download edit email
    fill find fix follow get go hit imagine install keep leave let look make mix move note
    notice open paste pick press put read remember replace return review run save say scroll
    search see select send set share show sign sort start stop subscribe suppose switch take
    tap thank think toggle try turn type update upgrade use visit wait watch write"""
)
_CONTRACTIONS = ("'m", "'re", "'ve", "'ll", "'d")
_OBJECT_OPENERS = (lexicon.DETERMINERS - {"that"}) | word_set("me us him it them you")
_AFTER_ORDER = _OBJECT_OPENERS | word_set("by how sure what whether which")
_SUBJECT_PRONOUNS = word_set("he i she they we")
_TIME_WORDS = word_set("currently now nowadays sometimes today tomorrow tonight yesterday")
_NOT_BEFORE_VERB = frozenset().union(
    lexicon.DETERMINERS - {"all", "both", "each"},
    lexicon.PREPOSITIONS,
    lexicon.CONJUNCTIONS,
    word_set("'s be been being"),
)
_LINKING = lexicon.PREPOSITIONS | lexicon.SUBORDINATORS
_ENDS_CLAUSE = lexicon.SUBORDINATORS | lexicon.RELATIVES | word_set(", and but so")
_OPENS_ASIDE = lexicon.RELATIVES | word_set("because if when where you")
_ENDS_HEAD = lexicon.PREPOSITIONS | lexicon.RELATIVES | lexicon.ADVERBS | {",", "("}
# Nouns too, but verbs in a note such as "Lives in Oslo".
_STATES = word_set(
    """lives works runs stands lies dates flows sits boils melts costs measures ships closes leaves
    rises sells retails starts ends lasts reports freezes"""
)
# "Fell", "found" and "saw" are present forms too, of rarer verbs.
_PAST = word_set("did fell found had saw was were")
_FEATURES = word_set("handles offers stores supports uses")
_LONGEST_OPENING = 80
_LONGEST_SUBJECT = 40


@dataclass(frozen=True, slots=True)
class Clause:
    """The subject is `words[start:verb]`, and its first noun phrase ends at `head_end`."""

    start: int
    head_end: int
    verb: int


def main_clause(words: Sequence[Word]) -> Clause | None:
    """None for a fragment or an order."""
    for start in _clause_starts(words):
        if is_order(words[start:]):
            return None
        if (verb := _main_verb(words, start)) is not None:
            return Clause(start, _head_end(words, start, verb), verb)
    return None


def is_order(words: Sequence[Word]) -> bool:
    """Whether the words begin with a verb in the imperative."""
    words = [word for word in words[:12] if not lexicon.is_adverb(word.key)]
    if len(words) < 2:
        return False
    first, second = words[0].key, words[1]
    if first in {"do", "don't", "be", "let", "have"} or first.endswith("-click"):
        return True
    if "VB" not in verb_forms(first) or second.key in lexicon.AUXILIARIES | {"of", "'s", ",", ":"}:
        return False
    if second.text == "A":
        return False  # "Plan A".
    if second.key == "by" and any(word.key in lexicon.AUXILIARIES for word in words):
        return False
    if second.key in _AFTER_ORDER or (second.key == "that" and first in _INSTRUCTIONS):
        return True
    # "Peter Moss left" begins with a name.
    rest = [word.key for word in words[1:] if not word.is_capitalised][:1]
    is_named = second.is_capitalised and words[0].is_capitalised and first not in _INSTRUCTIONS
    if is_named and any(key == "of" or verb_forms(key) & {"VBD", "VBZ"} for key in rest):
        return False
    if first in _INSTRUCTIONS or not (lexicon.is_noun(first) or lexicon.is_adjective(first)):
        # "Search results are cached" and "Go compiles quickly" begin with their subjects.
        opening = _until_break(words[1:4])
        is_past = "VBD" in verb_forms(second.key) and first not in _INSTRUCTIONS
        return not is_past and not any(
            word.key in lexicon.AUXILIARIES or _is_sure_verb(word) for word in opening
        )
    return False


def opens_with_verb(words: Sequence[Word]) -> str | None:
    """The tag of the verb that a sentence with no subject begins with: "Founded in 1894"."""
    rest = [word for word in words[:4] if not lexicon.is_adverb(word.key) and word.key != "first"]
    if (
        len(rest) < 2
        or rest[0].key == "united"
        or (rest[0] is not words[0] and rest[0].is_capitalised)
    ):
        return None
    first, second = rest[:2]
    forms = verb_forms(first.key)
    governs = (
        second.key in _OBJECT_OPENERS | (lexicon.PREPOSITIONS - {"of"}) | lexicon.NUMBERS
        or second.is_number
        or second.is_capitalised
        or second.span is not None
        or (first.key.endswith("ed") and lexicon.is_noun(second.key) and _is_dated(words[2:4]))
        or (first.key in _FEATURES and lexicon.is_noun(second.key))
    )
    if first.key in {"has", "is", "was", "had", "does", "can"} or (
        first.key == "will" and rest[1] is not words[1]
    ):
        return "VBZ"
    if "VBZ" in forms:
        is_noun_phrase = lexicon.is_noun(first.key) and (
            not governs or (second.key in lexicon.PREPOSITIONS and first.key not in _STATES)
        )
        return None if is_noun_phrase else "VBZ"
    return "VBN" if forms & {"VBD", "VBN"} and "VB" not in forms and governs else None


def _is_dated(words: Sequence[Word]) -> bool:
    return len(words) == 2 and words[0].key in {"in", "on"} and words[1].is_number


def _clause_starts(words: Sequence[Word]) -> Iterator[int]:
    """Where the main clause may begin: after an introductory phrase, if there is one."""
    if len(words) < 2:
        return
    first = words[0].key
    commas = [at + 1 for at, word in enumerate(words[:-2][:_LONGEST_OPENING]) if word.key == ","]
    is_introduced = _has_introduction(words)
    # "Using X, people can..." has an introduction; "Using X is easy, they say" has none.
    if not is_introduced and commas and commas[0] > 2:
        is_introduced = _is_participial(words[: commas[0]])
    if not is_introduced:
        yield _past_time_words(words)
        return
    if first in lexicon.PREPOSITIONS and (unmarked := _after_unmarked_opening(words)):
        yield unmarked
    for at in commas:
        if not _continues_introduction(words, at):
            yield at + (words[at].key == "then")
    # The opening word may belong to a number or a title: "Over 40 came", "On the Road is".
    verb = _main_verb(words, 0) if not commas else None
    is_title = verb and first in lexicon.PREPOSITIONS and words[verb - 1].is_capitalised
    if is_title or first in {"about", "around", "over", "up"}:
        yield 0


def _is_participial(opening: Sequence[Word]) -> bool:
    first = opening[0].key
    if "VBG" not in verb_forms(first) or any(w.key in lexicon.AUXILIARIES for w in opening):
        return False
    if first in {"having", "using"} or opening[1].key in _OBJECT_OPENERS:
        return True
    return opening[1].key in lexicon.PREPOSITIONS and _main_verb(opening, 0) is None


def _past_time_words(words: Sequence[Word]) -> int:
    """Where the subject begins in "Today the line..." and "Last year Acme..."."""
    first, second = words[0].key, words[1].key
    if first in {"last", "this", "next"} and second in {"year", "month", "week", "night"}:
        length = 2 + any(word.key == "," for word in words[2:3])
    else:
        length = int(first in _TIME_WORDS and second not in lexicon.AUXILIARIES and second != "'s")
    return min(length, len(words) - 1)


def _has_introduction(words: Sequence[Word]) -> bool:
    first, second = words[0].key, words[1].key
    if (
        first in _LINKING
        or (first, second) == ("due", "to")
        or (lexicon.is_adverb(first) and second == ",")
    ):
        return True
    return opens_with_verb(words) == "VBN" and (
        second in lexicon.PREPOSITIONS or lexicon.is_adverb(first) or first == "first"
    )


def _after_unmarked_opening(words: Sequence[Word]) -> int | None:
    """Where the clause begins in "In 1911 Amundsen sailed" and "After lunch we left"."""
    for at, word in enumerate(words[:-1][2:7], 2):
        before = words[at - 1]
        if before.key in _LINKING - {"of"} or word.key in _ENDS_CLAUSE:
            break
        is_dated = before.key in lexicon.CALENDAR or (before.is_number and len(before.text) >= 4)
        # A year after "the" describes what follows; a decade or a war stands alone.
        if words[at - 2].key == "the":
            is_dated = before.key.endswith("0s") or before.key == "war"
        begins = word.is_capitalised or word.key in lexicon.ARTICLES
        if word.key in _SUBJECT_PRONOUNS or (is_dated and begins):
            return at
    return None


def _continues_introduction(words: Sequence[Word], at: int) -> bool:
    key = words[at].key
    return (
        key in lexicon.PREPOSITIONS | lexicon.SUBORDINATORS | lexicon.CONJUNCTIONS
        or key in lexicon.RELATIVES
        or key in {"such", "including"}
        or _is_sure_verb(words[at])
        # The year in "On May 5, 1961, ..." and the state in "In Austin, Texas, ...".
        or (words[at + 1].key == "," and (words[at].is_number or words[at - 2].is_capitalised))
    )


def _main_verb(words: Sequence[Word], start: int) -> int | None:
    """The first word that is surely a finite verb, or else the first that may be one."""
    if words[start].key.endswith(_CONTRACTIONS):
        return start
    possible = None
    for at in _outside_asides(words, start):
        word, before = words[at], words[at - 1]
        if word.key in lexicon.AUXILIARIES and word.text.islower() and before.key != "to":
            return possible if before.key == "and" else at
        if word.key == "'s" and before.key in {"it", "there", "that", "he", "she"}:
            return at
        if possible is not None and word.key in _ENDS_CLAUSE:
            break
        if _may_be_verb(words, start, at):
            if takes_object(words, at) or _is_sure_verb(word) or before.key in lexicon.PRONOUNS:
                return at
            # In "Custom filters run first", what looked like a verb was the subject's noun.
            agrees = lexicon.is_plural(before.key) and "VBZ" not in verb_forms(word.key)
            if possible is None or (possible == at - 1 and agrees):
                possible = at
    return possible


def is_past(verb: Word) -> bool:
    forms = verb_forms(verb.key)
    return verb.key in _PAST or ("VBD" in forms and "VB" not in forms)


def takes_object(words: Sequence[Word], at: int) -> bool:
    following = words[at + 1 : at + 2]
    return any(
        w.key in _OBJECT_OPENERS or w.is_number or w.key in {"$", "€", "£"} for w in following
    )


def _outside_asides(words: Sequence[Word], start: int) -> Iterator[int]:
    """The positions after `start`, less brackets and the verbs of relative clauses."""
    depth, relative = 0, False
    for at in range(start + 1, min(len(words), start + _LONGEST_SUBJECT)):
        key = words[at].key
        depth = max(0, depth + (key == "(") - (key == ")"))
        if depth:
            continue
        if key in {":", ";"}:
            return
        if relative and (key in lexicon.AUXILIARIES or verb_forms(key) & {"VB", "VBZ", "VBD"}):
            relative = False
        elif words[at - 1].key in lexicon.AUXILIARIES and words[at - 1].text.islower():
            continue
        else:
            yield at
            relative = relative or key in _OPENS_ASIDE


def _may_be_verb(words: Sequence[Word], start: int, at: int) -> bool:
    word = words[at]
    forms = verb_forms(word.key) if word.text.islower() else frozenset()
    if not forms:
        return False
    previous = at - 1
    while previous > start and lexicon.is_adverb(words[previous].key):
        previous -= 1
    before = words[previous]
    # Both "This" and "Plan A" can be subjects.
    can_end = before.text == "A" if previous > start else before.key in lexicon.DEMONSTRATIVES
    if before.key in _NOT_BEFORE_VERB and not can_end:
        return False
    following = words[at + 1].key if at + 1 < len(words) else "."
    subject = [word.key for word in words[start:at]]
    if "VBD" in forms:
        takes_amount = any(word.is_number for word in words[at + 2 : at + 3])
        # After a comma or before "by", it is a participle: "a tower, built by Eiffel".
        has_agent = following == "by" and not takes_amount
        return not (has_agent or (before.key == "," and subject.count(",") < 2))
    if lexicon.is_noun(word.key) and _reads_as_noun(word, before, following, subject):
        return False
    return "VBZ" in forms or ("VB" in forms and _is_plural_subject(before, subject))


def _reads_as_noun(word: Word, before: Word, following: str, subject: list[str]) -> bool:
    """As "results" does in "early results", "results of" and "a list of search results"."""
    if following in {",", "and", "or", "(", ":"} or (following == "of" and word.key != "consists"):
        return True
    if before.key in lexicon.NUMBERS or (before.is_number and len(subject) == 1):
        return True
    if lexicon.is_adjective(before.key) and not lexicon.is_noun(before.key):
        return before.text.islower() or len(subject) == 1
    ends = following in _ENDS_CLAUSE or following == "."
    return ends and not lexicon.PREPOSITIONS.isdisjoint(subject)


def _is_plural_subject(last: Word, subject: list[str]) -> bool:
    return (
        lexicon.is_plural(last.key)
        or last.key in {"i", "we", "you", "they", "these", "both", "all", ")"}
        or (last.text.endswith("s") and not lexicon.is_word(last.key))
        or "and" in subject
        or subject[0] in {"many", "most", "several", "some"}
        or any(map(lexicon.is_plural, subject[:2]))
    )


def _is_sure_verb(word: Word) -> bool:
    return word.text.islower() and "VBZ" in verb_forms(word.key) and not lexicon.is_noun(word.key)


def _until_break(words: Sequence[Word]) -> Iterator[Word]:
    for word in words:
        if word.key in lexicon.FUNCTION_WORDS - lexicon.AUXILIARIES or word.is_punctuation:
            return
        yield word


def _head_end(words: Sequence[Word], start: int, verb: int) -> int:
    for at in range(start + 1, verb):
        key = words[at].key
        if key in _ENDS_HEAD:
            return at
        if (
            at == verb - 1
            and (lexicon.is_adverb(key) or key == "first")
            and words[at].text.islower()
        ):
            return at
    return max(verb, start + 1)
