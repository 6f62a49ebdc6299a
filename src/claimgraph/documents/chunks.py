"""Cutting a document into the pieces that extractors read.

Each cut is the strongest boundary within reach, and equal boundaries are ranked by a hash of the
words that follow them. A cut thus depends on the text near it and not on its offset, so after an
edit the cuts soon fall where they fell before and the later chunks keep their hashes.
"""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from claimgraph.documents.front_matter import body_start
from claimgraph.documents.outline import Opening, outline
from claimgraph.domain.documents import Chunk, Markup

MAX_CHUNK_CHARS = 6_000
# Half of a code block reads as prose, so code may overrun the usual size.
MAX_FENCE_CHARS = 24_000
_PREFERRED_MIN_CHARS = 2_500

_VISIBLE = re.compile(r"\S")
_CLEAN_JOIN = re.compile(r"[ \t]*(?:[\n\f]|\Z)|(?<=[.!?])\s|(?<=[。！？])")
# Where to cut a block that is too long, best first.
_WITHIN_BLOCK = (
    re.compile(r"""(?<=\w{3}|..[^\w.])[.!?]["'”’)\]]*\s+(?=[^a-z\s])|[。！？][」』”）]*"""),
    re.compile(r"[.!?]\s"),
    re.compile(r"\n"),
    re.compile(r"\s"),
)


def cut(text: str, markup: Markup, offset: int = 0) -> list[Chunk]:
    """Divide `text`, from `offset` on, into chunks, less its front matter and some white space."""
    first = 0 if markup is Markup.PAGES else body_start(text)
    openings = outline(text, first, markup)
    headings = [opening for opening in reversed(openings) if opening.level]
    open_headings: list[Opening] = []
    chunks = []
    for start, end in _Cutter(text, openings).spans(max(first, offset)):
        while headings and headings[-1].start <= start:
            heading = headings.pop()
            open_headings = [outer for outer in open_headings if outer.level < heading.level]
            open_headings.append(heading)
        # A heading that the chunk itself begins with is in its text already.
        path = tuple(heading.heading for heading in open_headings if heading.start < start)
        chunks.append(Chunk(start, text[start:end].rstrip(), path))
    return chunks


def appended_at(old: str, new: str) -> int | None:
    """Where the part of `new` that was added to the end of `old` begins. None for any other edit.

    An addition that goes on with the last sentence changes what that said, so it is an edit.
    Front matter may change, as a time stamp does, if that moves nothing.
    """
    first, end = body_start(old), len(old.rstrip())
    is_kept = new != old and body_start(new) == first and new.startswith(old[first:end], first)
    return end if is_kept and _CLEAN_JOIN.match(new, end) else None


class _Cutter:
    def __init__(self, text: str, openings: list[Opening]) -> None:
        self._text = text
        self._fences = [(block.start, block.fence_end) for block in openings if block.fence_end]
        self._strengths: dict[int, int] = {}
        for previous, opening in pairwise([Opening(0), *openings]):
            # A heading belongs with what follows it.
            self._strengths.setdefault(opening.start, 0 if previous.level else _strength(opening))
        self._boundaries = sorted(self._strengths)

    def spans(self, position: int) -> Iterator[tuple[int, int]]:
        while visible := _VISIBLE.search(self._text, position):
            start = self._with_indent(position, visible.start())
            position = self._end_of_chunk(start, visible.end())
            yield start, position

    def _with_indent(self, position: int, visible: int) -> int:
        """Indentation gives a line its meaning in Markdown, so a chunk begins with it."""
        before = self._text[position:visible]
        indent = len(before) - len(before.rstrip(" \t"))
        return visible - min(indent, 80)

    def _end_of_chunk(self, start: int, earliest: int) -> int:
        limit = start + MAX_CHUNK_CHARS
        # What is left of a split code block ends its chunk: its closing fence would otherwise
        # read as the opening of another.
        if (fence := self._fence_around(start)) and fence[1] <= limit:
            return fence[1]
        if limit >= len(self._text):
            return len(self._text)
        reach = slice(
            bisect_left(self._boundaries, earliest), bisect_right(self._boundaries, limit)
        )
        if boundaries := [at for at in self._boundaries[reach] if self._strengths[at]]:
            return self._best(boundaries, start)
        if (fence := self._fence_around(limit)) and fence[1] - fence[0] <= MAX_FENCE_CHARS:
            return fence[1]
        for pattern in _WITHIN_BLOCK[2:] if fence else _WITHIN_BLOCK:
            if ends := [match.end() for match in pattern.finditer(self._text, earliest, limit)]:
                return self._best(ends, start)
        return limit

    def _best(self, boundaries: list[int], start: int) -> int:
        def rank(at: int) -> tuple[int, int, int]:
            following = self._text[at : at + 80].encode(errors="replace")
            return self._strengths.get(at, 0), zlib.crc32(following), at

        roomy = [at for at in boundaries if at - start >= _PREFERRED_MIN_CHARS]
        return max(roomy, key=rank) if roomy else boundaries[-1]

    def _fence_around(self, position: int) -> tuple[int, int] | None:
        index = bisect_left(self._fences, (position, 0)) - 1
        return self._fences[index] if index >= 0 and position < self._fences[index][1] else None


def _strength(opening: Opening) -> int:
    if opening.level:
        return 10 - opening.level
    if opening.new_page:
        return 3
    return 1 if opening.nested else 2
