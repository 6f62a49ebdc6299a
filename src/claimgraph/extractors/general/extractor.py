"""Ask the model for a passage's claims, and ask again in halves when the reply is unusable."""

import json

from claimgraph.domain.errors import ExtractionFailed
from claimgraph.domain.extraction import Extraction, Passage
from claimgraph.domain.language_model import LanguageModel, Stop, Usage
from claimgraph.domain.times import now
from claimgraph.extractors.general.halving import find_cut
from claimgraph.extractors.general.prompt import build_prompt, count_tokens
from claimgraph.extractors.general.reply import read_reply

# So a passage takes at most 15 calls, in 8 parts.
MAX_HALVINGS = 3
# Each sentence comes back as a quote and as one or more claims, each with a dozen fields.
OUTPUT_TOKENS_PER_SOURCE_TOKEN = 6

_FAILURES = {
    Stop.CUT_OFF: (
        "The model's reply was cut off",
        "The model's context window may be too small: it needs 16,000 tokens or more.",
    ),
    Stop.REFUSED: ("The model refused the passage", "Another model may accept it."),
    Stop.MALFORMED: (
        "The model's reply was malformed",
        "Try again, or use a model that can follow a JSON Schema.",
    ),
}


class GeneralExtractor:
    """An `Extractor` for any text. `ModelUnavailable` passes through to the caller."""

    name = "general-extractor"
    version = "1.0.0"

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    @property
    def model(self) -> str:
        return self._model.name

    def estimate(self, passage: Passage) -> Usage:
        """One call, counting on neither the cache nor a retry."""
        text = passage.chunk.text
        if not text.strip():
            return Usage()
        prompt = build_prompt(passage, 0, len(text))
        sent = prompt.instructions + json.dumps(prompt.schema) + prompt.data
        expected = OUTPUT_TOKENS_PER_SOURCE_TOKEN * count_tokens(text)
        return Usage(calls=1, input_tokens=count_tokens(sent), output_tokens=expected)

    async def extract(self, passage: Passage) -> Extraction:
        if not passage.chunk.text.strip():
            return Extraction(())
        return await self._extract_part(passage, 0, len(passage.chunk.text), halvings=0)

    async def _extract_part(
        self, passage: Passage, start: int, end: int, halvings: int
    ) -> Extraction:
        reply = await self._model.complete(build_prompt(passage, start, end))
        stop = reply.stop
        if stop is Stop.DONE:
            if extraction := read_reply(reply.text, passage, start, now()):
                return extraction
            stop = Stop.MALFORMED

        cut = find_cut(passage.chunk.text[start:end]) if halvings < MAX_HALVINGS else None
        if cut is None:
            problem, hint = _FAILURES[stop]
            retried = f", even for a part of {end - start:,} characters" if halvings else ""
            raise ExtractionFailed(f"{problem}{retried}.", hint)
        # In turn, so that nothing is spent on the second half once the first has failed.
        first = await self._extract_part(passage, start, start + cut, halvings + 1)
        second = await self._extract_part(passage, start + cut, end, halvings + 1)
        return Extraction(
            first.candidates + second.candidates, first.rejections + second.rejections
        )
