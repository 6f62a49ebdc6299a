"""GitHub as the authority on repositories and accounts, known by the ids that outlast names."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from claimgraph.domain.authorities import Entity
from claimgraph.domain.external_ids import external_key, handle_of
from claimgraph.resolvers.domains import SOFTWARE, own_key
from claimgraph.resolvers.shapes import others, reading_reply, text_of
from claimgraph.settings import Settings
from claimgraph.web import Web

CANDIDATES = 10
_MAX_SEARCH_CHARS = 200


class GitHub:
    name = "github"
    version = "1"
    namespaces = frozenset({"github", "github-user"})
    domains = frozenset({SOFTWARE})
    unusable = None

    def __init__(self, settings: Settings, web: Web) -> None:
        self._web = web
        self.url = settings.github_url.rstrip("/")
        self._headers = {
            "Accept": "application/vnd.github+json",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        if token := settings.github_token:
            self._headers["Authorization"] = f"Bearer {token.get_secret_value().strip()}"

    def search(self, name: str) -> list[Entity]:
        """Repositories of that name, or the one thing that `owner/repo`, `@login` or a URL is."""
        if key := own_key(name, self.namespaces) or _written_handle(name):
            return [entity for entity in self.fetch([key]).values() if entity]
        # Only words, and quoted, so that a name cannot be read as a qualifier or an operator.
        words = " ".join(re.findall(r"[\w.+#-]+", name))[:_MAX_SEARCH_CHARS]
        if not words:
            return []
        reply = self._ask("search/repositories", q=f'"{words}" in:name', per_page=CANDIDATES)
        with reading_reply("GitHub"):
            return [entity_from(record) for record in reply["items"]]

    def fetch(self, keys: Sequence[str]) -> Mapping[str, Entity | None]:
        """Each entity has its numeric key, whichever kind of key was asked for."""
        records = {key: self._ask(_path(key)) for key in dict.fromkeys(keys)}
        with reading_reply("GitHub"):
            return {k: None if r is None else entity_from(r) for k, r in records.items()}

    def _ask(self, path: str, **params: str | int) -> Any:
        return self._web.get_json(f"{self.url}/{path}", params, self._headers)


def entity_from(record: Any) -> Entity:
    """A repository or an account."""
    if "full_name" in record:
        # The bare name is no alias: thousands of repositories are called `utils`.
        return Entity(
            key=external_key(f"github:{record['id']:d}"),
            label=record["full_name"],
            description=text_of(record.get("description")),
            subject_class="schema:SoftwareSourceCode",
            prominence=record.get("stargazers_count"),
        )
    label = text_of(record.get("name")) or record["login"]
    is_group = record.get("type") == "Organization"
    return Entity(
        key=external_key(f"github-user:{record['id']:d}"),
        label=label,
        description=text_of(record.get("bio")) or text_of(record.get("description")),
        aliases=others([record["login"]], label),
        subject_class="schema:Organization" if is_group else "schema:Person",
        prominence=record.get("followers"),
    )


def _path(key: str) -> str:
    if handle := handle_of(key):
        return f"repos/{handle}" if "/" in handle else f"users/{handle}"
    namespace, _, number = key.partition(":")
    return f"repositories/{number}" if namespace == "github" else f"user/{number}"


def _written_handle(name: str) -> str | None:
    if not re.fullmatch(r"@(?!\d+$)[\w-]+|[\w-]+/[\w.-]+", name):
        return None
    return own_key(f"github:{name.removeprefix('@')}", {"github"})
