"""Curating what a subject is: its outside ids, names and class.

Each function changes a draft and says what it did, or returns None if there was nothing to do.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import datetime

from claimgraph.domain.authorities import Entity
from claimgraph.domain.base import SHARED
from claimgraph.domain.errors import NotAllowed, NotFound
from claimgraph.domain.external_ids import handle_of, namespace_of
from claimgraph.domain.limits import MAX_NAME_CHARS
from claimgraph.domain.links import Draft, Link, LinkKind
from claimgraph.domain.names import name_key
from claimgraph.domain.regrouping import living, naming

_MAX_ALIASES = 30


@dataclass(frozen=True, slots=True)
class Grounds:
    """Who made a pin, when and why."""

    pinned_by: str
    pinned_at: datetime
    why: str
    confidence: float = 1.0
    confirmed: bool = False
    # The authority and the versions of the code that chose it, unless a person did.
    resolver: str | None = None
    # The source that gave the id, if one did.
    entry_id: str | None = None


def pin(
    draft: Draft, subject_id: str, entity: Entity, grounds: Grounds, force: bool = False
) -> str | None:
    subject_id, key = living(draft, subject_id), entity.key
    name, owner = draft.name(subject_id), draft.owner(key)
    if owner == subject_id:
        _extend_to_labels(draft, subject_id, entity, grounds)
        return confirm(draft, subject_id, key) if grounds.confirmed else None
    if owner:
        raise NotAllowed(
            f"{key} already identifies {draft.name(owner)}.",
            f"If they are one thing, merge them. If {name} is only a part or a kind of it, "
            "pass --broader.",
        )
    rivals = rivals_of(draft, subject_id, key)
    if rivals and not force:
        raise NotAllowed(f"{name} is already {rivals[0]}.", "Pass --force to replace that id.")
    for rival in rivals:
        unlink(draft, subject_id, rival)

    doubts = draft.shown_on(subject_id, LinkKind.MIGHT_BE, LinkKind.RULED_OUT)
    draft.remove(*(link for link in doubts if _settled_by(link, key)))
    same_as = (entity.same_as or None) if entity.storable else None
    _add(draft, LinkKind.IDENTIFIED_BY, subject_id, key, **asdict(grounds), same_as=same_as)
    describe(draft, subject_id, entity, grounds)
    return f"Pin {name} to {_called(entity)}" + (f", in place of {rivals[0]}." if rivals else ".")


def _extend_to_labels(draft: Draft, subject_id: str, entity: Entity, grounds: Grounds) -> None:
    """A merge can bring a subject to readers from whom its pin is hidden."""
    pins = draft.to(LinkKind.IDENTIFIED_BY, entity.key)
    seen = {link["visibility"] for link in pins}
    for label in draft.labels(subject_id):
        if not seen & {SHARED, label}:
            draft.add(
                Link.of(
                    LinkKind.IDENTIFIED_BY,
                    pins[0].home,
                    entity.key,
                    visibility=label,
                    **asdict(grounds),
                )
            )
    described = _links_to(draft, subject_id, entity.key, LinkKind.DESCRIBED_BY)
    if {link["visibility"] for link in described} != set(draft.labels(subject_id)):
        describe(draft, subject_id, entity, grounds)


def rivals_of(draft: Draft, subject_id: str, key: str) -> list[str]:
    """The subject's other ids in the key's namespace."""
    pinned = {link.other for link in draft.shown_on(subject_id, LinkKind.IDENTIFIED_BY)}
    return sorted(other for other in pinned - {key} if namespace_of(other) == namespace_of(key))


def describe(draft: Draft, subject_id: str, entity: Entity, grounds: Grounds) -> None:
    """Keep what the authority says of a pinned id. It all goes again when the id is unlinked."""
    if not entity.storable:
        return
    key = entity.key
    draft.remove(*_links_to(draft, subject_id, key, LinkKind.DESCRIBED_BY))
    _add(
        draft,
        LinkKind.DESCRIBED_BY,
        subject_id,
        key,
        description=entity.description,
        subject_class=entity.subject_class,
    )
    for text in (entity.label, *entity.aliases[:_MAX_ALIASES]):
        if name_key(text) and len(text) <= MAX_NAME_CHARS:
            # A catalogue lists nicknames and surnames. They find a subject, but attract no claims.
            weak = text != entity.label and not {" ", "/"} & set(text)
            _name(draft, subject_id, text, via=key, weak=weak or None)

    refused = {link.other for link in draft.shown_on(subject_id, LinkKind.RULED_OUT)}
    inherited = replace(grounds, why=f"{key} lists it.", confirmed=False, entry_id=None)
    for other in entity.same_as:
        if not (other in refused or draft.owner(other) or rivals_of(draft, subject_id, other)):
            _add(draft, LinkKind.IDENTIFIED_BY, subject_id, other, **asdict(inherited), via=key)


def keep_redirect(draft: Draft, subject_id: str, old_key: str, key: str) -> None:
    """Let an id that leads to the subject's pin go on leading to the subject."""
    subject_id = draft.survivor(subject_id)
    if old_key != key and not _links_to(draft, subject_id, old_key, LinkKind.REDIRECTED_FROM):
        _add(draft, LinkKind.REDIRECTED_FROM, subject_id, old_key, via=key)


