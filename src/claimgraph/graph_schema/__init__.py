"""The graph's labels, properties and edges as neomodel classes: an analyst's object view.

The product reads and writes through its Cypher files. Tests hold the migrated indexes, and all
that the product writes, equal to what is declared here. neomodel reserves `id`, so that property
is `uid` on these classes. Use them for reading: a write through them bypasses the ledger.
"""

from claimgraph.graph_schema.knowledge import Particle, Slot
from claimgraph.graph_schema.ledger import Event, Gesture, Migration, Reason, Store
from claimgraph.graph_schema.sources import CorpusEntry, Revisit, Snapshot
from claimgraph.graph_schema.subjects import Authority, Class, ExternalId, Name, Subject
from claimgraph.graph_schema.trust import Lens, Taxonomy, TrustRule

NODES = (
    Subject,
    Name,
    ExternalId,
    Class,
    Authority,
    Particle,
    Slot,
    Snapshot,
    Revisit,
    CorpusEntry,
    TrustRule,
    Lens,
    Taxonomy,
    Event,
    Gesture,
    Reason,
    Store,
    Migration,
)

__all__ = [
    "NODES",
    "Authority",
    "Class",
    "CorpusEntry",
    "Event",
    "ExternalId",
    "Gesture",
    "Lens",
    "Migration",
    "Name",
    "Particle",
    "Reason",
    "Revisit",
    "Slot",
    "Snapshot",
    "Store",
    "Subject",
    "Taxonomy",
    "TrustRule",
]
