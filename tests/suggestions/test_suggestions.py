"""Suggestions from a real store, by command line and GraphQL."""

import shlex
from dataclasses import replace

from claimgraph.api.graphql.schema import execute
from tests.suggestions.samples import COIN, METAL, PERSON, PLANET
from tests.support.surfaces import said

EVERYTHING = """{
  duplicateSubjects {
    subjectsCompared disclosures
    pairs { score source { canonicalName } target { distinction } evidence { kind text } }
  }
  splitSuggestions {
    subjectsExamined nextSkip
    suggestions { subject { canonicalName } groups { particleIds sample words command } }
  }
  matchSubjects(queries: [{text: "Orla T. Venn", limit: null}, {externalIds: ["orcid:1"]}]) {
    more candidates { score match subject { canonicalName } }
  }
}"""


def pairs(cli, *options):
    return [
        (pair["source"]["canonical_name"], pair["target"]["canonical_name"])
        for pair in cli("subjects", "find-duplicates", *options)["pairs"]
    ]


def follow(cli, command):
    return cli(*shlex.split(command)[1:], "--yes")


def now(cli):
    return cli("events", "list", "--limit", 1)[0]["at"]


def test_duplicates_are_offered_until_a_curator_decides(cli):
    cli.state(
        said("Orla Venn leads the Harbour Lab.", "Orla Venn", "Harbour Lab"),
        said("Orla T. Venn founded the Harbour Lab.", "Orla T. Venn", "Harbour Lab"),
        said("Acme makes pumps.", "Acme"),
        said("Acme Inc. is in Leeds.", "Acme Inc."),
        said("Paris is in France.", ("Paris", "wikidata:Q90")),
        said("Paris is in Texas.", ("Paris", "wikidata:Q830149")),
        said("GPT-4 is a model.", "GPT-4"),
        said("GPT-5 is a model.", "GPT-5"),
    )
    before, both = now(cli), [("Orla Venn", "Orla T. Venn"), ("Acme", "Acme Inc.")]
    orla, acme = cli("subjects", "find-duplicates")["pairs"]

    assert pairs(cli) == both
    assert [each["kind"] for each in orla["evidence"]][:2] == ["NAME", "NEIGHBOURS"]
    shown = cli.run("subjects", "find-duplicates", "--limit", 1).stdout
    assert orla["merge_command"] in shown
    assert "Only the best 1 of 2" in shown

    follow(cli, orla["merge_command"])
    follow(cli, acme["distinct_command"])
    assert pairs(cli) == []
    assert pairs(cli, "--as-of", before) == both

    cli.state(said("Pumpworks sells pumps.", "Pumpworks"))
    cli("subjects", "merge", acme["source"]["id"], "Pumpworks", "--yes")
    assert pairs(cli, "--min-score", 0) == []


def test_a_suggested_split_can_be_carried_out(cli):
    cli.state(
        *(said(text, "Mercury") for text in PLANET[:3] + METAL[:2]),
        *(said(text, "Orla Venn") for text in PERSON),
        *(said(text, "Morgan dollar") for text in COIN),
    )
    report = cli("subjects", "suggest-splits")
    (found,) = report["suggestions"]
    kept, moved = found["groups"]

    assert (report["subjects_examined"], report["disclosures"]) == (3, [])
    assert (kept["sample"] in PLANET, kept["command"]) == (True, None)
    assert moved["command"] in cli.run("subjects", "suggest-splits", "Mercury").stdout

    follow(cli, moved["command"])
    assert sorted(each["particle_count"] for each in cli("subjects", "search", "Mercury")) == [2, 3]
    assert cli("subjects", "suggest-splits")["suggestions"] == []
    assert pairs(cli) == []
    assert (
        "fewer than 4"
        in cli("subjects", "suggest-splits", found["subject"]["id"])["disclosures"][0]
    )
    assert cli.error("subjects", "suggest-splits", "Venus")["code"] == "NOT_FOUND"


def test_the_reading_budget_is_disclosed_and_can_be_resumed(cli):
    cli.state(
        *(said(f"Harbour Town built a pier in {1900 + n}.", "Harbour Town") for n in range(25)),
        *(said(text, "Mercury") for text in PLANET + METAL),
    )
    first = cli("subjects", "suggest-splits", "--max-claims", 20)
    rest = cli("subjects", "suggest-splits", "--max-claims", 20, "--skip", first["next_skip"])

    assert (first["suggestions"], len(first["disclosures"])) == ([], 2)
    assert (len(rest["suggestions"]), rest["next_skip"]) == (1, None)


def test_names_are_matched_from_the_shell(cli):
    cli.state(said("Orla Venn rows.", "Orla Venn"))
    exact, near, none = cli("subjects", "match", "orla venn", "Venn, Orla", "Zed")

    assert [each["candidates"][0]["match"] for each in (exact, near)] == [True, False]
    assert none["candidates"] == []
    assert "Zed\tnone" in cli.run("subjects", "match", "Zed").stdout


async def test_what_a_reader_may_not_see_changes_nothing(ctx):
    async def state(*assertions):
        document = (
            "mutation ($all: [AssertionInput!]!) { assertParticles(input: $all) { __typename } }"
        )
        assert "errors" not in await execute(ctx, document, {"all": list(assertions)})

    reader = replace(ctx, labels=frozenset({"shared"}))
    await state(said("Orla Venn rows.", "Orla Venn"), *(said(text, "Mercury") for text in PLANET))
    before = await execute(reader, EVERYTHING)
    await state(
        said("Orla T. Venn sings.", ("Orla T. Venn", "orcid:1"), visibility="private"),
        *(said(text, "Mercury", visibility="private") for text in METAL),
    )
    seen = (await execute(ctx, EVERYTHING))["data"]

    assert await execute(reader, EVERYTHING) == {"data": before["data"]}
    assert seen["duplicateSubjects"]["pairs"][0]["source"] == {"canonicalName": "Orla Venn"}
    assert len(seen["splitSuggestions"]["suggestions"][0]["groups"]) == 2
    assert [each["candidates"][0]["score"] for each in seen["matchSubjects"]] == [95, 100]