def mark_checked(draft: Draft, subject_id: str, key: str) -> None:
    """Note that an id exists, where its catalogue lets nothing more be kept."""
    if not _links_to(draft, subject_id, key, LinkKind.DESCRIBED_BY):
        _add(draft, LinkKind.DESCRIBED_BY, subject_id, key)


def _lasting(draft: Draft, subject_id: str, key: str) -> str:
    """The subject's pin that a redirected id or a GitHub `owner/repo` stands for, else the key."""
    for link in _links_to(draft, subject_id, key, LinkKind.REDIRECTED_FROM):
        return str(link["via"])
    if handle := handle_of(key):
        for name in _links_to(draft, subject_id, name_key(handle), LinkKind.NAMED):
            if namespace_of(name["via"] or "") == ("github" if "/" in handle else "github-user"):
                return str(name["via"])
    return key


def pin_broader(draft: Draft, subject_id: str, entity: Entity) -> str | None:
    subject_id = living(draft, subject_id)
    if _links_to(draft, subject_id, entity.key, LinkKind.FALLS_UNDER):
        return None
    _add(draft, LinkKind.FALLS_UNDER, subject_id, entity.key)
    return f"File {draft.name(subject_id)} under {_called(entity)}."


def confirm(draft: Draft, subject_id: str, key: str) -> str | None:
    subject_id = living(draft, subject_id)
    key = _lasting(draft, subject_id, key)
    pins = _links_to(draft, subject_id, key, LinkKind.IDENTIFIED_BY)
    if not pins:
        raise NotFound(f"{draft.name(subject_id)} is not pinned to {key}.", "Use `subjects pin`.")
    if all(link["confirmed"] for link in pins):
        return None
    draft.remove(*pins)
    draft.add(*(link.with_fields(confidence=1.0, confirmed=True, via=None) for link in pins))
    return f"Confirm that {draft.name(subject_id)} is {key}."


def unlink(draft: Draft, subject_id: str, key: str) -> str | None:
    """Drop an id, a broader id or a candidate, with all that came with it, and rule it out."""
    subject_id = living(draft, subject_id)
    key = _lasting(draft, subject_id, key)
    kinds = (LinkKind.IDENTIFIED_BY, LinkKind.FALLS_UNDER, LinkKind.MIGHT_BE)
    links = _links_to(draft, subject_id, key, *kinds)
    if not links:
        if _links_to(draft, subject_id, key, LinkKind.RULED_OUT):
            return None
        raise NotFound(f"{draft.name(subject_id)} is not linked to {key}.")
    brought = [
        link
        for link in draft.shown_on(
            subject_id, LinkKind.NAMED, LinkKind.IDENTIFIED_BY, LinkKind.REDIRECTED_FROM
        )
        if link["via"] == key
    ]
    for gone in (key, *(link.other for link in brought)):
        draft.remove(*_links_to(draft, subject_id, gone, LinkKind.DESCRIBED_BY))
    draft.remove(*links, *brought)
    for link in (*links, *(link for link in brought if link.kind is LinkKind.REDIRECTED_FROM)):
        stamp = {"visibility": link["visibility"], "entry_id": link["entry_id"]}
        draft.add(Link.of(LinkKind.RULED_OUT, link.home, link.other, **stamp))
    return f"Unlink {draft.name(subject_id)} from {key}."


