"""Names that belong to a document's apparatus and not to the world.

Losing a real subject is worse than keeping a spurious one, so a shape is listed only if names of
real things do not share it. "Node.js", "mod_perl", "Section 230" and "WORLD" all pass.
"""

import re

# Our own constants, less those that are also everyday words or have an underscore.
_VOCABULARY = {
    *("FALSIFIABLE", "EVALUATIVE", "EXPERIENTIAL", "CONSTITUTIVE", "EPISTEMIC", "ALEATORY"),
    *("ASSERTED", "DECLINED", "HYPOTHETICAL", "SUPERSEDED", "SUPERSEDES", "RETRACTED"),
    *("INCONSISTENCY", "ENDORSES", "DISPUTES"),
}

_SHAPES = (
    # Reference codes: RFC 2119, ADR-0042, Figure 3, Section 6.2, §4.1, #128.
    r"(?:RFC|ADR|PEP)[ -]?\d+",
    r"(?i:figure|fig\.|table|footnote) \d+(?:\.\d+)*",
    r"(?i:section |chapter |§ ?)\d+(?:\.\d+)+",
    r"#\d+",
    # Files: config.yaml, README.md, ./run, /etc/hosts, src/main.py. An extension that is also a
    # country's domain or ends the names of libraries counts only in a path.
    r"[\w./\\-]+\.(?:ya?ml|toml|jsonl?|ini|cfg|txt|csv|tsv|pdf|docx|xlsx|png|jpe?g|svg|html)",
    r"[A-Z_]{4,}\.md",
    r"(?:\.{1,2}/|~/|[A-Z]:\\|/(?:etc|usr|var|tmp|home|opt|bin)/)\S+",
    r"(?:[\w-]+/){2,}[\w.-]+\.\w{1,4}",
    r"(?:src|docs|tests?|lib)/[\w.-]+\.\w{1,4}",
    # Command lines: --force, git push --force, rm -rf build, $ make.
    r"--[a-z][\w-]*(?:[= ].*)?",
    r"[a-z][\w.-]*(?: \S+)*? --?[a-z][\w-]*(?:[= ].*)?",
    r"\$ [a-z].*",
    # Code: MAX_RETRIES, get_user_name, __init__, parse(), std::vector.
    r"[A-Z]{2,}(?:_[A-Z][A-Z\d]+)+",
    r"[a-z]{2,}(?:_[a-z]{2,}){2,}",
    r"__[a-z_]+__",
    r"[A-Za-z_][\w.]+\(\)",
    r"[a-z_]\w*(?:::\w+)+",
)
_NON_ENTITY = re.compile("|".join(_SHAPES), re.ASCII)


def is_non_entity(name: str) -> bool:
    """Whether a name is surely a constant, a reference code, a file, a command or code."""
    bare = name.strip("` ")
    return bare in _VOCABULARY or bool(_NON_ENTITY.fullmatch(bare))
