"""Claude, through Anthropic's Messages API."""

from typing import TYPE_CHECKING

from pydantic import BaseModel, NonNegativeInt

from claimgraph.domain.language_model import Prompt, Reply, Stop, Usage
from claimgraph.providers.remote_model import RemoteModel, rejected, unanswered

if TYPE_CHECKING:
    from anthropic import AsyncAnthropic
    from anthropic.types import OutputConfigParam

DEFAULT_MODEL = "claude-sonnet-5-6"
DEFAULT_URL = "https://api.anthropic.com"
# Thinking counts against `max_tokens`, so it gets room beyond what the caller wants for the reply.
THINKING_TOKENS = 4_000
# The SDK refuses to wait for more than this without streaming.
MAX_TOKENS = 21_333

# Any other reason (a tool call, a paused turn, a failed schema) leaves no usable reply.
_STOPS = {
    "end_turn": Stop.DONE,
    "stop_sequence": Stop.DONE,
    "max_tokens": Stop.CUT_OFF,
    "model_context_window_exceeded": Stop.CUT_OFF,
    "refusal": Stop.REFUSED,
}


# The SDK does not validate what it receives, so these check the parts that are read.
class _Block(BaseModel, defer_build=True):
    type: str
    text: str = ""


class _Tokens(BaseModel, defer_build=True):
    input_tokens: NonNegativeInt = 0
    output_tokens: NonNegativeInt = 0
    cache_read_input_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None


class _Message(BaseModel, defer_build=True):
    content: list[_Block]
    stop_reason: str | None
    usage: _Tokens


class Claude(RemoteModel):
    """A `LanguageModel`. The SDK is slow to import, so the first call imports it."""

    provider = "anthropic"
    key_variable = "ANTHROPIC_API_KEY"
    url_variable = "ANTHROPIC_BASE_URL"

    def __init__(
        self, api_key: str, base_url: str | None, model: str | None, concurrency: int
    ) -> None:
        super().__init__(base_url or DEFAULT_URL, model or DEFAULT_MODEL, api_key, concurrency)
        self._client: AsyncAnthropic | None = None

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()

    async def _send(self, prompt: Prompt) -> bytes:
        import anthropic

        self._client = self._client or anthropic.AsyncAnthropic(
            api_key=self._key, base_url=self._url, max_retries=0, open_telemetry=False
        )
        output: OutputConfigParam = {}
        if self._model == DEFAULT_MODEL:  # Some other models refuse the parameter.
            output["effort"] = "low"
        if prompt.schema:
            output["format"] = {"type": "json_schema", "schema": dict(prompt.schema)}
        try:
            response = await self._client.messages.with_raw_response.create(
                model=self._model,
                max_tokens=min(prompt.max_tokens + THINKING_TOKENS, MAX_TOKENS),
                system=[
                    {
                        "type": "text",
                        "text": prompt.instructions,
                        "cache_control": {"type": "ephemeral"},
                    }
                ],
                messages=[{"role": "user", "content": prompt.data}],
                output_config=output or anthropic.omit,
            )
        except anthropic.APIStatusError as error:
            raise rejected(error.response) from None
        except anthropic.APIConnectionError as error:
            raise unanswered(error) from None
        return response.http_response.content

    def _read(self, body: object, prompt: Prompt) -> tuple[Reply, Usage]:
        message = _Message.model_validate(body)
        text = "".join(block.text for block in message.content if block.type == "text")
        tokens = message.usage
        cached = tokens.cache_read_input_tokens or 0
        return Reply(text, _STOPS.get(message.stop_reason or "", Stop.MALFORMED)), Usage(
            input_tokens=tokens.input_tokens + cached + (tokens.cache_creation_input_tokens or 0),
            cached_tokens=cached,
            output_tokens=tokens.output_tokens,
        )
