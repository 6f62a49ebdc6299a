"""Numista as the authority on types of coin, banknote and token."""

from collections.abc import Mapping, Sequence
from typing import Any

from claimgraph.domain.authorities import Entity
from claimgraph.domain.errors import AuthorityUnavailable
from claimgraph.domain.external_ids import external_key
from claimgraph.resolvers.domains import NUMISMATICS, own_key
from claimgraph.resolvers.shapes import reading_reply, text_of
from claimgraph.settings import Settings
from claimgraph.web import Web

# Dozens of types share a title, and a longer page costs no more of the quota.
CANDIDATES = 50
_REFERENCES = 3


class Numista:
    name = "numista"
    version = "1"
    namespaces = frozenset({"numista"})
    domains = frozenset({NUMISMATICS})

    def __init__(self, settings: Settings, web: Web) -> None:
        self._web = web
        self._key = settings.numista_api_key
        self.url = settings.numista_url.rstrip("/")

    @property
    def unusable(self) -> str | None:
        if self._key:
            return None
        return "Numista answers only with an API key: set CLAIMGRAPH_NUMISTA_API_KEY."

    def search(self, name: str) -> list[Entity]:
        if key := own_key(name, self.namespaces):
            return [entity for entity in self.fetch([key]).values() if entity]
        reply = self._ask("types", q=name, count=CANDIDATES)
        with reading_reply("Numista"):
            return [entity_from(record) for record in reply["types"]]

    def fetch(self, keys: Sequence[str]) -> Mapping[str, Entity | None]:
        records = {key: self._ask(f"types/{key.partition(':')[2]}") for key in dict.fromkeys(keys)}
        with reading_reply("Numista"):
            return {k: None if r is None else entity_from(r) for k, r in records.items()}

    def _ask(self, path: str, **params: str | int) -> Any:
        if not self._key:
            raise AuthorityUnavailable(str(self.unusable))
        headers = {"Numista-API-Key": self._key.get_secret_value().strip()}
        return self._web.get_json(
            f"{self.url}/{path}", {**params, "lang": "en"}, headers, cache=False
        )


def entity_from(record: Any) -> Entity:
    """A type, from a search or in full. Only its id and title are sure to be there."""
    number = f"N#{record['id']}"
    years = dict.fromkeys(str(record[end]) for end in ("min_year", "max_year") if record.get(end))
    references = [
        f"{code}#{reference['number']}"
        for reference in record.get("references") or ()
        if (code := (reference.get("catalogue") or {}).get("code")) and reference.get("number")
    ]
    marks = [
        (record.get("issuer") or {}).get("name"),
        "–".join(years),
        (record.get("composition") or {}).get("text"),
        *references[:_REFERENCES],
        number,
    ]
    return Entity(
        key=external_key(number),
        label=text_of(record["title"]) or number,
        description=", ".join(filter(None, map(text_of, marks))),
        subject_class="nmo:NumismaticObject",
        storable=False,
    )
