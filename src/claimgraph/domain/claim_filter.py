"""What a read may ask of a claim, beyond the view."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Self

from pydantic import Field, model_validator

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.claims import Modality, Uncertainty
from claimgraph.domain.limits import MAX_TAGS
from claimgraph.domain.times import span_of

_NUMBER = re.compile(
    r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d\d?)?)\s*(\D*)"
)
_VALUE = "a number, with or without a unit, or a year, month, day or time"


@dataclass(frozen=True, slots=True)
class Comparand:
    """The ways to read a value that objects are compared with. 1921 is a number and a year."""

    text: str
    number: float | None
    unit: str | None
    start: datetime | None
    end: datetime | None
    # If it has a unit, the number in each of the store's units that measure the same thing.
    in_units: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, text: str) -> Self:
        start = end = None
        with suppress(ValueError):
            # Python would also take a plain number of eight digits for a date.
            if re.match(r"\d{4}($|-)", text):
                start, end = span_of(text)
                end = max(end, start + timedelta.resolution)
        if written := _NUMBER.fullmatch(text):
            number = float(written[1].replace(",", ""))
            return cls(text.lower(), number, written[2] or None, start, end)
        return cls(text.lower(), None, None, start, end)


class ClaimFilter(Model):
    tags: tuple[ShortText, ...] = Field(
        (),
        max_length=MAX_TAGS,
        description="Claims that have, or whose source has, one of these tags or one beneath it.",
    )
    include_ancestors: bool = Field(False, description="Also the tags above those.")
    predicate: ShortText | None = Field(None, description="The triple's predicate, in any case.")
    object_eq: ShortText | None = Field(None, description=f"Its object is this text, or {_VALUE}.")
    object_gt: ShortText | None = Field(None, description=f"Its object is more: {_VALUE}.")
    object_lt: ShortText | None = Field(None, description=f"Its object is less: {_VALUE}.")
    object_contains: ShortText | None = Field(None, description="Its object holds this text.")
    uncertainty_nature: Uncertainty | None = Field(None, description="Only this kind.")
    recency_window_days: int | None = Field(
        None,
        ge=0,
        le=500_000,
        description="Only claims with a source published in these last days.",
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        for sign, value in self.comparisons():
            if sign != "=" and value.number is None and value.start is None:
                raise ValueError(f"{value.text!r} cannot be ordered: give {_VALUE}")
        if self.include_ancestors and not self.tags:
            raise ValueError("the ancestors are those of a tag, so give one")
        return self

    def comparisons(self) -> list[tuple[str, Comparand]]:
        given = {"=": self.object_eq, ">": self.object_gt, "<": self.object_lt}
        return [(sign, Comparand.of(text)) for sign, text in given.items() if text]

    @property
    def structural(self) -> bool:
        """Whether only a claim with a triple can pass."""
        return bool(self.predicate or self.object_contains or self.comparisons())


class ClaimScope(Model):
    """The claims that a question, a listing or a count is over."""

    subject: ShortText | None = Field(
        None, description="Only claims about this subject: an id, a name or NAMESPACE:ID."
    )
    include_document_meta: bool = Field(
        False, description="Include claims about a source's own structure."
    )
    include_non_asserted: bool = Field(
        False, description="Include what a source rejects or only supposes."
    )
    assertion_modality: Modality | None = Field(None, description="Only claims of this kind.")
    where: ClaimFilter = Field(default_factory=ClaimFilter, description="Tags, triples and dates.")
