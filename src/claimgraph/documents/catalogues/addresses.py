"""Which record of which catalogue a URL names."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, unquote, urlsplit

from claimgraph.domain.external_ids import external_key, handle_of
from claimgraph.domain.source_types import Catalogue
from claimgraph.settings import Settings

_BY_NAMESPACE = {
    "wikidata": Catalogue.WIKIDATA_API,
    "numista": Catalogue.NUMISTA_API_COIN,
    "nomisma": Catalogue.NOMISMA_API,
    "github": Catalogue.GITHUB_REPO,
}
# A file or an issue names its repository too, but is a page in its own right.
_WHOLE_REPOSITORY = re.compile(r"(?:api\.)?github\.com/(?:repos/)?[^/]+/[^/]+")
_GIST = re.compile(
    r"(?:gist\.github\.com(?:/[\w-]+)?|api\.github\.com/gists)/([0-9a-f]+)(?:\.git)?"
)
_ISSUER_PAGE = re.compile(r"(?:\w\w\.)?numista\.com/catalogue/([\w-]+?)-[0-9]+\.html")
_ISSUER_SEARCH = re.compile(
    r"(?:\w\w\.)?numista\.com/catalogue/index\.php|api\.numista\.com/(?:api/)?v\d/types"
)
_PAGES_HOST = re.compile(r"([a-z0-9-]+)\.github\.io")


@dataclass(frozen=True, slots=True)
class Address:
    kind: Catalogue
    # Such as `Q42`, `1492`, an issuer's code or `owner/repo`.
    id: str


def address_of(url: str, settings: Settings) -> Address | None:
    """None for a URL that is to be fetched as an ordinary page."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return None
    if parts.scheme not in ("http", "https"):
        return None
    host, path = parts.netloc.lower().removeprefix("www."), unquote(parts.path).rstrip("/")
    for page in (host + path, *_as_public(host, path, settings)):
        if found := _recognise(page, parts.query):
            return found
    return None


def pages_owner(url: str) -> str | None:
    """The login of the account whose GitHub Pages site the URL is on."""
    match = _PAGES_HOST.fullmatch(urlsplit(url).hostname or "")
    return match[1] if match else None


def _as_public(host: str, path: str, settings: Settings) -> list[str]:
    """A page of one's own Wikibase or GitHub Enterprise, as the public site would address it."""
    wikibase, github = urlsplit(settings.wikidata_url), urlsplit(settings.github_url)
    pages = []
    if host == wikibase.netloc.lower().removeprefix("www."):
        pages.append("wikidata.org" + path.replace("/Item:", "/"))
    if host == github.netloc.lower() and github.path.rstrip("/").endswith("/api/v3"):
        is_gist = path.startswith("/gist/")
        pages.append(f"gist.github.com{path[len('/gist') :]}" if is_gist else f"github.com{path}")
    return pages


def _recognise(page: str, query: str) -> Address | None:
    if gist := _GIST.fullmatch(page):
        return Address(Catalogue.GITHUB_GIST, gist[1])
    if issuer := _ISSUER_PAGE.fullmatch(page):
        return Address(Catalogue.NUMISTA_API_ISSUER, issuer[1])
    asked = parse_qs(query)
    if _ISSUER_SEARCH.fullmatch(page) and (codes := asked.get("e") or asked.get("issuer")):
        return Address(Catalogue.NUMISTA_API_ISSUER, codes[0])
    try:
        key = external_key(f"https://{page}")
    except ValueError:
        return None
    namespace, _, identifier = key.partition(":")
    if handle_of(key) and not ("/" in identifier and _WHOLE_REPOSITORY.fullmatch(page)):
        return None
    return Address(_BY_NAMESPACE[namespace], identifier) if namespace in _BY_NAMESPACE else None
