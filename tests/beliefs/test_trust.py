"""Trust rules, lenses, merged confidence, stances and the contested badge."""

import json

import pytest

from tests.support.surfaces import said

SCEPTIC = {
    "kind": "TrustLensDefinition",
    "name": "sceptic",
    "version": 1,
    "url_rules": [
        {"scope": "domain", "pattern": "blog.example", "score": 0.5},
        {"scope": "url_pattern", "pattern": "/sponsored/", "modifier": -0.25},
    ],
}
DEFINE = "mutation ($definition: JSON!) { define(definition: $definition) }"
PARTICLE = """query ($id: ID!, $view: View) { particle(id: $id, view: $view) {
  effectiveConfidence contested { bases caveat }
  contestedness { spread readings { policy confidence } }
  explanation { evidence { stated sourceRank { value rules } recency { value } } }
  stances { position holder particle { content } }
} }"""


def test_a_lens_is_deposited_named_adopted_and_overridden(store, cli, notes):
    cli.state(said("The pier is iron.", uri="https://www.blog.example/sponsored/1"))
    cli("deposit", notes("lens.json", json.dumps(SCEPTIC)))

    def seen(**view):
        return cli.graphql(PARTICLE, id=store.id("pier"), view=view)["particle"]

    assert (seen()["effectiveConfidence"], seen()["contestedness"]) == (0.8, None)
    named = seen(lenses=["sceptic"])
    assert named["effectiveConfidence"] == pytest.approx(0.2)
    assert named["contested"] == {"bases": ["divergence"], "caveat": None}
    assert named["contestedness"]["spread"] == pytest.approx(0.6)
    assert named["explanation"]["evidence"][0]["sourceRank"]["rules"] == [
        "lens sceptic rule on host blog.example: 0.5",
        "lens sceptic rule on url pattern /sponsored/: -0.25",
    ]
    assert cli.error("query", "pier", "--lens", "skeptic")["code"] == "NOT_FOUND"
    assert cli.found("pier", "--lens", "sceptic", "--min-confidence", 0.5) == []

    cli("trust", "lens", "adopt", "sceptic")
    assert (seen(), seen(lenses=[])["effectiveConfidence"]) == (named, 0.8)
    assert "local: 0.80; lens sceptic: 0.20" in cli("query", "pier", "--contestedness")["answer"]
    cli("trust", "set", "/sponsored/", "-0.1", "--modifier")
    assert cli("trust", "show", "blog.example/sponsored/2")["value"] == pytest.approx(0.4)
    cli("trust", "unset", "/sponsored/")
    cli("trust", "lens", "unadopt", "sceptic")
    assert seen()["effectiveConfidence"] == 0.8


def test_a_lens_changes_only_with_a_higher_version(cli):
    cli.graphql(DEFINE, definition=SCEPTIC)
    cli("trust", "lens", "adopt", "sceptic")
    changed = {**SCEPTIC, "url_rules": []}

    refused = cli.graphql(DEFINE, status=1, definition=changed)

    assert "higher version" in refused["errors"][0]["message"]
    cli.graphql(DEFINE, definition={**changed, "version": 2})
    (lens,) = cli("trust", "lens", "list")
    assert (lens["version"], lens["adopted"], lens["rules"]) == (2, True, [])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("set", "example.org/news", 0.5), "a path needs a URL pattern"),
        (("set", "example.org", -0.5), "below 0"),
        (("set", "(a+)+$", 0.1, "--modifier"), "repeats no group"),
        (("set-decay", "PDF", 0), "greater than 0"),
    ],
)
def test_a_bad_rule_is_refused(cli, arguments, complaint):
    assert complaint in cli.error("trust", *arguments, status=2)["message"]


def test_every_factor_is_shown_with_its_rule(store, cli):
    store.note("log", "The Venn Pier is 90 m long.", author="Ann", date="2020-01-01", tags="[sea]")
    stated = cli("particle", "show", store.id("Pier"))["confidence"]
    cli("trust", "set-extractor", "verbatim", 0.9)
    cli("trust", "set-decay", "local_markdown", 10, "--floor", 0.5)
    cli("trust", "statement-set", "general", "SOURCE_TYPE", "LOCAL_MARKDOWN", 0.1)
    cli("trust", "statement-set", "sea", "author", "Ann", 0.6)
    assert (
        "tagged `sky`"
        in cli("trust", "statement-set", "sky", "AUTHOR", "Ann", 0.3)["disclosures"][0]
    )

    shown = cli.run("particle", "show", store.id("Pier")).stdout

    assert f"{stated * 0.9 * 0.6 * 0.5:.2f} effective" in shown
    assert "× 0.90  extractor (local rule on extractor verbatim: 0.9)" in shown
    assert "× 0.60  source (local rule on author Ann in sea: 0.6)" in shown
    assert "× 0.50  age (local rule on decay LOCAL_MARKDOWN: half-life 10 days, floor 0.5)" in shown


def test_equivalents_are_one_hit_and_stances_stand_beside_it(store, cli):
    wordings = ["The pier is iron.", "The pier is made of iron.", "The pier is built from iron."]
    cli.state(
        *(
            said(text, "Pier", uri=uri, confidence=confidence)
            for text, uri, confidence in zip(
                wordings, ("a:1", "a:1", "b:1"), (0.7, 0.5, 0.6), strict=True
            )
        ),
        *(said(f"The pier has a {thing}.", "Pier") for thing in ("kiosk", "bell", "crane")),
        said("Bo doubts that the pier is iron.", "Bo"),
    )
    first, second, third = (store.id(text) for text in wordings)
    cli("links", "add", first, second)
    cli("links", "add", second, third)
    cli("links", "add", store.id("Bo doubts"), third, "--type", "disputes", "--holder", "bo")

    hits = cli("query", "Is the pier iron?", "--top-k", 3)["hits"]

    assert [hit["particle"]["content"] in wordings for hit in hits] == [True, False, False]
    assert hits[0]["merged_confidence"] == pytest.approx(0.91)
    assert len(cli.found("Is the pier iron?", "--no-collapse")) == 6
    disputed = cli.graphql(PARTICLE, id=first)["particle"]
    assert (disputed["effectiveConfidence"], disputed["contested"]["bases"]) == (0.7, ["stance"])
    assert "nothing verifies" in disputed["contested"]["caveat"]
    assert [(each["position"], each["holder"]) for each in disputed["stances"]] == [
        ("DISPUTES", "bo")
    ]
    cli("particle", "retract", second, "--reason", "A repeat.", "--yes")
    assert cli("query", "Is the pier iron?")["hits"][0]["merged_confidence"] == pytest.approx(0.88)
