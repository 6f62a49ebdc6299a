"""Sources that define a lens or a taxonomy, and state no claims."""

import json
import re

from pydantic import ValidationError

from claimgraph.domain.errors import UnreadableSource, describe
from claimgraph.domain.lenses import LensDefinition
from claimgraph.domain.taxonomies import TaxonomyDefinition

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
    """A package's manifest has these three members too, but its tags are plain words."""
    tags = value.get("tags")
    has_nodes = isinstance(tags, list) and any(isinstance(t, dict) and "tag" in t for t in tags)
    return has_nodes and {"name", "version"} <= value.keys()


def version_order(version: int | str) -> tuple[list[int], bool, str]:
    """A pre-release, such as 2.0.0-beta, comes before its release."""
    release, _, early = str(version).partition("+")[0].removeprefix("v").partition("-")
    return [int(part) for part in re.sub(r"(\.0+)+$", "", release).split(".")], not early, early
