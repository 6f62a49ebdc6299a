"""Finding and opening a model that is laid out as on Hugging Face."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from claimgraph.downloads import Downloader, RemoteFile

TOKENIZER = "tokenizer.json"


@dataclass(frozen=True, slots=True)
class ModelFiles:
    """`model` is a Hugging Face repository, or the full path of a folder with the same layout."""

    model: str
    # What the user is told that it is for, and the variable that names it.
    purpose: str
    variable: str
    # Each file's SHA-256, where the revision is pinned.
    sums: Mapping[str, str | None]
    revision: str = "main"

    def folder(self, cache: Path, downloader: Downloader) -> Path:
        """Where the files are, after downloading any that are missing."""
        if (own := Path(self.model).expanduser()).is_absolute():
            return own
        hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
        files = [
            RemoteFile(name, f"{hub}/{self.model}/resolve/{self.revision}/{name}", digest)
            for name, digest in self.sums.items()
        ]
        folder = cache / "models" / f"{self.model.replace('/', '--')}--{self.revision[:8]}"
        hint = f"{self.variable} can be the full path of a folder that holds {self.listing}."
        downloader.fetch(f"the {self.purpose} model {self.model}", files, folder, hint)
        return folder

    @property
    def listing(self) -> str:
        *others, last = self.sums
        return f"{', '.join(others)} and {last}"


class OnnxModel:
    """A tokenizer and a network. Each run takes one core, so callers choose their parallelism."""

    def __init__(self, folder: Path, weights: str, max_tokens: int) -> None:
        # ONNX Runtime reports usage to its makers unless this is set before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_tokens)
        self.tokenizer = tokenizer.compile()

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder / weights, options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [node.name for node in self._session.get_inputs()]

    def run(self, text: str | Sequence[str]) -> NDArray[np.float32]:
        """The network's first output for a text, or for a pair of texts."""
        encoding = self.tokenizer.encode(text)
        ids = np.array([encoding.ids], dtype=np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.array([encoding.type_ids], dtype=np.int64),
        }
        output: NDArray[np.float32] = self._session.run(
            None, {name: feed[name] for name in self._inputs}
        )[0][0]
        return output
