"""Sources, and the reports of the operations on them, served straight from their records."""

from datetime import datetime

import strawberry

from claimgraph.api.graphql.checks import ConflictCheck
from claimgraph.api.graphql.curation import ResolveReport
from claimgraph.api.graphql.fields import about
from claimgraph.domain.corpus import ExtractionStatus, FetchPolicy, Mutability
from claimgraph.platform.refresh import RefreshOutcome

for _enum in (ExtractionStatus, FetchPolicy, Mutability, RefreshOutcome):
    strawberry.enum(_enum, description=_enum.__doc__)


@strawberry.type(description="A corpus entry, with the state of its latest snapshot.")
class Source:
    entry_id: strawberry.ID = strawberry.field(name="id", description="The entry's id.")
    uri_r: str | None = strawberry.field(name="uri", description="Where it came from.")
    title: str | None = about("Its title.")
    source_type: str = about("What kind of source it is, such as PDF or WEB_PAGE.")
    mutability: Mutability = about("How its versions are treated.")
    fetch_policy: FetchPolicy = about("Whether a refresh reads it.")
    visibility: str = about("Who may see it and its claims.")
    tags: list[str] = about("Free labels.")
    created_at: datetime = about("When it was first deposited.")
    deposited_by: str = about("Who deposited it.")
    retracted_at: datetime | None = about("When it was retracted, if it stands retracted.")
    supersedes: list[strawberry.ID] = about("The entries that it says it replaces.")
    snapshot_id: strawberry.ID = about("Its latest snapshot.")
    content_published_at: datetime | None = about("When that was published.")
    extraction_status: ExtractionStatus = about("That snapshot's state now, in any view.")
    extraction_error: str | None = about("Why it failed.")
    particle_count: int = about("How many believed claims it supports.")


@strawberry.type(description="A claim, as a report names it.")
class ClaimWording:
    id: strawberry.ID = about("The particle's id.")
    content: str = about("The claim.")


@strawberry.type(description="A conflict that ends because one side falls.")
class ClosedConflict:
    id: strawberry.ID = about("The id of the pair's INCONSISTENCY particle.")
    sides: list[ClaimWording] = about("The two claims.")


@strawberry.type(description="A stale claim that lost to one that is no longer believed.")
class RestatableClaim(ClaimWording):
    entry_ids: list[strawberry.ID] = about("The sources whose reindex would bring it back.")


@strawberry.type(description="What fell with a source, or would fall.")
class SourceRetraction:
    entry_id: strawberry.ID = about("The first entry's id.")
    entry_ids: list[strawberry.ID] = about("All the entries: an address may have several.")
    dry_run: bool = about("Whether it was only tried.")
    already_retracted: bool = about("Whether there was nothing left to do.")
    retracted: list[ClaimWording] = about("The claims that had no other source.")
    inferences: list[ClaimWording] = about("The inferences that rest on those, however remotely.")
    conflicts_closed: list[ClosedConflict] = about("The conflicts that those were in.")
    released: list[ClaimWording] = about("Quarantined claims with no rival left, stored anew.")
    surviving: list[ClaimWording] = about("The claims that another source still supports.")
    restatable: list[RestatableClaim] = about("The claims that had lost to a retracted one.")
    disclosures: list[str] = about("What the retraction does not undo.")


@strawberry.type(description="Model calls and their tokens.")
class ModelUsage:
    calls: int = about("How many calls.")
    input_tokens: int = about("The tokens sent.")
    output_tokens: int = about("The tokens received.")


@strawberry.type(description="What a run is expected to cost.")
class CostEstimate:
    usage: ModelUsage = about("For the work itself.")
    conflict_calls: int = about("The most further calls that checking for conflicts should take.")
    dollars: float | None = about("The price of `usage`, if both prices are set.")


@strawberry.type(description="A source that was not extracted.")
class SourceProblem:
    entry_id: strawberry.ID = about("The entry's id.")
    source: str = about("Its file name or URL.")
    message: str = about("Why not.")


