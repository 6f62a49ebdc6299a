"""Claims."""

from neomodel import (
    ArrayProperty,
    FloatProperty,
    FulltextIndex,
    RelationshipTo,
    StructuredNode,
    VectorIndex,
)

from claimgraph.graph_schema.properties import (
    Edge,
    flag,
    integer,
    number,
    text,
    texts,
    time,
    times,
    uid,
)
from claimgraph.graph_schema.sources import Snapshot
from claimgraph.graph_schema.subjects import Merged, Subject


class About(Merged):
    mention = text("The wording that the claim uses.")
    role = text("`subject`, `object` or `other`.")
    place = integer("Its order among the claim's subjects, from 0.")
    moved_name = text("If a curator refiled the claim, the key of its wording.", index=True)
    moved_from = text("The id of the subject that it was taken from.")
    lent_by = texts("The merged duplicates that it came through, the latest last.")


class ExtractedFrom(Edge):
    quote = text("The source's own words.")
    start = integer("Where the quote begins in the snapshot's text, in code points.")
    end = integer("Where it ends.")
    chunk_hash = text("The SHA-256 of the chunk that holds it.")
    confidence = number("The confidence stated for this source.")
    extractor = text("What extracted it. A direct assertion has none.")
    extractor_version = text("That extractor's version.")
    model = text("The `provider:model` that it used.")
    asserted_by = text("The extractor or actor.")
    subjects_key = text("A digest of the subjects as this source gave them.")
    author_id = text("Who wrote the quote, if not the snapshot's author.")
    published_at = time("When, if not at the snapshot's date.")
    lent_by = texts("The merged duplicates that it came through, the latest last.")


class Related(Edge):
    created_by = text("`MANUAL_CLI`, `HUMAN_REVIEW`, `LLM_JUDGE` or `EXACT_DUPLICATE`.")
    confidence = number("How sure the link is.")


class Stance(Related):
    holder = text("Who takes the position. Nothing verifies it.")
    magnitude = number("How strongly, from 0 to 1.")


class Replaces(Edge):
    run_id = text("The run of `links dedup`, if that made it.")


class FormerTriple(Edge):
    predicate = text("The relation or property that the claim had until then.")
    object_text = text("Its object.")
    object_number = number("The object as a number.")
    object_unit = text("That number's unit.")
    object_date = time("The object as a date.")


class Involves(Edge):
    place = integer("0 for the claim that was there first, and 1 for the other.")


class ComparedWith(Edge):
    judge = text("The model that read the two claims.")
    verdict = text("`CONTRADICTION`, `PARAPHRASE`, `DISTINCT` or `UNSURE`.")


class Fills(Edge):
    answer = text("A digest of the claim's answer. Claims that give the same one are not compared.")


class Slot(StructuredNode):
    """A question that claims answer, such as one subject's weight. Rivals share a slot."""

    key = text("The rule judge's key for it.", unique_index=True)


