"""What a reader would take "it", "she" or "the coin" to mean at each point of a passage."""

import re
from dataclasses import dataclass

from claimgraph.domain.claims import Topic
from claimgraph.domain.extraction import Passage
from claimgraph.domain.names import name_key
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import Name, NameFinder, is_storable, short_name
from claimgraph.extractors.verbatim.pronouns import is_person_noun
from claimgraph.extractors.verbatim.prose import Mark
from claimgraph.extractors.verbatim.statement import Statement

# Headings made of these words divide an account of one thing; they bring in nothing new.
_NEUTRAL_HEADING = word_set(
    """about and background basic basics biography career characteristics data death description
    details discovery early education facts general history info information introduction key later
    legacy life notes origin origins overview personal physical profile properties quick
    specifications specs summary timeline today work"""
)
# "The coin" in a note that never says what its topic is.
KINDS = word_set(
    """airport album app band banknote book bridge building castle cathedral church city club coin
    company country festival film firm game group island lake language library lighthouse medal
    mountain movie museum novel observatory organisation organization painting park planet plugin
    product project river school series service ship show song species station team telescope tool
    tower town university village"""
)
_PLACES = word_set("capital city country island place region state town village")
# A name after one of these gives a place or an owner, and is seldom what "it" goes on to mean.
_SETTING = word_set("across around at from in inside near of on outside over to within")
_KIND_STATEMENT = re.compile(r"(?:is|was) (?:an?|the) ((?:[^\s,.(]+ ){1,6})")
_LONGEST_HEADING_NAME = 5
# Past this offset a chunk is taken to begin in the middle of its document.
_FRONT_MATTER_REACH = 2_000


@dataclass(frozen=True, slots=True)
class _Heading:
    level: int
    text: str
    names: Topic | None
    is_neutral: bool


@dataclass(frozen=True, slots=True)
class _Focus:
    """What the last sentence was about, and whether it brought in something else as well."""

    topic: Topic
    rival_thing: bool = False
    rival_person: bool = False


