"""Signs that two claims which read alike are not one claim."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from claimgraph.domain.judging import Statement
from claimgraph.domain.names import search_form
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.tokens import Token, tokenise
from claimgraph.judges.rules.values import Value, are_equal

_NEGATORS = vocabulary.NEGATORS | word_set(
    "lack lacks lacked nicht kein keine keinen nie pas jamais non nunca não niet geen не нет"
)
_UNSPACED_NEGATORS = ("不", "没", "沒", "未", "無", "无", "非", "ない", "ません", "않", "없")
_UNSPACED_NUMERALS = frozenset("0123456789〇零一二三四五六七八九十百千万萬亿億两")
_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "non", "non-", "dis")
_COUNTING = word_set(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth last half
    once twice double triple hundreds thousands millions dozens"""
)
# Words that date a claim without giving a figure.
_TIMES = (lexicon.CALENDAR - {"may", "march", "mar"}) | word_set(
    """today tonight yesterday tomorrow morning afternoon evening night noon midnight dawn dusk
    spring summer autumn winter early mid late next hour day week weekend month year"""
)
_OPPOSITES = """before:after above:below over:under more:less more:fewer most:least all:some
    always:sometimes north:south east:west northern:southern eastern:western left:right win:lose
    increase:decrease rise:fall start:end open:close enable:disable limit:minimum true:false
    largest:smallest larger:smaller highest:lowest higher:lower oldest:youngest older:younger
    longest:shortest best:worst birth:death acquire:sell import:export allow:forbid accept:reject"""
_ORDERING = word_set("before after than above below behind")
_JOINING = word_set("and or , & nor")
_MOST_WORDS_ORDERED = 60


@dataclass(frozen=True, slots=True)
class _Marks:
    tokens: list[Token]
    values: list[Value]
    # The keys and spellings of all its words, and the ids of its subjects.
    known: frozenset[str]
    negations: int
    numerals: str
    times: frozenset[str]


def differ(first: Statement, second: Statement) -> bool:
    mine, theirs = _marks(first), _marks(second)
    return (
        (mine.negations, mine.numerals) != (theirs.negations, theirs.numerals)
        or mine.times != theirs.times
        or not _have_equal_values(mine.values, theirs.values)
        or _says_more(mine, theirs)
        or _says_more(theirs, mine)
        or _swap_words(mine.tokens, theirs.tokens)
        or _reverse_order(mine.tokens, theirs.tokens)
    )


def share_their_frame(first: Statement, second: Statement) -> bool:
    """Whether they have the same words but for their names, figures and dates."""
    mine, theirs = (
        {t.key for t in _marks(each).tokens if t.is_content and not (t.is_name or t.value)}
        for each in (first, second)
    )
    return mine == theirs


@lru_cache(maxsize=5_000)
def _marks(statement: Statement) -> _Marks:
    content = statement.content
    tokens = tokenise(content, statement.referents)
    known = {spelling for token in tokens for spelling in (token.key, search_form(token.word))}
    for referent in statement.referents:
        known |= {referent.subject_id, *search_form(referent.mention).split()}
    negations = sum(token.word in _NEGATORS and not token.is_name for token in tokens)
    is_unspaced = lexicon.is_unspaced(content)
    return _Marks(
        tokens=tokens,
        values=[token.value for token in tokens if token.value and not token.referent],
        known=frozenset(known),
        negations=negations + sum(map(content.count, _UNSPACED_NEGATORS)),
        numerals="".join(filter(_UNSPACED_NUMERALS.__contains__, content)) if is_unspaced else "",
        times=frozenset(key for t in tokens if not t.value for key in _time_keys(t)),
    )


def _time_keys(token: Token) -> frozenset[str]:
    """Both "weekly" and "week" give "week", and "mid-1990s" gives "mid"."""
    return _TIMES.intersection(token.key.replace("-", " ").split())


def _have_equal_values(first: list[Value], second: list[Value]) -> bool:
    """Values of one kind must come in the same order: "3 cats and 2 dogs", "2 cats and 3 dogs"."""

    def kind(value: Value) -> str:
        return getattr(value, "dimension", type(value).__name__)

    in_order = sorted(first, key=kind), sorted(second, key=kind)
    return len(first) == len(second) and all(map(are_equal, *in_order))


