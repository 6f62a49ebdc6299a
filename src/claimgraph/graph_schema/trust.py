"""Trust rules, lenses and taxonomies."""

from neomodel import StructuredNode

from claimgraph.graph_schema.properties import flag, integer, number, text, time, uid


class TrustRule(StructuredNode):
    """One of the store's own rules of trust."""

    uid = uid()
    kind = text(
        "`CORPUS_ENTRY`, `AUTHOR`, `SOURCE_TYPE`, `HOST`, `URL_PATTERN`, `EXTRACTOR` or `DECAY`."
    )
    ref = text("The entry, author, source type, host, pattern or extractor that it is about.")
    domain = text("For the first three kinds, the domain that it holds in.")
    value = number("A rank or weight, a pattern's modifier, or the floor of a decay.")
    half_life_days = number("For a decay.")
    policy_provenance = text("`OPERATOR_DIRECT` or `REVIEWER_DERIVED`.")
    standing = text("The same, but only until it is retired.", index=True)
    visibility = text("Who may see it.")
    asserted_by = text("Who made it.")
    asserted_at = time("When.")
    event_id = text("The event that made it, whose reason is its basis.")
    retired_at = time("When it was replaced or removed.")


class _Definition(StructuredNode):
    __abstract_node__ = True

    name = text("Its name.", unique_index=True)
    definition = text("The document, as JSON.")
    entry_id = text("The corpus entry that defines it.")
    visibility = text("That entry's label.")
    defined_at = time("When this version was deposited.")


class Lens(_Definition):
    """The latest version of a trust lens."""

    version = integer("Its version.")
    adopted = flag("Whether reads use it by default.")


class Taxonomy(_Definition):
    """The latest version of a tree of tags."""

    version = text("Its version.")
