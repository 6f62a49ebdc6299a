"""Sources that define a lens or a taxonomy, and state no claims."""

import json
import re
from collections.abc import Iterator

from pydantic import ValidationError

from claimgraph.domain.errors import UnreadableSource, describe
from claimgraph.domain.lenses import LensDefinition
from claimgraph.domain.taxonomies import TaxonomyDefinition
from claimgraph.domain.trust import DEFAULTS
from claimgraph.domain.trust_rules import RuleKind

Definition = LensDefinition | TaxonomyDefinition

_LENS = "TrustLensDefinition"


def read_definition(data: bytes) -> Definition | None:
    """The definition that the bytes hold, or None if they are not meant as one."""
    if not data[:400].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return None
    try:
        value = json.loads(data)
    except (ValueError, RecursionError) as error:
        if re.search(rf'"kind"\s*:\s*"{_LENS}"'.encode(), data.replace(b"\0", b"")):
            raise UnreadableSource(f"The lens is not valid JSON in UTF-8: {error}.") from None
        return None
    try:
        if value.get("kind") == _LENS:
            return LensDefinition.model_validate(value)
        if _is_taxonomy(value):
            return TaxonomyDefinition.model_validate(value)
    except ValidationError as error:
        kind = "lens" if value.get("kind") == _LENS else "taxonomy"
        raise UnreadableSource(f"The {kind} is not valid: {describe(error)}.") from None
    return None


def _is_taxonomy(value: dict[str, object]) -> bool:
    """A package's manifest has these members too, but its tags are plain words."""
    tags = value.get("tags")
    has_nodes = isinstance(tags, list) and any(isinstance(t, dict) and "tag" in t for t in tags)
    return has_nodes and bool({"name", "version"} & value.keys())


def warnings_about(definition: Definition) -> Iterator[str]:
    """What is valid in it, and yet will have no effect."""
    if unknown := [name for name in definition.model_extra or () if name[:1] not in "$@"]:
        yield f"These members mean nothing to claimgraph: {', '.join(unknown)}."
    for name in definition.extractor_weights if isinstance(definition, LensDefinition) else ():
        if not DEFAULTS.on(RuleKind.EXTRACTOR, name):
            yield f"No built-in extractor is called `{name}`."


def version_order(version: int | str) -> tuple[list[int], bool, str]:
    """A pre-release, such as 2.0.0-beta, comes before its release."""
    release, _, early = str(version).partition("+")[0].removeprefix("v").partition("-")
    return [int(part) for part in re.sub(r"(\.0+)+$", "", release).split(".")], not early, early
