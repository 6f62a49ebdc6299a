"""One subject and what is said of it."""

from dataclasses import dataclass, field

from claimgraph.judges.rules.tokens import Token


@dataclass(slots=True)
class Clause:
    subject: list[Token]
    # It begins with the verb. A field's colon counts as one.
    predicate: list[Token]
    # What opens the sentence and holds for all of it: "In 2021, ...".
    lead: list[Token] = field(default_factory=list)

    @property
    def tokens(self) -> list[Token]:
        return self.lead + self.subject + self.predicate
