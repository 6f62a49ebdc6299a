"""When a claim may be given dates between which it holds.

A wrong end date silently retires a true claim, while a missing one only lets it age. So every
doubt is settled by leaving the claim undated.
"""

from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from claimgraph.domain.base import Probability, ShortText
from claimgraph.domain.names import fold
from claimgraph.domain.times import END, as_utc

MIN_BOUNDARY_CONFIDENCE = 0.8

# The start of a whole day. A bare year is refused: it would pass for the first of January.
Day = Annotated[datetime, BeforeValidator(lambda day: as_utc(date.fromisoformat(str(day))))]


class Validity(BaseModel, defer_build=True):
    """The boundaries that a model proposes, with the source's words that set them."""

    cue: ShortText
    first_day: Day | None = None
    last_day: Day | None = None
    confidence: Probability

    def interval(self, source: str, now: datetime) -> tuple[datetime | None, datetime | None]:
        """`valid_from` and `valid_until`, which is the instant when the last day is over.

        Both are None unless the cue is in the source, the model is sure, and any end is
        after both the beginning and `now`.
        """
        cue = fold(self.cue)
        if self.confidence < MIN_BOUNDARY_CONFIDENCE or not cue or cue not in fold(source):
            return None, None
        if self.last_day is None or self.last_day >= END:
            return self.first_day, None
        until = self.last_day + timedelta(days=1)
        if until <= max(now, self.first_day or now):
            return None, None
        return self.first_day, until