class Discourse:
    """Follows a passage block by block and sentence by sentence."""

    def __init__(self, passage: Passage, finder: NameFinder) -> None:
        self._topic = passage.topic
        self._title = passage.title
        self._finder = finder
        self._headings: list[_Heading] = []
        for level, text in enumerate(passage.chunk.headings, 1):
            self._headings.append(self._heading(level, text))
        self._focus: _Focus | None = None
        # Whether the section has moved on from its subject, or began in an earlier chunk.
        self._strayed = bool(self._headings) or passage.chunk.start > _FRONT_MATTER_REACH
        self._kinds: dict[Topic, set[str]] = {}
        self._people: set[Topic] = set()
        self._nouns: set[str] = set()
        self._lead_in: Block | None = None
        self.names_seen = False
        self.names_in_block = False
        self.exhibit_seen = False

    @property
    def subject(self) -> Topic | None:
        """What the open section is about: the thing that a heading names, or the topic."""
        return next((h.names for h in reversed(self._headings) if h.names), self._topic)

    @property
    def headings(self) -> list[str]:
        return [heading.text for heading in self._headings]

    @property
    def is_on_subject(self) -> bool:
        """Whether no heading or sentence has turned to something else."""
        return not self._strayed and (not self._headings or self._headings[-1].is_neutral)

    def enter(self, block: Block) -> None:
        self.names_in_block = False
        self.exhibit_seen |= block.after_exhibit
        if block.level:
            links = [span for span in block.prose.spans if span.mark is Mark.WIKILINK]
            whole = links and links[0].end - links[0].start == len(block.prose.characters)
            text = (whole and links[0].target) or block.prose.text
            self._headings = [outer for outer in self._headings if outer.level < block.level]
            self._headings.append(self._heading(block.level, text))
            self._strayed = self.exhibit_seen = False
        subject = self.subject
        if self.is_on_subject and subject and not block.after_exhibit and block.depth < 2:
            self._focus = _Focus(subject)
        elif block.level or block.after_exhibit or (self._focus and self._focus.topic != subject):
            self._focus = None

    def advance(self, statement: Statement, about: Topic | None) -> None:
        """Take in a sentence, kept or not. `about` is what its subject was found to mean."""
        others = [name for name in statement.names if name.topic != about]
        if about:
            self._learn_kind(statement, about)
            rivals = [name for name in others if not _is_setting(statement, name)]
            self._focus = _Focus(
                about,
                rival_thing=_introduces_thing(statement)
                or any(not _looks_personal(name.topic) for name in rivals),
                rival_person=any(
                    map(
                        _may_be_person,
                        others if not statement.is_english else [*rivals, *_full_names(others)],
                    )
                ),
            )
            self._strayed = about != self.subject
        elif statement.clause or not statement.is_english and statement.sentence.has_stop:
            people = any(
                _may_be_person(name) for name in others if not _is_setting(statement, name)
            )
            people = people or any(is_person_noun(word.key) for word in statement.subject_words)
            if self._focus:
                self._focus = _Focus(self._focus.topic, True, self._focus.rival_person or people)
            self._strayed |= (
                any(name.first < statement.clause.verb for name in others)
                if statement.clause
                else False
            )
        elif statement.sentence.text.endswith(":") and not self._is_neutral(
            statement.sentence.text
        ):
            self._focus, self._strayed = None, True
        self._nouns.update(
            lexicon.singular(w.key) for w in statement.words if lexicon.is_noun(w.key)
        )
        self.names_in_block |= bool(statement.names or about)
        self.names_seen |= self.names_in_block

    def thing(self, predicate: str = "") -> Topic | None:
        """What "it" means, if there is no doubt."""
        focus = self._focus
        if not focus or focus.rival_thing or focus.topic in self._people:
            return None
        # After "X lies in Arizona", "it is a large state" may be about either.
        places = _PLACES.intersection(_kind_words(predicate)) - self._kinds.get(focus.topic, set())
        return (
            None
            if places and self.names_in_block and focus.topic not in self._kinds
            else focus.topic
        )

    def person(self) -> Topic | None:
        """Who "he" or "she" is, if there is no doubt."""
        focus = self._focus
        if not focus or focus.rival_person:
            return None
        is_person = focus.topic in self._people or (
            _looks_personal(focus.topic) and not KINDS & self._kinds.get(focus.topic, set())
        )
        return focus.topic if is_person else None

    def one_of_kind(self, noun: str) -> Topic | None:
        """What "the <noun>" means, if that is the section's subject or the last sentence's."""
        for topic in (self._focus and self._focus.topic, None if self._strayed else self.subject):
            if not topic:
                continue
            if noun in self._kinds.get(topic, ()) or (
                noun in KINDS and noun in _kinds_in_name(topic)
            ):
                return topic
            unknown = topic not in self._kinds and not KINDS & _kinds_in_name(topic)
            # The obvious reading, unless the note may be about a person or has named such a thing.
            if unknown and noun in KINDS and topic == self.subject and self.is_on_subject:
                if (
                    not _looks_personal(topic)
                    and topic not in self._people
                    and noun not in self._nouns
                ):
                    self._kinds[topic] = {noun}
                    return topic
        return None

    def has_mentioned(self, noun: str) -> bool:
        return lexicon.singular(noun) in self._nouns

    def _learn_kind(self, statement: Statement, about: Topic) -> None:
        if not statement.clause:
            return
        predicate = (
            " ".join(word.key for word in statement.words[statement.clause.verb :][:9]) + " "
        )
        kinds = _kind_words(predicate)[-1:]
        if kinds:
            self._kinds.setdefault(about, set()).update(kinds)
        if any(map(is_person_noun, kinds)) or re.match("was born|married|died", predicate):
            self._people.add(about)

    def _heading(self, level: int, text: str) -> _Heading:
        text = text.strip()
        if self._topic and (
            text == self._title
            or is_storable(text)
            and self._finder.topic_named(text) == self._topic
        ):
            return _Heading(level, text, self._topic, True)
        if not self._is_neutral(text) and self._names_a_thing(text):
            return _Heading(level, text, self._finder.topic_named(text), True)
        return _Heading(
            level,
            text,
            None,
            self._is_neutral(text) and all(h.is_neutral for h in self._headings if h.level < level),
        )

    def _is_neutral(self, heading: str) -> bool:
        return _NEUTRAL_HEADING.issuperset(re.findall(r"[^\W\d]+", heading.lower()))

    def _names_a_thing(self, heading: str) -> bool:
        words = heading.split()
        if not is_storable(heading) or len(words) > _LONGEST_HEADING_NAME:
            return False
        uncommon = [
            word for word in re.findall(r"[^\W\d]+", heading) if not lexicon.is_word(word.lower())
        ]
        if self._finder.is_known(heading):
            return len(words) > 1 or bool(uncommon)
        return (
            any(
                word.lower() not in lexicon.CALENDAR
                and not word.isupper()
                and not word.endswith(("s", "ing", "ung", "en"))
                or len(words) > 1
                for word in uncommon
            )
            and self._finder.is_english
            and not re.search(r"[:?!,/(]|\d{4}|\d\.\d", heading)
            and words[0].lower() not in lexicon.FUNCTION_WORDS - {"the"}
            and "VBG" not in lexicon.verb_forms(words[0].lower())
            and all(
                word[0].isupper() or word.isdigit() or word in {"of", "de", "van", "von"}
                for word in words
            )
        )


