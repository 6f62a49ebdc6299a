"""Whether the words that open a sentence are a name. Their capital proves nothing."""

import re
from collections.abc import Sequence

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.grammar import Clause, opens_with_verb
from claimgraph.extractors.verbatim.languages import ENGLISH
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.sentences import Sentence, Word
from claimgraph.extractors.verbatim.survey import Survey

_ABSTRACT = ("ing", "ion", "ity", "ment", "ness", "ance", "ence", "age", "ure", "cy", "sis", "th")
_COMMON_ENDINGS = ("ly", "ing", "ed", "tion", "ic", "ial", "ical", "ean", "ous", "ive", "able")
_PLURAL_ENDINGS = ("ers", "ists", "ors", "tions", "ments")
QUOTES = word_set("\" ' “ ” ‘ ’")
_NARROWING = lexicon.PREPOSITIONS | lexicon.RELATIVES
_NOT_IN_TERM = lexicon.FUNCTION_WORDS | lexicon.CALENDAR
_SINGULAR_VERBS = word_set("does doesn't has hasn't is isn't was wasn't")
_VERSION = re.compile(r"\d+\.[\d.x]+")
_DEFINING = {("is", "a"), ("is", "an"), ("refers", "to")}
_GERMAN_ADVERB = ("lich", "ig", "weise", "isch", "falls", "mal", "dings")


def defined_term(sentence: Sentence, clause: Clause) -> tuple[int, int] | None:
    """The subject of "Aqua regia is a mixture", or a title in quotation marks."""
    subject = sentence.words[: clause.head_end]
    if clause.start or sentence.language is not ENGLISH:
        return None
    if len(subject) > 2 and subject[0].key in QUOTES and subject[-1].key in QUOTES:
        return (1, clause.head_end - 1) if subject[1].is_capitalised else None
    predicate = tuple(word.key for word in sentence.words[clause.verb : clause.verb + 2])
    is_term = len(subject) <= 3 and all(
        word.text.replace("-", "").isalpha() and word.key and word.key not in _NOT_IN_TERM
        for word in subject
    )
    is_plain = all(word.text.islower() for word in subject[1:])
    is_defined = predicate in _DEFINING and sentence.words[clause.head_end].key not in _NARROWING
    return (0, clause.head_end) if is_term and is_plain and is_defined else None


def opens_sentence(words: Sequence[Word], at: int) -> bool:
    return (
        at == 0
        or words[at - 1].key in {":", '"', "“", "„", "«", ".", "-", "—"}
        or (at == 1 and words[0].is_punctuation)
    )


def opening_is_name(
    sentence: Sentence, at: int, last: int, clause: Clause | None, survey: Survey
) -> bool:
    """Whether word `at` belongs to the name in the capitalised run that ends at `last`."""
    word, language = sentence.words[at], sentence.language
    is_long = last - at > 1
    subject_of = clause if clause and last == clause.head_end else None
    following = sentence.words[last].key if last < len(sentence.words) else ""
    if language is not ENGLISH:
        is_common = word.key in language.common | language.openers
        return (is_long or bool(subject_of)) and not (
            is_common or word.key.endswith(_GERMAN_ADVERB)
        )
    if word.key in {"will", "may"}:
        return is_long or (bool(subject_of) and following not in lexicon.ADVERBS)
    if word.key in lexicon.FUNCTION_WORDS or "'" in word.key[2:]:
        return False
    if not clause and opens_with_verb(sentence.words[at:]) == "VBZ" and at == 0:
        return False
    if not word.text[1:].islower():
        return True
    if is_long:
        describes = sentence.words[at + 1].text.isupper() and lexicon.is_adjective(word.key)
        return word.text in survey.capitalised or not (describes or _only_leads_up(word.key))
    verb = sentence.words[subject_of.verb].key if subject_of else None
    is_ordinary = all(map(lexicon.is_word, word.key.split("-")))
    # "Reports can print" may be a product's doing; "Reports can be long" is about reports.
    if subject_of and verb in lexicon.MODALS and lexicon.is_plural(word.key):
        action = [word.key for word in sentence.words[subject_of.verb + 1 :][:1]]
        return survey.capitalised[word.text] > 1 and action not in (["be"], ["have"])
    return (_acts_as_name if is_ordinary else _is_unknown_name)(word, following, verb, survey)


def _only_leads_up(word: str) -> bool:
    """As the first word does in "Using Redis" and "Famous Romans", but not in "New York"."""
    if lexicon.is_adverb(word) or word in {"former", "last", "next"}:
        return True
    if lexicon.is_adjective(word) and word.endswith(("ous", "able", "ful", "ive")):
        return True
    is_inflected = bool(lexicon.verb_forms(word) - {"VB"}) and not lexicon.is_plural(word)
    return is_inflected and "VB" not in lexicon.verb_forms(word) and word != "united"


def _acts_as_name(word: Word, following: str, verb: str | None, survey: Survey) -> bool:
    """For a dictionary word such as "Mercury" or "Windows". `verb` is given if it is a subject."""
    if _VERSION.fullmatch(following) and not lexicon.verb_forms(word.key):
        return True
    if following in {"'s", "'"}:
        return word.text in survey.capitalised or not is_abstract(word)
    if verb is None or following in _NARROWING:
        return False
    if lexicon.is_plural(word.key) or "VBZ" in lexicon.verb_forms(word.key):
        return verb in _SINGULAR_VERBS or "VBZ" in lexicon.verb_forms(verb)
    # A word listed only as a verb, such as "google", is a name where it is the subject.
    if lexicon.verb_forms(word.key) == {"VB"} and not lexicon.is_noun(word.key):
        return not (lexicon.is_adjective(word.key) or survey.is_manual)
    # A countable noun cannot be a subject without an article.
    is_concrete = lexicon.is_noun(word.key) and not is_abstract(word)
    return word.text in survey.capitalised or (is_concrete and not survey.is_manual)


def _is_unknown_name(word: Word, following: str, verb: str | None, survey: Survey) -> bool:
    """A word that the dictionary lacks is a name, unless it behaves like jargon."""
    if word.text in survey.capitalised or word.key in survey.lower_case:
        return survey.capitalised[word.text] > (word.key in survey.lower_case)
    if verb is not None:
        is_plural = verb in {"are", "were", "have"} or lexicon.verb_forms(verb) == {"VB"}
        return not (word.key.endswith(_PLURAL_ENDINGS) or (is_plural and word.key.endswith("s")))
    modifies = survey.is_manual and lexicon.is_word(following) and following not in _NOT_IN_TERM
    return not (modifies or word.key.endswith(_COMMON_ENDINGS + _PLURAL_ENDINGS))


def is_abstract(word: Word) -> bool:
    """Whether a word could stand for an action or a quality, as "support" and "safety" do."""
    key = word.key
    return bool(lexicon.verb_forms(key)) or lexicon.is_adjective(key) or key.endswith(_ABSTRACT)
