"""Plain text that remembers where each of its characters stands in the source."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, autolink, backtick, image, link

_Rule = Callable[[StateInline, bool], bool]

_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,500}?)(?:\\?\|([^\[\]\n]{0,500}))?\]\]")
# Footnote and citation marks, highlights, and Obsidian's block ids.
_UNSHOWN = re.compile(r"\[\^[^\[\]\s]{1,50}\]:?|\[\d{1,3}\]|==(?=\w)|(?<=[\w.])==|\^[\w-]{1,40}$")
_ATTACHMENT = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|pdf|mp[34]|canvas|base)$", re.I)


class Mark(Enum):
    CODE = auto()
    LINK = auto()
    WIKILINK = auto()
    # Struck out or embedded: the words around it do not say what the author means.
    GAP = auto()


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    mark: Mark
    # The note that a wikilink names, or "" if it points within its own note.
    target: str = ""


@dataclass(slots=True)
class Prose:
    """Character `i` of `text` was written as `source[starts[i]:ends[i]]`."""

    characters: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.characters)

    def copy(self, text: str, at: int) -> None:
        """Add text that the source holds letter for letter."""
        for index, character in enumerate(text, at):
            self._add(character, index, index + 1)

    def show(self, text: str, start: int, end: int) -> None:
        """Add text that stands for `source[start:end]`."""
        for character in text:
            self._add(character, start, end)

    def mark(self, start: int, mark: Mark, target: str = "") -> None:
        """Mark all that was added since the text had the length `start`."""
        if start < len(self.characters):
            self.spans.append(Span(start, len(self.characters), mark, target))

    def spans_within(self, start: int, end: int) -> tuple[Span, ...]:
        """The spans that overlap `text[start:end]`, cut to it and counted from its start."""
        found = []
        # Spans are recorded as they close, so their ends are in order.
        for index in range(bisect_left(self.spans, start + 1, key=_end), len(self.spans)):
            span = self.spans[index]
            if span.start >= end:
                break
            first, last = max(span.start, start) - start, min(span.end, end) - start
            found.append(Span(first, last, span.mark, span.target))
        return tuple(found)

    def _add(self, character: str, start: int, end: int) -> None:
        if character.isspace():
            if not self.characters or self.characters[-1] in " \n":
                return
            character = " "
        elif not character.isprintable() and character not in "\u200c\u200d":
            return
        self.characters.append(character)
        self.starts.append(start)
        self.ends.append(end)


def render_markdown(source: str, offset: int) -> Prose:
    """What a reader sees of the inline Markdown that begins at `offset`."""
    prose, cursor = Prose(), 0
    opened: list[int] = []
    [inline] = _parser().parseInline(source)
    for token in inline.children or ():
        length = len(prose.characters)
        begin, end = token.meta.get("source", (cursor, cursor))
        match token.type:
            case "text":
                at = source.find(token.content, cursor)
                if at < 0:  # An autolink shows its address decoded.
                    prose.show(token.content, offset + cursor, offset + cursor + 1)
                    continue
                _copy_shown(prose, token.content, offset + at)
                end = at + len(token.content)
            case "text_special" | "html_inline":
                written = token.markup or token.content
                begin = max(source.find(written, cursor), cursor)
                end = begin + len(written)
                shown = token.content if token.markup else " " * written.startswith("<br")
                prose.show(shown, offset + begin, offset + end)
            case "softbreak" | "hardbreak":
                end = max(source.find("\n", cursor), cursor) + 1
                prose.show(" ", offset + end - 1, offset + end)
            case "code_inline":
                # Without its typeface, a phrase or a plain word would run into the words around it.
                code = token.content.strip()
                blends = " " in code or (code.islower() and code.isalpha())
                prose.show(f"“{code}”" if blends else code, offset + begin, offset + end)
                prose.mark(length, Mark.CODE)
            case "wikilink":
                prose.show(token.content, offset + begin, offset + end)
                prose.mark(length, Mark.WIKILINK, token.info)
            case "image":
                prose.show("\ufffc", offset + begin, offset + end)
                prose.mark(length, Mark.GAP)
            case "link_open" | "s_open":
                opened.append(length)
            case "link_close" | "s_close" if opened:
                first = opened.pop()
                prose.mark(first, Mark.LINK if token.type == "link_close" else Mark.GAP)
                if token.type == "link_close" and first < length:
                    prose.starts[first], prose.ends[-1] = offset + begin, offset + end
        cursor = end
    return prose


def _end(span: Span) -> int:
    return span.end


def _copy_shown(prose: Prose, text: str, at: int) -> None:
    position = 0
    for hidden in _UNSHOWN.finditer(text):
        before = text[position : hidden.start()]
        prose.copy(before.rstrip() if hidden[0][0] == "[" else before, at + position)
        position = hidden.end()
    prose.copy(text[position:], at + position)


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        path, _, anchor = match[2].partition("#")
        note = path.rpartition("/")[2].strip().removesuffix(".md")
        token = state.push("image" if match[1] else "wikilink", "", 0)
        token.content = (match[3] or anchor.rpartition("#")[2].lstrip("^") or note).strip()
        if anchor.startswith("^") and not match[3]:
            token.content = note
        token.info = "" if _ATTACHMENT.search(note) else note
    state.pos = match.end()
    return True


def _located(rule: _Rule) -> _Rule:
    """Have a rule note what it consumed, which the parser does not record for inline tokens."""

    def located(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta["source"] = (start, state.pos)
        return matched

    return located


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt().enable("strikethrough").disable("text_join")
    rules = {"backticks": backtick, "link": link, "image": image, "autolink": autolink}
    for name, rule in rules.items():
        parser.inline.ruler.at(name, _located(rule))
    parser.inline.ruler.before("link", "wikilink", _located(_wikilink))
    return parser
