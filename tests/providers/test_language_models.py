"""What both providers promise, through their real SDKs."""

import asyncio
import subprocess
import sys
import threading
from itertools import pairwise

import httpx2
import pytest

from claimgraph.domain.errors import ModelUnavailable
from claimgraph.domain.language_model import Prompt, Reply, Stop, Usage
from claimgraph.providers import retries
from claimgraph.providers.remote_model import unanswered
from tests.support.model_server import (
    KEY,
    PROVIDERS,
    ModelServer,
    Said,
    connect,
    cut_off,
    http_error,
    rate_limited,
    refusal,
    text,
    tokens,
    too_long,
)
from tests.support.web_server import Page, Wire, closed_url

PROMPT = Prompt("Answer briefly.", "Where is the quay?", 100)
SCHEMA = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}


@pytest.fixture(autouse=True)
def short_backoff(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_BACKOFF_SECONDS", 0.001)


@pytest.fixture(params=PROVIDERS)
def provider(request):
    return request.param


@pytest.fixture
def server():
    with ModelServer(lambda call: text("By the river.")) as server:
        yield server


@pytest.fixture
async def model(provider, server):
    async with connect(provider, server.url) as model:
        yield model


async def failure_of(connection):
    async with connection as model:
        with pytest.raises(ModelUnavailable) as raised:
            await model.complete(PROMPT)
    return str(raised.value)


async def test_a_prompt_is_answered_and_counted(model, server):
    assert await model.complete(PROMPT) == Reply("By the river.", Stop.DONE)
    (call,) = server.calls
    assert (call.instructions, call.data, call.schema) == (PROMPT.instructions, PROMPT.data, None)
    sent = tokens(PROMPT.instructions) + tokens(PROMPT.data)
    assert model.usage == Usage(calls=1, input_tokens=sent, output_tokens=tokens("By the river."))
    assert model.name in ("anthropic:claude-sonnet-5-6", "openai-compatible:scripted")
    assert f"http://{model.host}" == server.url


async def test_a_schema_is_sent_and_a_bad_one_is_reported(model, server):
    await model.complete(Prompt("Reply.", "Now.", 100_000, SCHEMA))
    assert server.calls[0].schema == SCHEMA
    with pytest.raises(ModelUnavailable, match="additionalProperties must be false"):
        await model.complete(Prompt("Reply.", "Now.", 100, {"type": "object"}))


@pytest.mark.parametrize(
    ("said", "stop"),
    [
        (Said("Done.", "stop_sequence", None), Stop.DONE),
        (cut_off(), Stop.CUT_OFF),
        (Said("Half", "model_context_window_exceeded", "length"), Stop.CUT_OFF),
        (refusal(), Stop.REFUSED),
        (Said("{}", "schema_enforcement_failed", "abort"), Stop.MALFORMED),
        (Said("{}", "tool_use", "tool_calls"), Stop.MALFORMED),
        (Said("{}", "pause_turn", "function_call"), Stop.MALFORMED),
        (Said("{}", "not_yet_invented", "not_yet_invented"), Stop.MALFORMED),
        (text(""), Stop.MALFORMED),
    ],
)
async def test_every_stop_reason_is_read_and_paid_for(model, server, said, stop):
    server.script = lambda call: said
    assert (await model.complete(PROMPT)).stop is stop
    assert (model.usage.calls, model.usage.output_tokens) == (1, tokens(said.text))


@pytest.mark.parametrize(
    "error",
    [
        too_long(),
        http_error(413),
        http_error(400, "This model's maximum context length is 8192 tokens."),
        http_error(500, "the request exceeds the available context size"),
    ],
)
async def test_a_prompt_that_is_too_long_is_cut_off(model, server, error):
    server.script = lambda call: error
    assert await model.complete(PROMPT) == Reply("", Stop.CUT_OFF)
    assert len(server.calls) == 1


async def test_calls_in_flight_reach_the_bound_and_never_pass_it(provider, server):
    together, slots = threading.Barrier(3, timeout=20), threading.Semaphore(3)

    def script(call):
        assert slots.acquire(blocking=False)
        together.wait()
        slots.release()
        return text(call.data)

    server.script = script
    async with connect(provider, server.url, concurrency=3) as model:
        replies = await asyncio.gather(*(model.complete(Prompt("Hi", n, 9)) for n in "123456789"))
    assert "".join(reply.text for reply in replies) == "123456789"


async def test_a_run_with_every_third_call_limited_finishes(model, server):
    server.script = lambda call: text(call.data) if call.number % 3 else rate_limited(0.01)
    numbers = [str(number) for number in range(24)]
    replies = await asyncio.gather(*(model.complete(Prompt("Hi", n, 9)) for n in numbers))
    assert [reply.text for reply in replies] == numbers
    assert model.usage.calls == 24


async def test_retry_after_is_obeyed(model, server):
    server.script = lambda call: rate_limited(0.15) if call.number < 3 else text("At last.")
    assert (await model.complete(PROMPT)).text == "At last."
    assert all(later.at - earlier.at >= 0.15 for earlier, later in pairwise(server.calls))


async def test_an_unlucky_call_keeps_trying_while_others_succeed(model, server):
    loop = asyncio.get_running_loop()
    refusals = iter(range(retries.MAX_RATE_LIMITED_ATTEMPTS + 2))

    def script(call):
        if call.data != PROMPT.data or next(refusals, None) is None:
            return text("Served.")
        asyncio.run_coroutine_threadsafe(model.complete(Prompt("Hi", "Other", 9)), loop).result()
        return rate_limited(0)

    server.script = script
    assert (await model.complete(PROMPT)).text == "Served."


@pytest.mark.parametrize("blip", [http_error(500), http_error(529), Wire([])])
async def test_a_passing_fault_is_retried(model, server, blip):
    server.script = lambda call: blip if call.number < 3 else text("Back.")
    assert (await model.complete(PROMPT)).text == "Back."


@pytest.mark.parametrize(
    ("answer", "calls", "words"),
    [
        (rate_limited(86_400), 1, "wait of 86,400 seconds, and the limit is 120"),
        (rate_limited(0), 8, "Lower CLAIMGRAPH_LLM_CONCURRENCY"),
        (http_error(429, "insufficient_quota"), 1, "spending limit"),
        (http_error(503), 4, "HTTP 503 (4 attempts): scripted failure"),
        (http_error(404, "no such model"), 1, "no such model. Check CLAIMGRAPH_LLM_MODEL"),
        (http_error(403, f"{KEY} is \x1b[31mrevoked"), 1, "*** is [31mrevoked"),
        (Page("<h1>Sign in</h1>"), 1, "did not answer as a model server does: <h1>Sign in"),
        (Page("", "application/json"), 1, "the body was empty"),
        (Page('{"choices": [], "content": 3}', "application/json"), 1, "did not answer as"),
        (Page(b"\xff\x00\xfe", "application/json"), 1, "did not answer as"),
    ],
)
async def test_a_lasting_fault_is_explained(provider, server, answer, calls, words):
    server.script = lambda call: answer
    assert words in await failure_of(connect(provider, server.url))
    assert len(server.calls) == calls


@pytest.mark.parametrize("key", ["wrong-secret", "wrong-\nsecret", "wrong-secret…"])
async def test_a_bad_key_is_named_but_not_shown(provider, server, key):
    message = await failure_of(connect(provider, server.url, key))
    assert "_API_KEY" in message
    assert "secret" not in message


async def test_an_unreachable_server_is_named_without_its_password(provider):
    url = closed_url()
    message = await failure_of(connect(provider, url.replace("//", "//me:secret@")))
    assert f"at {url.removeprefix('http://')} cannot be reached" in message
    assert "secret" not in message


@pytest.mark.parametrize("url", ["http://127.0.0.1:port", "http://127.0.0.1:99999", "http://[::1"])
async def test_a_malformed_url_is_explained(provider, url):
    assert "_URL is not a valid URL" in await failure_of(connect(provider, url))


def test_a_call_that_timed_out_is_not_sent_again():
    error = Exception("Request timed out.")
    error.__cause__ = httpx2.ReadTimeout("")
    assert unanswered(error).attempts == 1


def test_making_a_provider_imports_no_sdk():
    program = (
        "import asyncio, sys\n"
        "from claimgraph.providers.claude import Claude\n"
        "from claimgraph.providers.openai_compatible import OpenAICompatible\n"
        "asyncio.run(Claude('made-up', 'http://127.0.0.1', None, 1).close())\n"
        "asyncio.run(OpenAICompatible('http://127.0.0.1', 'm', None, 1).close())\n"
        "print([name for name in ('anthropic', 'openai', 'httpx2') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
