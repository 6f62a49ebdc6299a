"""Turn a model's reply into candidates. A bad claim costs that claim, not its neighbours."""

import json
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError, WrapValidator
from pydantic import ValidatorFunctionWrapHandler as Handler

from claimgraph.domain import limits
from claimgraph.domain.base import Probability, ShortText, text_up_to
from claimgraph.domain.claims import (
    Claim,
    Content,
    Mention,
    Modality,
    Polarity,
    Role,
    Scope,
    Triple,
    Uncertainty,
)
from claimgraph.domain.errors import describe
from claimgraph.domain.extraction import Candidate, Extraction, Passage, Rejection
from claimgraph.domain.names import Name, name_key
from claimgraph.extractors.general.non_entities import is_non_entity
from claimgraph.extractors.general.validity import Day, Validity

_MAX_REJECTED_CHARS = 500


def _none_if_invalid(value: object, validate: Handler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


# Marks a part that a claim can do without.
_Dispensable = WrapValidator(_none_if_invalid)
# Even with a schema, models let the case of an enum drift.
_Upper = BeforeValidator(lambda value: str(value).strip().upper())
_Lower = BeforeValidator(lambda value: str(value).strip().lower())


class _Subject(BaseModel, defer_build=True):
    name: Name
    wording: Annotated[Name | None, _Dispensable] = None
    role: Annotated[Role | None, _Lower, _Dispensable] = None


class OfferedTriple(BaseModel, defer_build=True, allow_inf_nan=False, coerce_numbers_to_str=True):
    predicate: ShortText
    object: Content
    number: Annotated[float | None, _Dispensable] = None
    unit: Annotated[ShortText | None, _Dispensable] = None
    date: Annotated[Day | None, _Dispensable] = None

    def to_triple(self) -> Triple:
        return Triple(
            predicate=self.predicate,
            object_text=self.object,
            object_number=self.number,
            object_unit=self.unit,
            object_date=self.date,
        )


class _Offer(BaseModel, defer_build=True):
    """A claim as the model wrote it. Other fields, such as an external id, are ignored."""

    quote: Annotated[str, text_up_to(limits.MAX_EXCERPT_CHARS)]
    content: Content
    confidence: Probability
    subjects: tuple[_Subject, ...] = ()
    modality: Annotated[Modality, _Upper] = Modality.FALSIFIABLE
    polarity: Annotated[Polarity, _Upper] = Polarity.ASSERTED
    scope: Annotated[Scope, _Upper] = Scope.WORLD
    uncertainty: Annotated[Uncertainty, _Upper] = Uncertainty.EPISTEMIC
    validity: Annotated[Validity | None, _Dispensable] = None
    triple: Annotated[OfferedTriple | None, _Dispensable] = None


def read_reply(text: str, passage: Passage, offset: int, now: datetime) -> Extraction | None:
    """The claims in a reply about the chunk from `offset` on; None if it is no list of claims."""
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError):
        return None
    items = reply.get("claims") if isinstance(reply, dict) else None
    if not isinstance(items, list) or (items and not any(isinstance(i, dict) for i in items)):
        return None

    candidates, rejections = [], []
    for item in items:
        if not isinstance(item, dict):
            rejections.append(Rejection(_excerpt(item), "invalid claim: not a JSON object"))
            continue
        try:
            offer = _Offer.model_validate(item)
            candidates.append(Candidate(_claim(offer, passage, now), offer.quote, offset))
        except ValidationError as error:
            offered = _excerpt(item.get("content") or item)
            rejections.append(Rejection(offered, f"invalid claim: {describe(error)}"))
    return Extraction(tuple(candidates), tuple(rejections))


def _claim(offer: _Offer, passage: Passage, now: datetime) -> Claim:
    mentions = _mentions(offer, passage)
    valid_from, valid_until = (
        offer.validity.interval(passage.chunk.text, now) if offer.validity else (None, None)
    )
    triple = None
    # A triple takes its subject from the mentions, so it means nothing without exactly one.
    if offer.triple and sum(mention.role is Role.SUBJECT for mention in mentions) == 1:
        triple = offer.triple.to_triple()
    return Claim(
        content=offer.content,
        confidence=offer.confidence,
        mentions=mentions,
        modality=offer.modality,
        polarity=offer.polarity,
        scope=offer.scope,
        uncertainty=offer.uncertainty,
        valid_from=valid_from,
        valid_until=valid_until,
        triple=triple,
    )


def _mentions(offer: _Offer, passage: Passage) -> tuple[Mention, ...]:
    """One mention per name, in its strongest role, without the names that are not entities."""
    # Whatever its shape, a name is an entity if it is the document's topic or already a subject.
    topic = (passage.topic.name, *passage.topic.aliases) if passage.topic else ()
    topic_keys = {name_key(name) for name in topic}
    by_strength = list(Role)
    mentions: dict[str, Mention] = {}
    for subject in offer.subjects:
        key, role = name_key(subject.name), subject.role or Role.OTHER
        if is_non_entity(subject.name) and key not in topic_keys and key not in passage.known_names:
            continue
        if key not in mentions or by_strength.index(role) < by_strength.index(mentions[key].role):
            mentions[key] = Mention.of(subject.name, role, subject.wording)
    return tuple(mentions.values())


def _excerpt(offered: object) -> str:
    # Encoding replaces a lone surrogate, which could be neither stored nor printed.
    return str(offered)[:_MAX_REJECTED_CHARS].encode(errors="replace").decode()
