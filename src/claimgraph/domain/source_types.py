"""The source types that have extractors of their own."""

from enum import StrEnum


class Catalogue(StrEnum):
    """The standard's source types for catalogues."""

    WIKIDATA_API = "WIKIDATA_API"
    NUMISTA_API_COIN = "NUMISTA_API_COIN"
    NUMISTA_API_ISSUER = "NUMISTA_API_ISSUER"
    NUMISTA_LISTING_HTML = "NUMISTA_LISTING_HTML"
    NOMISMA_API = "NOMISMA_API"
    GITHUB_REPO = "GITHUB_REPO"
    GITHUB_GIST = "GITHUB_GIST"
    GITHUB_PAGES = "GITHUB_PAGES"


# The standard's name for each source type's extractor, and its default trust weight.
EXTRACTORS: dict[str, tuple[str, float]] = {
    Catalogue.WIKIDATA_API: ("wikidata-extractor", 0.90),
    Catalogue.NUMISTA_API_COIN: ("numista-coin-extractor", 0.90),
    Catalogue.NUMISTA_API_ISSUER: ("numista-issuer-extractor", 0.85),
    Catalogue.NUMISTA_LISTING_HTML: ("numista-listing-extractor", 0.80),
    Catalogue.NOMISMA_API: ("nomisma-extractor", 0.95),
    Catalogue.GITHUB_REPO: ("github-repo-extractor", 0.75),
    Catalogue.GITHUB_GIST: ("github-gist-extractor", 0.65),
    Catalogue.GITHUB_PAGES: ("github-pages-extractor", 0.70),
}
