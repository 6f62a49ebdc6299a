"""Every Cypher statement, one to a file, named `topic/file`.

`{{name(x)}}` in a file stands for `fragments/name.cypher`, with the variable `x` for its `it`.
Fragments read the view's parameters, which `store/view_parameters.py` makes.

`{{name(x) if $p else true}}` leaves the fragment out while the parameter is empty. Neo4j's time
to plan a statement grows with its text, and most reads have no trust rules and no filters.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_FRAGMENT = re.compile(r"\{\{(\w+)\((\w+)\)(?: if \$(\w+) else ([^}]+))?\}\}")
_COMMENT = re.compile(r"^ *//.*\n", re.MULTILINE)
# A server of the user's own may default to Cypher 5, which has no SEARCH.
_LANGUAGE = "CYPHER 25\n"


@dataclass(frozen=True, slots=True)
class Migration:
    number: int
    name: str
    statements: tuple[str, ...]


def statement(name: str, parameters: Mapping[str, object] | None = None) -> str:
    """The text to run with these parameters. With none, the text that leaves nothing out."""
    empty = (p for p in _conditions(name) if parameters is not None and not parameters.get(p))
    return _LANGUAGE + _expand(name, frozenset(empty))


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
def _expand(name: str, empty: frozenset[str] = frozenset()) -> str:
    def fragment(use: re.Match[str]) -> str:
        if use[3] in empty:
            return use[4]
        return re.sub(r"\bit\b", use[2], _expand(f"fragments/{use[1]}", empty))

    return _FRAGMENT.sub(fragment, _text(name)).strip()


@cache
def _conditions(name: str) -> frozenset[str]:
    """The parameters on which the statement's text depends."""
    uses = _FRAGMENT.findall(_text(name))
    own = frozenset(parameter for _, _, parameter, _ in uses if parameter)
    return own.union(*(_conditions(f"fragments/{use[0]}") for use in uses))


@cache
def _text(name: str) -> str:
    return _COMMENT.sub("", (_FOLDER / f"{name}.cypher").read_text(encoding="utf-8"))
