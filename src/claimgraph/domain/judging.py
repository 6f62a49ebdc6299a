"""The contract between the platform and whatever decides that two claims disagree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from claimgraph.domain.claims import Role, Triple
from claimgraph.domain.times import BEGINNING, END


@dataclass(frozen=True, slots=True)
class Referent:
    """A subject as one claim refers to it. `mention` need not occur in the claim's wording."""

    subject_id: str
    mention: str
    role: Role


@dataclass(frozen=True, slots=True)
class Statement:
    """All that a judge is told of a claim."""

    content: str
    referents: tuple[Referent, ...] = ()
    triple: Triple | None = None
    valid_from: datetime | None = None
    valid_until: datetime | None = None

    def overlaps(self, other: "Statement") -> bool:
        """Whether there is a time at which both are said to hold."""
        start = max(self.valid_from or BEGINNING, other.valid_from or BEGINNING)
        return start < min(self.valid_until or END, other.valid_until or END)


class Clash(StrEnum):
    """What two claims disagree on. Only a model finds a clash of MEANING."""

    NUMBER = "NUMBER"
    DATE = "DATE"
    VALUE = "VALUE"
    NEGATION = "NEGATION"
    MEANING = "MEANING"


class RuleJudge(Protocol):
    """Needs no model. Its answers depend on the statements alone, and not on their order."""

    def slots(self, statement: Statement) -> Mapping[str, str]:
        """Short keys for the questions that a claim answers, each with one for its answer.

        Two claims that `clash` share a slot in which their answers differ or are empty, so an
        index of slots finds every rival.
        """

    def clash(self, first: Statement, second: Statement) -> Clash | None: ...

    def restates(self, first: Statement, second: Statement) -> bool:
        """Whether both give the same figure or date for the same thing, however they word it."""

    def differs(self, first: Statement, second: Statement) -> bool:
        """Whether a number, date, name or negation shows that they are not one claim."""


class Verdict(StrEnum):
    """How a model reads a pair of claims."""

    CONTRADICTION = "CONTRADICTION"
    PARAPHRASE = "PARAPHRASE"
    DISTINCT = "DISTINCT"
    UNSURE = "UNSURE"


class PairJudge(Protocol):
    """A model that reads the pairs that the rules leave open."""

    @property
    def name(self) -> str:
        """`provider:model`, as recorded with its verdicts."""

    @property
    def pairs_per_call(self) -> int | None:
        """How many pairs one paid call takes. None if it runs here, at no cost."""

    async def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Verdict | None]:
        """A verdict for each pair, in at most one call. None where the reply gave none.

        Raises `ModelUnavailable` when no further call can be expected to work.
        """
