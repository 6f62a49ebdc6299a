"""GitHub's repositories and gists, as records with their prose."""

import base64
import re
from pathlib import PurePosixPath

from claimgraph.documents.catalogues import parts
from claimgraph.documents.catalogues.loose import at, listed, mapping, moment, prose, text, whole
from claimgraph.documents.catalogues.parts import day, facts, measure, named, words
from claimgraph.documents.decoding import decode
from claimgraph.domain.catalogue import Fact, Heading, Prose, Record, Value
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.source_types import Catalogue

# The files that hold prose. Any other is taken to be code or data.
_MARKUPS = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd"], Markup.MARKDOWN),
    **dict.fromkeys(["", ".txt", ".text", ".rst", ".adoc", ".org"], Markup.PLAIN),
}
_COUNTS = {
    "stargazers_count": ("github:stars", "number of stars"),
    "forks_count": ("github:forks", "number of forks"),
    "open_issues_count": ("github:openIssues", "number of open issues and pull requests"),
}
_LOGIN = re.compile(r"[\w.\[\]-]{1,100}")
_GIST_ID = re.compile(r"[0-9a-f]{1,64}")
_GIST_NAME_CHARS = 80


def read_repository(reply: object) -> Document | None:
    """None unless the reply is a repository, a list of them, or `repository` and `readme`."""
    if text(reply, "documentation_url") and (message := text(reply, "message")):
        raise parts.NoRecord(f"It is an error reply from GitHub ({message[:300]}).")
    given = listed(reply, "repository") or listed(reply, "items") or listed(reply)
    records = [record for each in given if (record := _repository(each))]
    if not records:
        return None
    if len(given) > 1:
        warnings = parts.left_out(len(given) - len(records), "repositories")
        return parts.document(Catalogue.GITHUB_REPO, records, warnings=warnings)
    readme, warnings = _readme(at(reply, "readme"))
    return parts.document(
        Catalogue.GITHUB_REPO,
        [*records, *readme],
        # Within its own README, though nowhere else, the bare name can only mean this repository.
        aliases=[text(given[0], "name")] if readme else [],
        published_at=moment(given[0], "pushed_at") or moment(given[0], "updated_at"),
        author=_author_id(at(given[0], "owner")),
        warnings=warnings,
    )


def read_gist(reply: object) -> Document | None:
    """None unless the reply is a gist, or a `gist` with its `comments`."""
    gist = mapping(reply, "gist") or reply
    gist_id, files = text(gist, "id"), mapping(gist, "files")
    if not (_GIST_ID.fullmatch(gist_id) and any(text(each, "filename") for each in files.values())):
        return None
    owner = at(gist, "owner") or at(gist, "user")
    names = [text(name) for name in sorted(files)]
    description = text(gist, "description")
    name = description if 0 < len(description) <= _GIST_NAME_CHARS else names[0]
    topic = parts.topic(
        name, f"github-gist:{gist_id}", description=description, subject_class="schema:CreativeWork"
    )
    if topic is None:
        return None
    by = f" by {login}" if (login := text(owner, "login")) else ""
    record = Record(
        heading=Heading(topic=topic, called=f"the gist “{topic.name}”{by}"),
        facts=(
            *_basics(gist, owner),
            *facts("github:file", "file", *map(words, names)),
        ),
    )
    # A comment moves `updated_at` too, so it does not say when the files were written.
    edits = filter(None, (moment(each, "committed_at") for each in listed(gist, "history")))
    written_at = max(edits, default=moment(gist, "created_at"))
    texts, warnings = [], []
    for file_name, file in zip(names, (files[key] for key in sorted(files)), strict=True):
        markup, content = _markup(file_name, text(file, "language")), prose(file, "content")
        if markup and (at(file, "truncated") or at(file, "content") is None):
            warnings.append(f"The reply does not hold the whole of {file_name}.")
        if markup and content.strip():
            texts.append(
                Prose(
                    title=file_name,
                    text=content,
                    markup=markup,
                    author_id=_author_id(owner),
                    published_at=written_at,
                )
            )
    comments = [each for each in listed(reply, "comments") if isinstance(each, dict)]
    if (stated := whole(gist, "comments") or 0) > len(comments):
        warnings.append(f"The reply holds {len(comments):,} of the gist's {stated:,} comments.")
    return parts.document(
        Catalogue.GITHUB_GIST,
        [record, *texts, *(_comment(each) for each in comments if prose(each, "body").strip())],
        title=topic.name,
        published_at=written_at,
        author=_author_id(owner),
        warnings=warnings,
    )


