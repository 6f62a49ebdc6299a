"""Any server that speaks OpenAI's chat completions, such as Ollama, llama.cpp or vLLM."""

import re
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, NonNegativeInt

from claimgraph.domain.language_model import Prompt, Reply, Stop, Usage
from claimgraph.providers.remote_model import RemoteModel, rejected, unanswered

if TYPE_CHECKING:
    from openai import AsyncOpenAI, Omit
    from openai.types.shared_params import ResponseFormatJSONSchema

# Any other reason (a tool call, vLLM's "abort") leaves no usable reply.
_STOPS = {
    None: Stop.DONE,
    "stop": Stop.DONE,
    "eos": Stop.DONE,
    "eos_token": Stop.DONE,
    "length": Stop.CUT_OFF,
    "content_filter": Stop.REFUSED,
}
# Some chat templates open the block themselves, so that only its end is in the reply.
_THOUGHTS = re.compile(r"\s*<think>.*?(?:</think>|\Z)|.*?^</think>", re.DOTALL | re.MULTILINE)
_FENCED = re.compile(r"(?:[^{`]*\n)?```(?:json)?(.*)```", re.DOTALL | re.IGNORECASE)


# The SDK does not validate what it receives, so these check the parts that are read.
class _Message(BaseModel, defer_build=True):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel, defer_build=True):
    message: _Message
    finish_reason: str | None = None


class _PromptTokens(BaseModel, defer_build=True):
    cached_tokens: NonNegativeInt | None = None


class _Tokens(BaseModel, defer_build=True):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    prompt_tokens_details: _PromptTokens | None = None


class _Completion(BaseModel, defer_build=True):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class OpenAICompatible(RemoteModel):
    """A `LanguageModel`. The SDK is slow to import, so the first call imports it."""

    provider = "openai-compatible"
    key_variable = "CLAIMGRAPH_LLM_API_KEY"
    url_variable = "CLAIMGRAPH_LLM_URL"
    url_advice = " The URL usually ends in /v1."

    def __init__(self, url: str, model: str, api_key: str | None, concurrency: int) -> None:
        super().__init__(url, model, api_key, concurrency)
        self._client: AsyncOpenAI | None = None

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()

    async def _send(self, prompt: Prompt) -> bytes:
        import openai

        # The SDK insists on a key. The one that is sent, if any, is among the headers below.
        self._client = self._client or openai.AsyncOpenAI(
            api_key="unused", base_url=self._url, max_retries=0
        )
        # Its default headers take in OPENAI_* variables, which are not meant for this server.
        headers: dict[str, str | Omit] = {
            **{name.lower(): openai.omit for name in self._client.default_headers},
            "accept": "application/json",
            "content-type": "application/json",
            "user-agent": self._client.user_agent,
            "authorization": f"Bearer {self._key}" if self._key else openai.omit,
        }
        response_format: ResponseFormatJSONSchema | Omit = openai.omit
        if prompt.schema:
            response_format = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": dict(prompt.schema), "strict": True},
            }
        try:
            response = await self._client.chat.completions.with_raw_response.create(
                model=self._model,
                # Not its successor, `max_completion_tokens`, which some local servers ignore.
                max_tokens=prompt.max_tokens,
                messages=[
                    {"role": "system", "content": prompt.instructions},
                    {"role": "user", "content": prompt.data},
                ],
                response_format=response_format,
                extra_headers=headers,
            )
        except openai.APIStatusError as error:
            raise rejected(error.response) from None
        except openai.APIConnectionError as error:
            raise unanswered(error) from None
        return response.http_response.content

    def _read(self, body: object, prompt: Prompt) -> tuple[Reply, Usage]:
        completion = _Completion.model_validate(body)
        choice = completion.choices[0]
        text = unwrap(choice.message.content or "", is_json=bool(prompt.schema))
        stop = _STOPS.get(choice.finish_reason, Stop.MALFORMED)
        tokens = completion.usage or _Tokens()
        return Reply(text, Stop.REFUSED if choice.message.refusal else stop), Usage(
            input_tokens=tokens.prompt_tokens or 0,
            cached_tokens=(tokens.prompt_tokens_details or _PromptTokens()).cached_tokens or 0,
            output_tokens=tokens.completion_tokens or 0,
        )


def unwrap(text: str, *, is_json: bool) -> str:
    """The reply without the reasoning before it and, for JSON, the code fence around it."""
    if thoughts := _THOUGHTS.match(text):
        text = text[thoughts.end() :]
    text = text.strip()
    if is_json and (fenced := _FENCED.match(text)):
        return fenced[1].strip()
    return text
