"""Telling proper names from other capitalised words."""

import re
from collections.abc import Iterator, Sequence

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.grammar import Clause
from claimgraph.extractors.verbatim.languages import ENGLISH, GERMAN, OTHER
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.openings import (
    QUOTES,
    defined_term,
    is_abstract,
    opening_is_name,
    opens_sentence,
)
from claimgraph.extractors.verbatim.sentences import Sentence, Word
from claimgraph.extractors.verbatim.survey import Survey

TITLES = word_set(
    """dr. mr. mrs. ms. prof. dr mr mrs ms sir dame professor president senator governor mayor
    minister prime vice chancellor justice judge chief secretary director chairman ceo cto cfo
    captain officer representative herr herrn frau"""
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
    | word_set("api app apps emoji plugin plugins ui url")
)
# A source's own apparatus: files, identifiers in code, keys and the numbers of other documents.
_APPARATUS = re.compile(
    r"""_ | \.(?:md|txt|pdf|html?|css|json|ya?ml|toml|py|ts|png|jpe?g|csv|docx?|exe)$
    | \w\w\.\w+\. | /.*/ | ^(?:Ctrl|Cmd|Alt|Shift|Esc|Tab)\b | ^Y{2,4}- | ^[QHv]\d[\d.]*$
    | ^(?:RFC|ADR|ISBN|CVE|Figure|Fig|Table|Section|Chapter|Appendix|Step|Page)(?:$|[- ]\d)""",
    re.VERBOSE,
)
_LOWER_CASE_BRAND = re.compile(r"[a-z][A-Z][a-z]+|[a-z]+OS|[a-z][A-Z]{2,}")
_LETTER_NAME = re.compile(r"\w(?:\.|-[a-z]+)?")
_BOUND_ADJECTIVE = re.compile(r"-(?:based|born|owned|led|made|like|style|specific)$")
_MEASURES = lexicon.CALENDAR | word_set("% – days g kg km m miles million percent times years")
_PLACING = word_set("at from in near of")
_BODIES = word_set(
    """agency association bank battle book bridge center centre church commission commissioner
    committee conference convention council fund house institute league lord minister ministry
    office organisation
    organization prize school society state tower war"""
)
_EVENTS = word_set("awards championship championships cup festival games olympics open prix")
# What follows one of these is a sign that is being spelt out, not a thing that is spoken of.
_SIGNS = word_set("abbreviation code formula initials letters mark mintmark symbol")
_STOCK_LABELS = word_set("flight invoice item lot model order part serial sku ticket unit")
_CODE = re.compile(r"[A-Z]+-?\d[\w-]*")
_UNIT = re.compile(r"[KMGT]i?B|[MG]?W|[MG]Hz|MP|V")
_MODEL_NUMBER = re.compile(r"\d{1,3}[A-Z]?")
_OF_A_PRODUCT = lexicon.AUXILIARIES | word_set("' ’ app library plugin")
_OWNERS = word_set("children king men people queen women")
_GERMAN_NOUN = ("ung", "ungen", "heit", "keit", "tion", "tionen", "schaft")


def proper_names(
    sentence: Sentence, clause: Clause | None, survey: Survey
) -> Iterator[tuple[int, int]]:
    """The bounds of each run of words that is a name by its look."""
    words, at = sentence.words, 0
    if clause and (term := defined_term(sentence, clause)):
        yield term
    while at < len(words):
        first, last = at, _end_of_run(sentence, at)
        at = max(last, at + 1)
        if first < last and opens_sentence(words, first):
            first += not opening_is_name(sentence, first, last, clause, survey)
        if 0 < first < last and words[first - 1].is_number and _UNIT.fullmatch(words[first].text):
            continue  # "64 GB RAM".
        first = _past_titles(words, first, last)
        if first < last and _is_name(sentence, first, last, survey):
            yield _proper_start(words, first, last), last


def _proper_start(words: Sequence[Word], first: int, last: int) -> int:
    """A label is no part of "Item XK-2", but the year is part of "the 1998 World Cup"."""
    if last - first == 2 and words[first].key in _STOCK_LABELS:
        return first + bool(_CODE.fullmatch(words[first + 1].text))
    is_dated = first > 1 and re.fullmatch(r"\d{4}", words[first - 1].text) is not None
    return first - (is_dated and words[first - 2].key == "the" and words[last - 1].key in _EVENTS)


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
        is_action = at == 1 and before not in _BODIES
        is_action = is_action and (keys == ["of", "the"] or _is_action(before))
        joins = lexicon.is_noun(before) and not (is_action or before in TITLES | lexicon.CALENDAR)
        length = (1 + (keys == ["of", "the"])) * joins
    elif keys[:1] in (["for"], ["on"]):
        length = int(before in _BODIES)
    elif keys[:1] in (["and"], [","]):
        length = int(_lists_fields(words, first, at))
    elif keys[:1] == ["'s"]:
        has_article = first > 0 and words[first - 1].key == "the"
        length = int(
            at - first == 1 and (before in _OWNERS or (has_article and lexicon.is_noun(before)))
        )
    elif sentence.language is ENGLISH:
        length = sum(key in _PARTICLES for key in keys) if keys and keys[0] in _PARTICLES else 0
    else:
        length = int(keys[:1] in (["van"], ["da"], ["&"]))
    joined = at + length < len(words) and _has_capital(words[at + length])
    return length if joined and not _is_date(words, at + length) else 0


