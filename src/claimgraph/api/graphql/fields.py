"""What the schema's modules share: described fields and arguments, and the enums."""

from collections.abc import Callable
from typing import Any, TypeVar

import strawberry
from pydantic import BaseModel

from claimgraph.domain import claims, records, status

Resolver = TypeVar("Resolver")


def about(description: str) -> Any:
    """An output field that is read from the attribute of the same name."""
    return strawberry.field(description=description)


def resolved(description: str) -> Callable[[Resolver], Resolver]:
    """Decorates a method that is an output field."""
    decorator: Callable[[Resolver], Resolver] = strawberry.field(description=description)
    return decorator


def given(model: type[BaseModel], name: str) -> Any:
    """An input field that its request model describes. It is null unless required."""
    field = model.model_fields[name]
    if field.is_required():
        return strawberry.field(description=field.description)
    return strawberry.field(description=field.description, default=strawberry.UNSET)


def argument(model: type[BaseModel], name: str) -> Any:
    """An argument that its request model describes."""
    return strawberry.argument(description=model.model_fields[name].description)


def stated(value: Any) -> dict[str, Any]:
    """The fields of an input object that are neither absent nor null."""
    return {name: item for name, item in plain(value or {}).items() if item is not None}


def plain(value: Any) -> Any:
    """An input object as the dictionaries and lists that a request model takes."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if hasattr(value, "__strawberry_definition__") and hasattr(value, "__dataclass_fields__"):
        fields = vars(value).items()
        return {name: plain(item) for name, item in fields if item is not strawberry.UNSET}
    return value


for _enum in (
    claims.Modality,
    claims.Polarity,
    claims.Role,
    claims.Scope,
    claims.Uncertainty,
    records.LookupOutcome,
    status.Status,
    status.StatusReason,
):
    strawberry.enum(_enum, description=_enum.__doc__)
