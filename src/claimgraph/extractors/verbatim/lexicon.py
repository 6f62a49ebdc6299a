"""English words: the closed classes are listed here, and the rest come from a dictionary."""

import re
from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an the")
POSSESSIVES = word_set("my your his her its our their")
DEMONSTRATIVES = word_set("this that these those")
QUANTIFIERS = word_set(
    "all another any both each either every few many more most much neither no other several some"
)
DETERMINERS = ARTICLES | POSSESSIVES | DEMONSTRATIVES | QUANTIFIERS
PRONOUNS = word_set(
    """i me we us you he him she it they them there anyone anything everyone everything nobody
    none nothing someone something others"""
)
PREPOSITIONS = word_set(
    """about above according across after against along alongside amid among around as at before
    behind below beneath beside besides between beyond by despite during except for from in inside
    into like near of off on onto out outside over per prior since than through throughout to toward
    towards under unlike until up upon via with within without"""
)
CONJUNCTIONS = word_set("and but nor or so yet")
SUBORDINATORS = word_set(
    """after although as because before if once since though unless until when whenever where
    whereas wherever whether while whilst"""
)
RELATIVES = word_set("how that what which who whom whose why")
COPULAS = word_set("am is are was were isn't aren't wasn't weren't")
MODALS = word_set(
    """can cannot could may might must shall should will would can't couldn't won't wouldn't
    shouldn't mustn't"""
)
AUXILIARIES = (
    COPULAS
    | MODALS
    | word_set("has have had do does did hasn't haven't hadn't don't doesn't didn't")
)
ADVERBS = word_set(
    """again almost already also always even ever here however instead just later maybe never not
    now often once only otherwise perhaps please quite rather sometimes soon still then therefore
    thus today tomorrow too very yesterday"""
)
NUMBERS = word_set(
    """one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred thousand million billion half"""
)
FUNCTION_WORDS = frozenset().union(
    DETERMINERS, PRONOUNS, PREPOSITIONS, CONJUNCTIONS, SUBORDINATORS, RELATIVES, AUXILIARIES,
    ADVERBS, NUMBERS, word_set("be been being such yes"),
)  # fmt: skip

CALENDAR = word_set(
    """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday
    saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays sundays"""
)

_PLURALS = word_set("bacteria cattle criteria fungi people police")
_NOT_A_PLAIN_PLURAL = ("ss", "us", "is", "os", "as", "ics", "ies", "ses", "hes", "xes")
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does"}
_SINGULAR_VERBS |= {f"{plural}n't": f"{one}n't" for plural, one in _SINGULAR_VERBS.items()}
_NEEDS_MORE = ARTICLES | POSSESSIVES | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | RELATIVES
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")


def is_unspaced(text: str) -> bool:
    """Whether `text` holds a script that is written without spaces between words."""
    return bool(_UNSPACED.search(text))


def needs_more(word: str) -> bool:
    """Whether a phrase that ends in this word is unfinished."""
    return word in _NEEDS_MORE


def is_word(word: str) -> bool:
    """Whether the lower-case `word` is ordinary English, as opposed to a name."""
    return word in FUNCTION_WORDS or bool(_readings(word))


def is_noun(word: str) -> bool:
    return word not in FUNCTION_WORDS and "NOUN" in _readings(word)


def is_plural(word: str) -> bool:
    return word in _PLURALS or (is_noun(word) and word not in _readings(word)["NOUN"])


def is_adjective(word: str) -> bool:
    return "ADJ" in _readings(word)


def is_adverb(word: str) -> bool:
    if word in ADVERBS or (word.endswith("ly") and "ADV" in _readings(word)):
        return True
    return word.endswith("ly") and len(word) > 7 and is_adjective(word.removesuffix("ly"))


def singular(word: str) -> str:
    if not is_word(word) and not word.endswith(_NOT_A_PLAIN_PLURAL):
        return word.removesuffix("s")
    return _readings(word).get("NOUN", (word,))[0]


def base_form(word: str, *, is_verb: bool = False) -> str:
    """What "strike", "strikes" and "struck" share, and "child" and "children"."""
    readings = _readings(word)
    is_noun_itself = not is_verb and word.endswith("ing") and word in readings.get("NOUN", ())
    return readings["VERB"][0] if "VERB" in readings and not is_noun_itself else singular(word)


def third_person(verb: str) -> str:
    """The form that follows "it", for one that follows "they"."""
    from lemminflect import getInflection

    if verb in _SINGULAR_VERBS:
        return _SINGULAR_VERBS[verb]
    forms = verb_forms(verb)
    return getInflection(verb, "VBZ")[0] if "VB" in forms and "VBD" not in forms else verb


@lru_cache(maxsize=50_000)
def verb_forms(word: str) -> frozenset[str]:
    """The Penn Treebank tags that `word` has as a verb: VB, VBZ, VBD, VBN or VBG."""
    from lemminflect import getAllInflections

    if word in FUNCTION_WORDS:
        return frozenset()
    tags = set()
    for lemma in _readings(word).get("VERB", ()):
        forms = getAllInflections(lemma, "VERB")
        # The dictionary lists a participle only where it differs from the past tense.
        forms = {"VBN": forms.get("VBD", ()), **forms}
        tags |= {tag for tag, spellings in forms.items() if word in spellings}
    if not _readings(word) and len(word) > 5 and word.endswith("ed"):
        return frozenset({"VBD", "VBN"})
    return frozenset(tags - {"VBP"})


@lru_cache(maxsize=50_000)
def _readings(word: str) -> dict[str, tuple[str, ...]]:
    # Imported on first use: the dictionary takes a fifth of a second to load.
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word))
