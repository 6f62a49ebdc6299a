"""A local entailment model as the judge of pairs. It runs on ONNX Runtime, at no cost."""

import asyncio
import json
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from claimgraph.domain.errors import DownloadFailed, ModelUnavailable
from claimgraph.domain.judging import Statement, Verdict
from claimgraph.downloads import Downloader
from claimgraph.judges.rules.difference import share_their_frame
from claimgraph.providers.onnx_models import TOKENIZER, ModelFiles, OnnxModel

_WEIGHTS = "onnx/model.onnx"
_CONFIG = "config.json"
_MAX_TOKENS = 512
# How sure the model must be, reading the pair one way and reading it the other.
_SURE = 0.9
_ENTAILED = 0.9
_EVEN = 0.5


class NliJudge:
    """A `PairJudge`. `model` is a Hugging Face repository or a folder with the same layout."""

    pairs_per_call = None

    def __init__(self, model: str, cache: Path, downloader: Downloader) -> None:
        names = dict.fromkeys((_WEIGHTS, TOKENIZER, _CONFIG))
        self._files = ModelFiles(model, "entailment", "CLAIMGRAPH_NLI_MODEL", names)
        self._cache = cache
        self._downloader = downloader
        self._loading = threading.Lock()
        self._loaded: _Classifier | None = None

    @property
    def name(self) -> str:
        return f"nli:{self._files.model}"

    async def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Verdict | None]:
        return await asyncio.to_thread(self._judge_all, pairs) if pairs else []

    def _judge_all(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Verdict | None]:
        classifier = self._classifier()
        with ThreadPoolExecutor(os.cpu_count(), "nli") as threads:
            return list(threads.map(lambda pair: _verdict(classifier, *pair), pairs))

    def _classifier(self) -> "_Classifier":
        with self._loading:
            if self._loaded is None:
                try:
                    folder = self._files.folder(self._cache, self._downloader)
                    self._loaded = _Classifier(folder)
                except DownloadFailed as error:
                    raise ModelUnavailable(error.message, error.hint) from error
                except Exception as error:  # ONNX Runtime's errors share no narrower base.
                    raise ModelUnavailable(
                        f"The entailment model {self._files.model} cannot be loaded: {error}",
                        f"It needs {self._files.listing}, which must have the labels "
                        "contradiction and entailment.",
                    ) from error
            return self._loaded


class _Classifier:
    def __init__(self, folder: Path) -> None:
        labels = json.loads((folder / _CONFIG).read_text(encoding="utf-8"))["id2label"]
        places = {label.lower(): int(place) for place, label in labels.items()}
        self._places = places["contradiction"], places["entailment"]
        self._model = OnnxModel(folder, _WEIGHTS, _MAX_TOKENS)

    def chances(self, premise: str, hypothesis: str) -> tuple[float, float]:
        """That the premise contradicts the hypothesis, and that it entails it."""
        logits = self._model.run((premise, hypothesis))
        weights = np.exp(logits - logits.max())
        contradiction, entailment = (float(weights[at] / weights.sum()) for at in self._places)
        return contradiction, entailment


def _verdict(classifier: _Classifier, first: Statement, second: Statement) -> Verdict:
    """The model reads the pair both ways round, so the order does not matter."""
    one, other = first.content, second.content
    contradiction, entailment = zip(
        classifier.chances(one, other), classifier.chances(other, one), strict=True
    )
    # Such models take "uses Postgres" to contradict "uses Redis". The rules know better.
    if min(contradiction) >= _SURE and not share_their_frame(first, second):
        return Verdict.CONTRADICTION
    if min(entailment) >= _ENTAILED:
        return Verdict.PARAPHRASE
    return Verdict.UNSURE if max(contradiction) >= _EVEN else Verdict.DISTINCT
