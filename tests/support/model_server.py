"""A scripted language model on loopback, speaking Anthropic's and OpenAI's protocols.

A script takes a `Call` and returns what one of the helpers here makes, or a `Page` to send as it
is. It runs on the request's own thread, so it may block.
"""

import json
import re
import threading
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from email.message import Message

from claimgraph.providers.claude import Claude
from claimgraph.providers.openai_compatible import OpenAICompatible
from tests.support.model_rules import claude_breaches, schema_breaches, system_blocks
from tests.support.web_server import LoopbackServer, Page

PROVIDERS = ("claude", "openai")
KEY = "made-up-key-for-tests"
MODEL = "scripted"
# The longest minimum that any Claude model is documented to have. A shorter prefix is not cached.
MIN_CACHED_TOKENS = 4_096

_SOURCE = re.compile(r"^<(source-\w+)>\n(.*)\n</\1>", re.DOTALL | re.MULTILINE)
_CONTEXT = re.compile(r"^Context: (.*)")


@dataclass
class Call:
    number: int
    at: float  # By `time.monotonic`.
    instructions: str
    data: str
    schema: dict | None
    body: dict
    headers: Message

    @property
    def passage(self):
        """The source text of an extraction prompt; None in any other prompt."""
        return (match := _SOURCE.search(self.data)) and match[2]

    @property
    def context(self):
        """What an extraction prompt says of the document; None in any other prompt."""
        return (match := _CONTEXT.search(self.data)) and json.loads(match[1])


@dataclass
class Said:
    """A completed call, with its stop reason in each protocol."""

    text: str
    claude_stop: str = "end_turn"
    openai_stop: str = "stop"


def text(words):
    return Said(words)


def claim(content, quote=None, subjects=(), **overrides):
    """One claim. A subject is a name or a whole dict; the first name takes the role `subject`."""
    return {
        "quote": content if quote is None else quote,
        "content": content,
        "subjects": [
            {"name": each, "wording": each, "role": "other" if place else "subject"}
            if isinstance(each, str)
            else each
            for place, each in enumerate(subjects)
        ],
        "modality": "FALSIFIABLE",
        "polarity": "ASSERTED",
        "scope": "WORLD",
        "uncertainty": "EPISTEMIC",
        "confidence": 0.9,
        "validity": None,
        "triple": None,
    } | overrides


def claims(*items):
    return Said(json.dumps({"claims": items}))


def cut_off(words='{"claims": [{"quote": "The'):
    return Said(words, "max_tokens", "length")


def refusal():
    return Said("", "refusal", "content_filter")


def http_error(status, message="scripted failure", headers=None):
    body = {"type": "error", "error": {"type": "api_error", "message": message}}
    return _json(body, status, headers)


def rate_limited(seconds):
    return http_error(429, "rate limit reached", {"Retry-After": seconds})


def too_long():
    return http_error(400, "prompt is too long: 250000 tokens > 200000 maximum")


def echo_sentences(call):
    """Each sentence of the passage as a claim, about the capitalised names in it."""
    if call.passage is None:
        return text("A scripted answer [1].")
    prose = re.sub(r"(?m)^#+ .*$", "", call.passage)
    sentences = filter(None, map(str.strip, re.split(r"(?<=[.!?])\s+|\n\s*\n", prose)))
    return claims(*(claim(each, subjects=_names(each)) for each in sentences))


def _names(sentence):
    runs = re.findall(r"\b[A-Z]\w+(?: [A-Z]\w+)*", sentence)
    return [run for run in dict.fromkeys(runs) if run not in ("The", "It", "An", "In", "This")]


@asynccontextmanager
async def connect(provider, url, key=KEY, concurrency=4):
    """The real client of one of `PROVIDERS`, aimed at a loopback server."""
    if provider == "claude":
        model = Claude(key, url, None, concurrency)
    else:
        model = OpenAICompatible(f"{url}/v1", MODEL, key, concurrency)
    try:
        yield model
    finally:
        await model.close()


def tokens(words):
    return len(words) // 4 + 1


