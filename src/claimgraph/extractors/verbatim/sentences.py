"""Sentences, and the words in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from sentencex import get_sentence_boundaries

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.languages import ENGLISH, Language, language_of
from claimgraph.extractors.verbatim.prose import Mark, Prose, Span

# The splitter takes quadratic time on some scripts, so it sees a window at a time.
_WINDOW = 2_000
# `\w` leaves out combining accents and the vowel signs of Hebrew, Arabic and Indic scripts.
_LETTERS = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff]+"
_TOKEN = re.compile(
    rf"""(?:[^\W\d_]\.){{2,}}                                   # U.S., e.g.
    | [A-Z]\.(?=\ )                                             # an initial
    | (?:Dr|Mr|Mrs|Ms|Prof|St|Mt|Jr|Sr|Inc|Corp|Ltd|Co)\.
    | (?:(?<!\S)\.(?=[A-Z]))?{_LETTERS}                         # .NET
      (?:(?:[-./&]|::|(?<=[a-z])–(?=[A-Z])|,(?=\d{{3}})|['’](?![sS]\b)){_LETTERS})*
                                                                # RX-78, AC/DC, 1,200, O'Brien
      (?:\+\+|\#(?!\w))?                                        # C++, C#
    | ['’][sS]\b
    | \S""",
    re.VERBOSE,
)
_ENDING = re.compile(r"""[.!?…。！？।؟۔։።]["'”’“»)\]」』]*$""")
_LEADING_DOT = re.compile(r"(?<= )\.(?=\w)")
# Stops that the splitter takes for those of abbreviations and ordinals: "weighs 3 g. It is".
_PLAIN_STOP = re.compile(
    r"""(?:\d\ ?(?:[kmc]?[gmls]|in|ft|lb|oz|min|sec|°[CF]|km/h|m/s|h|ha|[kmM]?[WV]|m²)
      |\b\d{4}|\d\ May)\.\ (?=[A-Z])
    | 。(?=\w)
    | (?<!\bvs)(?<!e\.g)(?<!i\.e)(?<=\w)\.[ ]
      (?=(?:Its?|The|She|His|Her|They|This|These|We|In|There)\ |He\ [a-z])""",
    re.VERBOSE,
)
# Not the end of a sentence after all: "Yahoo! was founded", "Acme Inc., a firm".
_GOES_ON = re.compile(r"[!?] [a-z]|..[,;)]")
_EMPHASIS = "*_=~"


@dataclass(frozen=True, slots=True)
class Word:
    """A word or a punctuation mark. Inline code and a wikilink count as one word each."""

    text: str
    start: int
    end: int
    # In lower case and with a plain apostrophe. Empty for code and wikilinks, which are opaque.
    key: str
    span: Span | None = None

    @property
    def is_capitalised(self) -> bool:
        return self.text.lstrip(".")[:1].isupper()

    @property
    def is_code(self) -> bool:
        return self.span is not None and self.span.mark is Mark.CODE

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()

    @property
    def is_punctuation(self) -> bool:
        return self.span is None and len(self.text) == 1 and not self.text.isalnum()


@dataclass(frozen=True)
class Sentence:
    text: str
    spans: tuple[Span, ...]
    language: Language
    # Where it stands in the chunk, markup included.
    start: int
    end: int

    @property
    def has_stop(self) -> bool:
        return bool(_ENDING.search(self.text[-10:]))

    @property
    def is_unspaced(self) -> bool:
        return self.language is not ENGLISH and lexicon.is_unspaced(self.text)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        words, position = [], 0
        for span in self.spans:
            if span.mark in {Mark.CODE, Mark.WIKILINK}:
                words += self._split(position, span.start)
                words.append(Word(self.text[span.start : span.end], span.start, span.end, "", span))
                position = span.end
        return (*words, *self._split(position, len(self.text)))

    @cached_property
    def wording(self) -> str:
        """The words in lower case with single spaces between, for matching phrases."""
        return " ".join(word.key or "§" for word in self.words)

    def without_first(self, count: int) -> "Sentence":
        """The sentence from word `count` on. It keeps its place in the chunk, and so its quote."""
        cut = self.words[count].start
        spans = tuple(
            Span(max(span.start - cut, 0), span.end - cut, span.mark, span.target)
            for span in self.spans
            if span.end > cut
        )
        text = self.text[cut:]
        if self.words[count].key == self.words[count].text and len(text[0].upper()) == 1:
            text = text[0].upper() + text[1:]
        return Sentence(text, spans, self.language, self.start, self.end)

    def _split(self, start: int, end: int) -> list[Word]:
        return [
            Word(token[0], token.start(), token.end(), token[0].lower().replace("’", "'"))
            for token in _TOKEN.finditer(self.text, start, end)
        ]


def phrases(alternatives: str) -> re.Pattern[str]:
    """Match any of the `|`-separated phrases as whole words of `Sentence.wording`."""
    joined = re.sub(r"\s*\n\s*", "", alternatives)
    return re.compile(rf"(?<!\S)(?:{joined})(?!\S)")


def split_sentences(prose: Prose, source: str, usual: Language) -> Iterator[Sentence]:
    """The sentences of one block of `source`, most of which is in the `usual` language."""
    text = prose.text
    language = language_of(text, usual)
    for start, end in _boundaries(_shielded(prose), language):
        piece = text[start:end]
        start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        if start < end:
            first, last = _with_emphasis(source, prose.starts[start], prose.ends[end - 1])
            spans, wording = prose.spans_within(start, end), text[start:end]
            yield Sentence(wording, spans, language_of(wording, language), first, last)


def _shielded(prose: Prose) -> str:
    """The text with code and wikilinks blanked out, so that no stop in them ends a sentence."""
    characters = prose.characters.copy()
    for span in prose.spans:
        if span.mark in {Mark.CODE, Mark.WIKILINK}:
            characters[span.start : span.end] = "X".ljust(span.end - span.start, "x")
    return _LEADING_DOT.sub("X", "".join(characters))


def _boundaries(text: str, language: Language) -> Iterator[tuple[int, int]]:
    start = window = 0
    while window < len(text):
        found = get_sentence_boundaries(language.code, text[window : window + _WINDOW])
        # The last sentence of a window may go on in the next, which therefore begins with it.
        ends = {window + sentence["end_index"] for sentence in found[:-1]}
        ends.update(stop.end() for stop in _PLAIN_STOP.finditer(text, window, window + _WINDOW))
        for end in sorted(ends):
            if not _GOES_ON.match(text, end - 2):
                yield start, end
                start = end
        if window + _WINDOW >= len(text):
            break
        window = max(start, window + _WINDOW // 4)
    yield start, len(text)


def _with_emphasis(source: str, start: int, end: int) -> tuple[int, int]:
    while start and source[start - 1] in _EMPHASIS:
        start -= 1
    while end < len(source) and source[end] in _EMPHASIS:
        end += 1
    return start, end
