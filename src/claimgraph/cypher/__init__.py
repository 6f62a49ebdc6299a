"""Every Cypher statement, one to a file, named `topic/file`.

`{{name(x)}}` in a file stands for `fragments/name.cypher`, with the variable `x` for its `it`.
Fragments read the view's parameters, which `store/view_parameters.py` makes.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_FRAGMENT = re.compile(r"\{\{(\w+)\((\w+)\)\}\}")
_COMMENT = re.compile(r"^ *//.*\n", re.MULTILINE)
# A server of the user's own may default to Cypher 5, which has no SEARCH.
_LANGUAGE = "CYPHER 25\n"


@dataclass(frozen=True, slots=True)
class Migration:
    number: int
    name: str
    statements: tuple[str, ...]


@cache
def statement(name: str) -> str:
    return _LANGUAGE + _expand(name)


def statement_names() -> list[str]:
    files = sorted(_FOLDER.glob("*/*.cypher"))
    own = (file for file in files if file.parent.name not in ("fragments", "migrations"))
    return [f"{file.parent.name}/{file.stem}" for file in own]


def migrations() -> list[Migration]:
    """The files `migrations/NUMBER_name.cypher`, in order."""
    found = []
    for file in sorted((_FOLDER / "migrations").glob("*.cypher")):
        number, _, name = file.stem.partition("_")
        parts = _expand(f"migrations/{file.stem}").split(";")
        statements = tuple(_LANGUAGE + part.strip() for part in parts if part.strip())
        found.append(Migration(int(number), name, statements))
    return found


@cache
def _expand(name: str) -> str:
    text = _COMMENT.sub("", (_FOLDER / f"{name}.cypher").read_text(encoding="utf-8"))
    return _FRAGMENT.sub(
        lambda use: re.sub(r"\bit\b", use[2], _expand(f"fragments/{use[1]}")), text
    ).strip()
