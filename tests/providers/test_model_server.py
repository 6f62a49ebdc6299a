"""The scripted server must refuse what the real one does, or passing against it proves little."""

import httpx2
import pytest

from tests.support.model_server import KEY, ModelServer

QUESTION = {"role": "user", "content": "Hello"}


def with_schema(schema):
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


def with_fields(count, field):
    properties = {f"field{number}": field for number in range(count)}
    return with_schema({"type": "object", "additionalProperties": False, "properties": properties})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"temperature": 0}, "temperature"),
        ({"messages": [QUESTION, {"role": "assistant", "content": "{"}]}, "prefill"),
        ({"tool_choice": {"type": "any"}}, "tool_choice"),
        ({"thinking": {"type": "enabled", "budget_tokens": 2_000}}, "budget_tokens"),
        (with_fields(1, {"type": "number", "maximum": 1}), "maximum"),
        (with_fields(1, {"oneOf": []}), "oneOf"),
        (with_fields(1, {"type": "array", "minItems": 2}), "minItems"),
        (with_fields(1, {"$ref": "#"}), "recursive"),
        (with_fields(25, {"type": "string"}), "optional"),
        (with_fields(17, {"type": ["string", "null"]}), "union"),
    ],
)
def test_a_breach_gets_400(change, words):
    body = {"model": "any", "max_tokens": 9, "messages": [QUESTION]} | change
    with ModelServer() as server:
        response = httpx2.post(f"{server.url}/v1/messages", json=body, headers={"X-Api-Key": KEY})
    assert (response.status_code, server.calls) == (400, [])
    assert words in response.text
