"""The JSON Schema of a reply.

It keeps to what Claude and OpenAI's strict mode both accept: closed objects, every field
required, few unions, and no bounds. Bounds are checked claim by claim when the reply is read.
"""

from enum import StrEnum
from typing import Any

from claimgraph.domain.claims import Modality, Polarity, Role, Scope, Uncertainty

Schema = dict[str, Any]

_TEXT = {"type": "string"}
_NUMBER = {"type": "number"}


def _record(**fields: Schema) -> Schema:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def _list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _one_of(choices: type[StrEnum]) -> Schema:
    return {"type": "string", "enum": [choice.value for choice in choices]}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


_TRIPLE = _or_null(
    _record(
        predicate=_TEXT,
        object=_TEXT,
        number=_or_null(_NUMBER),
        unit=_or_null(_TEXT),
        date=_or_null(_TEXT),
    )
)

# A model writes the fields in this order: the evidence first, its judgement of it afterwards.
_CLAIM = _record(
    quote=_TEXT,
    content=_TEXT,
    subjects=_list_of(_record(name=_TEXT, wording=_TEXT, role=_one_of(Role))),
    modality=_one_of(Modality),
    polarity=_one_of(Polarity),
    scope=_one_of(Scope),
    uncertainty=_one_of(Uncertainty),
    confidence=_NUMBER,
    validity=_or_null(
        _record(cue=_TEXT, first_day=_or_null(_TEXT), last_day=_or_null(_TEXT), confidence=_NUMBER)
    ),
    triple=_TRIPLE,
)

REPLY_SCHEMA = _record(claims=_list_of(_CLAIM))
TRIPLES_SCHEMA = _record(triples=_list_of(_record(claim={"type": "integer"}, triple=_TRIPLE)))
