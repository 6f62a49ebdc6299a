"""The API calls for one address, joined into a reply that can be read with no network."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from claimgraph.documents.catalogues.addresses import Address
from claimgraph.documents.catalogues.loose import at, listed, mapping, text, whole
from claimgraph.documents.catalogues.wikidata_statements import referenced_ids
from claimgraph.domain.errors import AuthorityUnavailable, UnreadableSource
from claimgraph.domain.source_types import Catalogue
from claimgraph.domain.urls import without_login
from claimgraph.settings import Settings
from claimgraph.web import Web

# Each API's longest page.
_IDS_PER_CALL = 50
_TYPES_PER_PAGE = 50
_COMMENTS_PER_PAGE = 100
# The readers say so when a listing or a thread is longer than this.
MAX_PAGES = 40
# These tell who asked, and the first is a password.
_ABOUT_THE_CALLER = ("temp_clone_token", "permissions")
_IF_PRIVATE = "If it is private, set CLAIMGRAPH_GITHUB_TOKEN."


@dataclass(frozen=True, slots=True)
class Gathered:
    reply: Mapping[str, Any]
    # The record's own page, whichever of its addresses was given.
    uri: str
    # What its corpus entry is known by, where the URI can change: the present one first.
    identities: tuple[str, ...]
    endpoint: str
    # Whether anyone could have read it, with no key and no secret link.
    is_open: bool = True

    @property
    def data(self) -> bytes:
        """The same content always gives the same bytes."""
        return json.dumps(self.reply, sort_keys=True, indent=1).encode()


def gather(address: Address, settings: Settings, web: Web) -> Gathered:
    """Ask afresh, or raise `UnreadableSource`. It blocks."""
    calls = _Calls(settings, web)
    try:
        return {
            Catalogue.WIKIDATA_API: calls.entity,
            Catalogue.NUMISTA_API_COIN: calls.coin,
            Catalogue.NUMISTA_API_ISSUER: calls.issuer,
            Catalogue.NOMISMA_API: calls.concept,
            Catalogue.GITHUB_REPO: calls.repository,
            Catalogue.GITHUB_GIST: calls.gist,
        }[address.kind](address.id)
    except AuthorityUnavailable as error:
        raise UnreadableSource(error.message, error.hint) from error


class _Calls:
    def __init__(self, settings: Settings, web: Web) -> None:
        self._settings = settings
        self._web = web

    def entity(self, entity_id: str) -> Gathered:
        props = "info|labels|descriptions|aliases|claims"
        entity = _found(self._wikidata([entity_id], props=props).get(entity_id), "Wikidata")
        if "missing" in entity:
            raise UnreadableSource(f"Wikidata has no entity {entity_id}.")
        wanted = sorted(referenced_ids(entity))
        referenced = {}
        for start in range(0, len(wanted), _IDS_PER_CALL):
            batch = wanted[start : start + _IDS_PER_CALL]
            named = self._wikidata(batch, props="labels", languages="en|mul")
            for id_ in named.keys() & batch:
                # Labels alone, so that an edit to another item does not look like a new version.
                kept = {key: at(named[id_], key) for key in ("id", "labels", "lemmas")}
                referenced[id_] = {key: value for key, value in kept.items() if value}

        endpoint = self._settings.wikidata_url
        ids = (text(entity, "id") or entity_id, entity_id)
        reply = {"entities": {entity_id: entity}, "referenced": referenced}
        uris = tuple(_on_host(endpoint, f"/entity/{id_}") for id_ in ids)
        return Gathered(reply, uris[0], uris, endpoint)

    def coin(self, type_id: str) -> Gathered:
        reply = _found(self._numista(f"types/{type_id}"), "Numista")
        uri = f"https://en.numista.com/{type_id}"
        return Gathered(reply, uri, (uri,), self._settings.numista_url, is_open=False)

    def issuer(self, code: str) -> Gathered:
        types: dict[str, Any] = {}
        for page in range(1, MAX_PAGES + 1):
            reply = self._numista("types", issuer=code, page=page, count=_TYPES_PER_PAGE)
            total, known = whole(reply, "count"), len(types)
            types |= {text(each, "id"): each for each in listed(reply, "types")}
            if len(types) == known or (total is not None and len(types) >= total):
                break
        if not types:
            raise UnreadableSource("Numista lists no types for that issuer.")
        joined = {"issuer_code": code, "count": total, "types": list(types.values())}
        uri = f"https://en.numista.com/catalogue/index.php?e={quote(code)}"
        return Gathered(joined, uri, (uri,), self._settings.numista_url, is_open=False)

    def concept(self, slug: str) -> Gathered:
        endpoint = self._settings.nomisma_url.rstrip("/")
        headers = {"Accept": "application/ld+json"}
        reply = self._web.get_json(f"{endpoint}/id/{quote(slug)}.jsonld", None, headers, False)
        uri = f"http://nomisma.org/id/{slug}"
        return Gathered(_found(reply, "Nomisma"), uri, (uri,), endpoint)

    def repository(self, handle: str) -> Gathered:
        path = f"repositories/{handle}" if handle.isdecimal() else f"repos/{handle}"
        found = _found(self._github(path), "GitHub", _IF_PRIVATE)
        repository = _without_caller(found)
        name = text(repository, "full_name") or handle
        readme = mapping(self._github(f"repos/{quote(name)}/readme"))
        # A private repository's download links hold a token that changes with each call.
        kept = {key: readme[key] for key in ("name", "content", "encoding") if key in readme}
        endpoint = self._settings.github_url
        return Gathered(
            {"repository": repository, "readme": kept or None},
            _page(repository) or f"https://github.com/{name}",
            (_on_host(endpoint, f"/repositories/{text(repository, 'id')}"),),
            endpoint,
            is_open=repository.get("private") is False,
        )

    def gist(self, gist_id: str) -> Gathered:
        gist = _found(self._github(f"gists/{gist_id}"), "GitHub")
        comments: list[Any] = []
        for page in range(1, MAX_PAGES + 1 if gist.get("comments") != 0 else 0):
            more = self._github(f"gists/{gist_id}/comments", page=page, per_page=_COMMENTS_PER_PAGE)
            comments += listed(more)
            if len(listed(more)) < _COMMENTS_PER_PAGE:
                break
        endpoint = self._settings.github_url
        return Gathered(
            {"gist": gist, "comments": comments},
            _page(gist) or f"https://gist.github.com/{gist_id}",
            (_on_host(endpoint, f"/gists/{gist_id}"),),
            endpoint,
            is_open=gist.get("public") is True,
        )

    def _wikidata(self, ids: list[str], **params: str) -> dict[str, Any]:
        asked = {"action": "wbgetentities", "ids": "|".join(ids), "format": "json", **params}
        reply = self._web.get_json(self._settings.wikidata_url, asked, cache=False)
        return mapping(reply, "entities")

    def _numista(self, path: str, **params: str | int) -> Any:
        if not (key := self._settings.numista_api_key):
            raise UnreadableSource(
                "Numista answers only with an API key.",
                "Ask for one at https://en.numista.com/api/ and set CLAIMGRAPH_NUMISTA_API_KEY, "
                "or save a listing page from your browser and deposit the file.",
            )
        url = f"{self._settings.numista_url.rstrip('/')}/{path}"
        headers = {"Numista-API-Key": key.get_secret_value().strip()}
        return self._web.get_json(url, {**params, "lang": "en"}, headers, cache=False)

    def _github(self, path: str, **params: int) -> Any:
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        if token := self._settings.github_token:
            headers["Authorization"] = f"Bearer {token.get_secret_value().strip()}"
        url = f"{self._settings.github_url.rstrip('/')}/{path}"
        return self._web.get_json(url, params, headers, cache=False)


def _found(reply: object, catalogue: str, hint: str | None = None) -> dict[str, Any]:
    if reply is None:
        raise UnreadableSource(f"{catalogue} has no such record.", hint)
    if not isinstance(reply, dict):
        raise UnreadableSource(f"{catalogue}'s reply is not a record.")
    return reply


def _without_caller(repository: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _without_caller(value) if isinstance(value, dict) else value
        for key, value in repository.items()
        if key not in _ABOUT_THE_CALLER
    }


def _page(record: object) -> str:
    url = text(record, "html_url")
    return url if url.startswith(("https://", "http://")) else ""


def _on_host(endpoint: str, path: str) -> str:
    """An address on the endpoint's host, without any user name or password."""
    parts = urlsplit(without_login(endpoint))
    return f"{parts.scheme}://{parts.netloc}{path}"
