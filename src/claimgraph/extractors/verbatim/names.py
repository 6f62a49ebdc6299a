"""The names in a sentence: wikilinks, the topic's names, known subjects and proper names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claimgraph.domain.claims import Topic
from claimgraph.domain.extraction import Passage
from claimgraph.domain.limits import MAX_NAME_CHARS
from claimgraph.domain.names import name_key
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.grammar import Clause
from claimgraph.extractors.verbatim.languages import ENGLISH
from claimgraph.extractors.verbatim.proper_names import proper_names
from claimgraph.extractors.verbatim.prose import Mark
from claimgraph.extractors.verbatim.sentences import Sentence, Word
from claimgraph.extractors.verbatim.survey import Survey

_LONGEST_PHRASE = 8
_OF_A_PERSON = re.compile(r"(?m)(?:^|[.-] )(?:He|She|His|Her|Born) |was born|works (?:at|for)")
_QUALIFIER = re.compile(r" \([^()]+\)$")


@dataclass(frozen=True, slots=True)
class Name:
    """`words[first:last]` of a sentence, which name `topic`."""

    first: int
    last: int
    text: str
    topic: Topic


def short_name(topic: Topic) -> str:
    """The name as running text would give it: "Mercury" for "Mercury (planet)"."""
    return _QUALIFIER.sub("", topic.name) or topic.name


def is_storable(name: str) -> bool:
    return len(name) <= MAX_NAME_CHARS and 0 < len(name_key(name)) <= MAX_NAME_CHARS


def _plurals(names: Sequence[str]) -> dict[str, str]:
    """A note on the honey bee speaks of honey bees."""
    return {name_key(f"{name}s"): name for name in names if name[-1].islower() and name[-1] != "s"}


class NameFinder:
    """Finds names in the sentences of one passage."""

    def __init__(self, passage: Passage, survey: Survey) -> None:
        topic = passage.topic
        self.survey = survey
        self._topic = topic
        own = (short_name(topic), topic.name, *topic.aliases) if topic else ()
        phrases = [name for name in passage.known_names.values() if " " in name]
        self._own = _plurals(own) | {name_key(name): name for name in own}
        self._spellings = _plurals(phrases) | dict(passage.known_names) | self._own
        # None marks a surname that two people in the passage share.
        self._surnames: dict[str, Topic | None] = {}
        if topic:
            self._note_surname(short_name(topic), topic)
            self._note_first_name(topic)
        self._first_words = {re.split(r"\W", key)[0] for key in self._spellings}
        self._unspaced = [key for key in self._spellings if key[1:] and lexicon.is_unspaced(key)]

    def topic_named(self, name: str) -> Topic:
        key = name_key(name)
        if self._topic and (key in self._own or self._is_full_name(name)):
            return self._topic
        return Topic(name=self._spellings.get(key, name))

    def _is_full_name(self, name: str) -> bool:
        """As "Ida Marie Moss" is in a note on Ida Moss."""
        own, words = short_name(self._topic).split() if self._topic else [], name.split()
        if not own or own[-1] not in self._surnames or name_key(name) in self._spellings:
            return False
        initials = all(a[0] == b[0] for a, b in zip(own[1:-1], words[1:-1], strict=False))
        return initials and (words[0], words[-1]) == (own[0], own[-1])

    def in_prose(self, topic: Topic) -> str:
        """The name, after "the" if that is how the passage mostly writes it."""
        name = short_name(topic)
        uses = re.findall(
            rf"\b([Tt]he |Der )?(?i:{re.escape(name)})(?!\w) ?(\w*)", self.survey.text
        )
        # In "the Mercury probe", the article is the probe's.
        articles = [
            article.lower()
            for article, after in uses
            if not (after.istitle() or (lexicon.is_noun(after) and not _is_inflected(after)))
        ]
        has_article = 2 * articles.count("") < len(articles) and not name.startswith("The ")
        return max(articles) + name if has_article else name

    def is_own(self, name: str) -> bool:
        return name_key(name) in self._own

    def is_known(self, name: str) -> bool:
        return name_key(name) in self._spellings

    def find(self, sentence: Sentence, clause: Clause | None) -> list[Name]:
        """The names in order. Of two that overlap, the longer wins."""
        if sentence.is_unspaced:
            found = [*self._linked(sentence.words), *self._embedded(sentence)]
            return list({name.topic: name for name in found}.values())
        spans = [*self._known(sentence, clause), *proper_names(sentence, clause, self.survey)]
        names = list(self._linked(sentence.words))
        taken = {name.first for name in names}
        for first, last in sorted(spans, key=lambda span: span[0] - span[1]):
            text = _text(sentence, first, last)
            if taken.isdisjoint(range(first, last)) and is_storable(text):
                taken.update(range(first, last))
                topic = self._surnames.get(text) or self.topic_named(text)
                names.append(Name(first, last, text, topic))
        for name in names:
            self._note_surname(name.text, name.topic)
        return sorted(names, key=lambda name: name.first)

    def _note_surname(self, name: str, topic: Topic) -> None:
        """After "Ada Lovelace", "Lovelace" means her. After "Lake Geneva", "Geneva" does not."""
        words = name.split()
        is_full_name = len(words) in {2, 3} and all(word.istitle() for word in words)
        if is_full_name and not lexicon.is_word(words[0].lower()):
            earlier = self._surnames.setdefault(words[-1], topic)
            # A biography goes on meaning its own subject, whatever relatives it brings in.
            self._surnames[words[-1]] = earlier if earlier in (topic, self._topic) else None

    def _note_first_name(self, topic: Topic) -> None:
        """In a note on Ines Duarte, "Ines" means her, unless the note has another Ines."""
        first, *rest = short_name(topic).split()
        # "Oslo" is not Oslo Gardermoen, so it takes a sign that the note is on a person.
        is_personal = len(rest) == 1 and _OF_A_PERSON.search(self.survey.text)
        others = set(re.findall(rf"\b{re.escape(first)} ([A-Z]\w+)", self.survey.text))
        if is_personal and self._surnames and others <= set(rest):
            self._surnames[first] = topic

    def _linked(self, words: Sequence[Word]) -> Iterator[Name]:
        for at, word in enumerate(words):
            link = word.span if word.span and word.span.mark is Mark.WIKILINK else None
            if link and is_storable(link.target) and is_storable(word.text):
                yield Name(at, at + 1, word.text, self.topic_named(link.target))

    def _known(self, sentence: Sentence, clause: Clause | None) -> Iterator[tuple[int, int]]:
        words = sentence.words
        for first, word in enumerate(words):
            if not word.key or re.split(r"\W", name_key(word.key))[0] not in self._first_words:
                continue
            for last in range(min(len(words), first + _LONGEST_PHRASE), first, -1):
                phrase = words[first:last]
                if phrase[-1].key == "." or not all(word.key for word in phrase):
                    continue
                key = name_key(_text(sentence, first, last))
                if key in self._spellings and self._is_used_as_name(
                    key, sentence, first, last, clause
                ):
                    yield first, last
                    break

    def _is_used_as_name(
        self, key: str, sentence: Sentence, first: int, last: int, clause: Clause | None
    ) -> bool:
        """A subject called "Status" or "Will" is not meant by every use of the word."""
        phrase, spelling = sentence.words[first:last], self._spellings[key]
        is_subject = clause is not None and last == clause.head_end
        if key in lexicon.CALENDAR or (phrase[0].is_number and len(phrase) == 1):
            return key in self._own and first == 0
        before = sentence.words[first - 1].key if first else ""
        if spelling.islower() and before == "the" and is_subject and key not in self._own:
            return False  # "The kite is red" is about one kite, whatever is known of kites.
        if len(phrase) > 1:
            edges = {phrase[0].key, phrase[-1].key}
            return phrase[-1].is_capitalised or edges.isdisjoint(lexicon.FUNCTION_WORDS)
        word = phrase[0]
        if spelling.isupper() and word.text != spelling and lexicon.is_word(word.key):
            return False
        if sentence.language is not ENGLISH:
            return word.key not in sentence.language.common and (
                not word.text.islower() or spelling.islower()
            )
        if not lexicon.is_word(word.key):
            return True
        if word.is_capitalised and first > 0:
            return before not in {":", '"', "“", "'", "‘"}
        if key in self._own and word.key not in lexicon.FUNCTION_WORDS:
            return word.is_capitalised or is_subject
        return first == 0 and is_subject and word.key not in lexicon.PRONOUNS

    def _embedded(self, sentence: Sentence) -> Iterator[Name]:
        """Names in a script without spaces, where a known one may be any part of a word."""
        text, language = sentence.text, sentence.language
        ends = [at for link in language.links if (at := text.find(link, 0, 16)) > 1]
        opening = text[: min(ends, default=0)]
        if opening.isalnum() and not re.search("[的们不也都就还于在\u3041-\u309f]", opening):
            yield Name(0, 1, opening, self.topic_named(opening))
            text = " " + text[len(opening) :]
        for key in sorted(self._unspaced, key=len, reverse=True):
            if (at := text.find(key)) >= 0:
                yield Name(min(at, 1), min(at, 1) + 1, key, self.topic_named(key))
                text = text.replace(key, " ")


def _is_inflected(word: str) -> bool:
    return not lexicon.verb_forms(word).isdisjoint({"VBZ", "VBD"})


def _text(sentence: Sentence, first: int, last: int) -> str:
    return sentence.text[sentence.words[first].start : sentence.words[last - 1].end]
