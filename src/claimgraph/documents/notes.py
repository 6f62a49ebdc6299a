"""Markdown and plain text."""

import re

from claimgraph.documents.dates import UnclearDate, leading_date
from claimgraph.documents.front_matter import body_start, read_front_matter
from claimgraph.documents.outline import heading_text
from claimgraph.documents.topics import topic_of
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.limits import MAX_NAME_CHARS

_SOURCE_TYPES = {Markup.MARKDOWN: "LOCAL_MARKDOWN", Markup.PLAIN: "LOCAL_FILE"}
_FIRST_LEVEL_HEADING = re.compile(r"^(?:# +(\S.*)|(\S.*)\n===+ *)$", re.M)
_LINE_SET_APART = re.compile(r"\s*(\w[^\n]{0,80}(?<![.!?:,;。！？\s]))[ \t]*\n\s*\n\s*\S")
_TITLE_REACH = 2000


def read_note(text: str, stem: str, markup: Markup) -> Document:
    """A note's text, unchanged, with what its front matter and first lines say about it."""
    header = read_front_matter(text)
    body = text[body_start(text) :]
    title = header.title or _heading_title(body)
    published_at, warnings = header.published_at, header.warnings
    try:
        published_at = published_at or leading_date(body)
    except UnclearDate as error:
        warnings += (f"The date line was ignored: {error}.",)
    if (
        markup is Markup.PLAIN
        and not title
        and (line := _LINE_SET_APART.match(body[:_TITLE_REACH]))
    ):
        title = line[1]
    return Document(
        text=text,
        markup=markup,
        source_type=_SOURCE_TYPES[markup],
        title=title or stem[:MAX_NAME_CHARS] or None,
        topic=topic_of(title, stem, body, header.aliases, header.external_ids),
        published_at=published_at,
        author=header.author,
        tags=header.tags,
        handle=header.handle,
        supersedes=header.supersedes,
        warnings=warnings,
    )


def _heading_title(body: str) -> str | None:
    """The first-level heading, unless prose or code before it shows that it opens a section."""
    top = body[:_TITLE_REACH]
    heading = _FIRST_LEVEL_HEADING.search(top)
    if not heading or re.search(r"^(?:```|~~~|##)|[.。] *$", top[: heading.start()], re.M):
        return None
    return heading_text(re.sub(r" #+ *$", "", heading[1] or heading[2])) or None
