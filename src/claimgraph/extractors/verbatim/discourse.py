"""What a reader would take "it", "she" or "the coin" to mean at each point of a passage."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from claimgraph.domain.claims import Topic
from claimgraph.domain.extraction import Passage
from claimgraph.extractors.verbatim import kinds, lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.focus import Focus, after_aside, introduces_thing, is_background
from claimgraph.extractors.verbatim.headings import Heading, is_neutral, name_in_title, read_heading
from claimgraph.extractors.verbatim.names import NameFinder, short_name
from claimgraph.extractors.verbatim.prose import Mark
from claimgraph.extractors.verbatim.sentences import Word
from claimgraph.extractors.verbatim.statement import Statement

_HEADLINE_WORDS = range(4, 15)
_LONGEST_SETTING = 8
_DATED_OCCASION = re.compile(r"(?=.*[^\W\d]{4}).*\d{4}-\d\d-\d\d")
_IS = Word("is", 0, 0, "is")
_THEY = lexicon.word_set("they their")
_LIFE_EVENTS = lexicon.word_set("born died married")
# Past this offset a chunk is taken to begin in the middle of its document.
_FRONT_MATTER_REACH = 2_000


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
        self._focus: Focus | None = None
        self._kinds: dict[Topic, set[str]] = {}
        self._people: set[Topic] = set()
        self._descriptions: dict[Topic, str] = {}
        self._is_male: dict[Topic, bool] = {}
        self._nouns: set[str] = set()
        # Nouns that first came without "the", and that a later "the" therefore points back to.
        self._introduced: set[str] = set()
        self._names_in_block = self._is_at_line = False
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
            self._focus = Focus(subject)
        elif subject and not self.has_strayed and kinds.looks_personal(subject):
            # A heading such as "Awards" may be an "it", but never a "she".
            self._focus = Focus(subject, rival_thing=True, is_lasting=True)
        else:
            self._focus = None

    def begin_line(self) -> None:
        """In a note with one fact to a line, each line returns to the subject, as a bullet does."""
        focus, self._is_at_line = self._focus, True
        is_open = not (self._finder.survey.is_manual or (focus and focus.is_lasting))
        if focus and focus.topic == self.subject and is_open:
            # Only a pronoun that has already been used shows which of two people it means.
            is_unknown = focus.topic not in self._is_male
            self._focus = Focus(focus.topic, rival_person=focus.rival_person and is_unknown)

    def _is_under_plural(self) -> bool:
        """Whether only headings such as "Ports" stand between the subject and this point."""
        inner = takewhile(lambda heading: not heading.names, reversed(self._headings))
        is_clear = all(heading.keeps_subject or heading.is_plural for heading in inner)
        return is_clear and not (self.has_strayed or self._finder.survey.is_manual)

    def advance(self, statement: Statement, about: Topic | None) -> None:
        """Take in a sentence, kept or not. `about` is what its subject was found to mean."""
        others = [name for name in statement.names if name.topic != about]
        if about and self.subject and kinds.is_short_for(about, self.subject):
            about = self.subject
        rivals = [name for name in others if not is_background(statement, name)]
        person = any(kinds.looks_personal(name.topic) for name in others) or any(
            name.text.istitle() and " " not in name.text for name in rivals
        )
        if about and self.subject and self._serves_subject(statement, about, self.subject):
            self._focus = Focus(self.subject, rival_person=True)
        elif about and about != self.subject and self.subject and statement.has_common_subject:
            # "Parking costs €4" does not leave the note's subject.
            self._focus = Focus(self.subject, rival_thing=True)
        elif about:
            predicate = statement.predicate or (_IS, *statement.words)
            # After a section's opening "X is a dam on the Oss", "it" is X.
            defines = self.is_at_heading and about == self.subject and kinds.stated_kind(predicate)
            thing = not defines and any(not kinds.looks_personal(name.topic) for name in rivals)
            thing |= introduces_thing(statement.predicate)
            # "She hired Ida Moss. She..." goes on with the same person, and "it" with one thing.
            opening = statement.words[0].key if about == self.subject else ""
            person &= opening not in {"he", "she"}
            self._focus = Focus(about, thing and opening != "it", person)
            self._learn_kind(about, predicate)
            self.has_strayed = about != self.subject
            is_lead = self._has_headline and self._is_at_start and about in self._kinds
            if is_lead and not self.is_person(about):
                self.featured = about
        elif statement.sentence.text.endswith(":") and not is_neutral(statement.sentence.text):
            self._focus, self.has_strayed = None, True
        elif self.is_at_heading and self.subject and not statement.clause:
            # A fragment under a heading, such as "Our invoicing service.", describes its subject.
            self._descriptions[self.subject] = kinds.described_kind(statement.words) or ""
            if self._focus and not self.is_person(self.subject):
                self._focus = replace(self._focus, rival_person=person)
        elif statement.clause or statement.sentence.has_stop:
            person |= any(kinds.is_person_noun(word.key) for word in statement.subject_words)
            if self._focus:
                self._focus = after_aside(self._focus, statement, person, self.subject)
            self.has_strayed |= any(name.topic != self.subject for name in statement.subject_names)
        self._note_nouns(statement.words)
        self._last_words = statement.words
        self.is_at_heading = self._is_at_line = False
        self._is_at_start &= statement.clause is None
        self._names_in_block |= bool(statement.names or about)
        self.names_seen |= self._names_in_block

    def _serves_subject(self, statement: Statement, about: Topic, subject: Topic) -> bool:
        """Whether it only tells who does what for the subject: "Orla Venn leads the project"."""
        if about == subject or not self.is_person(about) or self.is_person(subject):
            return False
        last = [word.key for word in statement.words if not word.is_punctuation][-2:]
        return last[0] == "the" and last[-1] in self._kinds_of(subject)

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

    def person(self, pronoun: str, predicate: Sequence[Word]) -> Topic | None:
        """Who "he" or "she" is, if there is no doubt."""
        focus = self._focus
        if not focus or focus.rival_person:
            return None
        # "Einstein" and "Grace Hill" do not look it, but a note's "she" is its subject.
        is_own = focus.topic == self.subject and not self._finder.survey.is_manual
        is_own &= self._is_at_line or len(short_name(focus.topic).split()) <= 2
        is_likely = (is_own or _tells_of_life(predicate)) and not self._kinds_of(focus.topic)
        if not (is_likely or self.is_person(focus.topic)):
            return None
        # After "She married Tom Venn", "he" is Tom.
        is_male = pronoun in {"he", "his", "him"}
        return focus.topic if self._is_male.setdefault(focus.topic, is_male) == is_male else None

    def group(self) -> Topic | None:
        """The firm or the team that "they" means, if no plural has come between."""
        topic = self._focus.topic if self._focus else None
        words = self._last_words
        if not topic or topic != self.subject or not self._may_be_body(topic):
            return None
        # Across lines, only a plural subject is a rival.
        words = words[:3] if self._is_at_line else words
        plurals = {w.key for w in words if not w.span and lexicon.is_plural(w.key)}
        rivals = plurals - set(topic.name.lower().split())
        return None if rivals and words[0].key not in _THEY else topic

    def _may_be_body(self, topic: Topic) -> bool:
        is_proper = short_name(topic).split()[-1][0].isupper() and not self._finder.survey.is_manual
        is_unknown = is_proper and not self._kinds_of(topic) and not self._finder.survey.is_personal
        return is_unknown or kinds.is_body(topic, self._kinds_of(topic))

    def one_of_kind(self, noun: str) -> Topic | None:
        """What "the <noun>" means, if that is the last sentence's subject or the section's."""
        subject = None if self.has_strayed else self.subject
        for topic in (self._focus.topic if self._focus else None, subject):
            if topic and (noun in self._kinds_of(topic) or self._is_called(topic, noun)):
                return topic
        # The obvious reading in a note that never says what its subject is.
        is_obvious = noun in kinds.NAMED_THINGS and noun not in self._nouns and self.is_on_subject
        is_obvious &= not subject or self._descriptions.get(subject) not in kinds.NAMED_THINGS
        is_obvious &= noun not in kinds.PREMISES or self.is_at_heading or self._is_at_start
        if subject and is_obvious and not self._kinds_of(subject) and not self.is_person(subject):
            self._kinds[subject] = {noun}
            return subject
        return None

    def _is_called(self, topic: Topic, noun: str) -> bool:
        """As Tarn Dam is "the dam". In a manual, "the filter" is more often an example."""
        heads = {kinds.head_noun(topic) or "", self._descriptions.get(topic, "")}
        broader = kinds.broader({*heads, *self._kinds_of(topic), *topic.name.lower().split()})
        is_broader = noun in broader and noun not in self._introduced
        return (noun in heads or is_broader) and not self._finder.survey.is_manual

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
        survey = self._finder.survey
        is_called_it = topic == self.subject and survey.says_it and not survey.is_personal
        return (looks_it and not is_called_it) or topic in self._people

    def _learn_kind(self, topic: Topic, predicate: Sequence[Word]) -> None:
        kind = kinds.stated_kind(predicate)
        if kind:
            self._kinds.setdefault(topic, set()).add(kind)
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
