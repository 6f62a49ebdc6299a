"""Telling proper names from other capitalised words."""

import re
from collections.abc import Iterator, Sequence

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.grammar import Clause
from claimgraph.extractors.verbatim.languages import ENGLISH, GERMAN, OTHER
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.sentences import Sentence, Word
from claimgraph.extractors.verbatim.survey import Survey

TITLES = word_set(
    """dr. mr. mrs. ms. prof. dr mr mrs ms sir dame professor president senator governor mayor
    minister prime vice chancellor justice judge chief secretary director chairman ceo cto cfo
    captain herr herrn frau"""
)
_PARTICLES = word_set("& al bin da de del della den der di du ibn la le van von y")
_NATIONALITIES = word_set(
    """african american arab arabic argentine asian australian austrian belgian brazilian british
    buddhist canadian catholic chilean chinese christian cuban czech danish democratic dutch
    egyptian english european finnish french german greek hindu hungarian indian indonesian
    iranian iraqi irish islamic israeli italian japanese jewish kenyan korean latin mexican
    muslim nigerian norwegian olympic pakistani persian polish portuguese protestant
    republican roman russian scottish serbian soviet spanish swedish swiss thai turkish
    ukrainian victorian vietnamese welsh western eastern central northern southern north south
    east west native"""
)
_NOT_ALONE = (
    lexicon.CALENDAR
    | TITLES
    | word_set("ad bc bce ce am pm utc gmt ok pro id inc. ltd. jr. sr. ii iii")
)
# A source's own apparatus: files, identifiers in code, keys and the numbers of other documents.
_APPARATUS = re.compile(
    r"""_ | \.(?:md|txt|pdf|html?|css|json|ya?ml|toml|py|ts|png|jpe?g|csv|docx?|exe)$
    | \w\w\.\w+\. | /.*/ | ^(?:Ctrl|Cmd|Alt|Shift)\b | ^Y{2,4}- | ^[QHv]\d[\d.]*$
    | ^(?:RFC|ADR|ISBN|CVE|Figure|Fig|Table|Section|Chapter|Appendix|Step|Page)(?:$|[- ]\d)""",
    re.VERBOSE,
)
_LOWER_CASE_BRAND = re.compile(r"[a-z][A-Z][a-z]+|[a-z]+OS|[a-z][A-Z]{2,}")
_ABSTRACT = ("ing", "ion", "ity", "ment", "ness", "ance", "ence", "age", "ure", "cy", "sis", "th")
_COMMON_ENDINGS = ("ly", "ing", "ed", "tion", "ic", "ial", "ical", "ean", "ous", "ive", "able")
_PLURAL_ENDINGS = ("ers", "ists", "ors", "tions", "ments")
_LETTER_NAME = re.compile(r"\w(?:\.|-[a-z]+)?")
_BOUND_ADJECTIVE = re.compile(r"-(?:based|born|owned|led|made|like|style|specific)$")
_QUOTES = word_set("\" ' “ ” ‘ ’")
_PLACING = word_set("at from in near of")
_NARROWING = lexicon.PREPOSITIONS | lexicon.RELATIVES
_NOT_IN_TERM = lexicon.FUNCTION_WORDS | lexicon.CALENDAR
_SINGULAR_VERBS = word_set("does doesn't has hasn't is isn't was wasn't")
_VERSION = re.compile(r"\d+\.[\d.x]+")
_DEFINING = {("is", "a"), ("is", "an"), ("refers", "to")}
_BODIES = word_set(
    """agency association center centre commission commissioner committee conference convention
    council fund institute office organisation organization prize society"""
)
_GERMAN_NOUN = ("ung", "ungen", "heit", "keit", "tion", "tionen", "schaft")
_GERMAN_ADVERB = ("lich", "ig", "weise", "isch", "falls", "mal", "dings")


def proper_names(
    sentence: Sentence, clause: Clause | None, survey: Survey
) -> Iterator[tuple[int, int]]:
    """The bounds of each run of words that is a name by its look."""
    words, at = sentence.words, 0
    if clause and (term := _defined_term(sentence, clause)):
        yield term
    while at < len(words):
        first, last = at, _end_of_run(sentence, at)
        at = max(last, at + 1)
        if first < last and _opens_sentence(words, first):
            first += not _opening_is_name(sentence, first, last, clause, survey)
        first = _past_titles(words, first, last)
        if first < last and _is_name(sentence, first, last, survey):
            yield first, last


def _defined_term(sentence: Sentence, clause: Clause) -> tuple[int, int] | None:
    """The subject of "Aqua regia is a mixture", or a title in quotation marks."""
    subject = sentence.words[: clause.head_end]
    if clause.start or sentence.language is not ENGLISH:
        return None
    if len(subject) > 2 and subject[0].key in _QUOTES and subject[-1].key in _QUOTES:
        return (1, clause.head_end - 1) if subject[1].is_capitalised else None
    predicate = tuple(word.key for word in sentence.words[clause.verb : clause.verb + 2])
    is_term = len(subject) <= 3 and all(
        word.text.replace("-", "").isalpha() and word.key and word.key not in _NOT_IN_TERM
        for word in subject
    )
    is_plain = all(word.text.islower() for word in subject[1:])
    is_defined = predicate in _DEFINING and sentence.words[clause.head_end].key not in _NARROWING
    return (0, clause.head_end) if is_term and is_plain and is_defined else None


