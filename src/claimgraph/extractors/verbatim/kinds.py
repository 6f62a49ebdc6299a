"""What kind of thing a name stands for, as far as its spelling and its sentences tell."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from claimgraph.domain.claims import Topic
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import short_name
from claimgraph.extractors.verbatim.sentences import Word

# Things that have names, and that a text goes on to call "the coin" or "the company".
KINDS = word_set(
    """airport album app band banknote book bridge building castle cathedral church city club coin
    company country festival film firm game group island lake language library lighthouse medal
    mountain movie museum novel observatory organisation organization painting park planet plugin
    product project restaurant river school series service ship show song species station team
    telescope tool tower town university village"""
)
# These, too, can be what a whole note is about, but they are as often a part of something else.
NAMED_THINGS = KINDS | word_set(
    """aircraft bakery bike boat business cafe camera canal car dam device drone factory ferry
    hospital hotel laptop monument phone printer resort router shop stadium startup statue temple
    theatre tunnel venue volcano probe republic rover satellite spacecraft
    airline brewery charity choir comet conference drug locomotive marathon medicine orchestra
    protocol racehorse reactor retailer trial vaccine vessel watch"""
)
PLACES = word_set("capital city country island place region state town village")
_PEOPLE = word_set(
    """actor actress architect astronomer author boy brother child colleague composer daughter
    designer director doctor emperor engineer father founder native friend girl husband inventor
    judge king lawyer leader man manager mother painter person philosopher player poet president
    professor queen researcher singer sister son student teacher wife woman writer"""
)
_NOT_IN_PERSONAL_NAME = NAMED_THINGS | word_set(
    """abbey arena at brewery cave colony desert estate falls farm forest harbour in line market
    marathon mill mine on orchestra palace pass pier plant railway reservoir square trail viaduct
    academy act agency association award bank bay center centre co college corp corporation
    council court cup dollar foundation fund gmbh hospital hotel house inc institute ltd mint mount
    new ocean of party press prize republic san sea society street system the valley war"""
)
# In a note on a town or a school, one of these is more likely a part of it.
PREMISES = word_set(
    """bakery bridge cafe castle cathedral church dam factory ferry hospital hotel lake library
    lighthouse monument museum park restaurant river school shop stadium station statue temple
    theatre tower tunnel"""
)
# What has a date, a size and a price of its own, though it belongs to something else.
SEPARATE_THINGS = NAMED_THINGS | word_set(
    """annex annexe bar barn café centre center chapel cottage extension gallery garden hall house
    hut lodge office pool predecessor replica room sequel shed successor warehouse wing"""
)
# What is said of a thing, and is seldom itself an "it".
ATTRIBUTES = word_set(
    """address admission age altitude area attendance budget capacity cost date deadline depth
    diameter distance duration elevation entry fare fee headcount height length life limit mass
    membership number period population price range rate rent revenue salary size speed temperature
    time timeout turnover version volume weight width"""
)
# Before the colon, what a text may go on to call any of the things after it.
_BROADER = """building: castle cathedral church hall hospital hotel house library lighthouse museum
    building: observatory palace school station temple theatre tower
    structure: bridge dam lighthouse monument tower tunnel viaduct
    tower: lighthouse
    line: railway tramway
    study: trial survey
    drug medicine medication: drug medicine tablet vaccine
    mission spacecraft craft: probe rover satellite spacecraft
    school: academy college
    club team side: athletic club fc rovers team united wanderers
    house property: cottage flat house manor
    fighting: battle siege
    dog: beagle collie labrador puppy spaniel terrier
    crossing: bridge tunnel
    venue stadium ground: arena stadium
    venue: hall theatre
    country nation: country kingdom republic
    city: capital
    town settlement: town village
    mountain peak: mount mountain peak volcano
    reservoir: lake
    trail route path walk: path route trail way
    company firm business: agency bakery brewery company firm maker manufacturer startup
    shop: bakery bookshop
    film movie: film movie
    book: memoir novel
    event: conference fair festival marathon race
    race: marathon
    ship vessel boat: boat ferry liner ship vessel yacht
    car vehicle: car hatchback suv van
    bike: bicycle e-bike
    plane aircraft: aircraft airliner plane
    device machine unit: camera drone laptop phone printer router tablet
    app service system tool product: app application platform project service tool"""
_BODIES = word_set(
    """agency bakery band bank brewery business charity choir club company council fc firm group
    orchestra organisation organization startup studio team united"""
)
_DESIGNATOR = re.compile(
    r"^(?:River|Mount|Project|MV|MS|SS|HMS|RMS) |,? (?:Ltd|Inc|LLC|GmbH|plc)\.?$|(?<=\d) [a-z]+$"
)
_LEGAL_FORMS = word_set("ag co corp corporation gmbh inc llc ltd plc")
_LONGEST_DESCRIPTION = 8


def is_person_noun(word: str) -> bool:
    return word in _PEOPLE or (lexicon.is_noun(word) and word.endswith(("ist", "ician")))


def looks_personal(topic: Topic) -> bool:
    return is_personal_name(short_name(topic))


def is_personal_name(name: str) -> bool:
    """Two to four capitalised words, none of which is a word for a place or a body."""
    words = name.split()
    keys = [word.lower().rstrip(".") for word in words]
    return (
        2 <= len(words) <= 4
        and words[0][0].isupper()
        and words[-1][0].isupper()
        and _NOT_IN_PERSONAL_NAME.isdisjoint(keys)
        and not any(map(str.isdigit, name))
        and not (all(map(lexicon.is_word, keys)) or lexicon.is_plural(keys[-1]))
    )


def kinds_in_name(topic: Topic) -> frozenset[str]:
    """Both "Lowell Observatory" and "Mercury (planet)" say what they are."""
    qualifier = topic.name.removeprefix(short_name(topic)).strip(" ()").lower().split()
    words = re.findall(r"\w+", topic.name.lower())
    firm = () if _LEGAL_FORMS.isdisjoint(words[-1:]) else ("company", "firm")
    return KINDS.intersection(words).union(qualifier[-1:], firm)


def broader(kinds: Iterable[str]) -> set[str]:
    """What else a text may go on to call a thing of these kinds."""
    lines = (line.split(":") for line in _BROADER.splitlines())
    wanted = set(kinds)
    return {word for wide, narrow in lines if wanted & set(narrow.split()) for word in wide.split()}


def is_short_for(name: Topic, topic: Topic) -> bool:
    """As the Oswen is for the River Oswen, and Acme for Acme Ltd."""
    return name.name == _DESIGNATOR.sub("", short_name(topic))


def is_body(topic: Topic, known_kinds: frozenset[str]) -> bool:
    """Whether it is a firm, a team or the like, which a text may call "they"."""
    words = short_name(topic).split()
    is_plural = len(words) > 1 and words[-1].istitle() and lexicon.is_plural(words[-1].lower())
    return is_plural or not _BODIES.isdisjoint({*known_kinds, words[-1].lower()})


def head_noun(topic: Topic) -> str | None:
    """The "dam" of Tarn Dam and the "battle" of the Battle of Hastings."""
    words = short_name(topic).lower().split()
    head = short_name(topic).lower().partition(" of ")[0].split()[-1:]
    return head[0] if len(words) > 1 and head and lexicon.is_word(head[0]) else None


def described_kind(words: Sequence[Word]) -> str | None:
    """The noun "service" in a note's opening "Our invoicing service."."""
    phrase = takewhile(lambda w: w.key not in lexicon.PREPOSITIONS and w.key != ",", words)
    nouns = [word.key for word in phrase if lexicon.is_noun(word.key)]
    return nouns[-1] if nouns else None


def stated_kind(predicate: Sequence[Word]) -> str | None:
    """The noun "coin" in the predicate "is a large silver coin from Peru"."""
    keys = [word.key for word in predicate[: 2 + _LONGEST_DESCRIPTION]]
    if len(keys) < 3 or keys[0] not in {"is", "was"} or keys[1] not in lexicon.ARTICLES:
        return None
    kind = None
    for key in keys[2:]:
        is_participle = "VBN" in lexicon.verb_forms(key) and not lexicon.is_noun(key)
        if kind and (is_participle or key in lexicon.FUNCTION_WORDS or key in {",", "(", "."}):
            break
        if lexicon.is_noun(key):
            kind = key
    return kind
