"""What the model is sent: fixed instructions, then the document's context and the source text."""

import hashlib
import json
import re
from functools import cache
from importlib.resources import files

from claimgraph.domain.documents import Markup
from claimgraph.domain.extraction import Passage
from claimgraph.domain.language_model import Prompt
from claimgraph.extractors.general.schema import REPLY_SCHEMA

# The room for a reply shrinks with the text, as some servers refuse a request whose prompt and
# room together exceed their context window. It shrinks more slowly, so halving ends a cut-off.
BASE_REPLY_TOKENS = 4_000
REPLY_TOKENS_PER_SOURCE_TOKEN = 10
MAX_REPLY_TOKENS = 16_000

_MAX_KNOWN_NAMES = 200
_MAX_CONTEXT_CHARS = 400
_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)


@cache
def instructions() -> str:
    """The same in every call. Its worked examples take it past the length that caching needs."""
    return files(__package__).joinpath("instructions.txt").read_text(encoding="utf-8")


def count_tokens(text: str) -> int:
    """A rough count. Four bytes of UTF-8 to a token also weighs other scripts more heavily."""
    return len(text.encode()) // 4 + 1


def build_prompt(passage: Passage, start: int, end: int) -> Prompt:
    """The prompt for characters `start` to `end` of the passage's chunk."""
    text = passage.chunk.text[start:end]
    context = json.dumps(_context(passage, start), ensure_ascii=False)
    # A text cannot hold its own hash, so it cannot close this tag, and it needs no escaping
    # that would spoil the quotes.
    tag = "source-" + hashlib.sha256((context + text).encode()).hexdigest()[:20]
    room = BASE_REPLY_TOKENS + REPLY_TOKENS_PER_SOURCE_TOKEN * count_tokens(text)
    return Prompt(
        instructions=instructions(),
        data=f"Context: {context}\n<{tag}>\n{text}\n</{tag}>",
        max_tokens=min(room, MAX_REPLY_TOKENS),
        schema=REPLY_SCHEMA,
    )


def _context(passage: Passage, start: int) -> dict[str, object]:
    published = passage.published_at
    before = passage.chunk.text[:start]
    # A later half has lost the headings and the antecedents that the first half held.
    passed = _HEADING.findall(before) if passage.markup is Markup.MARKDOWN else []
    context = {
        "title": (passage.title or "")[:_MAX_CONTEXT_CHARS],
        "topic": passage.topic and passage.topic.name,
        "topic_aliases": passage.topic and passage.topic.aliases[:_MAX_KNOWN_NAMES],
        "date": published and f"{published.date().isoformat()} ({published:%A})",
        "headings": [heading[:_MAX_CONTEXT_CHARS] for heading in passage.chunk.headings],
        "latest_heading": passed and passed[-1][:_MAX_CONTEXT_CHARS],
        "text_before": before[-_MAX_CONTEXT_CHARS:],
        "known_names": sorted(set(passage.known_names.values()))[:_MAX_KNOWN_NAMES],
    }
    return {key: value for key, value in context.items() if value}
