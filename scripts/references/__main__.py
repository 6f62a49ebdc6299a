from pathlib import Path

from claimgraph.api.graphql.schema import schema
from scripts.references import command_line, graph_model, settings

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "reference"


def pages() -> dict[Path, str]:
    return {
        FOLDER / "commands.md": command_line.render(),
        FOLDER / "graph.md": graph_model.render(),
        FOLDER / "settings.md": settings.render(),
        FOLDER / "schema.graphql": f"{schema}\n",
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
