"""Settings, limits and error codes."""

from pydantic import SecretStr
from pydantic.fields import FieldInfo

from claimgraph.api.graphql import schema
from claimgraph.domain import limits
from claimgraph.domain.errors import ClaimgraphError
from claimgraph.settings import Settings
from scripts.references import page, table

INTRODUCTION = """\
Set these in the environment, or in `config.yaml` in the home folder, where a name is in lower
case and has no `CLAIMGRAPH_`. The environment wins. `claimgraph config validate` checks both and
prints what is in force, the default folders included."""


def render() -> str:
    settings = [
        (f"`{_variable(name, field)}`", _default(field), field.description or "")
        for name, field in Settings.model_fields.items()
    ]
    stated = [
        (name.removeprefix("MAX_").replace("_", " ").lower(), f"{value:,}")
        for name, value in vars(limits).items()
        if name.startswith("MAX_")
    ]
    codes = [(f"`{error.code}`", error.__doc__ or "") for error in ClaimgraphError.__subclasses__()]
    codes += [
        (f"`{schema.INVALID_DOCUMENT}`", "The GraphQL text or its variables are not valid."),
        (f"`{schema.INTERNAL_ERROR}`", "A fault in claimgraph. The server's log has the details."),
    ]
    return page(
        "Settings, limits and error codes",
        INTRODUCTION,
        table(("Variable", "Default", "Meaning"), settings),
        "## Limits\n\nPast a limit, the item is refused and the limit is named.",
        table(("Limit", "At most"), stated),
        "## Error codes\n\nGraphQL gives the code in `extensions.code`.",
        table(("Code", "Meaning"), codes),
    )


def _variable(name: str, field: FieldInfo) -> str:
    return str(field.validation_alias or f"claimgraph_{name}").upper()


def _default(field: FieldInfo) -> str:
    if field.default_factory:
        return "per user"
    return (
        ""
        if field.default is None or isinstance(field.default, SecretStr)
        else f"`{field.default}`"
    )
