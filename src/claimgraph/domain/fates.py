"""What became of a claim that is no longer believed."""

from datetime import datetime

from claimgraph.domain.base import Model
from claimgraph.domain.status import Status, StatusReason


class Successor(Model):
    id: str
    content: str


class Fate(Model):
    """A particle's retirement. It is told even to a view from before it."""

    status: Status
    status_reason: StatusReason
    retired_at: datetime
    event_id: str
    actor: str
    reason: str | None
    replaced_by: list[Successor]

    def __str__(self) -> str:
        why = self.status_reason.lower().replace("_", " ")
        said = f": {self.reason}" if self.reason else ""
        successors = "; ".join(f"“{new.content}” ({new.id[:8]})" for new in self.replaced_by)
        return (
            f"retired {self.retired_at:%Y-%m-%d %H:%M:%SZ} by {self.actor} ({why}{said})"
            f"{successors and f', replaced by {successors}'}"
        )
