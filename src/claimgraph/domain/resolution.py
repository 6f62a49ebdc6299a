"""Which subject a name means, decided from the names and ids that the store already holds."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import uuid4

from claimgraph.domain.base import SHARED
from claimgraph.domain.claims import Topic
from claimgraph.domain.external_ids import handle_of, namespace_of
from claimgraph.domain.names import name_key


@dataclass(frozen=True, slots=True)
class Naming:
    """One spelling of a subject's name. A subject goes by its preferred one."""

    subject_id: str
    key: str
    text: str
    label: str
    preferred: bool
    entry_id: str | None = None


@dataclass(frozen=True, slots=True)
class Pin:
    subject_id: str
    key: str
    label: str
    entry_id: str | None = None


@dataclass(slots=True)
class KnownSubject:
    id: str
    names: list[Naming] = field(default_factory=list)
    pins: list[Pin] = field(default_factory=list)
    # The keys that a catalogue has described, each with the label.
    described: set[tuple[str, str]] = field(default_factory=set)
    # The keys that a curator has unlinked, each with the entry that had given it.
    ruled_out: set[tuple[str, str | None]] = field(default_factory=set)
    # The keys that lead to one of its pins, each with the label.
    redirects: set[tuple[str, str]] = field(default_factory=set)
    has_claims: bool = True

    def names_under(self, label: str) -> list[Naming]:
        return [name for name in self.names if name.label in (SHARED, label)]

    def is_pinned_under(self, label: str) -> bool:
        return any(pin.label in (SHARED, label) for pin in self.pins)

    def goes_by(self, key: str, label: str) -> bool:
        return any(name.preferred and name.key == key for name in self.names_under(label))

    def could_take(self, key: str) -> bool:
        """Hidden pins count here: no subject has two ids in one namespace, whoever is looking."""
        return all(refused != key for refused, _ in self.ruled_out) and all(
            pin.key == key or namespace_of(pin.key) != namespace_of(key) for pin in self.pins
        )


def names_of(topic: Topic) -> list[str]:
    """The name keys under which the topic's subject could be found."""
    handles = filter(None, map(handle_of, topic.external_ids))
    return [name_key(text) for text in (topic.name, *handles)]


