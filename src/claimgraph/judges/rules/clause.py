"""One subject and what is said of it."""

from dataclasses import dataclass, field

from claimgraph.extractors.verbatim.kinds import NAMED_THINGS, is_personal_name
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
    def is_of_a_thing(self) -> bool:
        """Whether its subject is a name that shows it to be no person: "the Varn flood"."""
        is_named = all(token.referent or token.word == "the" for token in self.subject)
        is_plain = any(token.text.islower() or token.word == "the" for token in self.subject)
        return is_named and (is_plain or self.subject[-1].word in NAMED_THINGS)

    @property
    def tokens(self) -> list[Token]:
        return self.lead + self.subject + self.predicate