def _says_more(one: _Marks, other: _Marks) -> bool:
    """Whether `one` has a name or a count that `other` lacks, or the opposite of a word in it."""
    for token in one.tokens:
        if not token.is_content or (token.value and not token.referent):
            continue
        if token.key in other.known or search_form(token.word) in other.known:
            continue
        if token.referent and token.referent.subject_id in other.known:
            continue
        is_unlisted = not (lexicon.is_word(token.word) or "_" in token.word or "-" in token.word)
        is_jargon = is_unlisted and token.word not in vocabulary.SYNONYMS and token.word.isascii()
        if token.is_name or token.value or is_jargon or token.word in _COUNTING:
            return True
        if any(character.isdecimal() for character in token.word):
            return True
        opposites = {prefix + token.word for prefix in _NEGATING_PREFIXES}
        if not other.known.isdisjoint(opposites | _opposites().get(token.key, set())):
            return True
    return False


@lru_cache(maxsize=1)
def _opposites() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for pair in _OPPOSITES.split():
        one, other = pair.split(":")
        found.setdefault(one, set()).add(other)
    return found


def _reverse_order(first: list[Token], second: list[Token]) -> bool:
    """Whether two words have changed sides of a "before", an "after" or a "than"."""

    def sides(tokens: list[Token], link: str) -> tuple[set[str], set[str]]:
        at = [token.word for token in tokens].index(link)
        left, right = ({t.key for t in part if t.is_content} for part in (tokens[:at], tokens[at:]))
        return left - right, right - left

    links = _ORDERING.intersection(t.word for t in first).intersection(t.word for t in second)
    return any(
        mine[0] & theirs[1] and mine[1] & theirs[0]
        for mine, theirs in ((sides(first, link), sides(second, link)) for link in links)
    )


def _swap_words(first: list[Token], second: list[Token]) -> bool:
    """Whether two words have changed places, as in "from Oslo to Rome" and "from Rome to Oslo"."""
    for by_name in (True, False):
        mine, theirs = _places(first, by_name), _places(second, by_name)
        moved = sorted(key for key in mine if key in theirs and mine[key] != theirs[key])
        for one, other in combinations(moved[:_MOST_WORDS_ORDERED], 2):
            if _are_exchanged((mine[one], mine[other]), (theirs[one], theirs[other])):
                return True
    return False


class _Place(NamedTuple):
    before: str
    after: str


def _are_exchanged(old: tuple[_Place, _Place], new: tuple[_Place, _Place]) -> bool:
    """Whether each of two words now has a neighbour that the other had."""
    if _are_interchangeable(*old) or _are_interchangeable(*new):
        return False
    return all(
        any(theirs and theirs == now != then for then, now, theirs in zip(*places, strict=True))
        for first, second in ((old, new), (new, old))
        for places in ((first[0], second[0], first[1]), (first[1], second[1], first[0]))
    )


def _are_interchangeable(one: _Place, other: _Place) -> bool:
    """As the items of a list are, and the two sides of "Lima is the capital"."""
    links = {(one.after, other.before), (other.after, one.before)}
    if any(left in _JOINING and right in _JOINING for left, right in links):
        return True
    return "" in (one.before, other.before) and any(a == b in lexicon.COPULAS for a, b in links)


def _places(tokens: list[Token], by_name: bool) -> dict[str, _Place]:
    """What stands around each word that occurs once. `by_name` counts a name as one word."""
    units: list[tuple[str, bool]] = []
    was_name = False
    for token in tokens:
        if by_name and token.is_name and was_name and units:
            units[-1] = (f"{units[-1][0]} {token.key}", True)
        elif token.word not in lexicon.ARTICLES and (token.key or token.word == ","):
            units.append((token.key or token.word, token.is_content))
        was_name = token.is_name
    counts = Counter(units)
    keys = ["", *(key for key, _ in units), ""]
    return {
        key: _Place(keys[at], keys[at + 2])
        for at, (key, is_content) in enumerate(units)
        if is_content and counts[key, True] == 1
    }