class Resolver:
    """Resolves topics one after another, and lists the subjects, names and pins that this adds.

    `known` must hold, oldest first, every subject with one of the topics' names or ids.
    """

    def __init__(self, known: Iterable[KnownSubject]) -> None:
        self.new_subjects: dict[str, str] = {}
        self.new_names: list[Naming] = []
        self.new_pins: list[Pin] = []
        self.former_ids: list[str] = []
        self.new_descriptions: list[tuple[Pin, Topic]] = []
        self._by_name: dict[str, dict[str, KnownSubject]] = defaultdict(dict)
        self._by_id: dict[str, KnownSubject] = {}
        self._redirected: dict[tuple[str, str], KnownSubject] = {}
        for subject in known:
            for name in subject.names:
                self._by_name[name.key][subject.id] = subject
            for pin in subject.pins:
                self._by_id[pin.key] = subject
            self._redirected |= dict.fromkeys(subject.redirects, subject)

    def resolve(self, topic: Topic, label: str, entry_id: str | None) -> str:
        """The id of the topic's subject, as a source under `label` means it."""
        called = self._called(name_key(topic.name), label)
        subject = self._overruled(topic, called, entry_id) or self._by_old_id(topic, label)
        keys = () if subject else topic.external_ids
        subject = subject or self._find(topic, called, label)
        if subject is None:
            subject = KnownSubject(str(uuid4()))
            self.new_subjects[subject.id] = topic.name
        subject.has_claims = True
        for text in (topic.name, *topic.aliases):
            self._name(subject, text, label, entry_id)
        for key in keys:
            self._pin(subject, Pin(subject.id, key, label, entry_id), topic)
        return subject.id

    def _called(self, key: str, label: str) -> list[KnownSubject]:
        return [
            subject
            for subject in self._by_name[key].values()
            if any(name.key == key for name in subject.names_under(label))
        ]

    def _overruled(
        self, topic: Topic, called: list[KnownSubject], entry_id: str | None
    ) -> KnownSubject | None:
        """The subject from which a curator has unlinked an id that this same source gave."""
        given = {(key, entry_id) for key in topic.external_ids}
        return next((subject for subject in called if given & subject.ruled_out), None)

    def _by_old_id(self, topic: Topic, label: str) -> KnownSubject | None:
        """The subject whose lasting id has taken the place of the one that the topic gives."""
        for key in (key for key in topic.external_ids[:1] if key not in self._by_id):
            if subject := self._redirected.get((key, SHARED)) or self._redirected.get((key, label)):
                return subject
            if "/" in (handle := handle_of(key) or ""):
                for subject in self._called(name_key(handle), label):
                    if any(re.fullmatch(r"github:\d+", pin.key) for pin in subject.pins):
                        return subject
        return None

    def _find(self, topic: Topic, called: list[KnownSubject], label: str) -> KnownSubject | None:
        for place, key in enumerate(topic.external_ids):
            owner = self._by_id.get(key)
            # A cross-id that two things share does not make them one.
            if owner and (not place or owner.could_take(topic.external_ids[0])):
                return owner
        for key in topic.former_ids:
            if owner := self._by_id.get(key):
                self._drop_former_id(owner, key)
                return owner

        # A namesake whose claims have all retired or moved makes nothing ambiguous.
        called = [subject for subject in called if subject.has_claims] or called
        going_by = [subject for subject in called if subject.goes_by(name_key(topic.name), label)]
        unpinned = [subject for subject in going_by if not subject.is_pinned_under(label)]
        if topic.external_ids:
            # A new id settles on an existing subject only when nothing else could be meant.
            alone = len(called) == len(unpinned) == 1
            return (
                unpinned[0]
                if alone and all(map(called[0].could_take, topic.external_ids))
                else None
            )
        if len(likely := going_by or called) == 1:
            return likely[0]
        # A bare name that fits several subjects gets one of its own rather than a guess.
        return unpinned[0] if unpinned else None

    def _drop_former_id(self, subject: KnownSubject, key: str) -> None:
        subject.pins = [pin for pin in subject.pins if pin.key != key]
        self.new_pins = [pin for pin in self.new_pins if pin.key != key]
        self.former_ids.append(key)
        del self._by_id[key]

    def _name(self, subject: KnownSubject, text: str, label: str, entry_id: str | None) -> None:
        seen = subject.names_under(label)
        if all(name.text != text for name in seen):
            name = Naming(subject.id, name_key(text), text, label, not seen, entry_id)
            subject.names.append(name)
            self._by_name[name.key][subject.id] = subject
            self.new_names.append(name)

    def _pin(self, subject: KnownSubject, pin: Pin, topic: Topic) -> None:
        owner = self._by_id.get(pin.key)
        if owner is not subject and (owner or not subject.could_take(pin.key)):
            return
        visible = {(pin.key, SHARED), (pin.key, pin.label)}
        if not visible & {(held.key, held.label) for held in subject.pins}:
            subject.pins.append(pin)
            self._by_id[pin.key] = subject
            self.new_pins.append(pin)
        says_more = (topic.description or topic.subject_class) and pin.key == topic.external_ids[0]
        if says_more and not visible & subject.described:
            subject.described.add((pin.key, pin.label))
            self.new_descriptions.append((pin, topic))


class Topics:
    """What a set of documents say they are about, so that each can refer to the others."""

    def __init__(self, topics: Iterable[Topic]) -> None:
        self._named: dict[str, list[Topic]] = defaultdict(list)
        self._aliased: dict[str, list[Topic]] = defaultdict(list)
        self.spellings: dict[str, str] = {}
        for topic in dict.fromkeys(topics):
            self._named[name_key(topic.name)].append(topic)
            for text in (topic.name, *topic.aliases):
                self.spellings.setdefault(name_key(text), text)
            for key in {name_key(alias) for alias in topic.aliases}:
                self._aliased[key].append(topic)

    def meant_by(self, mentioned: Topic, own: Topic | None) -> Topic:
        """The document's own topic if it has that name, else the only other one that does."""
        if mentioned.external_ids:
            return mentioned
        key = name_key(mentioned.name)
        if own and key in map(name_key, (own.name, *own.aliases)):
            return own
        fitting = self._named.get(key) or self._aliased.get(key, [])
        return fitting[0] if len(fitting) == 1 else mentioned
