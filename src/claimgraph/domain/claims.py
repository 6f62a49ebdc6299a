"""A claim as an extractor or an asserter states it, before the store gives it an identity."""

import hashlib
import json
import unicodedata
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, Field, FiniteFloat, JsonValue, model_validator

from claimgraph.domain import limits
from claimgraph.domain.base import Model, Probability, ShortText, text_up_to
from claimgraph.domain.external_ids import ExternalKey
from claimgraph.domain.names import Name
from claimgraph.domain.times import Instant


class Modality(StrEnum):
    """Whether a claim can be true or false."""

    FALSIFIABLE = "FALSIFIABLE"
    EVALUATIVE = "EVALUATIVE"
    EXPERIENTIAL = "EXPERIENTIAL"
    CONSTITUTIVE = "CONSTITUTIVE"


class Polarity(StrEnum):
    """Whether the source stands behind a claim, rejects it, or only supposes it."""

    ASSERTED = "ASSERTED"
    DECLINED = "DECLINED"
    HYPOTHETICAL = "HYPOTHETICAL"


class Scope(StrEnum):
    """Whether a claim is about the world or about its own document."""

    WORLD = "WORLD"
    DOCUMENT_META = "DOCUMENT_META"


class Uncertainty(StrEnum):
    """Whether more evidence could settle a claim (EPISTEMIC) or not (ALEATORY)."""

    EPISTEMIC = "EPISTEMIC"
    ALEATORY = "ALEATORY"


class Role(StrEnum):
    """The part that a subject plays in a claim."""

    SUBJECT = "subject"
    OBJECT = "object"
    OTHER = "other"


class Topic(Model):
    """Something that a source names, with whatever the source gives to identify it."""

    name: Name
    aliases: tuple[Name, ...] = ()
    external_ids: tuple[ExternalKey, ...] = ()
    # What a catalogue says of the thing that the first of those ids names.
    description: ShortText | None = None
    subject_class: ShortText | None = None
    # The ids that the catalogue now redirects to that one.
    former_ids: tuple[ExternalKey, ...] = ()


class Mention(Model):
    """One claim's reference to a topic. `text` is the wording that the claim uses."""

    topic: Topic
    text: Name
    role: Role = Role.OTHER

    @classmethod
    def of(cls, name: str, role: Role = Role.OTHER, text: str | None = None) -> Self:
        return cls(topic=Topic(name=name), text=text or name, role=role)


def _check_content(content: str) -> str:
    if not any(character.isalnum() for character in content):
        raise ValueError("a claim needs at least one letter or digit")
    return content


Text = Annotated[str, text_up_to(limits.MAX_CLAIM_CHARS)]
Content = Annotated[Text, AfterValidator(_check_content)]


class Triple(Model):
    """A claim's predicate and object. Its subject is the mention whose role is `subject`."""

    predicate: ShortText
    object_text: Text
    object_number: FiniteFloat | None = None
    object_unit: ShortText | None = None
    object_date: Instant | None = None


def _check_properties(properties: dict[str, JsonValue]) -> dict[str, JsonValue]:
    text = json.dumps(properties, allow_nan=False, ensure_ascii=False)
    if len(text) > limits.MAX_PROPERTIES_CHARS:
        raise ValueError(f"at most {limits.MAX_PROPERTIES_CHARS:,} characters of JSON")
    text.encode()  # A lone surrogate raises here, and not in a later reader.
    return properties


Properties = Annotated[dict[str, JsonValue], AfterValidator(_check_properties)]


class Claim(Model):
    """One statement that stands alone, and how its source holds it."""

    content: Content
    confidence: Probability
    mentions: tuple[Mention, ...] = Field((), max_length=limits.MAX_SUBJECTS_PER_CLAIM)
    modality: Modality = Modality.FALSIFIABLE
    polarity: Polarity = Polarity.ASSERTED
    scope: Scope = Scope.WORLD
    uncertainty: Uncertainty = Uncertainty.EPISTEMIC
    valid_from: Instant | None = None
    valid_until: Instant | None = None
    triple: Triple | None = None
    tags: tuple[ShortText, ...] = Field((), max_length=limits.MAX_TAGS)
    properties: Properties | None = None

    @model_validator(mode="after")
    def _check_validity(self) -> Self:
        if self.valid_from and self.valid_until and self.valid_until <= self.valid_from:
            raise ValueError("a claim's validity must end after it begins")
        return self

    @property
    def searchable(self) -> bool:
        """Whether a query finds the claim without being asked to look wider."""
        return self.polarity is Polarity.ASSERTED and self.scope is Scope.WORLD


def content_key(content: str) -> str:
    """The key that exact repeats share: spacing and final stops aside, the wording is equal."""
    spaced = " ".join(unicodedata.normalize("NFC", content).split())
    return hashlib.sha256(spaced.rstrip(".!。！ ").encode(errors="replace")).hexdigest()[:32]