def _is_action(noun: str) -> bool:
    """As the first words of "Construction of Tarn Dam" and "Sales of Tides" are."""
    is_derived = noun.endswith(("tion", "ship", "ance")) or lexicon.is_plural(noun)
    return (is_derived and noun != "federation") or bool(lexicon.verb_forms(noun))


def _lists_fields(words: Sequence[Word], first: int, at: int) -> bool:
    """As the "and" of "Ministry of Trade and Industry" does."""
    rest = [word.key for word in words[at : at + 4]]
    if rest[0] == "," and rest[2:3] != ["and"]:
        return False
    is_body = any(word.key in {"of", "for"} for word in words[first:at])
    goes_on = rest[0] == "and" and any(map(_has_capital, words[at + 2 : at + 3]))
    fields = (words[at - 1].key, *rest[1:2])
    return (
        is_body and not goes_on and all(map(lexicon.is_noun, fields)) and _BODIES.isdisjoint(fields)
    )


def _is_model_number(words: Sequence[Word], at: int) -> bool:
    """As in "Apollo 11" and "Charles I", but not in "gave Rome 11 horses"."""
    following = words[at + 1].key if at + 1 < len(words) else "."
    if words[at].text == "I":
        return words[at - 1].key == "war" or following in {".", ",", "of", "'s"}
    is_counted = lexicon.is_plural(following) and not lexicon.verb_forms(following)
    is_short = bool(_MODEL_NUMBER.fullmatch(words[at].text))
    return is_short and not is_counted and following not in _MEASURES


def _past_titles(words: Sequence[Word], first: int, last: int) -> int:
    """Where the person's name begins in "U.S. President Barack Obama"."""
    for at in range(last - 2, first - 1, -1):
        after = words[at + 1]
        is_person = "." in words[at].key or not all(
            lexicon.is_word(word.key) for word in words[at + 1 : last]
        )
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
    if run[-1].key in TITLES and (run[0].text.isupper() or run[0].key in TITLES):
        return False  # An office: "U.S. Senator".
    if _opens_label(sentence.words, first, last) or sentence.text.startswith("[", run[-1].end):
        return False
    if all(word.key in _NOT_ALONE or is_nationality(word.key) for word in run):
        return False
    return len(run) > 1 or (
        sentence.language is not OTHER and _is_name_alone(sentence.words, first, survey)
    )


def _opens_label(words: Sequence[Word], first: int, last: int) -> bool:
    """The run is only the start of a quoted label, such as "Keep Open on exit"."""
    if not first or words[first - 1].key not in QUOTES or words[first - 1].end < words[first].start:
        return False
    is_ordinary = all(lexicon.is_word(word.key) for word in words[first:last])
    return is_ordinary and any(word.text.islower() for word in words[last : last + 1])


def _is_name_alone(words: Sequence[Word], at: int, survey: Survey) -> bool:
    word, before = words[at], words[at - 1].key if at else ""
    if _LETTER_NAME.fullmatch(word.text) or before in {"°", "$", "/", "-", "#", "<", "+"}:
        return False
    if before[:1].isdigit() and len(word.text) <= 3 and not word.text.istitle():
        return False  # A unit.
    if before in _SIGNS and len(word.text) <= 4:
        return False
    if word.key in {"us", "who"}:
        return word.text.isupper()
    if not lexicon.is_word(word.key) or at == 0 or word.key == "will":
        return True
    # What is left is an ordinary word with a capital: "the Sun", but also "the Save button".
    following = words[at + 1].text if at + 1 < len(words) else ""
    if survey.is_manual and is_abstract(word):
        acts = following in _OF_A_PRODUCT or following[:1].isdigit() or before in {"in", "by"}
        acts |= before == "and" and not lexicon.is_word(words[at - 2].key)
        return lexicon.is_plural(word.key) and (acts or survey.capitalised[word.text] > 1)
    if word.text.isupper():
        return before == "the" and not is_abstract(word) and lexicon.is_noun(following)
    is_label = (
        following.islower() and lexicon.is_noun(following) and not lexicon.is_plural(word.key)
    )
    return (
        (lexicon.is_noun(word.key) or "VBZ" in lexicon.verb_forms(word.key) or before in _PLACING)
        and word.key not in lexicon.FUNCTION_WORDS
        and not (before in QUOTES or (is_label and is_abstract(word)))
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
