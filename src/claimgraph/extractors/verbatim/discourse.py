"""What a reader would take "it", "she" or "the coin" to mean at each point of a passage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from claimgraph.domain.claims import Topic
from claimgraph.domain.extraction import Passage
from claimgraph.extractors.verbatim import kinds, lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.headings import Heading, is_neutral, name_in_title, read_heading
from claimgraph.extractors.verbatim.names import Name, NameFinder, short_name
from claimgraph.extractors.verbatim.prose import Mark
from claimgraph.extractors.verbatim.sentences import Word
from claimgraph.extractors.verbatim.statement import Statement

# A name after one of these gives a place or an owner, and is seldom what "it" goes on to mean.
_SETTING = lexicon.word_set("across around at from in inside near of on outside over to within")
_HEADLINE_WORDS = range(4, 15)
_LONGEST_SETTING = 8
_DATED_OCCASION = re.compile(r"(?=.*[^\W\d]{4}).*\d{4}-\d\d-\d\d")
_IS = Word("is", 0, 0, "is")
_LIFE_EVENTS = lexicon.word_set("born died married")
# Past this offset a chunk is taken to begin in the middle of its document.
_FRONT_MATTER_REACH = 2_000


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
        self._headings = [
            self._read_heading(level, text) for level, text in enumerate(passage.chunk.headings, 1)
        ]
        # A shorter title that names no thing, such as "Meeting notes", explains nothing.
        title = passage.title or ""
        self._has_headline = len(title.split()) in _HEADLINE_WORDS or bool(
            _DATED_OCCASION.match(title)
        )
        self._is_at_start = not passage.chunk.headings and passage.chunk.start < _FRONT_MATTER_REACH
        # What an article under a headline introduces in its first sentence: "Acme is a firm...".
        self.featured: Topic | None = None
        self._focus: _Focus | None = None
        self._kinds: dict[Topic, set[str]] = {}
        self._people: set[Topic] = set()
        self._nouns: set[str] = set()
        # Nouns that first came without "the", and that a later "the" therefore points back to.
        self._introduced: set[str] = set()
        self._names_in_block = False
        self._list_is_on_subject: bool | None = None
        self.names_seen = False
        # No sentence has come since the last heading.
        self.is_at_heading = self._is_at_start
        # The section has moved on from its subject, or began in an earlier chunk and may have.
        self.has_strayed = not self._is_at_start
        # The section has shown code or a table, which the prose after it tends to explain.
        self.exhibit_seen = False
        # The words of the sentence that the open list completes, if one led into it.
        self.lead_in: frozenset[str] = frozenset()
        self._last_words: Sequence[Word] = ()

    @property
    def subject(self) -> Topic | None:
        """What the open section is about: the thing that a heading names, or the topic."""
        named = (heading.names for heading in reversed(self._headings) if heading.names)
        return next(named, self._topic)

    @property
    def setting(self) -> str | None:
        """What to put before a sentence that takes its setting for granted."""
        if subject := self.subject or self.featured:
            return short_name(subject)
        words = (self._title or "").lower().split()
        if not self._has_headline or self._finder.survey.is_manual or len(words) > _LONGEST_SETTING:
            return None
        return None if words[0] in lexicon.RELATIVES or "?" in words[-1] else self._title

    def naming(self, topic: Topic, *, opens: bool = True) -> str:
        """The words for `topic` in a sentence, or at the start of one."""
        name = self._finder.in_prose(topic)
        return name[0].upper() + name[1:] if opens and name != short_name(topic) else name

    @property
    def headings(self) -> list[str]:
        return [heading.text for heading in self._headings]

    @property
    def is_on_subject(self) -> bool:
        """Whether no heading or sentence has turned to something else."""
        for heading in reversed(self._headings):
            if not heading.keeps_subject:
                return False
            if heading.names:
                break
        return not self.has_strayed

    def enter(self, block: Block) -> None:
        self._names_in_block = False
        self.exhibit_seen |= block.after_exhibit
        if not block.depth:
            self._list_is_on_subject, self.lead_in, self._last_words = None, frozenset(), ()
        elif self._list_is_on_subject is None:
            self._list_is_on_subject = self.is_on_subject
            if self._last_words and self._last_words[-1].key == ":":
                self.lead_in = frozenset(word.key for word in self._last_words)
        if block.level:
            self._headings = [outer for outer in self._headings if outer.level < block.level]
            self._headings.append(self._read_heading(block.level, _heading_text(block)))
            self.has_strayed = self.exhibit_seen = False
            self.is_at_heading = True
            if self._headings[-1].names:
                self._nouns.clear()
        subject = self.subject
        is_open = self.is_on_subject or self._is_under_plural()
        if subject and is_open and not block.after_exhibit and block.depth < 2:
            self._focus = _Focus(subject)
        elif subject and not self.has_strayed and kinds.looks_personal(subject):
            # A heading such as "Awards" may be an "it", but never a "she".
            self._focus = _Focus(subject, rival_thing=True)
        else:
            self._focus = None

    def _is_under_plural(self) -> bool:
        """Whether only headings such as "Ports" stand between the subject and this point."""
        inner = takewhile(lambda heading: not heading.names, reversed(self._headings))
        is_clear = all(heading.keeps_subject or heading.is_plural for heading in inner)
        return is_clear and not (self.has_strayed or self._finder.survey.is_manual)

    def advance(self, statement: Statement, about: Topic | None) -> None:
        """Take in a sentence, kept or not. `about` is what its subject was found to mean."""
        others = [name for name in statement.names if name.topic != about]
        rivals = [name for name in others if not _is_background(statement, name)]
        person = any(kinds.looks_personal(name.topic) for name in others) or any(
            name.text.istitle() and " " not in name.text for name in rivals
        )
        if about:
            predicate = statement.predicate or (_IS, *statement.words)
            # After a section's opening "X is a dam on the Oss", "it" is X.
            defines = self.is_at_heading and about == self.subject and kinds.stated_kind(predicate)
            thing = not defines and any(not kinds.looks_personal(name.topic) for name in rivals)
            # "She hired Ida Moss. She..." goes on with the same person.
            person &= not (about == self.subject and statement.words[0].key in {"he", "she"})
            self._focus = _Focus(about, thing or _introduces_thing(statement.predicate), person)
            self._learn_kind(about, predicate)
            self.has_strayed = about != self.subject and (
                self.has_strayed or not statement.has_common_subject
            )
            is_lead = self._has_headline and self._is_at_start and about in self._kinds
            if is_lead and not self.is_person(about):
                self.featured = about
        elif statement.sentence.text.endswith(":") and not is_neutral(statement.sentence.text):
            self._focus, self.has_strayed = None, True
        elif statement.clause or statement.sentence.has_stop:
            person |= any(kinds.is_person_noun(word.key) for word in statement.subject_words)
            if self._focus:
                self._focus = _Focus(self._focus.topic, True, self._focus.rival_person or person)
            self.has_strayed |= any(name.topic != self.subject for name in statement.subject_names)
        self._note_nouns(statement.words)
        self._last_words = statement.words
        self.is_at_heading = False
        self._is_at_start &= statement.clause is None
        self._names_in_block |= bool(statement.names or about)
        self.names_seen |= self._names_in_block

    def unsaid_subject(self, block: Block) -> Topic | None:
        """What a note with no subject is about. A bullet does not inherit from the one above."""
        is_clear = self._list_is_on_subject if block.depth else self.is_on_subject
        return self.subject if is_clear and block.depth < 2 else None

    def thing(self, predicate: Sequence[Word] = ()) -> Topic | None:
        """What "it" means before `predicate`, if there is no doubt."""
        focus = self._focus
        if not focus or focus.rival_thing or focus.topic in self._people:
            return None
        # After "X lies in Arizona", "it is a large state" may be about either.
        kind = kinds.stated_kind(predicate)
        if self._names_in_block and kind in kinds.PLACES:
            return focus.topic if kinds.PLACES & self._kinds_of(focus.topic) else None
        return focus.topic

    def person(self, predicate: Sequence[Word]) -> Topic | None:
        """Who "he" or "she" is, if there is no doubt."""
        focus = self._focus
        if not focus or focus.rival_person:
            return None
        # A one-word name shows nothing, but only people are born.
        is_born = _tells_of_life(predicate) and not self._kinds_of(focus.topic)
        return focus.topic if is_born or self.is_person(focus.topic) else None

    def one_of_kind(self, noun: str) -> Topic | None:
        """What "the <noun>" means, if that is the last sentence's subject or the section's."""
        subject = None if self.has_strayed else self.subject
        for topic in (self._focus.topic if self._focus else None, subject):
            if topic and (noun in self._kinds_of(topic) or self._is_called(topic, noun)):
                return topic
        # The obvious reading in a note that never says what its subject is.
        is_obvious = noun in kinds.NAMED_THINGS and noun not in self._nouns and self.is_on_subject
        if subject and is_obvious and not self._kinds_of(subject) and not self.is_person(subject):
            self._kinds[subject] = {noun}
            return subject
        return None

    def _is_called(self, topic: Topic, noun: str) -> bool:
        """As Tarn Dam is "the dam". In a manual, "the filter" is more often an example."""
        return noun == kinds.head_noun(topic) and not self._finder.survey.is_manual

    def may_have_introduced(self, noun: str) -> bool:
        """Whether "the <noun>" is likely to mean something that came earlier."""
        noun = lexicon.singular(noun)
        is_familiar = self.names_seen and (noun in kinds.KINDS or noun in self._nouns)
        return self._names_in_block or self.exhibit_seen or is_familiar or noun in self._introduced

    def _note_nouns(self, words: Sequence[Word]) -> None:
        for at, word in enumerate(words):
            noun = lexicon.singular(word.key)
            is_definite = any(before.key == "the" for before in words[max(at - 3, 0) : at])
            if noun not in self._nouns and not is_definite:
                self._introduced.add(noun)
            self._nouns.add(noun)

    def _kinds_of(self, topic: Topic) -> frozenset[str]:
        return kinds.kinds_in_name(topic).union(self._kinds.get(topic, ()))

    def is_person(self, topic: Topic) -> bool:
        looks_it = kinds.looks_personal(topic) and not kinds.KINDS & self._kinds_of(topic)
        return looks_it or topic in self._people

    def _learn_kind(self, topic: Topic, predicate: Sequence[Word]) -> None:
        kind = kinds.stated_kind(predicate)
        if kind:
            self._kinds.setdefault(topic, set()).update(kinds.with_broader(kind))
        if kinds.is_person_noun(kind or "") or _tells_of_life(predicate):
            self._people.add(topic)

    def _read_heading(self, level: int, text: str) -> Heading:
        if text == self._title and (self._topic or not name_in_title(text)):
            return Heading(level, text, self._topic)
        return read_heading(level, text, self._finder)


def _tells_of_life(predicate: Sequence[Word]) -> bool:
    return any(word.key in _LIFE_EVENTS for word in predicate[:2])


def _heading_text(block: Block) -> str:
    """The heading's words, or the note that it links to if it is one wikilink."""
    text = block.prose.text.strip()
    links = (span for span in block.prose.spans if span.mark is Mark.WIKILINK and span.target)
    return next((span.target for span in links if span.end - span.start == len(text)), text)


def _is_background(statement: Statement, name: Name) -> bool:
    """Whether a name only says where, whose or of what sort, as in "a Berlin firm"."""
    before = statement.words[max(0, name.first - 8) : name.first]
    if not statement.is_english:
        return any(word.key in statement.sentence.language.common for word in before[-1:])
    after = statement.words[name.last : name.last + 1]
    if any(word.key in {"a", "an"} for word in before[-2:]) and any(
        lexicon.is_noun(word.key) for word in after
    ):
        return True
    # Both names of "in Flagstaff, Arizona" hang on the one preposition.
    leading = (
        w.key for w in reversed(before) if not w.is_capitalised and w.key not in {"the", ","}
    )
    return next(leading, "") in _SETTING


def _introduces_thing(predicate: Sequence[Word]) -> bool:
    """As "built a rocket" does, and "is a rocket" and "has a mass of 3 g" do not."""
    keys = [word.key for word in predicate[:6]]
    is_measure = "of" in keys and any(word.is_number for word in predicate[:9])
    has_object = any(key in {"a", "an"} for key in keys[1:3]) and keys[0] not in lexicon.COPULAS
    return has_object and not is_measure
