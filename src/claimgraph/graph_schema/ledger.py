"""The store's own records: its events, its head and its migrations."""

from neomodel import RelationshipTo, StructuredNode

from claimgraph.graph_schema.knowledge import Particle
from claimgraph.graph_schema.properties import Edge, integer, text, texts, time, uid
from claimgraph.graph_schema.sources import CorpusEntry
from claimgraph.graph_schema.subjects import Subject


class Reason(StructuredNode):
    """An event's free text, kept apart from it."""

    wording = text("Why the change was made.", db_property="text")


class Touched(Edge):
    status = text("The status that the event gave a particle.")
    status_reason = text("The reason for that status.")
    by_way_of = texts("Any statuses that the particle passed through within the event.")


class Event(StructuredNode):
    """One committed change."""

    uid = uid()
    seq = integer("Its place in the log, from 1, with no gaps.", unique_index=True)
    event_type = text("Such as `PARTICLES_ASSERTED`.", db_property="type")
    actor = text("Who made the change.")
    at = time("The instant that stamps all it wrote. Each is later than the last.")
    payload = text("Counts of what changed, as JSON.")
    visibility_labels = texts("The labels of what it touched.", db_property="labels")

    particles = RelationshipTo(Particle, "TOUCHED", model=Touched)
    subjects = RelationshipTo(Subject, "TOUCHED", model=Touched)
    entries = RelationshipTo(CorpusEntry, "TOUCHED", model=Touched)
    reasons = RelationshipTo(Reason, "EXPLAINED_BY", model=Edge)


class Store(StructuredNode):
    """The one node that every write locks."""

    uid = text("Always `store`.", db_property="id", unique_index=True)
    seq = integer("The latest event's.")
    at = time("The latest event's.")
    format_version = integer("The latest migration's number.")
    visibility_labels = texts("Every label in use.", db_property="labels")
    embedding_model = text("The model that made the vectors.")
    embedding_dim = integer("Their width.")
    embedding_normalization = text("`l2`.")
    judge_credit = integer("Claims that a language model has judged, less ten for each call.")
    reembedding_to = text("The model that `db reembed` is moving to.")
    reembedded_through = text("The id of the last particle that it has moved.")


class Migration(StructuredNode):
    """A migration that has been applied."""

    number = integer("Its number.", unique_index=True)
    name = text("Its name.")
    applied_at = time("When it was applied.")


class Gesture(StructuredNode):
    """What a curator did with a card of the queue. A card's latest gesture holds."""

    card = text("The card's key.")
    name = text("Such as `affirm`, `snooze` or `dismiss`.")
    at = time("When.")
    until = time("When a snooze ends.")
    event_id = text("The event that records it.")