def _json(body, status=200, headers=None):
    return Page(json.dumps(body), "application/json", status, headers or {})


class ModelServer(LoopbackServer):
    """`calls` holds the requests that reached the script, those that it failed included."""

    def __init__(self, script=echo_sentences):
        self.script = script
        self.calls = []
        self._cached = set()
        self._lock = threading.Lock()

    def env(self, provider):
        """The variables that point claimgraph here. The blank ones cancel inherited values."""
        claude = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": self.url}
        openai = {"CLAIMGRAPH_LLM_URL": f"{self.url}/v1", "CLAIMGRAPH_LLM_MODEL": MODEL}
        blank = dict.fromkeys([*claude, *openai, "CLAIMGRAPH_LLM_API_KEY"], "")
        return blank | {"claude": claude, "openai": openai}[provider]

    def respond(self, request):
        routes = {"/v1/messages": self._claude, "/v1/chat/completions": self._openai}
        if request.method != "POST" or request.path not in routes:
            return http_error(404, "no such route")
        return routes[request.path](json.loads(request.body), request.headers)

    def _run(self, instructions, data, schema, body, headers):
        with self._lock:
            number = len(self.calls) + 1
            call = Call(number, time.monotonic(), instructions, data, schema, body, headers)
            self.calls.append(call)
        return self.script(call)

    def _read_cache(self, prefix):
        """The tokens of `prefix` that are read from the cache, and those written to it."""
        if tokens(prefix) < MIN_CACHED_TOKENS:
            return 0, 0
        with self._lock:
            known = prefix in self._cached
            self._cached.add(prefix)
        return (tokens(prefix), 0) if known else (0, tokens(prefix))

    def _claude(self, body, headers):
        if headers["Authorization"] != f"Bearer {KEY}" and headers["X-Api-Key"] != KEY:
            return http_error(401, "invalid API key")
        schema = body.get("output_config", {}).get("format", {}).get("schema")
        if breaches := [*claude_breaches(body), *schema_breaches(schema or {})]:
            return http_error(400, "; ".join(breaches))
        blocks = system_blocks(body)
        instructions = "".join(block["text"] for block in blocks)
        data = body["messages"][-1]["content"]
        said = self._run(instructions, data, schema, body, headers)
        if not isinstance(said, Said):
            return said
        marked = blocks and "cache_control" in blocks[-1]
        read, written = self._read_cache(instructions) if marked else (0, 0)
        thought = {"type": "thinking", "thinking": "Let me read this.", "signature": "scripted"}
        message = {
            "id": "msg_scripted",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": [thought, {"type": "text", "text": said.text}] if said.text else [],
            "stop_reason": said.claude_stop,
            "usage": {
                "input_tokens": tokens(instructions) + tokens(data) - read - written,
                "cache_read_input_tokens": read,
                "cache_creation_input_tokens": written,
                "output_tokens": tokens(said.text),
            },
        }
        return _json(message)

    def _openai(self, body, headers):
        # Like a local server, this side needs no key, but it refuses a wrong one.
        if headers["Authorization"] not in (None, f"Bearer {KEY}"):
            return http_error(401, f"Incorrect API key provided: {headers['Authorization']}")
        wanted = body.get("response_format", {}).get("json_schema", {})
        schema = wanted.get("schema")
        if breaches := list(schema_breaches(schema or {}, wanted.get("strict", False))):
            return http_error(400, "; ".join(breaches))
        by_role = {message["role"]: message["content"] for message in body["messages"]}
        instructions, data = by_role.get("system", ""), by_role["user"]
        said = self._run(instructions, data, schema, body, headers)
        if not isinstance(said, Said):
            return said
        message = {"role": "assistant", "content": said.text or None}
        completion = {
            "id": "chatcmpl-scripted",
            "object": "chat.completion",
            "created": 0,
            "model": body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": said.openai_stop}],
            "usage": {
                "prompt_tokens": tokens(instructions) + tokens(data),
                "prompt_tokens_details": {"cached_tokens": self._read_cache(instructions)[0]},
                "completion_tokens": tokens(said.text),
            },
        }
        return _json(completion)
