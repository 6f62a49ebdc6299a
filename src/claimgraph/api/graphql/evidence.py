"""A claim's sources, what each is worth, and what became of the claim."""

from datetime import datetime

import strawberry

from claimgraph.api.graphql.fields import about
from claimgraph.domain.status import Status, StatusReason


@strawberry.type(description="A source.")
class CorpusEntry:
    id: strawberry.ID = about("The entry's id.")
    uri: str | None = about("Where it came from. Pasted text has no URI.")
    source_type: str = about("What kind of source it is, such as PDF or WEB_PAGE.")
    title: str | None = about("Its title, in the version that is cited.")
    tags: list[str] = about("Free labels.")


@strawberry.type(description="One source's support for a particle.")
class Provenance:
    quote: str | None = about("The source's own words.")
    start: int | None = about("Where the quote begins in the snapshot's text, in code points.")
    end: int | None = about("Where it ends.")
    confidence: float = about("The confidence stated for this source.")
    extractor: str | None = about("What extracted the claim. Null for a direct assertion.")
    extractor_version: str | None = about("That extractor's version.")
    model: str | None = about("The `provider:model` that it used, if any.")
    asserted_by: str = about("The extractor or actor that recorded this evidence.")
    withdrawn_at: datetime | None = about("When the source stopped saying this.")
    snapshot_id: strawberry.ID = about("The version of the source that is quoted.")
    published_at: datetime | None = about("When that version was published.")
    author_id: str | None = about("Who wrote it.")
    entry: CorpusEntry | None = about("The source.")


@strawberry.type(description="One of the numbers that a stated confidence is multiplied by.")
class Factor:
    value: float = about("From 0 to 1.")
    rules: list[str] = about(
        "The rules that give it, each with whose it is. Empty if none applies."
    )


@strawberry.type(description="What one piece of evidence is worth.")
class WeighedEvidence:
    entry: CorpusEntry | None = about("The source. Null for a claim with no live one.")
    stated: float = about("The confidence that was stated.")
    extractor_weight: Factor = about("For what extracted it.")
    source_rank: Factor = about("For its entry, author, source type and address.")
    recency: Factor = about("For its source's age.")
    effective: float = about("The product of those four.")


@strawberry.type(description="An effective confidence, factor by factor.")
class Explanation:
    effective: float = about("The worth of the best evidence.")
    evidence: list[WeighedEvidence] = about("The best first.")


@strawberry.type(description="A claim that took another's place. It may be later than the view.")
class Successor:
    id: strawberry.ID = about("The particle's id.")
    content: str = about("The claim.")


@strawberry.type(description="How a particle came to be retired.")
class Fate:
    status: Status = about("The status that it was given.")
    status_reason: StatusReason = about("The cause.")
    retired_at: datetime = about("When.")
    event_id: strawberry.ID = about("The event that did it.")
    actor: str = about("Who did it.")
    reason: str | None = about("Why, in their words.")
    replaced_by: list[Successor] = about("Its successors, or the claims that prevailed over it.")
