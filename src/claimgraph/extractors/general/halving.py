"""Where to cut a text in two without breaking a sentence."""

import re

# A blank line, a page break, or a line that begins a heading, a list item or a table row.
_BLOCK_BREAK = re.compile(r"\n\s*\n|\f|\n(?=[ \t]*(?:#+ |[-*+] |\d+[.)] |\|))")
# Past this length, a text with no sentence end is a log or a listing, not one wrapped sentence.
_LONGEST_SENTENCE = 1_000


def find_cut(text: str) -> int | None:
    """An offset near the middle with text on both sides, or None for a single sentence.

    A boundary between blocks is preferred, if it leaves each side a quarter of the text.
    """
    from sentencex import get_sentence_boundaries

    blocks = [match.end() for match in _BLOCK_BREAK.finditer(text)]
    sentences = [each["start_index"] for each in get_sentence_boundaries("en", text)]
    is_long = len(text) > _LONGEST_SENTENCE
    lines = [match.end() for match in re.finditer("\n", text)] if is_long else []

    first, last = len(text) - len(text.lstrip()), len(text.rstrip())
    kinds = [[cut for cut in kind if first < cut < last] for kind in (blocks, sentences, lines)]
    balanced = [[cut for cut in kind if 1 / 4 <= cut / len(text) <= 3 / 4] for kind in kinds]
    for cuts in (*balanced, kinds[0] + kinds[1], kinds[2]):
        if cuts:
            return min(cuts, key=lambda cut: abs(2 * cut - len(text)))
    return None
