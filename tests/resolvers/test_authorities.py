import json
from importlib.metadata import EntryPoint

import pytest

from claimgraph.domain.authorities import GENERAL, NameInUse
from claimgraph.domain.errors import AuthorityUnavailable, InvalidConfig
from claimgraph.resolvers import github, numista, registry
from claimgraph.resolvers.domains import domains_of
from claimgraph.settings import Settings
from claimgraph.web import session
from tests.support.shared import shared_path


def recorded(name):
    return json.loads(shared_path(f"data/api-github/{name}.json").read_bytes())


def test_the_built_in_authorities_are_found_by_entry_point(authorities):
    assert {name: set(authority.domains) for name, authority in authorities.items()} == {
        "github": {"software"},
        "numista": {"numismatics"},
        "wikidata": {GENERAL},
    }


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("no_such_module:Thing", "ModuleNotFoundError"),
        ("builtins:slice", "has no name, version"),
        ("claimgraph.resolvers.github:GitHub", "also called github"),
    ],
)
def test_a_broken_plugin_is_named(server, web, monkeypatch, target, cause):
    installed = [*registry.entry_points(group=registry.GROUP)]
    installed.append(EntryPoint("stamps", target, registry.GROUP))
    monkeypatch.setattr(registry, "entry_points", lambda group: installed)
    with pytest.raises(InvalidConfig, match=f"resolver stamps .*{cause}"):
        registry.load_authorities(Settings(), web)


@pytest.mark.parametrize("fault", ["429", "timeout", "error-in-200"])
def test_a_fault_is_never_no_match(server, authorities, monkeypatch, fault):
    for authority in authorities.values():
        server.fault = fault
        with monkeypatch.context() as patch, pytest.raises(AuthorityUnavailable):
            patch.setattr(session, "SILENT_SECONDS", 0.1)
            authority.search("anything")
        server.fault = None
        assert authority.search("anything") == []


def test_recorded_github_replies_are_keyed_by_number():
    repository = github.entity_from(recorded("repository"))
    assert (repository.key, repository.label) == ("github:3710711", "sigmavirus24/github3.py")
    assert github.entity_from(recorded("search_repositories")["items"][0]).key == repository.key
    user = github.entity_from(recorded("user"))
    assert user.key == "github-user:240830"
    assert "sigmavirus24" in (user.label, *user.aliases)
    assert github.entity_from(recorded("search_users")["items"][0]).key == "github-user:1"


def test_a_renamed_repository_keeps_its_key(server, authorities):
    server.add_repository(7, "old/name")
    server.rename_repository(7, "New/Name")
    keys = ["github:old/name", "github:new/name", "github:7"]
    found = authorities["github"].fetch([*keys, "github:no/such"])
    assert {(found[key].key, found[key].label) for key in keys} == {("github:7", "New/Name")}
    assert found["github:no/such"] is None


def test_a_login_becomes_an_account_id(server, authorities):
    server.add_user(9, "Acme")
    found = authorities["github"].fetch(["github:acme", "github-user:9"])
    assert [entity.key for entity in found.values()] == ["github-user:9"] * 2
    assert authorities["github"].search("@acme") == [found["github:acme"]]


def test_a_name_cannot_carry_search_qualifiers_to_github(server, web):
    github.GitHub(Settings(github_token="made-up"), web).search('x" user:acme')
    assert "q=%22x+user+acme%22+in%3Aname" in server.requests[0].path
    assert server.requests[0].headers["Authorization"] == "Bearer made-up"


def test_coins_that_share_a_title_are_told_apart_and_never_cached(server, authorities):
    server.add_coin(1, "5 Pfennigs", "Germany", (1950, 2001))
    server.add_coin(2, "5 Pfennigs", "Danzig", 1932)
    found = authorities["numista"].search("5 Pfennigs")
    assert [c.description for c in found] == ["Germany, 1950–2001, N#1", "Danzig, 1932, N#2"]
    assert not any(coin.storable for coin in found)
    assert authorities["numista"].search("N#2") == found[1:]
    fetched = authorities["numista"].fetch(["numista:2", "numista:3"])
    assert fetched == {"numista:2": found[1], "numista:3": None}
    assert len(server.requests) == 4


def test_a_coin_needs_only_an_id_and_a_title():
    bare = {"id": 5, "title": "1 Cent"}
    assert numista.entity_from(bare).description == "N#5"
    listed = bare | {"references": [{"catalogue": {"code": "KM"}, "number": "107"}]}
    assert numista.entity_from(listed).description == "KM#107, N#5"


def test_numista_without_a_key_says_so_and_sends_nothing(server, web, monkeypatch):
    monkeypatch.delenv("CLAIMGRAPH_NUMISTA_API_KEY")
    keyless = numista.Numista(Settings(), web)
    assert "CLAIMGRAPH_NUMISTA_API_KEY" in keyless.unusable
    with pytest.raises(AuthorityUnavailable, match="API key"):
        keyless.fetch(["numista:1"])
    assert server.requests == []


@pytest.mark.parametrize(
    ("name", "claim", "source", "expected"),
    [
        ("5 Pfennigs", "It weighs 3 g.", "PDF", "numismatics"),
        ("N#1492", "It weighs 3 g.", "PDF", "numismatics"),
        ("Morgan dollar", "The Morgan dollar was minted until 1921.", "PDF", "numismatics"),
        ("Carson City", "The Morgan dollar was minted in Carson City.", "NUMISTA_API_COIN", None),
        ("5 dollars", "Lunch cost 5 dollars.", "PDF", None),
        ("US dollar", "The US dollar fell.", "PDF", None),
        ("Mark", "Mark collects coins.", "PDF", None),
        ("50 Cent", "50 Cent released an album.", "PDF", None),
        ("N95", "An N95 filters dust.", "PDF", None),
        ("psf/requests", "psf/requests is on GitHub.", "PDF", "software"),
        ("psf/requests", "psf/requests has 50,000 stars.", "PDF", "software"),
        ("Polars", "Polars is a dataframe library written in Rust.", "PDF", "software"),
        ("left-pad", "left-pad was withdrawn.", "GITHUB_GIST", "software"),
        ("AC/DC", "AC/DC sell an API for tickets.", "PDF", None),
        ("Bodleian", "The Bodleian is a library in Oxford.", "PDF", None),
        ("Berlin", "The Python library was written in Berlin.", "GITHUB_REPO", None),
    ],
)
def test_a_specialist_is_asked_only_about_its_own_kind_of_name(name, claim, source, expected):
    found = domains_of(NameInUse(name, (), (claim,), ()), [source])
    assert found == {GENERAL, expected or GENERAL}
