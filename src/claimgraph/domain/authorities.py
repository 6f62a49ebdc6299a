"""The contract between the platform and a catalogue that gives things their ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from claimgraph.domain.base import Model

# The domain of an authority that deliberately covers everything.
GENERAL = "general"


class Entity(Model):
    """What an authority says of one id."""

    # The lasting `NAMESPACE:ID`: after any redirect, and numeric where names can change.
    key: str
    label: str
    description: str | None = None
    aliases: tuple[str, ...] = ()
    # Such as `wd:Q5` or `nmo:NumismaticObject`.
    subject_class: str | None = None
    # The same thing's ids in other catalogues.
    same_as: tuple[str, ...] = ()
    # How well known it is, such as its number of sitelinks or stars, if the authority says.
    prominence: int | None = None
    # False where the authority's terms let only the id be kept.
    storable: bool = True


class Authority(Protocol):
    """Registered under the entry point `claimgraph.resolvers`. Its look-ups block.

    Each raises `AuthorityUnavailable` when it got no answer, so that "no match" always means it.
    """

    @property
    def name(self) -> str: ...

    @property
    def version(self) -> str: ...

    @property
    def namespaces(self) -> frozenset[str]:
        """Those of the keys that `fetch` takes."""

    @property
    def domains(self) -> frozenset[str]:
        """What its search is good for, such as `numismatics`; or `GENERAL`."""

    @property
    def url(self) -> str:
        """Where its requests go."""

    @property
    def unusable(self) -> str | None:
        """Why it cannot be asked as things are set, such as for want of a key."""

    def search(self, name: str) -> list[Entity]:
        """The things that the name could mean, in the authority's order."""

    def fetch(self, keys: Sequence[str]) -> Mapping[str, Entity | None]:
        """By the key that was asked for. None means that there is no such id."""


@dataclass(frozen=True, slots=True)
class NameInUse:
    """How the store uses a name: what a choice among candidates has to go on."""

    name: str
    aliases: tuple[str, ...]
    # Claims that mention it, and the other subjects of those claims and their documents.
    claims: tuple[str, ...]
    neighbours: tuple[str, ...]
    subject_class: str | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """Candidates with the chance that each is right, best first. `chosen` is None to abstain."""

    ranked: tuple[tuple[Entity, float], ...]
    chosen: Entity | None
    why: str