def add_aliases(draft: Draft, subject_id: str, texts: Iterable[str]) -> str | None:
    subject_id = living(draft, subject_id)
    added = [text for text in texts if _name(draft, subject_id, text)]
    return f"Also call {draft.name(subject_id)} {'; '.join(added)}." if added else None


def remove_aliases(draft: Draft, subject_id: str, texts: Iterable[str]) -> str:
    subject_id, wanted = living(draft, subject_id), list(texts)
    name = draft.name(subject_id)
    for text in wanted:
        links = _links_to(draft, subject_id, name_key(text), LinkKind.NAMED)
        if not links:
            raise NotFound(f"{name} is not called {text!r}.")
        aliases = [link for link in links if not link["preferred"]]
        if not aliases:
            raise NotAllowed(
                f"{text!r} is the name of {name}, or of a subject merged into it.",
                "Rename or unmerge it instead.",
            )
        draft.remove(*aliases)
    return f"Stop calling {name} {'; '.join(wanted)}."


def rename(draft: Draft, subject_id: str, text: str) -> str | None:
    """The old name stays as an alias."""
    subject_id = living(draft, subject_id)
    old_name, labels = draft.name(subject_id), draft.labels(subject_id)
    own = draft.own(subject_id, LinkKind.NAMED)
    preferred = [link for link in own if link["preferred"]]
    if {link["text"] for link in preferred} == {text}:
        return None
    draft.remove(*preferred, *(link for link in own if link["text"] == text))
    draft.add(*(link.with_fields(preferred=False) for link in preferred if link["text"] != text))
    draft.add(*(naming(subject_id, text, label, preferred=True) for label in labels))
    return f"Rename {old_name} to {text}."


def set_class(draft: Draft, subject_id: str, subject_class: str) -> str | None:
    subject_id = living(draft, subject_id)
    old = draft.own(subject_id, LinkKind.CLASSED_AS)
    if {link.other for link in old} == {subject_class}:
        return None
    draft.remove(*old)
    _add(draft, LinkKind.CLASSED_AS, subject_id, subject_class)
    return f"Class {draft.name(subject_id)} as {subject_class}."


def is_only_an_id(name: str, key: str) -> bool:
    """Whether a subject goes by its id for want of a label, as in `Q42`."""
    forms = (key.casefold(), key.partition(":")[2].casefold())
    return name.casefold() in forms and not handle_of(key)


def _add(draft: Draft, kind: LinkKind, subject_id: str, other: str, **fields: object) -> None:
    for label in draft.labels(subject_id):
        draft.add(Link.of(kind, subject_id, other, visibility=label, **fields))


def _name(draft: Draft, subject_id: str, text: str, **fields: object) -> bool:
    """Add a spelling where it is missing. A curator's takes the place of a catalogue's."""
    same = [
        link
        for link in _links_to(draft, subject_id, name_key(text), LinkKind.NAMED)
        if link["text"] == text and (fields or not link["via"])
    ]
    seen = {link["visibility"] for link in same}
    missing = [label for label in draft.labels(subject_id) if not seen & {SHARED, label}]
    draft.add(*(naming(subject_id, text, label, False, **fields) for label in missing))
    return bool(missing)


def _links_to(draft: Draft, subject_id: str, other: str, *kinds: LinkKind) -> list[Link]:
    return [link for link in draft.shown_on(subject_id, *kinds) if link.other == other]


def _settled_by(doubt: Link, key: str) -> bool:
    if doubt.kind is LinkKind.RULED_OUT:
        return doubt.other == key
    return namespace_of(doubt.other) == namespace_of(key)


def _called(entity: Entity) -> str:
    known = [text for text in (entity.label, entity.description) if text and text != entity.key]
    return f"{entity.key} ({', '.join(known)})" if known else entity.key
