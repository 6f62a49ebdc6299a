"""What the adapters share: a reply of the wrong shape is a failure, never "no match"."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from claimgraph.domain.errors import AuthorityUnavailable


@contextmanager
def reading_reply(authority: str) -> Iterator[None]:
    """Turn the errors of walking through unexpected JSON into `AuthorityUnavailable`."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise AuthorityUnavailable(
            f"The reply from {authority} is not in the form that its API gives.",
            f"Check CLAIMGRAPH_{authority.upper()}_URL.",
        ) from error


def text_of(value: Any) -> str | None:
    """A field as one line of text that can be stored, or None if it holds none."""
    if not isinstance(value, str):
        return None
    return " ".join(value.encode(errors="replace").decode().split()) or None


def others(names: list[Any], label: str) -> tuple[str, ...]:
    """The distinct names that are not the label, in order."""
    texts = (text for name in names if (text := text_of(name)) and text != label)
    return tuple(dict.fromkeys(texts))
