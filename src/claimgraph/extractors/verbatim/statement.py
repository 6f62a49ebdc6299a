"""A sentence with its grammar and names worked out."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.grammar import Clause, is_past, main_clause
from claimgraph.extractors.verbatim.languages import ENGLISH
from claimgraph.extractors.verbatim.names import Name, NameFinder
from claimgraph.extractors.verbatim.openings import QUOTES
from claimgraph.extractors.verbatim.proper_names import TITLES, is_nationality
from claimgraph.extractors.verbatim.prose import Mark
from claimgraph.extractors.verbatim.sentences import Sentence, Word, phrases
from claimgraph.extractors.verbatim.survey import Survey

# Openings that link a sentence to the last one, or draw attention to it, and say nothing.
_PADDING = phrases(
    """(?:however|additionally|in addition|also|furthermore|moreover|in fact|nevertheless|indeed
    |nonetheless|overall|(?:more |most )?importantly|interestingly|(?:un)?fortunately|notably
    |of course|yes|no|sure|actually|finally|first(?:ly)?|second(?:ly)?|in conclusion|further) ,
    |[☀-➿🌀-🫿](?: \ufe0f)?|(?:but|and)(?: ,)?|(?:please )?note (?:, however , )?that
    |it (?:is|'s) (?:also )?(?:worth noting|important to note) that"""
)
_LONGEST_LABEL = 7
_DISOWNING = lexicon.word_set(
    """above assumption bad below caption e.g. example false hypothesis idea image incorrect
    misconception myth not photo pictured q question rejected rumor rumour screenshot todo
    unverified wrong"""
)


@dataclass(frozen=True)
class Statement:
    sentence: Sentence
    # Only English is parsed, and a fragment has no clause.
    clause: Clause | None
    names: tuple[Name, ...]
    survey: Survey

    @property
    def words(self) -> tuple[Word, ...]:
        return self.sentence.words

    @property
    def is_english(self) -> bool:
        return self.sentence.language is ENGLISH

    @property
    def subject_words(self) -> tuple[Word, ...]:
        """The noun phrase that the subject begins with."""
        return self.words[self.clause.start : self.clause.head_end] if self.clause else ()

    @property
    def predicate(self) -> tuple[Word, ...]:
        return self.words[self.clause.verb :] if self.clause else ()

    @property
    def subject_names(self) -> list[Name]:
        """The names anywhere in the subject, as Saturn is in "the largest moon of Saturn"."""
        span = range(self.clause.start, self.clause.verb) if self.clause else range(0)
        return [name for name in self.names if name.first in span]

    @property
    def is_past(self) -> bool:
        return any(map(is_past, self.predicate[:1]))

    @property
    def is_specific(self) -> bool:
        is_dated = any(w.is_capitalised and w.key in lexicon.CALENDAR for w in self.words)
        counts = not self.survey.is_manual and any(
            number.key in lexicon.NUMBERS and lexicon.is_plural(noun.key)
            for number, noun in pairwise(self.words)
        )
        return bool(self.names) or self.has_figure or is_dated or counts

    @property
    def has_figure(self) -> bool:
        return any(word.is_number for word in self.words)

    @property
    def has_common_subject(self) -> bool:
        """Whether the subject may be no name at all, as in "Coffee costs €4"."""
        text = self.subject.text if self.subject else ""
        return lexicon.is_noun(text.lower()) and text not in self.survey.capitalised

    @cached_property
    def subject(self) -> Name | None:
        """The name that is the grammatical subject, where that is clear."""
        return next(filter(self._is_subject, self.names), None)

    def _is_subject(self, name: Name) -> bool:
        if not self.is_english:
            language, after = self.sentence.language, self.words[name.last : name.last + 1]
            has_article = name.first == 1 and self.words[0].key in language.common
            return name.first == 0 or (has_article and any(w.key in language.links for w in after))
        if not self.clause or not self.clause.start <= name.first < self.clause.head_end:
            return False
        before = self.words[self.clause.start : name.first]
        after = self.words[name.last : self.clause.head_end]
        if len(before) == len(after) == 1 and before[0].key in QUOTES:
            return True
        if not before and after and after[0].key == "and":
            return True
        # None of "Mercury's core", "the Mercury probe" and "orbiting Mercury" is Mercury.
        is_acted_on = any(word.key.endswith("ing") for word in before[:1])
        return not is_acted_on and all(map(_describes, before)) and all(map(_is_version, after))


def analyse(sentence: Sentence, finder: NameFinder) -> Statement:
    if sentence.language is not ENGLISH:
        links = sentence.language.links
        verb = next((at for at, word in enumerate(sentence.words) if word.key in links), None)
        guess = Clause(0, verb, verb) if verb else None
        return Statement(sentence, None, tuple(finder.find(sentence, guess)), finder.survey)
    # Padding comes in pairs: "However, note that...".
    sentence = _without_label(_without_padding(_without_padding(sentence)))
    clause = main_clause(sentence.words)
    return Statement(sentence, clause, tuple(finder.find(sentence, clause)), finder.survey)


def _without_padding(sentence: Sentence) -> Sentence:
    padding = _PADDING.match(sentence.wording)
    count = len(padding[0].split()) if padding else 0
    return sentence.without_first(count) if 0 < count < len(sentence.words) else sentence


def _without_label(sentence: Sentence) -> Sentence:
    """Take "Speed:" off "Speed: Redis answers in a millisecond", whose rest is a sentence."""
    words = sentence.words
    colon = next((at for at, word in enumerate(words[:_LONGEST_LABEL]) if word.key == ":"), 0)
    if not colon or not sentence.text.startswith(" ", words[colon].end):
        return sentence
    label, rest = words[:colon], words[colon + 1 :]
    if any(span.mark is Mark.LINK and span.start == 0 for span in sentence.spans):
        return sentence
    # "Myth: ..." and "Example: ..." say that what follows is not asserted.
    if any(word.key in _DISOWNING for word in label) or main_clause(label) or not main_clause(rest):
        return sentence
    return sentence.without_first(colon + 1)


def _describes(word: Word) -> bool:
    """As the first three words do in "the French chemist Marie Curie"."""
    return (
        word.key in lexicon.ARTICLES | TITLES
        or (word.is_capitalised and word.key not in lexicon.FUNCTION_WORDS)
        or is_nationality(word.key)
        or (word.is_number and len(word.text) == 4)
        or lexicon.is_noun(word.key)
        or (lexicon.is_adjective(word.key) and word.key not in lexicon.FUNCTION_WORDS)
    )


def _is_version(word: Word) -> bool:
    return word.is_number or word.key == "itself"
