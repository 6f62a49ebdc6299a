"""The lenses and taxonomies that have been deposited."""

from claimgraph.domain.corpus import Entry
from claimgraph.domain.definitions import Definition, version_order, warnings_about
from claimgraph.domain.errors import NotAllowed
from claimgraph.domain.lenses import Lens, LensDefinition
from claimgraph.domain.records import Kind
from claimgraph.domain.taxonomies import TaxonomyDefinition
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write


async def define(write: Write, definition: Definition, entry: Entry) -> str:
    """Keep the definition in place of any lower version of it. Returns a note for the user."""
    is_lens = isinstance(definition, LensDefinition)
    label = "Lens" if is_lens else "Taxonomy"
    what = f"{label.lower()} `{definition.name}`"
    document = definition.model_dump_json()
    for held in await write.run("definitions/named", label=label, name=definition.name):
        if held["visibility"] != entry.visibility:
            raise NotAllowed(f"The {what} is held under another label.", "Give it a new name.")
        if held["definition"] == document:
            return f"The store already has version {definition.version} of the {what}."
        if version_order(definition.version) <= version_order(held["version"]):
            raise NotAllowed(
                f"The store has version {held['version']} of the {what}.",
                "Give a changed one a higher version.",
            )
    fields = {
        "name": definition.name,
        "version": definition.version,
        "definition": document,
        "entry_id": entry.id,
        "visibility": entry.visibility,
    }
    await write.run("definitions/define", label=label, fields=fields)
    write.touch(Kind.ENTRY, entry.id, entry.visibility)
    write.counts["definitions"] += 1
    return " ".join(
        [f"It defines version {definition.version} of the {what}.", *warnings_about(definition)]
    )


async def lenses(graph: ViewedGraph) -> list[Lens]:
    found = []
    for row in await graph.read("definitions/all", label="Lens"):
        lens = LensDefinition.model_validate_json(row["definition"])
        told = lens.model_dump(include={"name", "version", "publisher", "description"})
        adopted = bool(row["adopted"])
        found.append(Lens(**told, adopted=adopted, entry_id=row["entry_id"], rules=lens.rules()))
    return found


async def taxonomies(graph: ViewedGraph) -> list[TaxonomyDefinition]:
    rows = await graph.read("definitions/all", label="Taxonomy")
    return [TaxonomyDefinition.model_validate_json(row["definition"]) for row in rows]


async def adopt(write: Write, name: str, adopted: bool) -> None:
    for entry_id, label in await write.run("definitions/adopt", name=name, adopted=adopted):
        write.touch(Kind.ENTRY, entry_id, label)
        write.counts["lenses"] += 1
