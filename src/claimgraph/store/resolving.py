"""Giving each mention in a batch of claims its subject."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from claimgraph.domain import following
from claimgraph.domain.base import SHARED
from claimgraph.domain.claims import Mention, Topic
from claimgraph.domain.filing import Filing
from claimgraph.domain.following import Precedent
from claimgraph.domain.identifying import Grounds
from claimgraph.domain.links import Link, LinkKind
from claimgraph.domain.names import name_key
from claimgraph.domain.records import Kind
from claimgraph.domain.resolution import KnownSubject, Naming, Pin, Resolver, names_of
from claimgraph.store import links, subjects
from claimgraph.store.ledger import Write, unique
from claimgraph.store.values import to_vector

# A filing's place in its batch, and a mention's place in its claim.
_Place = tuple[int, int]


async def resolve_mentions(
    write: Write, filings: Sequence[Filing], actor: str
) -> list[dict[str, Mention]]:
    """For each filing, its first mention of each subject, by the subject's id."""
    ruled = await _follow_curators(write, filings)
    topics = unique(mention.topic for filing in filings for mention in filing.claim.mentions)
    resolver = await _resolver_for(write, topics)
    resolved = []
    for row, filing in enumerate(filings):
        about: dict[str, Mention] = {}
        for column, mention in enumerate(filing.claim.mentions):
            subject_id = ruled.get((row, column)) or resolver.resolve(
                mention.topic, filing.label, filing.entry_id
            )
            about.setdefault(subject_id, mention)
        resolved.append(about)
    await _save(write, resolver, actor)
    return resolved


async def _follow_curators(write: Write, filings: Sequence[Filing]) -> dict[_Place, str]:
    """The subjects of the mentions whose name a curator has split or moved claims from."""
    texts = unique(mention.text for filing in filings for mention in filing.claim.mentions)
    by_name = defaultdict(list)
    for key, row in await write.run(
        "curation/precedents",
        name_keys=unique(map(name_key, texts)),
        entry_ids=unique(filing.entry_id for filing in filings),
    ):
        by_name[key].append(Precedent(*row))
    if not by_name:
        return {}

    ruled, undecided = {}, []
    for row, filing in enumerate(filings):
        for column, mention in enumerate(filing.claim.mentions):
            precedents = following.precedents_for(filing, by_name[name_key(mention.text)])
            if subject_id := following.settled_by(filing, mention, precedents):
                ruled[row, column] = subject_id
            elif contenders := following.contenders(mention, precedents):
                undecided.append(
                    {
                        "place": (row, column),
                        "subject_ids": list(contenders),
                        "vector": to_vector(filing.vector),
                        "labels": [SHARED, filing.label],
                    }
                )
    similarities: dict[_Place, dict[str, float]] = defaultdict(dict)
    for (row, column), id_, nearest in await write.run("curation/similarities", rows=undecided):
        similarities[row, column][id_] = nearest
    for place, by_subject in similarities.items():
        if subject_id := following.clearly_nearest(by_subject):
            ruled[place] = subject_id
    return ruled


async def _resolver_for(write: Write, topics: Sequence[Topic]) -> Resolver:
    """A resolver that knows every subject that one of the topics could be."""
    (rows,) = await write.run(
        "subjects/candidates",
        name_keys=unique(key for topic in topics for key in names_of(topic)),
        external_keys=unique(
            key for topic in topics for key in (*topic.external_ids, *topic.former_ids)
        ),
    )
    return Resolver(
        KnownSubject(
            subject_id,
            [Naming(subject_id, *name) for name in names],
            [Pin(subject_id, *pin) for pin in pins],
            {(key, label) for key, label in described},
            {(key, entry_id) for key, entry_id in ruled_out},
            {(key, label) for key, label in redirects},
            has_claims,
        )
        for subject_id, names, pins, described, ruled_out, redirects, has_claims in rows
    )


async def _save(write: Write, resolver: Resolver, actor: str) -> None:
    if resolver.new_subjects:
        await subjects.create(write, resolver.new_subjects, actor)
    if resolver.former_ids:
        loaded = await links.load(write, (), resolver.former_ids, with_claims=False)
        for key in resolver.former_ids:
            for kind in (LinkKind.IDENTIFIED_BY, LinkKind.DESCRIBED_BY):
                loaded.draft.remove(*loaded.draft.to(kind, key))
        await links.save(write, loaded)
    grounds = asdict(Grounds(actor, write.at, "Its source gave the id."))
    added = [
        *(
            _link(LinkKind.NAMED, name, text=name.text, preferred=name.preferred)
            for name in resolver.new_names
        ),
        *(_link(LinkKind.IDENTIFIED_BY, pin, **grounds) for pin in resolver.new_pins),
        *(
            _link(
                LinkKind.DESCRIBED_BY,
                pin,
                description=topic.description,
                subject_class=topic.subject_class,
            )
            for pin, topic in resolver.new_descriptions
        ),
    ]
    await links.open_links(write, added)
    for link in added:
        write.touch(Kind.SUBJECT, link.home, link["visibility"])
    # A new subject's node already has its first name.
    await subjects.refresh_copies(
        write,
        unique(
            link.home
            for link in added
            if link.kind is not LinkKind.IDENTIFIED_BY
            and link["text"] != resolver.new_subjects.get(link.home, ())
        ),
    )


def _link(kind: LinkKind, given: Naming | Pin, **fields: object) -> Link:
    stamp = {"visibility": given.label, "entry_id": given.entry_id}
    return Link.of(kind, given.subject_id, given.key, **fields | stamp)
