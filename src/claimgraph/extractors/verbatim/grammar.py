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
    fill find fix follow get go hit imagine install keep leave let look make mix move note open
    paste pick press put read remember replace return review run save say scroll search see select
    send set share show sign sort start stop subscribe suppose switch take tap thank think toggle
    try turn type update upgrade use visit wait watch write"""
)
_CONTRACTIONS = ("'m", "'re", "'ve", "'ll", "'d")
_BEFORE_NOUN = (lexicon.DETERMINERS - {"all", "both", "each"}) | lexicon.PREPOSITIONS | {"'s"}
_OBJECT_OPENERS = (lexicon.DETERMINERS - {"that"}) | word_set("me us him it them you")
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
    if first in {"do", "don't", "be", "let", "have"}:
        return True
    if "VB" not in verb_forms(first) or second.key in lexicon.AUXILIARIES | {"of", "'s", ","}:
        return False
    if second.key in _OBJECT_OPENERS:
        return True
    if first in _INSTRUCTIONS or not (lexicon.is_noun(first) or lexicon.is_adjective(first)):
        # "Search results are cached" and "Go compiles quickly" begin with their subjects.
        opening = _until_break(words[1:4])
        return not any(word.key in lexicon.AUXILIARIES or _is_sure_verb(word) for word in opening)
    return False


def opens_with_verb(words: Sequence[Word]) -> str | None:
    """The tag of the verb that a sentence with no subject begins with: "Founded in 1894"."""
    rest = [word for word in words[:4] if not lexicon.is_adverb(word.key) and word.key != "first"]
    if len(rest) < 2:
        return None
    first, second = rest[:2]
    forms = verb_forms(first.key)
    governs = (
        second.key in _OBJECT_OPENERS | (lexicon.PREPOSITIONS - {"of"}) | lexicon.NUMBERS
        or second.is_number
        or second.is_capitalised
        or second.span is not None
    )
    if first.key in {"has", "is", "was", "had"}:
        return "VBZ"
    if "VBZ" in forms:
        is_noun_phrase = lexicon.is_noun(first.key) and (
            not governs or (second.key in lexicon.PREPOSITIONS and first.key not in _STATES)
        )
        return None if is_noun_phrase else "VBZ"
    return "VBN" if forms & {"VBD", "VBN"} and "VB" not in forms and governs else None


_STATES = word_set("lives works runs stands lies dates flows sits boils melts costs measures")


def _clause_starts(words: Sequence[Word]) -> Iterator[int]:
    """Where the main clause may begin: after an introductory phrase, if there is one."""
    if not words:
        return
    first = words[0].key
    introduced = (
        first in lexicon.PREPOSITIONS | lexicon.SUBORDINATORS
        or (lexicon.is_adverb(first) and len(words) > 1 and words[1].key == ",")
        or (opens_with_verb(words) == "VBN" and words[1].key in lexicon.PREPOSITIONS)
        or (first in {"originally", "also", "often", "formerly"} and opens_with_verb(words))
    )
    commas = [at + 1 for at, word in enumerate(words[: 2 * _LONGEST_SUBJECT]) if word.key == ","]
    if not introduced:
        yield 0
        if "VBG" in verb_forms(first):
            yield from commas[:1]
        return
    # "In 1911 Amundsen reached the pole" has no comma.
    if len(words) > 3 and first in lexicon.PREPOSITIONS:
        for at in range(1, min(5, len(words) - 2)):
            if words[at].is_number and len(words[at].text) == 4 and words[at + 1].key != ",":
                if words[at + 1].is_capitalised or words[at + 1].key in {"the", "we", "he", "she"}:
                    yield at + 1
                break
    for at in commas:
        if at < len(words) - 1 and not _continues_introduction(words, at):
            yield at + (words[at].key == "then")
    if first in {"about", "around", "over", "up"}:
        yield 0


def _continues_introduction(words: Sequence[Word], at: int) -> bool:
    key = words[at].key
    return (
        key in lexicon.PREPOSITIONS | lexicon.SUBORDINATORS | lexicon.CONJUNCTIONS
        or key in lexicon.RELATIVES
        or key in {"such", "including"}
        # The year in "On May 5, 1961, ..." and the state in "In Austin, Texas, ...".
        or (words[at + 1].key == "," and (words[at].is_number or words[at - 2].is_capitalised))
    )


def _main_verb(words: Sequence[Word], start: int) -> int | None:
    """The first word that is surely a finite verb, or else the first that may be one."""
    if start < len(words) and words[start].key.endswith(_CONTRACTIONS):
        return start
    possible = None
    for at in _outside_asides(words, start):
        word, before = words[at], words[at - 1]
        if word.key in lexicon.AUXILIARIES and word.text.islower() and before.key != "to":
            return at
        if word.key == "'s" and before.key in {"it", "there", "that", "he", "she"}:
            return at
        if possible is not None and _ends_clause(word):
            break
        if _may_be_verb(words, start, at):
            following = words[at + 1] if at + 1 < len(words) else word
            takes_object = following.key in _OBJECT_OPENERS or following.is_number
            if takes_object or _is_sure_verb(word) or before.key in lexicon.PRONOUNS:
                return at
            # In "Custom filters run first", what looked like a verb was the subject's noun.
            if possible is None or (possible == at - 1 and lexicon.is_plural(before.key)):
                possible = at
    return possible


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
            relative = relative or key in lexicon.RELATIVES | {"where", "when", "if", "you"}


def _may_be_verb(words: Sequence[Word], start: int, at: int) -> bool:
    word = words[at]
    forms = verb_forms(word.key) if word.text.islower() else frozenset()
    previous = at - 1
    while previous > start and lexicon.is_adverb(words[previous].key):
        previous -= 1
    before = words[previous]
    if not forms or before.key in lexicon.CONJUNCTIONS or before.key in {"be", "been", "being"}:
        return False
    if before.key in _BEFORE_NOUN and (
        previous > start or before.key not in lexicon.DEMONSTRATIVES
    ):
        return False
    following = words[at + 1].key if at + 1 < len(words) else "."
    if "VBD" in forms:
        # After a comma or before "by", it is a participle: "a tower, built by Eiffel".
        asides = sum(word.key == "," for word in words[start:at])
        return following != "by" and not (before.key == "," and asides < 2)
    if "VBZ" in forms:
        modifies = lexicon.is_adjective(before.key) and not lexicon.is_noun(before.key)
        counted = before.key in lexicon.NUMBERS or (before.is_number and previous == start)
        dangling = following in {",", "and", "or", "(", ":"} or (
            following == "of" and word.key != "consists"
        )
        return not lexicon.is_noun(word.key) or not (modifies or counted or dangling)
    plural = (
        lexicon.is_plural(before.key)
        or before.key in {"i", "we", "you", "they", "these", "both", "all", ")"}
        or (before.text.endswith("s") and not lexicon.is_word(before.key))
        or any(word.key == "and" for word in words[start:at])
    )
    return "VB" in forms and plural and not (lexicon.is_noun(word.key) and following in {"of", ","})


def _is_sure_verb(word: Word) -> bool:
    return word.text.islower() and "VBZ" in verb_forms(word.key) and not lexicon.is_noun(word.key)


def _ends_clause(word: Word) -> bool:
    return word.key in lexicon.SUBORDINATORS | lexicon.RELATIVES | {",", "but", "and", "so"}


def _until_break(words: Sequence[Word]) -> Iterator[Word]:
    for word in words:
        if word.key in lexicon.FUNCTION_WORDS - lexicon.AUXILIARIES or word.is_punctuation:
            return
        yield word


def _head_end(words: Sequence[Word], start: int, verb: int) -> int:
    for at in range(start + 1, verb):
        key = words[at].key
        if key in lexicon.PREPOSITIONS | lexicon.RELATIVES | {",", "("} or key in lexicon.ADVERBS:
            return at
        if at == verb - 1 and lexicon.is_adverb(key) and words[at].text.islower():
            return at
    return max(verb, start + 1)
