"""Finding a clause's verb, and reading its tense, voice and polarity."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules.tokens import Token, as_verb, is_date

_AUXILIARIES = lexicon.AUXILIARIES | {":"}
_BE = lexicon.COPULAS | word_set("be been being :")
_HAVE = word_set("has have had")
_NEGATING = word_set("not never no_longer")
_BEFORE_VERB = _NEGATING | word_set(
    """also still now currently first last originally officially later then only always ever yet
    in_fact"""
)
_NOT_BEFORE_VERB = lexicon.DETERMINERS | lexicon.PREPOSITIONS | {"'s"}
_AFTER_VERB = lexicon.DETERMINERS | (lexicon.PREPOSITIONS - {"of"}) | {"back", "away", "down"}
_FINITE = frozenset({"VB", "VBZ", "VBD"})
# The dictionary gives some participles, such as "lit", only as a past tense.
_PARTICIPLES = frozenset({"VBN", "VBD"})
_LONGEST_SUBJECT = 30


class Tense(Enum):
    PAST = auto()
    PRESENT = auto()
    FUTURE = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    """The verb group that opens a predicate: "was never struck"."""

    # "be" or "have" if no other verb follows the auxiliaries.
    key: str
    token: Token
    # None for a field, and for a verb such as "set" that does not show it.
    tense: Tense | None
    is_passive: bool
    # The "not", "never" or "no" that denies the whole clause.
    negator: Token | None
    # What comes after the group.
    rest: list[Token]


def find_verb(tokens: Sequence[Token]) -> int:
    """Where the verb group begins, after a subject. 0 if there is none."""
    likely = possible = 0
    for at, token in enumerate(tokens[1:_LONGEST_SUBJECT], 1):
        before = tokens[at - 1]
        if token.word in _AUXILIARIES and not token.is_name and before.word != "to":
            likely = at
            break
        if token.word in lexicon.RELATIVES | lexicon.SUBORDINATORS and (likely or possible):
            break
        if likely or token.referent or not token.forms & _FINITE:
            continue
        if before.word in _NOT_BEFORE_VERB and not before.is_name:
            continue
        if token.forms & _FINITE == {"VB"} and not _agrees(tokens, at):
            continue
        is_counted = at == 1 and before.value and lexicon.is_plural(token.word)
        if _reads_as_verb(tokens, at) and not is_counted:
            likely = at
        elif not before.value and (not possible or possible == at - 1):
            possible = at
    at = likely or possible
    while at > 1 and _is_adverb(tokens[at - 1]):
        at -= 1
    return at


def opens_with_verb(tokens: Sequence[Token]) -> bool:
    """Whether a part has no subject of its own, as "and weighs 3 g" has not."""
    at = _past_adverbs(tokens)
    if at == len(tokens) or tokens[at].is_name:
        return False
    if tokens[at].word in lexicon.AUXILIARIES:
        return True
    if not tokens[at].forms or any(token.word in _AUXILIARIES for token in tokens[at : at + 4]):
        return False
    if "VBZ" in tokens[at].forms and at + 1 < len(tokens) and tokens[at + 1].forms & {"VB", "VBD"}:
        return not lexicon.is_noun(tokens[at].word)
    if tokens[at].forms == {"VB"} or at + 1 == len(tokens):
        return False
    has_bare_object = "VBZ" in tokens[at].forms and tokens[at + 1].is_content
    return _reads_as_verb(tokens, at) or (has_bare_object and not find_verb(tokens[at:]))


def is_participle(tokens: Sequence[Token]) -> bool:
    """Whether they open as "founded in 1911" and "weighing 3 g" do."""
    at = _past_adverbs(tokens)
    if at + 1 >= len(tokens):
        return False
    forms, following = tokens[at].forms, tokens[at + 1]
    if "VBG" in forms:
        return following.value is not None or following.word == "at"
    return "VBN" in forms and (
        following.word in lexicon.PREPOSITIONS
        or (is_date(following) and not lexicon.is_noun(tokens[at].word))
    )


def read_verb(predicate: list[Token]) -> Verb:
    auxiliaries: list[str] = []
    main = predicate[0]
    negator = None
    end = 0
    for at, token in enumerate(predicate):
        if token.word in _NEGATING:
            negator = token
        if (token.word in _AUXILIARIES or token.word in _BE) and not token.is_name:
            auxiliaries.append(token.word)
            main, end = token, at + 1
        elif _continues(auxiliaries, predicate, at):
            main, end = token, at + 1
            break
        elif not _is_adverb(token):
            break
    rest = predicate[end:]
    if rest and rest[0].word == "no":
        negator = rest[0]
    if "VBG" in main.forms:
        as_verb(main)
    if main.key == "lack" and not negator:
        main.key, negator = "have", main
    key = "be" if main.word in _BE else "have" if main.word in _HAVE else main.key
    is_passive = bool(main.forms & _PARTICIPLES) and (
        auxiliaries[-1] in _BE if auxiliaries else is_participle(predicate) and _has_agent(rest)
    )
    return Verb(key, main, _tense(auxiliaries, main, rest), is_passive, negator, rest)


def _continues(auxiliaries: list[str], predicate: list[Token], at: int) -> bool:
    """Whether the token is the main verb that these auxiliaries lead to."""
    token = predicate[at]
    if _is_adverb(token) or not token.forms:
        return False
    if not auxiliaries:
        return True
    if auxiliaries[-1] in _BE:
        return bool(token.forms & (_PARTICIPLES | {"VBG"}))
    return "VBN" in token.forms if auxiliaries[-1] in _HAVE else True


def _tense(auxiliaries: list[str], main: Token, rest: list[Token]) -> Tense | None:
    first = auxiliaries[0] if auxiliaries else ""
    if first in {"will", "shall"}:
        return Tense.FUTURE
    if first in {"was", "were", "did", "had"}:
        return Tense.PAST
    # "Has worked at Acme" may be over; "has worked at Acme since 2020" is not.
    if first in _HAVE and (len(auxiliaries) > 1 or main.word not in _HAVE):
        return Tense.PRESENT if any(token.word == "since" for token in rest) else Tense.PAST
    if first:
        return None if first == ":" else Tense.PRESENT
    if not main.forms & {"VBD", "VBN"}:
        return Tense.PRESENT
    # "Lunch cost €12": the present would be "costs".
    if main.word == "cost":
        return Tense.PAST
    is_state = main.word in {"based", "located", "headquartered", "situated", "priced"}
    return None if "VB" in main.forms or is_state or _has_agent(rest) else Tense.PAST


def _has_agent(rest: Sequence[Token]) -> bool:
    return any(token.word == "by" for token in rest[:3])


def _reads_as_verb(tokens: Sequence[Token], at: int) -> bool:
    if not lexicon.is_noun(tokens[at].word):
        return True
    if at + 1 == len(tokens):
        return False
    following = tokens[at + 1]
    return following.word in _AFTER_VERB or following.is_name or following.value is not None


def _agrees(tokens: Sequence[Token], at: int) -> bool:
    """Whether the subject may be a plural: "Bees (fly)", "Sales of Tides (stand)"."""
    heads = (a for a, b in pairwise(tokens[:at]) if b.word in lexicon.PREPOSITIONS)
    is_headed = tokens[at - 1].is_name and lexicon.is_plural(next(heads, tokens[at - 1]).word)
    return is_headed or _may_be_plural(tokens[at - 1])


def _may_be_plural(token: Token) -> bool:
    return token.word.endswith("s") or token.word in {"i", "we", "they", "you", "people", "staff"}


def _is_adverb(token: Token) -> bool:
    if token.word == "last" and not token.is_name:
        return True
    is_derived = token.word.endswith("ly") and lexicon.is_adverb(token.word)
    return not token.is_name and (token.word in _BEFORE_VERB or is_derived)


def _past_adverbs(tokens: Sequence[Token]) -> int:
    return next((at for at, token in enumerate(tokens) if not _is_adverb(token)), len(tokens))
