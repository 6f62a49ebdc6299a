"""A language model as the judge of many pairs in one call."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from claimgraph.domain.judging import Statement, Verdict
from claimgraph.domain.language_model import LanguageModel, Prompt, Stop

PAIRS_PER_CALL = 40
# A verdict takes some 15 tokens. The rest is room for a model that thinks first.
_BASE_REPLY_TOKENS = 2_000
_REPLY_TOKENS_PER_PAIR = 100

_ENTRY = {
    "type": "object",
    "properties": {
        "pair": {"type": "integer"},
        "verdict": {"type": "string", "enum": [verdict.value for verdict in Verdict]},
    },
    "required": ["pair", "verdict"],
    "additionalProperties": False,
}
REPLY_SCHEMA = {
    "type": "object",
    "properties": {"verdicts": {"type": "array", "items": _ENTRY}},
    "required": ["verdicts"],
    "additionalProperties": False,
}


class ModelJudge:
    """A `PairJudge`. `ModelUnavailable` passes through to the caller."""

    pairs_per_call = PAIRS_PER_CALL

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    @property
    def name(self) -> str:
        return self._model.name

    async def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Verdict | None]:
        if not pairs:
            return []
        reply = await self._model.complete(build_prompt(pairs))
        verdicts = _read_reply(reply.text) if reply.stop is Stop.DONE else {}
        return [verdicts.get(number) for number in range(1, len(pairs) + 1)]


def build_prompt(pairs: Sequence[tuple[Statement, Statement]]) -> Prompt:
    """The claims travel as JSON strings, which no wording can break out of."""
    rows = (json.dumps(_row(n, pair), ensure_ascii=False) for n, pair in enumerate(pairs, 1))
    return Prompt(
        instructions=_instructions(),
        data="[\n" + ",\n".join(rows) + "\n]",
        max_tokens=_BASE_REPLY_TOKENS + _REPLY_TOKENS_PER_PAIR * len(pairs),
        schema=REPLY_SCHEMA,
    )


@cache
def _instructions() -> str:
    return files(__package__).joinpath("instructions.txt").read_text(encoding="utf-8")


def _row(number: int, pair: tuple[Statement, Statement]) -> dict[str, object]:
    # Small numbers stand for the subjects' ids, which are long and mean nothing to a model.
    ids: dict[str, int] = {}

    def shown(statement: Statement) -> dict[str, object]:
        fields = {
            "text": statement.content,
            "about": [
                {"id": ids.setdefault(referent.subject_id, len(ids) + 1), "name": referent.mention}
                for referent in statement.referents
            ],
            "holds_from": statement.valid_from and statement.valid_from.isoformat(),
            "holds_until": statement.valid_until and statement.valid_until.isoformat(),
        }
        return {key: value for key, value in fields.items() if value}

    # In a fixed order, so that a verdict does not depend on which claim came first.
    first, second = sorted(pair, key=lambda statement: statement.content)
    return {"pair": number, "first": shown(first), "second": shown(second)}


def _read_reply(text: str) -> dict[int, Verdict]:
    """The verdicts by pair. A pair that is given two different verdicts has none."""
    try:
        # A server that does not enforce the schema may wrap the object in prose or a fence.
        entries = json.loads(text[text.find("{") : text.rfind("}") + 1])["verdicts"]
    except (ValueError, KeyError, RecursionError):
        return {}
    given: dict[int, set[Verdict]] = {}
    for entry in entries if isinstance(entries, list) else ():
        match entry:
            case {"pair": int(number), "verdict": str(word)} if word in Verdict.__members__:
                given.setdefault(number, set()).add(Verdict(word))
    return {number: verdicts.pop() for number, verdicts in given.items() if len(verdicts) == 1}
