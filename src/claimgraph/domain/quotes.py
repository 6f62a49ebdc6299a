"""Finding a quote in the text that it claims to come from."""

import re
import unicodedata

# Models retype these freely, and none of it changes what was said.
_IGNORED = re.compile(r"[\s*_`\[\]\u00ad\u200b]")
_LOOKALIKES = str.maketrans("‘’“”‐‑–—−", "''\"\"-----")


def locate(quote: str, text: str, offset: int = 0) -> tuple[int, int] | None:
    """The span of `text` that says `quote`, preferring one at or after `offset`.

    White space, emphasis marks and typography may differ. Letters, digits and their order may
    not. A quote without a single letter or digit supports nothing.
    """
    if not any(character.isalnum() for character in quote):
        return None
    for start in (text.find(quote, offset), text.find(quote)):
        if start >= 0:
            return start, start + len(quote)

    wanted, _ = _skeleton(quote)
    skeleton, positions = _skeleton(text)
    start = skeleton.find(wanted)
    return None if start < 0 else (positions[start], positions[start + len(wanted) - 1] + 1)


def _skeleton(text: str) -> tuple[str, list[int]]:
    """The characters that matter, and the place in `text` that each comes from."""
    kept: list[str] = []
    positions: list[int] = []
    for position, character in enumerate(text.translate(_LOOKALIKES)):
        plain = _IGNORED.sub("", unicodedata.normalize("NFKD", character))
        kept.append(plain)
        positions += [position] * len(plain)
    return "".join(kept), positions
