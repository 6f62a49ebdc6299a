"""Writing down what a look-up found, in the light of what the store holds by then."""

from dataclasses import dataclass, replace

from claimgraph.domain import identifying, regrouping
from claimgraph.domain.authorities import Choice, Entity
from claimgraph.domain.external_ids import namespace_of
from claimgraph.domain.identifying import Grounds
from claimgraph.domain.links import Draft, Link, LinkKind
from claimgraph.domain.records import LookupOutcome

KEPT_CANDIDATES = 5


@dataclass(frozen=True, slots=True)
class Finding:
    """One authority's answer for one subject. With no `choice`, it gave none."""

    subject_id: str
    authority: str
    namespaces: frozenset[str]
    grounds: Grounds
    choice: Choice | None

    @property
    def chosen(self) -> Entity | None:
        return self.choice.chosen if self.choice else None


def record(draft: Draft, finding: Finding) -> tuple[LookupOutcome, str]:
    """Pin the chosen id, or keep the candidates. Returns what came of it, and why."""
    subject_id, choice, grounds = finding.subject_id, finding.choice, finding.grounds
    labels = draft.labels(subject_id)
    if not labels or draft.survivor(subject_id) != subject_id:
        return LookupOutcome.PENDING, "It was merged or deleted meanwhile."

    if choice is None:
        outcome, why = LookupOutcome.PENDING, grounds.why
    elif choice.chosen is None:
        outcome = LookupOutcome.ABSTAINED if choice.ranked else LookupOutcome.NO_MATCH
        why = choice.why
    elif objection := _objection(draft, subject_id, choice.chosen.key):
        outcome, why = (
            LookupOutcome.ABSTAINED,
            f"It seems to be {choice.chosen.key}, but {objection}.",
        )
    else:
        outcome, why = LookupOutcome.PINNED, _adopt(draft, subject_id, choice.chosen, grounds)

    if choice:
        old = draft.own(subject_id, LinkKind.MIGHT_BE)
        draft.remove(*(link for link in old if namespace_of(link.other) in finding.namespaces))
    if choice and outcome is LookupOutcome.ABSTAINED:
        refused = {link.other for link in draft.shown_on(subject_id, LinkKind.RULED_OUT)}
        open_to = [pair for pair in choice.ranked if pair[0].key not in refused]
        for entity, chance in open_to[:KEPT_CANDIDATES]:
            said = {"label": entity.label, "description": entity.description}
            fields = {"confidence": chance, **(said if entity.storable else {})}
            draft.add(*_stamped(LinkKind.MIGHT_BE, subject_id, entity.key, labels, **fields))

    old = [x for x in draft.own(subject_id, LinkKind.LOOKED_UP) if x.other == finding.authority]
    if {(link["outcome"], link["why"]) for link in old} != {(outcome, why)}:
        draft.remove(*old)
        made = {"resolver": grounds.resolver, "actor": grounds.pinned_by, "at": grounds.pinned_at}
        draft.add(
            *_stamped(
                LinkKind.LOOKED_UP,
                subject_id,
                finding.authority,
                labels,
                outcome=outcome,
                why=why,
                **made,
            )
        )
    return outcome, why


def complete(draft: Draft, key: str, entity: Entity, grounds: Grounds) -> str | None:
    """Bring a pin that a source gave into line with its catalogue.

    A redirected id or a GitHub name gives way to the lasting id, and a subject that goes by its id
    takes its label.
    """
    pins = draft.to(LinkKind.IDENTIFIED_BY, key)
    if not pins:
        return None
    with draft.labelling(pin["visibility"] for pin in pins):
        return _complete(draft, pins, entity, grounds)


def _complete(draft: Draft, pins: list[Link], entity: Entity, grounds: Grounds) -> str | None:
    given, subject_id = pins[0], draft.survivor(pins[0].home)
    key, name = given.other, draft.name(subject_id)
    before = set(draft.shown_on(subject_id, *LinkKind))
    done = f"Describe {name} as {entity.label}." if entity.storable else f"Check {key}."
    if entity.key != key:
        draft.remove(*pins)
        if objection := _objection(draft, subject_id, entity.key):
            draft.add(*pins)
            return f"Leave {name} as {key}: it is now {entity.key}, but {objection}."
        kept = {field: given[field] for field in ("confidence", "confirmed", "entry_id")}
        _adopt(draft, subject_id, entity, replace(grounds, why=f"It was given as {key}.", **kept))
        identifying.keep_redirect(draft, subject_id, key, entity.key)
        subject_id, done = draft.survivor(subject_id), f"Pin {name} to {entity.key}, not {key}."
    elif entity.storable:
        identifying.describe(draft, subject_id, entity, grounds)
    else:
        identifying.mark_checked(draft, subject_id, key)

    own = [link for link in draft.own(subject_id, LinkKind.NAMED) if link["preferred"]]
    labels = draft.labels(subject_id)
    if entity.storable and all(
        identifying.is_only_an_id(link["text"], key) and link["visibility"] in labels
        for link in own
    ):
        return identifying.rename(draft, subject_id, entity.label)
    return done if set(draft.shown_on(subject_id, *LinkKind)) != before else None


def _objection(draft: Draft, subject_id: str, key: str) -> str | None:
    if any(link.other == key for link in draft.shown_on(subject_id, LinkKind.RULED_OUT)):
        return "a curator has ruled that out"
    if rivals := identifying.rivals_of(draft, subject_id, key):
        return f"it is already {rivals[0]}"
    owner = draft.owner(key)
    if owner and owner != subject_id:
        objection = regrouping.objection_to_merging(draft, subject_id, owner)
        return objection and f"another subject has that id, and {objection}"
    return None


def _adopt(draft: Draft, subject_id: str, entity: Entity, grounds: Grounds) -> str:
    """One id is never two subjects, so a subject that turns out to be another is merged into it."""
    owner = draft.owner(entity.key) or subject_id
    merged = regrouping.merge(draft, subject_id, owner, via=entity.key)
    identifying.pin(draft, owner, entity, grounds)
    return grounds.why + (" It was merged into the subject that has that id." if merged else "")


def _stamped(
    kind: LinkKind, home: str, other: str, labels: list[str], **fields: object
) -> list[Link]:
    return [Link.of(kind, home, other, visibility=label, **fields) for label in labels]
