import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph.domain.language_model import Prompt, Reply, Stop, Usage
from claimgraph.providers.openai_compatible import unwrap
from tests.support.model_server import KEY, ModelServer, connect, text
from tests.support.web_server import Page

PROMPT = Prompt("Reply.", "Now.", 100, {"type": "object", "additionalProperties": False})


@pytest.mark.parametrize("key", [None, KEY])
async def test_openai_variables_never_reach_the_server(monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Team: ambient")
    with ModelServer(lambda call: text("{}")) as server:
        async with connect("openai", server.url, key) as model:
            await model.complete(PROMPT)
    headers = server.calls[0].headers
    assert "ambient" not in str(headers)
    assert headers["Authorization"] == (key and f"Bearer {key}")


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ({"content": "<think>Hm.</think>\n```json\n{}\n```"}, Reply("{}", Stop.DONE)),
        ({"content": "{}", "reasoning_content": "Hm."}, Reply("{}", Stop.DONE)),
        ({"content": "<think>Hm, {}"}, Reply("", Stop.MALFORMED)),
        ({"content": None, "refusal": "No."}, Reply("", Stop.REFUSED)),
    ],
)
async def test_a_bare_completion_from_a_local_server_is_read(message, reply):
    page = Page(json.dumps({"choices": [{"message": message}]}), "application/json")
    with ModelServer(lambda call: page) as server:
        async with connect("openai", server.url, None) as model:
            assert await model.complete(PROMPT) == reply
    assert model.usage == Usage(calls=1)


@given(
    st.lists(st.sampled_from(["<think>", "</think>", "```", "\n", "a", "{"])).map("".join),
    st.sampled_from(["", "<think>\nA {guess}.\n</think>\n\n", "A {guess}.\n</think>\n"]),
    st.sampled_from(["{}", "```json\n{}\n```", "```{}```", "Here:\n```JSON\n{}\n```\nThat is it."]),
    st.sampled_from([None, 2]),
)
def test_json_survives_any_wrapping(quote, thoughts, fence, indent):
    body = json.dumps({"quote": quote}, indent=indent)
    assert unwrap(thoughts + fence.format(body), is_json=True) == body


def test_prose_keeps_its_fences_and_tags():
    prose = "```\nmake\n```\nThe tag </think> ends a block."
    assert unwrap(prose, is_json=False) == prose
