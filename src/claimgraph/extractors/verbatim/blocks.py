"""The headings, paragraphs and list items of a chunk. Code and raw HTML are left out, and so is
any table but one of properties and their values.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from claimgraph.domain.documents import Markup
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.prose import Prose, render_markdown

_LINE = re.compile(r"[^\n]*\n?")
_COMMENT = re.compile(r"%%(?:[^%]|%(?!%)){0,5000}%%|\$\$[^$]{0,5000}\$\$")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_CALLOUT = re.compile(r"\s*\[!([\w-]+)\]")
_TASK = re.compile(r"\s*\[.\] ")
_PROPERTY_HEADER = re.compile(
    r"[|* ]*(?:(?:attribute|detail|fact|feature|field|item|key|property|spec|specification|stat)s?"
    r"[* ]*\|[* ]*(?:details?|info|value)[|* ]*)?",
    re.IGNORECASE,
)
_PROPERTY_ROW = re.compile(r"\|? *([^| ][^|]{0,40}(?<![ :])) *\| +([^| ][^|]{0,200}(?<! )) *\|?")
_FIELD = re.compile(r"[*_]*[A-Z][\w -]{1,24}[*_]*:[*_]*(?: \S+){1,4}")
_BULLET = re.compile(r"[ \t]*(?:[-*+•◦▪‣–]|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.(?= [A-Z]))[ \t]+")
_UNDERLINE = re.compile(r"\s*[-=_*~]{3,}\s*")
_PLAIN_HEADING = re.compile(r"(#{1,6}) ")
_STOP = re.compile(r"""[.!?:。！？]["'”’)*_]*$""")
_CONTINUES = re.compile(r"[,;(\-–—/&]$")
# Lines shorter than this were ended by their author, not by a margin.
_NARROWEST_MARGIN = 50


@dataclass(frozen=True, slots=True)
class Block:
    prose: Prose
    # 1 to 6 for a heading.
    level: int = 0
    # How many lists it stands in.
    depth: int = 0
    # It illustrates something, or is a thing to do: the author does not assert it.
    aside: bool = False
    # Code or a table stands between it and the block before.
    after_exhibit: bool = False


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read_blocks(text: str, markup: Markup) -> Iterator[Block]:
    # Each replacement keeps the length, so that offsets hold.
    text = text.replace("\r", " ").replace("\0", " ")
    text = _COLOUR_CODE.sub(lambda code: "\u200b" * len(code[0]), text)
    if markup is Markup.MARKDOWN:
        return _markdown_blocks(_COMMENT.sub(lambda hidden: re.sub(".", " ", hidden[0]), text))
    return _plain_blocks(text, paged=markup is Markup.PAGES)


def _markdown_blocks(text: str) -> Iterator[Block]:
    lines = [_Line(line.start(), line[0].rstrip()) for line in _LINE.finditer(text)]
    depth, callouts, after_exhibit = 0, [""], False
    for opening, token in pairwise([Token("", "", 0), *_parser().parse(text)]):
        if token.type == "table_open" and token.map:
            fields = list(_properties(lines[token.map[0] : token.map[1]]))
            after_exhibit |= not fields
            yield from fields
        elif token.type in {"list_item_open", "list_item_close"}:
            depth += token.nesting
        elif token.type == "blockquote_open":
            callouts.append(callouts[-1])
        elif token.type == "blockquote_close":
            callouts.pop()
        elif token.type in {"fence", "code_block"}:
            after_exhibit = True
        elif token.map and opening.type in {"paragraph_open", "heading_open"}:
            own = list(_own_lines(token.content, lines[token.map[0] : token.map[1]]))
            if own and (callout := _CALLOUT.match(own[0].text)):
                callouts[-1], own = callout[1].lower(), own[1:]
            level = int(opening.tag[1]) if opening.type == "heading_open" else 0
            aside = callouts[-1] in {"example", "todo", "question"}
            aside = aside or bool(depth and _TASK.match(token.content))
            for run in _runs(own):
                prose = render_markdown(_blank_between(run), run[0].start)
                yield Block(prose, level, depth, aside, after_exhibit)
                after_exhibit = False