@strawberry.type(description="What a run of extraction did.")
class ExtractionRun:
    extractor: str = about("The extractors that it used.")
    model: str | None = about("The `provider:model` that they called.")
    estimate: CostEstimate = about("What it was expected to cost.")
    usage: ModelUsage = about("What it cost.")
    complete: int = about("How many sources were finished.")
    stored: int = about("How many claims became new particles.")
    folded: int = about("How many added evidence to a particle that already said the same.")
    carried: int = about("How many came over from unchanged passages, at no cost.")
    retired: int = about("How many lost their last source, with the inferences on them.")
    stale_inferences: int = about("How many of the retired are inferences.")
    superseded: int = about("How many of the retired a reindex replaced.")
    stranded: int = about("How many of those have tags or links that no one successor could take.")
    spared: int = about("How many of a model's claims outlasted an edit that no model read.")
    held_back: int = about("How many were not stored, as they quote what a withdrawn claim did.")
    kept: int = about("How many old claims a reindex kept, as no new claim quotes their words.")
    rejected: int = about("How many were invalid or misquoted.")
    failures: list[SourceProblem] = about("The sources that failed. They lose no claims.")
    skipped: list[SourceProblem] = about("The sources that could not be tried.")
    stopped: str | None = about("Why it ended early, as when its cost was not confirmed.")


@strawberry.type
class _Learning:
    extract: ExtractionRun | None = about("Null if nothing was to be extracted.")
    lookups: ResolveReport | None = about("The look-ups of the names that public pages give.")
    conflicts: ConflictCheck | None = about("The check of the new claims for conflicts.")
    disclosures: list[str] = about("What was left out or left to do.")


@strawberry.type(description="What came of restoring a source.")
class SourceRestoration(_Learning):
    entry_id: strawberry.ID = about("The entry's id.")
    restored: bool = about("False if it was not retracted.")


@strawberry.type(description="What came of checking one source for changes.")
class RefreshedSource:
    entry_id: strawberry.ID = about("The entry's id.")
    source: str = about("Its URL.")
    outcome: RefreshOutcome = about("What it was found to be.")
    notes: list[str] = about("Why, if it was skipped or failed.")


@strawberry.type(description="What came of checking sources for changes.")
class RefreshReport(_Learning):
    dry_run: bool = about("Whether they were only read.")
    results: list[RefreshedSource] = about("One for each source.")


@strawberry.type(description="A source that a reindex takes.")
class SnapshotPlan:
    entry_id: strawberry.ID = about("The entry's id.")
    snapshot_id: strawberry.ID = about("Its latest snapshot.")
    source: str = about("Its file name or URL.")
    why: str = about("`asked for`, `failed`, `interrupted`, `verbatim` or `older extractor`.")
    particles: int = about("How many active claims it has.")
    passages: int = about("How many passages are to be read.")
    blob_missing: bool = about("Whether its text is gone, so that it is left as it is.")


@strawberry.type(description="The plan of a reindex, and what came of it.")
class ReindexReport(_Learning):
    dry_run: bool = about("Whether it was only planned.")
    entries: int = about("How many sources are in scope.")
    particles: int = about("How many active claims they have.")
    inferences_at_risk: int = about("How many inferences rest on those. Any need `confirmed`.")
    estimate: CostEstimate = about("What it is expected to cost.")
    snapshot_plans: list[SnapshotPlan] = about("One for each source.")
    skipped: list[SourceProblem] = about("Sources that are named or in scope, but passed over.")


@strawberry.type(description="How many of the active claims have a triple.")
class TripleCoverage:
    claims: int = about("How many active claims there are.")
    with_triple: int = about("How many of them have a triple.")
    without_subject: int = about("How many cannot have one, as they are not said of one subject.")


@strawberry.type(description="What came of looking for triples.")
class StructureReport:
    dry_run: bool = about("Whether the backlog was only counted.")
    model: str | None = about("The `provider:model` that is set.")
    backlog: int = about("How many claims were waiting, whatever the limit.")
    runs: int = about("How many runs those take, at this limit.")
    estimate: CostEstimate = about("For this run, or in a dry run for the whole backlog.")
    usage: ModelUsage = about("What it cost.")
    structured: int = about("How many claims gained a triple.")
    skipped: int = about("How many have no new triple. They are not asked about again.")
    failed: int = about("How many got no usable answer. The next run asks again.")
    coverage: TripleCoverage = about("Afterwards.")
    conflicts: ConflictCheck | None = about("The check of the claims that gained a triple.")
    stopped: str | None = about("Why it ended early, as when its cost was not confirmed.")
    disclosures: list[str] = about("What was left to do.")


@strawberry.type(description="What was pruned, or would be.")
class PruneReport:
    dry_run: bool = about("Whether they were only counted.")
    subjects: int = about("Subjects that no claim is about. They are closed, not destroyed.")
    nodes: int = about("Nodes with no edge at all, such as unused names.")
    blobs: int = about("Files in the blob store that no snapshot names.")
    disclosures: list[str] = about("The unused blobs that were kept, and why.")
