"""Claims as Markdown. Stored text never becomes markup."""

import re
from typing import TYPE_CHECKING

from claimgraph.cli.terminal import one_line

if TYPE_CHECKING:
    from claimgraph.domain.records import CitedParticle

# What is markup anywhere, in CommonMark, GitHub or Obsidian, and what is so at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$^]|%(?=%)|=(?==)|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def callout(particle: "CitedParticle") -> str:
    """The standard's Markdown Bridge: one claim as a block quote with its annotations."""
    fields = [
        ("Subjects", ", ".join(subject.canonical_name for subject in particle.subjects)),
        *(
            ("Source", f"{cited.entry.uri or cited.entry.id} (snapshot {cited.snapshot_id[:8]})")
            for cited in particle.provenance
        ),
        ("Inferred from", ", ".join(id_[:8] for id_ in particle.premise_ids)),
        ("Extractor", particle.extractor),
        ("Uncertainty", particle.uncertainty_nature.lower()),
        ("Status", particle.status_reason and f"{particle.status} ({particle.status_reason})"),
    ]
    lines = [
        f"[!particle] `p-{particle.id[:8]}` — confidence {particle.confidence:.2f} "
        f"({particle.calibration_source})",
        escaped(particle.content),
        "",
        *(f"**{name}:** {escaped(value)}" for name, value in fields if value),
    ]
    return "\n".join(f"> {line}".rstrip() for line in lines)
