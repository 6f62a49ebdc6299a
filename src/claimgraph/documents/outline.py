"""Where a document's blocks begin, and which of them are headings or code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt

from claimgraph.domain.documents import Markup
from claimgraph.domain.limits import MAX_NAME_CHARS

_LINE_END = re.compile(r"\r\n?|\n")
_BLOCK_END = re.compile(r"\f|\n[ \t]*\n")
_WIKILINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_SHOWN = {"text", "text_special", "code_inline"}


@dataclass(frozen=True, slots=True)
class Opening:
    """The start of a block."""

    start: int
    # 1 to 6 for a heading.
    level: int = 0
    heading: str = ""
    new_page: bool = False
    # Within a list or a quotation.
    nested: bool = False
    # Where the block ends, if it is fenced code.
    fence_end: int | None = None


def outline(text: str, start: int, markup: Markup) -> list[Opening]:
    """The blocks of `text` from `start` on, in order."""
    if markup is Markup.MARKDOWN:
        return list(_markdown_openings(text, start))
    ends = _BLOCK_END.finditer(text, start)
    return [Opening(end.end(), new_page=end[0] == "\f") for end in ends]


def heading_text(source: str) -> str:
    """A heading without its markup."""
    [inline] = _parser(inline=True).parseInline(_WIKILINK.sub(r"\1", source[:MAX_NAME_CHARS]))
    shown = (token.content for token in inline.children or () if token.type in _SHOWN)
    return " ".join("".join(shown).split())


def _markdown_openings(text: str, start: int) -> Iterator[Opening]:
    lines = [start, *(end.end() for end in _LINE_END.finditer(text, start)), len(text)]
    tokens = _parser(inline=False).parse(text[start:])
    for token, following in pairwise([*tokens, None]):
        if token is None or token.map is None:
            continue
        first, last = lines[token.map[0]], lines[token.map[1]]
        if token.type == "fence":
            yield Opening(first, nested=token.level > 0, fence_end=last)
        elif token.type == "heading_open" and token.level == 0 and following:
            yield Opening(first, level=int(token.tag[1]), heading=heading_text(following.content))
        elif token.level <= 1 and token.type != "inline":
            yield Opening(first, nested=token.level > 0)


@cache
def _parser(*, inline: bool) -> MarkdownIt:
    return MarkdownIt().disable(["reference"] if inline else ["reference", "inline"])
