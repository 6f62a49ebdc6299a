"""Options whose value is one of a few words."""

from enum import StrEnum
from typing import TypeVar

Choice = TypeVar("Choice", bound=StrEnum)


def chosen(flag: str, word: str, choices: type[Choice]) -> Choice:
    """The choice, in any case and with `-` or `_`. A refusal names the flag and not a field."""
    from pydantic import ValidationError

    by_word = {_spelt(choice): choice for choice in choices}
    if _spelt(word) in by_word:
        return by_word[_spelt(word)]
    expected = {"expected": f"one of {', '.join(by_word)}"}
    raise ValidationError.from_exception_data(
        flag, [{"type": "enum", "loc": (flag,), "input": word, "ctx": expected}]
    )


def _spelt(word: str) -> str:
    return word.lower().replace("_", "-")