def _kind_words(predicate: str) -> list[str]:
    """The words of "a large silver coin" in "is a large silver coin from Peru"."""
    stated = _KIND_STATEMENT.match(predicate)
    words: list[str] = []
    for word in stated[1].split() if stated else ():
        after_noun = words and lexicon.is_noun(words[-1]) and not lexicon.is_adjective(words[-1])
        if after_noun and (
            word in lexicon.FUNCTION_WORDS
            or lexicon.verb_forms(word) & {"VBN", "VBG"}
            and not lexicon.is_noun(word)
        ):
            break
        if word in lexicon.PREPOSITIONS | lexicon.RELATIVES:
            break
        words.append(word)
    return [word for word in words if lexicon.is_noun(word)]


def _kinds_in_name(topic: Topic) -> set[str]:
    return set(re.findall(r"\w+", name_key(topic.name)))


def _is_setting(statement: Statement, name: Name) -> bool:
    """Whether a name only says where or whose, as both do in "in Flagstaff, Arizona"."""
    if not statement.is_english:
        return (
            name.first > 0
            and statement.words[name.first - 1].key in statement.sentence.language.common
        )
    for word in reversed(statement.words[max(0, name.first - 8) : name.first]):
        if not (word.is_capitalised or word.key in {"the", ","}) or word.key in _SETTING:
            return word.key in _SETTING
    return False


def _introduces_thing(statement: Statement) -> bool:
    """As "built a rocket" does, and "is a rocket" and "has a mass of 3 g" do not."""
    if not statement.clause:
        return False
    rest = statement.words[statement.clause.verb :]
    if rest[0].key in lexicon.COPULAS:
        return False
    keys = [word.key for word in rest[1:8]]
    measured = any(word.key == "of" for word in rest[:6]) and any(
        word.is_number for word in rest[:9]
    )
    return bool({"a", "an"}.intersection(keys[:2])) and not measured


def _full_names(names: list[Name]) -> list[Name]:
    return [name for name in names if _looks_personal(name.topic)]


def _may_be_person(name: Name) -> bool:
    words = name.text.split()
    return _looks_personal(name.topic) or (len(words) == 1 and words[0].istitle())


def _looks_personal(topic: Topic) -> bool:
    """Two to four capitalised words, the last of which is no word for a place or a body."""
    words = short_name(topic).split()
    if not 2 <= len(words) <= 4 or not words[-1][0].isupper() or not words[0][0].isupper():
        return False
    keys = [word.lower().rstrip(".") for word in words]
    return (
        not _NOT_PERSONAL.intersection(keys)
        and not any(character.isdigit() for character in topic.name)
        and not all(map(lexicon.is_word, keys))
        and not lexicon.is_plural(keys[-1])
    )


_NOT_PERSONAL = KINDS | word_set(
    """academy act agency association award bank bay center centre co college corp corporation
    council court cup dollar format foundation fund gmbh hospital hotel house inc institute labs ltd
    mint mount new ocean of party penny press prize republic san sea society street system the theme
    valley war"""
)
