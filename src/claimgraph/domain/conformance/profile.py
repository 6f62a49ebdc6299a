"""The standard's two conformance files, as far as the product reads them."""

from enum import StrEnum
from typing import Any, Self

import yaml
from pydantic import ConfigDict, Field, FiniteFloat, ValidationError

from claimgraph.domain.base import Model
from claimgraph.domain.embedding import EmbeddingProfile
from claimgraph.domain.errors import InvalidInput, describe

# YAML references can nest, so that a short file stands for an enormous one.
_MAX_REFERENCES = 20


class Level(StrEnum):
    """L2 is the standard's arithmetic and rules. L3 is the similarity of embeddings."""

    L2 = "L2"
    L3 = "L3"


class _Part(Model):
    """The files also hold notes for the standard's own engine."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class Constant(_Part):
    name: str
    value: FiniteFloat
    level: str
    spec: str | None = None


class DecayRow(_Part):
    half_life_days: FiniteFloat
    floor: FiniteFloat


class DecayTable(_Part):
    sources: dict[str, DecayRow]


class Embeddings(_Part):
    reference: EmbeddingProfile


class Profile(_Part):
    profile_version: str
    float_tolerance: FiniteFloat = Field(ge=0)
    embedding_profile: Embeddings
    similarity_vectors_ref: str
    constants: list[Constant]
    similarity_thresholds: list[Constant]
    recency_decay: DecayTable
    formulas: dict[str, str]
    # Each vector is read by itself, so that a malformed one fails alone.
    test_vectors: dict[str, list[dict[str, Any]]]

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            if sum(isinstance(t, yaml.AliasToken) for t in yaml.scan(text)) > _MAX_REFERENCES:
                raise ValueError(f"it uses more than {_MAX_REFERENCES} references")
            return cls.model_validate(yaml.safe_load(text))
        except ValidationError as error:
            raise InvalidInput(f"That is no conformance profile: {describe(error)}.") from error
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            problem = " ".join(str(error).split())
            raise InvalidInput(f"The profile cannot be read as YAML: {problem}.") from error


class Band(_Part):
    id: str
    text_a: str
    text_b: str
    band: tuple[FiniteFloat, FiniteFloat]


class Passage(_Part):
    id: str
    text: str


class TopK(_Part):
    id: str
    query: str
    corpus: list[Passage]
    k: int = Field(ge=1)
    expected_topk: list[str] = Field(min_length=1)


class SimilarityVectors(_Part):
    # Kept, so that a family that the product does not know is seen.
    model_config = ConfigDict(extra="allow")

    pairs: list[Band]
    topk: list[TopK]

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            raise InvalidInput(f"Those are no similarity vectors: {describe(error)}.") from error
