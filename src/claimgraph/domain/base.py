"""The base of all models, and the field types that they share."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from claimgraph.domain.limits import MAX_NAME_CHARS

SHARED = "shared"


class Model(BaseModel):
    """An immutable record that refuses unknown fields."""

    # Validators are built on first use, so a command pays only for the models it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def text_up_to(limit: int) -> StringConstraints:
    """Text that is not blank. A length check also makes pydantic refuse lone surrogates."""
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=limit)


def _check_label(label: str) -> str:
    if not re.fullmatch(r"\w[\w.:/@-]*", label):
        raise ValueError("a visibility label is letters, digits and . : / @ - _ only")
    return label


Probability = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
ShortText = Annotated[str, text_up_to(MAX_NAME_CHARS)]
Label = Annotated[ShortText, AfterValidator(_check_label)]
