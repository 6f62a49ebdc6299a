"""The reference pages that are written from the code: `uv run python -m scripts.references`."""

from collections.abc import Iterable, Sequence

NOTICE = "<!-- Written by `uv run python -m scripts.references`. Edit the code, not this page. -->"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )


def page(title: str, *parts: str) -> str:
    return "\n\n".join([NOTICE, f"# {title}", *parts]) + "\n"
