"""Bytes to text."""

import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from claimgraph.domain.errors import UnreadableSource

_WESTERN = "cp1252"
# Browsers read these labels as Windows-1252, and pages rely on it.
_READ_AS_WESTERN = {"ascii", "latin_1", "utf_8"}
_UNICODE = ("utf_8", "utf_16")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAY_CONTROLS = 2
_BINARY_SHARE = 0.03


def decode(data: bytes, charset: str | None = None) -> str:
    """Read Unicode, or else the declared `charset`, or else Windows-1252.

    Raises `UnreadableSource` for bytes that are not text.
    """
    declared = iana_name(charset or _WESTERN, strict=False)
    legacy = _WESTERN if declared in _READ_AS_WESTERN else declared
    wide = data.count(0) > len(data) / 3
    # Left to choose among all code pages, or to refuse what looks odd, the library misreads
    # short files and files full of symbols.
    matches = from_bytes(
        data,
        cp_isolation=["utf_16", "utf_16_le", "utf_16_be"] if wide else [*_UNICODE, legacy],
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    # Bytes are not valid Unicode by chance, however much tidier another reading looks.
    match = min(matches, key=lambda match: match.encoding not in _UNICODE, default=None)
    if match is None or _is_binary(text := str(match)):
        raise UnreadableSource(
            "The content is binary, or text in an unsupported encoding.",
            "Markdown, text, HTML and PDF can be read; save text as UTF-8.",
        )
    return tidy(text)


def tidy(text: str) -> str:
    """End lines with LF, and remove what cannot be stored: NULs and lone surrogates."""
    lines = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return _SURROGATE.sub("\ufffd", lines).lstrip("\ufeff")


def _is_binary(text: str) -> bool:
    sample = text.rstrip("\0")[:8192]
    return len(_CONTROL.findall(sample)) > _STRAY_CONTROLS + _BINARY_SHARE * len(sample)
