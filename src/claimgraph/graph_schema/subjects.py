"""The things that claims are about."""

from neomodel import RelationshipTo, StructuredNode

from claimgraph.graph_schema.properties import Edge, flag, number, text, texts, time, uid


class Name(StructuredNode):
    """All the spellings of one name."""

    key = text("The name, normalised.", unique_index=True)
    search_form = text("The key without accents.", index=True)


class ExternalId(StructuredNode):
    """An id in an outside catalogue."""

    key = text("`NAMESPACE:ID`, such as `wikidata:Q90`.", unique_index=True)
    namespace = text("The catalogue.")
    local_id = text("The id within it.", db_property="id")
    uri = text("The address that the catalogue gives it.")


class Class(StructuredNode):
    """A kind of thing that a curator has named."""

    key = text("Such as `nmo:NumismaticObject`.", unique_index=True)


class Authority(StructuredNode):
    """A catalogue that has been searched."""

    key = text("Its resolver's name.", unique_index=True)


class Merged(Edge):
    home = text("If it came by a merge, the id of the subject that it was made on.")


class Stamped(Merged):
    visibility = text("The label of the source that gave it.")
    entry_id = text("The first source that gave it under that label.")


class Named(Stamped):
    spelling = text("One spelling.", db_property="text")
    preferred = flag("Whether the subject, or the one merged into it, goes by it.")
    via = text("The outside id whose catalogue gave it.")
    weak = flag("A catalogue's one-word alias, which finds the subject but attracts no claims.")


class IdentifiedBy(Stamped):
    confidence = number("How sure the link is.")
    confirmed = flag("Whether a curator has confirmed it.")
    pinned_by = text("Who made the pin.")
    pinned_at = time("When.")
    why = text("On what grounds.")
    resolver = text("The resolver and its version, if a look-up chose it.")
    same_as = texts("The ids that its catalogue gives for the same thing.")
    via = text("The outside id that listed it.")


class RedirectedFrom(Stamped):
    via = text("The lasting id that this one leads to.")


class Merge(Edge):
    forced = flag("Whether their ids clashed or they were marked distinct.")
    via = text("The id that a look-up found for both, if that is why.")


class DescribedBy(Stamped):
    description = text("What the catalogue says it is.")
    subject_class = text("The class that it gives.")


class MightBe(Stamped):
    confidence = number("The chance that it is right.")
    candidate_label = text("The catalogue's name for it.", db_property="label")
    description = text("What the catalogue says it is.")


class LookedUp(Stamped):
    outcome = text("`PINNED`, `ABSTAINED`, `NO_MATCH` or `PENDING`.")
    why = text("The evidence, or the cause of the failure.")
    resolver = text("The resolver and its version.")
    actor = text("Who ran it.")
    at = time("When.")


class Subject(StructuredNode):
    """A thing that claims are about."""

    uid = uid()
    canonical_name = text("A copy of the name that it goes by, under any label.")
    aliases = texts("A copy of its other names, under any label.")
    description = text("A copy of what a catalogue says it is.")
    subject_class = text("A copy of its class: a curator's, or else a catalogue's.")
    created_at = time("When it was first named.")
    asserted_by = text("Who first named it.")
    retired_at = time("When it was merged away or deleted. Filter on this to list subjects.")

    names = RelationshipTo(Name, "NAMED", model=Named)
    external_ids = RelationshipTo(ExternalId, "IDENTIFIED_BY", model=IdentifiedBy)
    former_ids = RelationshipTo(ExternalId, "REDIRECTED_FROM", model=RedirectedFrom)
    broader_ids = RelationshipTo(ExternalId, "FALLS_UNDER", model=Stamped)
    candidates = RelationshipTo(ExternalId, "MIGHT_BE", model=MightBe)
    ruled_out = RelationshipTo(ExternalId, "RULED_OUT", model=Stamped)
    descriptions = RelationshipTo(ExternalId, "DESCRIBED_BY", model=DescribedBy)
    classes = RelationshipTo(Class, "CLASSED_AS", model=Stamped)
    lookups = RelationshipTo(Authority, "LOOKED_UP", model=LookedUp)
    merged_into = RelationshipTo("Subject", "MERGED_INTO", model=Merge)
    distinct_from = RelationshipTo("Subject", "DISTINCT_FROM", model=Edge)