def _properties(table: list[_Line]) -> Iterator[Block]:
    """The rows of a table headed "Property | Value", each as the field "Weight: 3 g"."""
    if not _PROPERTY_HEADER.fullmatch(table[0].text):
        return
    for line in table[2:]:
        if row := _PROPERTY_ROW.fullmatch(line.text):
            # The colon takes the place of the padding and the bar, so that offsets hold.
            field = f"{row[1]}:".ljust(row.start(2) - row.start(1)) + row[2]
            yield Block(render_markdown(field, line.start + row.start(1)), depth=1)


def _own_lines(content: str, lines: list[_Line]) -> Iterator[_Line]:
    """A block's lines without the marks of the lists and quotations around it."""
    for written, line in zip(content.split("\n"), lines, strict=False):
        if (own := written.strip()) and (at := line.text.rfind(own)) >= 0:
            yield _Line(line.start + at, own)


def _blank_between(lines: list[_Line]) -> str:
    gaps = ("\n".ljust(after.start - line.end) for line, after in pairwise(lines))
    return lines[0].text + "".join(
        gap + line.text for gap, line in zip(gaps, lines[1:], strict=True)
    )


def _plain_blocks(text: str, *, paged: bool) -> Iterator[Block]:
    lines = [_Line(line.start(), line[0]) for line in _LINE.finditer(text.replace("\f", "\n"))]
    widths = sorted(len(line.text.rstrip()) for line in lines)
    margin = widths[len(widths) * 9 // 10] if paged else None
    paragraphs: list[tuple[int, list[_Line]]] = [(0, [])]
    for line in lines:
        bullet = _BULLET.match(line.text)
        blank = not line.text.strip() or _UNDERLINE.fullmatch(line.text)
        if blank or bullet or text[line.start - 1 : line.start] == "\f":
            paragraphs.append((int(bool(bullet)), []))
        if not blank:
            skipped = bullet.end() if bullet else 0
            paragraphs[-1][1].append(_Line(line.start + skipped, line.text[skipped:].rstrip()))
    for depth, paragraph in paragraphs:
        for run in _runs([line for line in paragraph if line.text], margin):
            if heading := _PLAIN_HEADING.match(run[0].text):
                run[0] = _Line(run[0].start + heading.end(), run[0].text[heading.end() :])
            level = len(heading[1]) if heading else 0
            yield Block(_unwrap(run), level, depth, aside=bool(_TASK.match(run[0].text)))
            depth = 0  # Only the first run had the bullet.


def _unwrap(lines: list[_Line]) -> Prose:
    """Join hard-wrapped lines, mending the words that were broken across them."""
    prose = Prose()
    for line, after in pairwise([*lines, _Line(0, "")]):
        last, first = line.text.rpartition(" ")[2], after.text.lstrip().partition(" ")[0]
        hyphenated = bool(first) and last.endswith("-") and last[-2:-1].isalnum()
        mended = hyphenated and _is_one_word(last[:-1], first.rstrip(".,;:)"))
        prose.copy(line.text[:-1] if mended else line.text, line.start)
        if not hyphenated and not (
            lexicon.is_unspaced(last[-1:]) and lexicon.is_unspaced(first[:1])
        ):
            prose.show(" ", line.end, line.end + 1)
    return prose


def _is_one_word(head: str, tail: str) -> bool:
    """Whether a hyphen is only the line's, as in "obser-vatory" and not "well-known"."""
    if not tail[:1].islower():
        return False
    compound = lexicon.is_word(head.lower()) and lexicon.is_word(tail) and len(head) > 2
    return lexicon.is_word(head.lower() + tail) or not compound


def _runs(lines: list[_Line], margin: int | None = None) -> Iterator[list[_Line]]:
    """Divide a paragraph where a line without a final stop is nonetheless complete."""
    if not lines:
        return
    is_prose = any(_STOP.search(line.text) for line in lines) or margin is not None
    margin = max(_NARROWEST_MARGIN, margin or min(100, max(len(line.text) for line in lines)))
    run = [lines[0]]
    for line, after in pairwise(lines):
        first = after.text.lstrip(" *_[").partition(" ")[0]
        had_room = len(line.text) + len(first) < 0.75 * margin or not is_prose
        had_room |= bool(_FIELD.fullmatch(line.text.strip()))
        unfinished = _CONTINUES.search(line.text) or lexicon.needs_more(line.text.split()[-1])
        begins = first[:1].isupper() or (lexicon.is_unspaced(first[:1]) and not is_prose)
        if had_room and begins and not unfinished and not _STOP.search(line.text):
            yield run
            run = []
        run.append(after)
    yield run


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt().enable("table").disable("inline")