def is_nationality(word: str) -> bool:
    return word.partition("-")[0].removesuffix("s") in _NATIONALITIES or word in _NATIONALITIES


def _has_capital(word: Word) -> bool:
    if not word.key or word.key == "i" or word.key.startswith("i'"):
        return False
    return word.is_capitalised or bool(_LOWER_CASE_BRAND.fullmatch(word.text))


def _end_of_run(sentence: Sentence, first: int) -> int:
    words, last = sentence.words, first
    while last < len(words) and _has_capital(words[last]):
        if _is_date(words, last) or _BOUND_ADJECTIVE.search(words[last].text):
            break
        last += 1
        last += _joint(sentence, first, last)
    if first < last < len(words) and _is_model_number(words, last):
        last += 1
    return last


def _is_date(words: Sequence[Word], at: int) -> bool:
    beside = words[max(at - 1, 0) : at + 2]
    return words[at].key in lexicon.CALENDAR and any(word.is_number for word in beside)


def _joint(sentence: Sentence, first: int, at: int) -> int:
    """How many lower-case words at `at` join two parts of one name."""
    words = sentence.words
    keys = [word.key for word in words[at : at + 2]]
    before = words[at - 1].key
    if keys[:1] == ["of"]:
        # "University of Oxford" is one name; "Curie of Poland" and "President of Chile" are not.
        joins = lexicon.is_noun(before) and before not in TITLES | lexicon.CALENDAR
        length = (1 + (keys == ["of", "the"])) * joins
    elif keys[:1] in (["for"], ["on"]):
        length = int(before in _BODIES)
    elif keys[:1] == ["'s"]:
        length = int(at - first == 1 and lexicon.is_noun(before) and first > 0)
    elif sentence.language is ENGLISH:
        length = sum(key in _PARTICLES for key in keys) if keys and keys[0] in _PARTICLES else 0
    else:
        length = int(keys[:1] in (["van"], ["da"], ["&"]))
    joined = at + length < len(words) and _has_capital(words[at + length])
    return length if joined and not _is_date(words, at + length) else 0


def _is_model_number(words: Sequence[Word], at: int) -> bool:
    """As in "Apollo 11", but not in "gave Rome 11 ships"."""
    following = words[at + 1].key if at + 1 < len(words) else "."
    counts = following in lexicon.CALENDAR | {"%", "million", "km", "m", "kg", "g", "percent"}
    counts = counts or (lexicon.is_plural(following) and not lexicon.verb_forms(following))
    counts = counts or following in {"years", "times", "days", "months", "miles"}
    if words[at].text == "I":
        return words[at - 1].key == "war" or following in {".", ",", "of", "'s"}
    return words[at].text.isdecimal() and len(words[at].text) <= 3 and not counts


def _opens_sentence(words: Sequence[Word], at: int) -> bool:
    return (
        at == 0
        or words[at - 1].key in {":", '"', "“", "„", "«", ".", "-", "—"}
        or (at == 1 and words[0].is_punctuation)
    )


def _opening_is_name(
    sentence: Sentence, at: int, last: int, clause: Clause | None, survey: Survey
) -> bool:
    """The first word has a capital whatever it is, so that proves nothing."""
    word, language = sentence.words[at], sentence.language
    is_subject = clause is not None and last == clause.head_end
    following = sentence.words[last].key if last < len(sentence.words) else ""
    if language is not ENGLISH:
        if word.key in language.common | language.openers or word.key.endswith(_GERMAN_ADVERB):
            return False
        return last - at > 1 or is_subject
    if word.key in lexicon.FUNCTION_WORDS or "'" in word.key[2:]:
        is_modal = following in lexicon.ADVERBS
        return word.key in {"will", "may"} and (last - at > 1 or (is_subject and not is_modal))
    if not word.text[1:].islower():
        return True
    if last - at > 1:
        describes = sentence.words[at + 1].text.isupper() and lexicon.is_adjective(word.key)
        return word.text in survey.capitalised or not (describes or _only_leads_up(word.key))
    if all(map(lexicon.is_word, word.key.split("-"))):
        if _VERSION.fullmatch(following) and not lexicon.verb_forms(word.key):
            return True
        if following in {"'s", "'"}:
            return word.text in survey.capitalised or not _is_abstract(word)
        return bool(clause and is_subject and _acts_as_name(sentence, clause, survey))
    if word.text in survey.capitalised or word.key in survey.lower_case:
        return word.text in survey.capitalised
    if clause and is_subject:
        verb = sentence.words[clause.verb].key
        is_plural = verb in {"are", "were", "have"} or lexicon.verb_forms(verb) == {"VB"}
        return not (word.key.endswith(_PLURAL_ENDINGS) or (is_plural and word.key.endswith("s")))
    is_jargon = survey.is_manual and lexicon.is_word(following) and following not in _NOT_IN_TERM
    return not (is_jargon or word.key.endswith(_COMMON_ENDINGS + _PLURAL_ENDINGS))