def _repository(data: object) -> Record | None:
    repository_id, full_name = whole(data, "id"), text(data, "full_name")
    topic = parts.topic(
        full_name,
        f"github:{repository_id}",
        description=text(data, "description"),
        subject_class="schema:SoftwareSourceCode",
    )
    if not (repository_id and topic and "/" in full_name):
        return None
    licence = text(data, "license", "name") if text(data, "license", "key") != "other" else ""
    parent = named(text(data, "parent", "full_name"), f"github:{text(data, 'parent', 'id')}")
    found = [
        *_basics(data, at(data, "owner")),
        *facts("github:language", "main language", named(text(data, "language"))),
        *facts("github:license", "licence", words(licence)),
        *facts("github:homepage", "home page", words(text(data, "homepage"))),
        *facts("github:topic", "topic", *(words(text(each)) for each in listed(data, "topics"))),
        *facts("github:forkOf", "fork of", parent),
        *facts("github:defaultBranch", "default branch", words(text(data, "default_branch"))),
        *facts("github:pushedAt", "last push", day(moment(data, "pushed_at"))),
    ]
    if at(data, "archived") is True:
        found += facts("github:status", "status", words("archived"))
    for field, (predicate, label) in _COUNTS.items():
        found += facts(predicate, label, measure(whole(data, field)))
    heading = Heading(topic=topic, called=f"the GitHub repository {topic.name}")
    return Record(heading=heading, facts=tuple(found))


def _basics(data: object, owner: object) -> list[Fact]:
    return [
        *facts("github:description", "description", words(text(data, "description"))),
        *facts("github:owner", "owned by", _user(owner)),
        *facts("github:createdAt", "date of creation", day(moment(data, "created_at"))),
    ]


def _user(user: object) -> Value | None:
    return named(text(user, "login"), f"github-user:{text(user, 'id')}")


def _author_id(user: object) -> str | None:
    login = text(user, "login")
    return f"github:{login}" if _LOGIN.fullmatch(login) else None


def _comment(comment: object) -> Prose:
    user = at(comment, "user")
    return Prose(
        title=f"Comment by {text(user, 'login') or 'a deleted account'}",
        text=prose(comment, "body"),
        # GitHub's own name for a deleted account. With none, the gist's owner would get the credit.
        author_id=_author_id(user) or "github:ghost",
        published_at=moment(comment, "created_at"),
    )


def _markup(file_name: str, language: str = "") -> Markup | None:
    suffix = PurePosixPath(file_name).suffix.lower()
    # A Dockerfile has no suffix either.
    return _MARKUPS.get(suffix) if suffix or language in ("", "Text") else None


def _readme(readme: object) -> tuple[list[Prose], list[str]]:
    """The README if there is one, or a warning if it cannot be read."""
    if readme is None:
        return [], []
    name, content = text(readme, "name") or "README.md", prose(readme, "content") or prose(readme)
    if text(readme, "encoding") == "none":
        return [], ["Its README was left out, as GitHub does not send one so large."]
    try:
        if text(readme, "encoding") == "base64":
            content = decode(base64.b64decode(content))
    except (ValueError, UnreadableSource):
        return [], ["Its README was left out, as it is not readable text."]
    found = Prose(title=name, text=content, markup=_markup(name) or Markup.PLAIN)
    return [found] if content.strip() else [], []
