"""The YAML or TOML header of a note. Whatever is wrong with it becomes a warning."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import yaml

from claimgraph.documents.dates import UnclearDate, parse_date
from claimgraph.documents.decoding import tidy
from claimgraph.domain.external_ids import external_key
from claimgraph.domain.limits import MAX_NAME_CHARS, MAX_TAGS
from claimgraph.domain.names import name_key

_MAX_CHARS = 50_000
_MAX_REFERENCES = 20
_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_CLOSING = {
    "---": re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.M),
    "+++": re.compile(r"^\+\+\+[ \t]*$\n?", re.M),
}
_KEY_LINE = re.compile(r"""^[ \t{]*["']?[\w.-]+(?: [\w-]+)?["']? ?[:=]""", re.M)
_WIKILINK = re.compile(r"\[\[([^\[\]|#]+)[^\[\]]*\]\]")
_NOTHING = {"", "~", "null"}
_DATE_KEYS = (
    *("published", "published_at", "date_published", "publish_date", "publishdate", "pubdate"),
    *("date", "created", "created_at", "date_created"),
)
_AUTHORITIES = ("wikidata", "numista", "nomisma", "doi")


@dataclass(frozen=True, slots=True)
class FrontMatter:
    title: str | None = None
    aliases: tuple[str, ...] = ()
    external_ids: tuple[str, ...] = ()
    published_at: datetime | None = None
    author: str | None = None
    tags: tuple[str, ...] = ()
    handle: str | None = None
    supersedes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def body_start(text: str) -> int:
    """The offset at which the front matter ends: 0 if there is none."""
    header = _find_header(text)
    return header.end if header else 0


def read_front_matter(text: str) -> FrontMatter:
    """The usable fields of the header that `text` begins with. Never raises."""
    header = _find_header(text)
    if header is None:
        if _OPENING.match(text):
            return _ignored("it is not closed, or holds no keys; it was read as text")
        return FrontMatter()
    try:
        fields = _Fields(_load(header))
    except RecursionError:
        return _ignored("it is nested too deeply")
    except yaml.MarkedYAMLError as error:
        where = f" on line {error.problem_mark.line + 2}" if error.problem_mark else ""
        return _ignored(f"it is not valid YAML{where}")
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        return _ignored(tidy(str(error)).partition("\n")[0])
    return FrontMatter(
        title=fields.one("title"),
        aliases=fields.many("aliases", "alias", split=_at_commas),
        external_ids=fields.external_ids(),
        published_at=fields.date(),
        author=", ".join(fields.many("author", "authors"))[:MAX_NAME_CHARS] or None,
        tags=fields.many("tags", "tag", split=_into_tags),
        handle=fields.one("id"),
        supersedes=fields.many("supersedes", split=_into_links),
        warnings=tuple(dict.fromkeys(fields.warnings)),
    )


@dataclass(frozen=True, slots=True)
class _Header:
    fence: str
    source: str
    end: int


def _find_header(text: str) -> _Header | None:
    opening = _OPENING.match(text)
    closing = opening and _CLOSING[opening[1]].search(text, opening.end())
    if not opening or not closing:
        return None
    source = text[opening.end() : closing.start()]
    # Prose between two horizontal rules is not a header, and must not be lost.
    if source.strip() and not _KEY_LINE.search(source.strip().partition("\n\n")[0]):
        return None
    return _Header(opening[1], source, closing.end())


def _load(header: _Header) -> dict[str, object]:
    if len(header.source) > _MAX_CHARS:
        raise ValueError(f"it is longer than {_MAX_CHARS:,} characters")
    loaded = tomllib.loads(header.source) if header.fence == "+++" else _load_yaml(header.source)
    if not isinstance(loaded or {}, dict):
        raise ValueError("it is not a set of keys and values")
    return {re.sub("[ -]", "_", key.lower()): value for key, value in (loaded or {}).items()}


def _load_yaml(source: str) -> Any:
    references = sum(isinstance(token, yaml.AliasToken) for token in yaml.scan(source))
    if references > _MAX_REFERENCES:
        raise ValueError(f"it uses more than {_MAX_REFERENCES} YAML references")
    # This loader leaves every value as it was typed: `title: No` and `id: 007` stay text.
    return yaml.load(source, yaml.BaseLoader)


def _ignored(reason: str) -> FrontMatter:
    return FrontMatter(warnings=(f"The front matter was ignored: {reason}.",))


def _at_commas(text: str) -> list[str]:
    return text.split(",")


def _into_tags(text: str) -> list[str]:
    return text.split("," if "," in text else None)


def _into_links(text: str) -> list[str]:
    return _WIKILINK.findall(text) or [text]


@dataclass(slots=True)
class _Fields:
    """Typed access to a header's values, which notes each one that it has to skip."""

    values: dict[str, object]
    warnings: list[str] = field(default_factory=list)

    def one(self, key: str) -> str | None:
        found = self.many(key)
        if len(found) > 1:
            self._skip(key, "it takes one value, not a list")
        return found[0] if len(found) == 1 else None

    def many(self, *keys: str, split: Callable[[str], list[str]] | None = None) -> tuple[str, ...]:
        """The values of all `keys`. `split` divides a string that was given in place of a list."""
        found: dict[str, None] = {}
        for key in keys:
            value = self.values.get(key, [])
            listed = split(value) if split and isinstance(value, str) else value
            found.update(dict.fromkeys(self._texts(key, listed)))
        if len(found) > MAX_TAGS:
            self.warnings.append(f"Only the first {MAX_TAGS} values of “{keys[0]}” were kept.")
        return tuple(found)[:MAX_TAGS]

    def date(self) -> datetime | None:
        for key in _DATE_KEYS:
            text = self.one(key)
            # Site generators use `published` as a switch, too.
            if text is None or text.lower() in {"true", "false", "yes", "no"}:
                continue
            try:
                if moment := parse_date(text):
                    return moment
                self._skip(key, f"“{text}” is not a full date, such as 2024-03-01")
            except UnclearDate as error:
                self._skip(key, str(error))
        return None

    def external_ids(self) -> tuple[str, ...]:
        given = [
            (key, f"{key}:{_own_id(key, id_)}") for key in _AUTHORITIES for id_ in self.many(key)
        ]
        for key in ("external_id", "external_ids"):
            given += [(key, text) for text in self.many(key, split=_at_commas)]
        found = []
        for key, text in given:
            try:
                found.append(external_key(text))
            except ValueError as error:
                self._skip(key, str(error))
        return tuple(dict.fromkeys(id_ for id_ in found if len(id_) <= MAX_NAME_CHARS))

    def _texts(self, key: str, value: object, depth: int = 0) -> Iterator[str]:
        # To YAML, an unquoted [[wikilink]] in a list is three lists deep.
        if isinstance(value, list) and depth < 3:
            for item in value:
                yield from self._texts(key, item, depth + 1)
            return
        if isinstance(value, list | dict):
            self._skip(key, "it takes text or a list of texts")
            return
        text = " ".join(_WIKILINK.sub(r"\1", tidy(str(value))).split())
        if key in {"tags", "tag"}:
            text = text.lstrip("# ")
        if max(len(text), len(name_key(text))) > MAX_NAME_CHARS:
            self._skip(key, f"it is longer than {MAX_NAME_CHARS} characters")
        elif text not in _NOTHING and name_key(text):
            yield text

    def _skip(self, key: str, reason: str) -> None:
        self.warnings.append(f"A value of “{key}” in the front matter was ignored: {reason}.")


def _own_id(authority: str, text: str) -> str:
    """The bare id, from `Q308`, `wikidata:Q308` or the address of its page."""
    if "://" in text:
        return text.split("/", 3)[-1] if authority == "doi" else text.rstrip("/").rpartition("/")[2]
    return text.removeprefix(f"{authority}:")