class Particle(StructuredNode):
    """One claim, or the record of a conflict between two."""

    uid = uid()
    content = text("The claim. It never changes.")
    confidence = number("As first stated. It never changes.")
    status = text("`ACTIVE`, `RETRACTED`, `PROVENANCE_STALE` and so on.")
    status_reason = text("Why it is not active.")
    status_since = time("When it got that status. Earlier ones are on `TOUCHED` edges.")
    particle_type = text("`CLAIM` or `CONFLICT`.")
    visibility = text("Who may see it.")
    asserted_by = text("The extractor or actor that first recorded it.")
    asserted_at = time("When it was first recorded.", index=True)
    retired_at = time("When it ceased to be believed.")
    valid_from = time("When it began to hold in the world.")
    valid_until = time("When it ceases to hold.")
    assertion_modality = text("`FALSIFIABLE`, `EVALUATIVE`, `EXPERIENTIAL` or `CONSTITUTIVE`.")
    polarity = text("`ASSERTED`, `DECLINED` or `HYPOTHETICAL`.")
    scope = text("`WORLD` or `DOCUMENT_META`.")
    uncertainty_nature = text("`EPISTEMIC` or `ALEATORY`.")
    calibration_source = text("`EXTRACTOR_DIRECT` or `AGENT_ASSERTED`.")
    extractor = text("What first extracted it.")
    extractor_version = text("That extractor's version.")
    provider_model = text("The `provider:model` that it used.")
    predicate = text("The relation or property, if the claim has a triple.", index=True)
    object_text = text("The triple's object.")
    object_number = number("The object as a number.")
    object_unit = text("That number's unit.")
    object_date = time("The object as a date.")
    triple_since = time("When a repeat brought the triple, if the particle began without one.")
    structurizer = text("What `structure` used to look for a triple, whether or not it found one.")
    structurizer_version = text("Its version.")
    tags = texts("Free labels.")
    tags_changed = texts("Each tag that has been added or removed since it was recorded, in order.")
    tags_changed_at = times("When each of those was.")
    properties_json = text("Any structured data, as JSON.", db_property="properties")
    conflicts_checked = flag("Whether it has been compared with other claims.", index=True)
    awaits_judge = time(
        "If a model has yet to read it beside its nearest claims, from when.", index=True
    )
    aleatory_since = time("When a review made it `ALEATORY`.")
    context_fingerprint = text("A digest of all that was believed when it was made.", index=True)
    schema_version = text("The version of the standard's schema.")

    clash = text("Of a conflict: `NUMBER`, `DATE`, `VALUE`, `NEGATION` or `MEANING`.")
    judge = text("What found the conflict: `rules`, or a model.")
    deferred_at = time("When a reviewer put the conflict off.")
    ending = text("How the conflict ended, such as `PREFERRED` or `SIDE_RETIRED`.")
    second_visibility = text("A second private label that it takes to see the conflict.")
    open_pair = text("The ids of the conflict's two claims, while it is open.", unique_index=True)
    wordings = text("A digest of those claims, by which a dismissal is remembered.", index=True)

    content_key = text("What exact repeats share.", index=True)
    terms = text("Its stemmed words.", fulltext_index=FulltextIndex(analyzer="whitespace"))
    embedding = ArrayProperty(
        FloatProperty(), help_text="A unit vector.", vector_index=VectorIndex(dimensions=384)
    )
    searchable = flag("Whether a query finds it by default.")
    believed_from = time("With `believed_until`, when it was active. Never null.")
    believed_until = time("The year 9999 stands for an open end.")
    lapses = times("By turns, when it was merged away as a duplicate and when it was brought back.")
    holds_from = time("`valid_from`, or the year 1.")
    holds_until = time("`valid_until`, or the year 9999.")

    subjects = RelationshipTo(Subject, "ABOUT", model=About)
    # A second link to one subject, which a merge can bring about.
    merged_subjects = RelationshipTo(Subject, "ALSO_ABOUT", model=About)
    evidence = RelationshipTo(Snapshot, "EXTRACTED_FROM", model=ExtractedFrom)
    premises = RelationshipTo("Particle", "DERIVED_FROM", model=Edge)
    sides = RelationshipTo("Particle", "INVOLVES", model=Involves)
    slots = RelationshipTo(Slot, "FILLS", model=Fills)
    compared_with = RelationshipTo("Particle", "COMPARED_WITH", model=ComparedWith)
    replaces = RelationshipTo("Particle", "SUPERSEDES", model=Replaces)
    former_triples = RelationshipTo("Particle", "WAS_STRUCTURED", model=FormerTriple)
    equivalents = RelationshipTo("Particle", "CO_EVIDENTIAL", model=Related)
    narratives = RelationshipTo("Particle", "PART_OF", model=Related)
    followed_by = RelationshipTo("Particle", "SEQUENCE_IN", model=Related)
    endorses = RelationshipTo("Particle", "ENDORSES", model=Stance)
    disputes = RelationshipTo("Particle", "DISPUTES", model=Stance)
