"""The corpus."""

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    RelationshipTo,
    StructuredNode,
)

from claimgraph.graph_schema.properties import Edge, integer, text, texts, time, uid


class CorpusEntry(StructuredNode):
    """A source, through all of its versions."""

    uid = uid()
    key = text("A digest of what identifies it, and its label.", unique_index=True)
    uri = text("Where it came from.")
    source_type = text("Such as `LOCAL_MARKDOWN`, `PDF`, `WEB_PAGE` or `CONVERSATION`.")
    mutability = text("`MUTABLE`, `APPEND_ONLY`, `STABLE` or `EPHEMERAL`.")
    fetch_policy = text("`LAZY` or `NEVER`.")
    visibility = text("Who may see it and its claims. It never changes.")
    tags = texts("Free labels.")
    created_at = time("When it was first deposited.", index=True)
    deposited_by = text("Who deposited it.")
    handles = texts("The names by which `supersedes:` can refer to it.", index=True)
    labelled_folder = text("The folder, if it was deposited whole under this label.", index=True)
    supersedes = texts("The names in its own `supersedes:`.")
    retracted_at = time("When it was retracted, unless it has been restored.")
    retractions = ArrayProperty(
        DateTimeNeo4jFormatProperty(), help_text="By turns, when it was retracted and restored."
    )

    replaces = RelationshipTo("CorpusEntry", "SUPERSEDES", model=Edge)


class Snapshot(StructuredNode):
    """One version of a source."""

    uid = uid()
    content_hash = text("The SHA-256 of its bytes, which names their blob.", index=True)
    text_hash = text(
        "The same for its text. A direct assertion and an ephemeral source have no blobs."
    )
    excerpt = text("A direct assertion's supporting words.")
    size = integer("In bytes.")
    markup = text("How the text marks its structure: `markdown`, `plain`, `pages` or `records`.")
    title = text("Its title.")
    tags = texts("The tags that it gives itself.")
    topic_name = text("What it is about, where its title names a thing.")
    topic_aliases = texts("That thing's other names.")
    topic_external_ids = texts("That thing's outside ids.")
    topic_former_ids = texts("The ids that its catalogue redirects to the first of those.")
    captured_at = time("When it was deposited.")
    content_published_at = time("When it was published.")
    published_basis = text("Where that date came from: `GIVEN`, `CONTENT` or `FILE_TIME`.")
    author_id = text("Who wrote it.")
    etag = text("The HTTP header.")
    last_modified = time("The HTTP header, or a file's modification time.")
    fetched = BooleanProperty(help_text="Whether it came over HTTP, with no credentials.")
    public = BooleanProperty(help_text="Whether it also came from a host on the public internet.")
    login = BooleanProperty(help_text="Whether its URL held a login, which is not kept.")
    redirect = text("A digest of the other page that its URL redirected to.")
    defines = BooleanProperty(help_text="Whether it is a lens or a taxonomy.")
    reindexes = text("The id of the snapshot whose content it repeats, to be extracted anew.")
    read_by = text("The model or extractor in use when it was finished, and its version.")

    extraction_status = text(
        "`PENDING`, `IN_PROGRESS`, `COMPLETE`, `FAILED`, `OVERTAKEN` by a newer version, or "
        "`WITHDRAWN` with its source.",
        index=True,
    )
    extraction_error = text("Why it failed.")
    lease_owner = text("The worker that holds it.")
    lease_until = time("When another may take it over.")
    chunks_done = texts("A key for each chunk that has been extracted.")
    chunk_starts = ArrayProperty(IntegerProperty(), help_text="Where each of those begins.")

    entry = RelationshipTo(CorpusEntry, "SNAPSHOT_OF", model=Edge)


class Revisit(StructuredNode):
    """A check that found a source unchanged: WARC's REVISIT record."""

    captured_at = time("When the source was checked.")
    etag = text("The HTTP header.")
    last_modified = time("The HTTP header, or a file's modification time.")

    refers_to = RelationshipTo(Snapshot, "REFERS_TO", model=Edge)
