"""A sentence encoder on ONNX Runtime: mean-pooled, unit-length token vectors."""

import hashlib
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numpy as np

from claimgraph.domain.embedding import EmbeddingProfile, Vector
from claimgraph.domain.errors import InvalidConfig
from claimgraph.downloads import Downloader
from claimgraph.providers.onnx_models import TOKENIZER, ModelFiles, OnnxModel
from claimgraph.settings import DEFAULT_EMBEDDING_MODEL

_WEIGHTS = "onnx/model_quantized.onnx"
_MAX_TOKENS = 256

# The standard's reference profile, held to one revision so that stored vectors stay comparable.
_DEFAULT_PROFILE = EmbeddingProfile(model="all-MiniLM-L6-v2", dim=384)
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_DEFAULT_SUMS = {
    _WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}


class OnnxEmbedder:
    """`model` is a Hugging Face repository or a folder with the same layout."""

    def __init__(self, model: str, cache: Path, downloader: Downloader) -> None:
        self._model = model
        is_pinned = model == DEFAULT_EMBEDDING_MODEL
        self._files = ModelFiles(
            model,
            "embedding",
            "CLAIMGRAPH_EMBEDDING_MODEL",
            _DEFAULT_SUMS if is_pinned else dict.fromkeys(_DEFAULT_SUMS),
            _DEFAULT_REVISION if is_pinned else "main",
        )
        self._cache = cache
        self._downloader = downloader
        self._loading = threading.Lock()
        self._loaded: _Encoder | None = None
        self._threads = ThreadPoolExecutor(os.cpu_count(), "embed")

    @cached_property
    def profile(self) -> EmbeddingProfile:
        if self._model == DEFAULT_EMBEDDING_MODEL:
            return _DEFAULT_PROFILE
        dim = len(self._encoder().embed("width"))
        # Other weights under the same name are another space, so the name carries their sum.
        digest = hashlib.sha256((self._folder() / _WEIGHTS).read_bytes()).hexdigest()
        return EmbeddingProfile(model=f"{Path(self._model).name}@{digest[:8]}", dim=dim)

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        # A quantised model's vectors shift with their batch, so each text runs alone.
        embed = self._encoder().embed
        return [embed(texts[0])] if len(texts) == 1 else list(self._threads.map(embed, texts))

    def word_rank(self, word: str) -> int | None:
        return self._encoder().word_rank(word)

    def _encoder(self) -> "_Encoder":
        with self._loading:
            if self._loaded is None:
                folder = self._folder()
                try:
                    self._loaded = _Encoder(folder)
                except Exception as error:  # ONNX Runtime's errors share no narrower base.
                    raise InvalidConfig(
                        f"The embedding model in {folder} cannot be loaded: {error}",
                        f"It needs {self._files.listing}.",
                    ) from error
            return self._loaded

    def _folder(self) -> Path:
        return self._files.folder(self._cache, self._downloader)


class _Encoder:
    def __init__(self, folder: Path) -> None:
        self._model = OnnxModel(folder, _WEIGHTS, _MAX_TOKENS)
        # Vocabularies list symbols and letters first, and then words by falling frequency.
        self._first_word = self._model.tokenizer.token_to_id("the") or 0

    def embed(self, text: str) -> Vector:
        pooled = self._model.run(text).sum(axis=0)
        unit: Vector = pooled / np.linalg.norm(pooled)
        return unit

    def word_rank(self, word: str) -> int | None:
        token = self._model.tokenizer.token_to_id(word)
        return None if token is None or token < self._first_word else token - self._first_word
