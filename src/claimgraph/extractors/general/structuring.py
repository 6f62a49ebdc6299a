"""Ask the model for the triples of claims that are already stored, many to a call."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files

from pydantic import ValidationError

from claimgraph.domain.claims import Triple
from claimgraph.domain.language_model import LanguageModel, Prompt, Stop, Usage
from claimgraph.domain.structuring import Unstructured
from claimgraph.extractors.general.prompt import count_tokens
from claimgraph.extractors.general.reply import OfferedTriple
from claimgraph.extractors.general.schema import TRIPLES_SCHEMA

VERSION = "1.0.0"
CLAIMS_PER_CALL = 40
_TOKENS_PER_TRIPLE = 45
# Room for a model that thinks first, and for long objects.
_BASE_REPLY_TOKENS = 2_000
_REPLY_TOKENS_PER_CLAIM = 150


def estimate(claims: Sequence[Unstructured]) -> Usage:
    prompt = _prompt(claims)
    sent = count_tokens(prompt.instructions + json.dumps(prompt.schema) + prompt.data)
    return Usage(calls=1, input_tokens=sent, output_tokens=_TOKENS_PER_TRIPLE * len(claims))


async def find_triples(
    model: LanguageModel, claims: Sequence[Unstructured]
) -> dict[str, Triple | None]:
    """By id, each claim's triple, or None if it has none. One with no usable answer is absent."""
    reply = await model.complete(_prompt(claims))
    answers = _read_reply(reply.text) if reply.stop is Stop.DONE else {}
    return {claim.id: answers[at] for at, claim in enumerate(claims, 1) if at in answers}


def _prompt(claims: Sequence[Unstructured]) -> Prompt:
    """The claims travel as JSON strings, which no wording can break out of."""
    rows = (
        json.dumps({"claim": at, "subject": each.subject, "text": each.content}, ensure_ascii=False)
        for at, each in enumerate(claims, 1)
    )
    return Prompt(
        instructions=_instructions(),
        data="[\n" + ",\n".join(rows) + "\n]",
        max_tokens=_BASE_REPLY_TOKENS + _REPLY_TOKENS_PER_CLAIM * len(claims),
        schema=TRIPLES_SCHEMA,
    )


@cache
def _instructions() -> str:
    return files(__package__).joinpath("structuring.txt").read_text(encoding="utf-8")


def _read_reply(text: str) -> dict[int, Triple | None]:
    """A claim that is given two different answers has none."""
    try:
        items = json.loads(text)["triples"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return {}
    given: dict[int, set[Triple | None]] = {}
    for item in items if isinstance(items, list) else ():
        match item:
            case {"claim": int(at), "triple": offer}:
                with suppress(ValidationError):
                    triple = None if offer is None else OfferedTriple.model_validate(offer)
                    given.setdefault(at, set()).add(triple.to_triple() if triple else None)
    return {at: answers.pop() for at, answers in given.items() if len(answers) == 1}
