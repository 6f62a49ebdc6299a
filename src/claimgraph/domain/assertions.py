"""A direct assertion: all that a caller may say of a claim. The store sets the rest."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Self, TextIO

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    ValidationError,
    model_validator,
)
from pydantic.alias_generators import to_camel

from claimgraph.domain import limits
from claimgraph.domain.base import SHARED, Label, Model, Probability, ShortText, text_up_to
from claimgraph.domain.claims import (
    Claim,
    Content,
    Mention,
    Properties,
    Role,
    Text,
    Topic,
    Triple,
    Uncertainty,
)
from claimgraph.domain.errors import InvalidInput, NotAllowed, describe
from claimgraph.domain.external_ids import ExternalKey
from claimgraph.domain.names import Name
from claimgraph.domain.times import Instant

DEFAULT_CONFIDENCE = 0.8
# The standard's ceiling on a confidence that its asserter reports.
MAX_CONFIDENCE = 0.9


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number from 0 to 1")
    return value


class _Input(Model):
    """Takes camelCase names, as GraphQL does. Null and blank both mean "not given"."""

    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: value for name, value in data.items() if value not in (None, "")}
        return data


class SubjectInput(_Input):
    name: Name = Field(description="The name, as the claim uses it.")
    external_id: ExternalKey | None = Field(None, description="NAMESPACE:ID, such as wikidata:Q90.")
    role: Role | None = Field(
        None, description="By default the first is the claim's subject, and the rest are `other`."
    )


class SourceInput(_Input):
    uri: Annotated[str, text_up_to(limits.MAX_URI_CHARS)] | None = Field(
        None, description="Where the claim was found. It is recorded, not fetched."
    )
    excerpt: Annotated[str, text_up_to(limits.MAX_EXCERPT_CHARS)] | None = Field(
        None, description="The words that support the claim."
    )
    published_at: Instant | None = Field(None, description="When the source was published.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.uri or self.excerpt):
            raise ValueError("a source needs a uri or an excerpt")
        return self


class TripleInput(_Input):
    predicate: ShortText = Field(description="The relation or property.")
    object_text: Text = Field(description="The object, as text.")
    object_number: FiniteFloat | None = Field(None, description="The object as a number.")
    object_unit: ShortText | None = Field(None, description="That number's unit.")
    object_date: Instant | None = Field(None, description="The object as a date.")


class AssertionInput(_Input):
    content: Content = Field(description="One claim that stands alone.")
    subjects: tuple[SubjectInput, ...] = Field(
        (), max_length=limits.MAX_SUBJECTS_PER_CLAIM, description="What the claim is about."
    )
    confidence: Annotated[Probability, BeforeValidator(_not_a_flag)] = Field(
        DEFAULT_CONFIDENCE,
        description=f"From 0 to 1; {DEFAULT_CONFIDENCE} if not given. Capped at {MAX_CONFIDENCE}.",
    )
    source: SourceInput | None = Field(None, description="Required, unless premises are given.")
    premises: tuple[ShortText, ...] = Field(
        (), max_length=limits.MAX_PREMISES, description="The particles that an inference rests on."
    )
    visibility: Label | None = Field(
        None, description="Who may see it: `shared` by default, or its premises' private label."
    )
    uncertainty_nature: Uncertainty = Field(
        Uncertainty.EPISTEMIC, description="ALEATORY if no evidence could settle it."
    )
    valid_from: Instant | None = Field(None, description="When it began to hold in the world.")
    valid_until: Instant | None = Field(None, description="When it ceases to hold.")
    triple: TripleInput | None = Field(None, description="The claim as predicate and object.")
    tags: tuple[ShortText, ...] = Field((), max_length=limits.MAX_TAGS, description="Free labels.")
    properties: Properties | None = Field(None, description="Any JSON object; it reads back equal.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.source) == bool(self.premises):
            raise ValueError("give either a source (a uri or an excerpt) or premises")
        if self.valid_from and self.valid_until and self.valid_until <= self.valid_from:
            raise ValueError("validUntil must be later than validFrom")
        return self

    def claim(self) -> Claim:
        mentions = [
            Mention(
                topic=Topic(
                    name=subject.name,
                    external_ids=(subject.external_id,) if subject.external_id else (),
                ),
                text=subject.name,
                role=subject.role or (Role.OTHER if place else Role.SUBJECT),
            )
            for place, subject in enumerate(self.subjects)
        ]
        return Claim(
            content=self.content,
            confidence=min(self.confidence, MAX_CONFIDENCE),
            mentions=tuple(mentions),
            uncertainty=self.uncertainty_nature,
            valid_from=self.valid_from,
            valid_until=self.valid_until,
            triple=self.triple and Triple(**dict(self.triple)),
            tags=self.tags,
            properties=self.properties,
        )


def parse_assertion(value: object) -> AssertionInput | InvalidInput:
    """The assertion that a JSON value states, or what is wrong with it."""
    if not isinstance(value, dict):
        return InvalidInput("An assertion is one JSON object.")
    try:
        return AssertionInput.model_validate(value)
    except ValidationError as error:
        return InvalidInput(f"{describe(error)}.")


def read_json_lines(stream: TextIO) -> Iterator[tuple[int, AssertionInput | InvalidInput]]:
    """Each line that is not blank, with its number. Memory use does not grow with the stream."""
    limit = limits.MAX_ASSERTION_CHARS
    for number, line in enumerate(iter(lambda: stream.readline(limit + 1), ""), start=1):
        if number == 1 and "\0" in line[:4]:
            raise InvalidInput("The input is UTF-16 or binary.", "Save it as UTF-8.")
        if len(line) > limit:
            while line and not line.endswith("\n"):
                line = stream.readline(limit)
            yield number, InvalidInput(f"The line is longer than {limit:,} characters.")
        elif line.strip():
            try:
                yield number, parse_assertion(json.loads(line.lstrip("\ufeff")))
            except (ValueError, RecursionError) as error:
                reason = error.msg if isinstance(error, json.JSONDecodeError) else "too large"
                yield number, InvalidInput(f"The line is not one JSON object: {reason}.")


def inference_label(asked: str | None, premise_labels: Iterable[str]) -> str:
    """An inference takes its premises' private label, so that it cannot give them away."""
    private = {label for label in (asked, *premise_labels) if label and label != SHARED}
    if len(private) > 1:
        raise NotAllowed(f"An inference cannot join the labels {' and '.join(sorted(private))}.")
    return private.pop() if private else SHARED
