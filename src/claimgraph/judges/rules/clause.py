"""One subject and what is said of it."""

from dataclasses import dataclass, field

from claimgraph.extractors.verbatim.kinds import is_personal_name
from claimgraph.judges.rules.tokens import Token


@dataclass(slots=True)
class Clause:
    subject: list[Token]
    # It begins with the verb. A field's colon counts as one.
    predicate: list[Token]
    # What opens the sentence and holds for all of it: "In 2021, ...".
    lead: list[Token] = field(default_factory=list)
    # Whether it comes after its note's subject: "Varn: The roof cost $5m".
    is_owned: bool = False

    @property
    def is_personal(self) -> bool:
        """Whether its subject looks like a person, to whom most things can happen twice."""
        return is_personal_name(" ".join(token.text for token in self.subject))

    @property
    def tokens(self) -> list[Token]:
        return self.lead + self.subject + self.predicate
