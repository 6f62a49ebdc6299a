"""Finding a quote in the text that it claims to come from."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

from claimgraph.domain.terms import LETTER

_FEWEST_LETTERS = 2
_MID_WORD = re.compile(rf"(?<={LETTER})(?={LETTER})|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)")
# Models retype these freely, and none of it changes what was said.
_IGNORED = re.compile(r"[\s*_`\[\]\u00ad\u200b]")
_LOOKALIKES = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")


def locate(quote: str, text: str, offset: int = 0) -> tuple[int, int] | None:
    """The span of `text` that says `quote`, preferring one at or after `offset`.

    White space, emphasis marks and typography may differ. Letters, digits and their order may
    not, and a quote cannot begin or end inside a word or a number.
    """
    if sum(character.isalnum() for character in quote) < _FEWEST_LETTERS:
        return None
    return next((span for span in _spans(quote, text, offset) if _is_whole(text, *span)), None)


def _spans(quote: str, text: str, offset: int) -> Iterator[tuple[int, int]]:
    for start in chain(_places(quote, text, offset), _places(quote, text, 0)):
        yield start, start + len(quote)
    wanted, _ = _skeleton(quote)
    skeleton, positions = _skeleton(text)
    for start in _places(wanted, skeleton, 0):
        yield positions[start], positions[start + len(wanted) - 1] + 1


def _places(part: str, text: str, start: int) -> Iterator[int]:
    while (start := text.find(part, start)) >= 0:
        yield start
        start += 1


def _is_whole(text: str, start: int, end: int) -> bool:
    return not (_MID_WORD.match(text, start) or _MID_WORD.match(text, end))


def _skeleton(text: str) -> tuple[str, list[int]]:
    """The characters that matter, and the place in `text` that each comes from."""
    kept: list[str] = []
    positions: list[int] = []
    for position, character in enumerate(text.translate(_LOOKALIKES)):
        plain = _IGNORED.sub("", unicodedata.normalize("NFKD", character))
        kept.append(plain)
        positions += [position] * len(plain)
    return "".join(kept), positions