def _only_leads_up(word: str) -> bool:
    """As the first word does in "Using Redis" and "Famous Romans", but not in "New York"."""
    if lexicon.is_adverb(word) or word in {"former", "last", "next"}:
        return True
    if lexicon.is_adjective(word) and word.endswith(("ous", "able", "ful", "ive")):
        return True
    is_inflected = bool(lexicon.verb_forms(word) - {"VB"}) and not lexicon.is_plural(word)
    return is_inflected and "VB" not in lexicon.verb_forms(word) and word != "united"


def _acts_as_name(sentence: Sentence, clause: Clause, survey: Survey) -> bool:
    """Whether a subject that is one ordinary word, such as "Mercury" or "Windows", is a name."""
    word, verb = sentence.words[clause.head_end - 1], sentence.words[clause.verb].key
    if sentence.words[clause.head_end].key in _NARROWING:
        return False
    if lexicon.is_plural(word.key) or "VBZ" in lexicon.verb_forms(word.key):
        return verb in _SINGULAR_VERBS or "VBZ" in lexicon.verb_forms(verb)
    # A countable noun cannot be a subject without an article.
    return word.text in survey.capitalised or (
        lexicon.is_noun(word.key) and not lexicon.is_adjective(word.key) and not _is_abstract(word)
    )


def _is_abstract(word: Word) -> bool:
    return bool(lexicon.verb_forms(word.key)) or word.key.endswith(_ABSTRACT)


def _past_titles(words: Sequence[Word], first: int, last: int) -> int:
    """Where the person's name begins in "U.S. President Barack Obama"."""
    for at in range(last - 2, first - 1, -1):
        after = words[at + 1]
        is_person = last - at > 2 or not lexicon.is_word(after.key) or "." in words[at].key
        if words[at].key in TITLES and is_person and after.is_capitalised:
            return at + 1
    while first < last and not _has_capital(words[first]):
        first += 1
    return first


def _is_name(sentence: Sentence, first: int, last: int, survey: Survey) -> bool:
    run = sentence.words[first:last]
    if _APPARATUS.search(" ".join(word.text for word in run)):
        return False
    if sentence.language is GERMAN:
        return _is_german_name(sentence, first, last)
    if sentence.language.code == "ru":
        return first == 0  # Elsewhere a name is declined, and each case would become a subject.
    if run[-1].key in TITLES and len(run) == 2 and run[0].text.isupper():
        return False  # An office: "U.S. Senator".
    if all(word.key in _NOT_ALONE or is_nationality(word.key) for word in run):
        return False
    return len(run) > 1 or (
        sentence.language is not OTHER and _is_name_alone(sentence.words, first, survey)
    )


def _is_name_alone(words: Sequence[Word], at: int, survey: Survey) -> bool:
    word, before = words[at], words[at - 1].key if at else ""
    if _LETTER_NAME.fullmatch(word.text) or before in {"°", "$", "/", "-", "#", "<", "+"}:
        return False
    if before[:1].isdigit() and len(word.text) <= 3 and not word.text.istitle():
        return False  # A unit.
    if word.key in {"us", "who"}:
        return word.text.isupper()
    if not lexicon.is_word(word.key) or at == 0 or word.key == "will":
        return True
    # What is left is an ordinary word with a capital: "the Sun", but also "the Save button".
    if survey.is_manual and not lexicon.is_plural(word.key) and _is_abstract(word):
        return False
    following = words[at + 1].text if at + 1 < len(words) else ""
    is_label = (
        following.islower() and lexicon.is_noun(following) and not lexicon.is_plural(word.key)
    )
    return (
        (lexicon.is_noun(word.key) or "VBZ" in lexicon.verb_forms(word.key) or before in _PLACING)
        and word.key not in lexicon.FUNCTION_WORDS
        and not (word.text.isupper() or before in _QUOTES or (is_label and _is_abstract(word)))
    )


def _is_german_name(sentence: Sentence, first: int, last: int) -> bool:
    """Every German noun has a capital, so a name must show itself in some other way."""
    run = sentence.words[first:last]
    if any(len(word.text) == 1 for word in run):
        return False
    if run[-1].is_number or run[-1].key.endswith(_GERMAN_NOUN):
        return False
    if first == 0:
        return True
    before = sentence.words[first - 1].key
    introduced = before in TITLES | {"von", "und", "mit", "durch", "bei", "für"}
    return (len(run) > 1 and introduced) or before in TITLES
