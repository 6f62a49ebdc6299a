import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.external_ids import external_key, external_uri, handle_of

SPELLINGS = {
    "wikidata:Q90": [
        " Wikidata:q90 ",
        "https://www.wikidata.org/wiki/Q90#P31",
        "https://www.wikidata.org/wiki/Special:EntityData/Q90.json",
        "wikidata:http://www.wikidata.org/entity/Q90",
    ],
    "wikidata:P31": ["https://www.wikidata.org/wiki/Property:P31"],
    "numista:1492": [
        "N#1492",
        "N# 1492",
        "N1492",
        "numista:N#1492",
        "numista:01492",
        "https://en.numista.com/catalogue/pieces1492.html",
        "https://fr.numista.com/1492?tab=x",
        "https://api.numista.com/v3/types/1492",
    ],
    "nomisma:denarius": ["https://nomisma.org/id/denarius.rdf"],
    "doi:10.1000/a<b>#c": ["DOI:10.1000/A<B>#C", "http://dx.doi.org/10.1000/A%3CB%3E%23C"],
    "isbn:9780306406157": ["ISBN:0-306-40615-2", "isbn: 978 0 306 40615 7", "urn:isbn:0306406152"],
    "isbn:9780804429573": ["isbn:080442957x"],
    "github:3710711": ["https://api.github.com/repositories/3710711"],
    "github-user:9919": ["https://api.github.com/user/9919"],
    "github:psf/requests": [
        "github:PSF/Requests",
        "https://github.com/psf/requests.git",
        "github.com/psf/requests/blob/main/README.md",
        "https://api.github.com/repos/psf/requests",
    ],
    "github:psf": ["https://github.com/PSF/", "https://github.com/orgs/psf"],
    "jpl:Ab/199": ["JPL:Ab/199"],
}


@pytest.mark.parametrize("key", SPELLINGS)
def test_every_spelling_of_an_id_gives_one_key(key):
    texts = [key, *SPELLINGS[key], external_uri(key) or key]
    assert {external_key(text) for text in texts} == {key}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("93", "NAMESPACE:ID"),
        ("Q93", "NAMESPACE:ID"),
        ("Dune: Part Two", "NAMESPACE:ID"),
        ("https://example.org/Q93", "NAMESPACE:ID"),
        ("https://github.com.example.org/psf/requests", "NAMESPACE:ID"),
        ("https://github.com/topics/python", "NAMESPACE:ID"),
        ("https://github.com/1234", "NAMESPACE:ID"),
        ("jpl:1 99", "no spaces"),
        ("wikidata:93", "wikidata:Q90"),
        ("numista:0", "N#1492"),
        ("numista:١٤٩٢", "N#1492"),
        ("doi:11.1000/182", "10."),
        ("isbn:9780306406158", "check digit"),
        ("isbn:0306406153", "check digit"),
        ("github:psf/..", "OWNER/REPO"),
        ("github:a/b/c", "OWNER/REPO"),
        ("github-user:psf", "github:LOGIN"),
    ],
)
def test_a_malformed_id_is_refused_with_the_form_expected(text, expected):
    with pytest.raises(ValueError, match=expected):
        external_key(text)


def test_only_provisional_github_keys_have_a_handle():
    keys = ["github:psf/requests", "github:psf", "github:12", "github-user:12", "nomisma:rome"]
    assert [handle_of(key) for key in keys] == ["psf/requests", "psf", None, None, None]


@given(
    st.sampled_from(["github:", "doi:10.1/", "nomisma:", "numista:", "x:", "https://github.com/"]),
    st.text("aB01/.#%-: N", max_size=10) | st.text(max_size=5),
)
def test_a_key_is_its_own_normal_form(start, rest):
    try:
        key = external_key(start + rest)
    except ValueError as error:
        assert "github:" in str(error).lower() or "such as" in str(error)
    else:
        assert external_key(key) == key


@given(st.from_regex(r"[0-9]{9}", fullmatch=True))
def test_an_isbn_has_one_check_digit_in_each_length(body):
    def accepted(texts):
        keys = []
        for text in texts:
            try:
                keys.append(external_key(f"isbn:{text}"))
            except ValueError:
                continue
        return keys

    short = accepted(body + last for last in "0123456789X")
    assert len(short) == 1
    assert accepted(f"978{body}{last}" for last in range(10)) == short
