"""The requests that the real model APIs answer with 400."""

BOUNDS = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "maxItems"),
}
MAX_OPTIONAL_FIELDS = 24
MAX_UNION_FIELDS = 16
MAX_CACHE_MARKS = 4


def claude_breaches(body):
    for name in {"temperature", "top_p", "top_k"} & body.keys():
        yield f"{name} is not supported"
    if body.get("max_tokens", 0) < 1:
        yield "max_tokens is required"
    if body["messages"][-1]["role"] != "user":
        yield "prefill is not supported"
    if not body["messages"][-1]["content"]:
        yield "a message must not be empty"
    if body.get("tool_choice", {}).get("type") in ("any", "tool"):
        yield "a forced tool_choice is not supported"
    if "budget_tokens" in body.get("thinking", {}):
        yield "budget_tokens is not supported"
    if sum("cache_control" in block for block in system_blocks(body)) > MAX_CACHE_MARKS:
        yield "too many cache_control blocks"


def system_blocks(body):
    system = body.get("system", [])
    return [{"text": system}] if isinstance(system, str) else system


def schema_breaches(schema, all_required=False):
    """`all_required` is the rule of OpenAI's strict mode."""
    optional = unions = 0
    for node in _nodes(schema, schema, ()):
        if node is None:
            yield "recursive schemas are not supported"
            continue
        for keyword in (BOUNDS | {"oneOf"}) & node.keys():
            yield f"{keyword} is not supported"
        if node.get("minItems", 0) > 1:
            yield "minItems must be 0 or 1"
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            yield "additionalProperties must be false"
        optional += len(node.get("properties", {}).keys() - set(node.get("required", ())))
        unions += "anyOf" in node or isinstance(node.get("type"), list)
    if optional > (0 if all_required else MAX_OPTIONAL_FIELDS):
        yield "too many optional fields"
    if unions > MAX_UNION_FIELDS:
        yield "too many fields with union types"


def _nodes(node, root, followed):
    """Every subschema, and None for each reference that leads back to itself."""
    if reference := node.get("$ref"):
        if reference == "#" or reference in followed:
            yield None
        else:
            target = root["$defs"][reference.rpartition("/")[2]]
            yield from _nodes(target, root, (*followed, reference))
        return
    yield node
    children = [*node.get("properties", {}).values(), *node.get("anyOf", ())]
    for child in children + ([node["items"]] if "items" in node else []):
        yield from _nodes(child, root, followed)
