"""The embedding space that a store's vectors occupy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeAlias

from claimgraph.domain.base import Model
from claimgraph.domain.errors import EmbeddingMismatch

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vector: TypeAlias = "NDArray[np.float32]"


class EmbeddingProfile(Model):
    model: str
    dim: int
    normalization: str = "l2"

    def __str__(self) -> str:
        return f"{self.model} ({self.dim} dimensions)"


class Embedder(Protocol):
    """A sentence encoder. It loads on first use, and its methods block."""

    @property
    def profile(self) -> EmbeddingProfile: ...

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        """One unit vector for each text, which depends on that text alone."""

    def word_rank(self, word: str) -> int | None:
        """The word's place in the vocabulary, commonest first; None if it is not there."""


def require_same_space(stored: EmbeddingProfile | None, used: EmbeddingProfile) -> None:
    """Refuse to mix vectors. `stored` is None while the store is between two models."""
    if stored is None:
        raise EmbeddingMismatch(
            "The store is part way through a change of embedding model.",
            "Wait for `claimgraph db reembed`, or run it again if it was interrupted.",
        )
    if stored != used:
        raise EmbeddingMismatch(
            f"The store was embedded with {stored}, but the model now set is {used}.",
            "Run `claimgraph db reembed`, or set CLAIMGRAPH_EMBEDDING_MODEL back.",
        )
