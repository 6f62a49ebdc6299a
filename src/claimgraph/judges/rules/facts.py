"""An answer as it is compared and indexed: under slots, and with whom it is about."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from claimgraph.domain.claims import Role
from claimgraph.domain.judging import Referent
from claimgraph.extractors.verbatim.kinds import KINDS, NAMED_THINGS
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, Name, Truth
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, tokenise
from claimgraph.judges.rules.values import Value
from claimgraph.judges.rules.verbs import Tense, Verb

_SLOT_BYTES = 8
_WITHIN = word_set("under inside aboard along within throughout")
_PRONOUNS = word_set("i you it he she they its his her their")


@dataclass(frozen=True, slots=True)
class Fact:
    # The question by its subjects' ids, and by its wording for claims that have other ids or none.
    slots: tuple[str, ...]
    value: Value | Name | Truth
    tense: Tense | None
    # "not", "never", "no" and so on.
    negator: str
    actor: frozenset[str]
    subject_ids: frozenset[str]
    details: frozenset[str]
    # What the claim is about besides, if the question leaves that out. Two projects may each have
    # their own "staging database".
    scope: frozenset[str]
    # The words of the question and of its scope.
    context: frozenset[str]

    @property
    def answer(self) -> str:
        """Facts with the same one cannot clash: two denials, two bare assertions, equal values."""
        if self.negator or isinstance(self.value, Truth):
            return "no" if self.negator else "yes"
        return _slot([repr(self.value)])

    def is_rival(self, other: "Fact") -> bool:
        """Whether both answer one question about one thing."""
        return (
            not set(self.slots).isdisjoint(other.slots)
            and _overlap(self.actor, other.actor)
            and _overlap(self.subject_ids, other.subject_ids)
            and (self.details <= other.details or other.details <= self.details)
            and (self.scope <= other.context or other.scope <= self.context)
        )


class Setting:
    """What a claim is about without saying so in its clauses: its heading, and its subjects."""

    def __init__(self, referents: Sequence[Referent], heading: list[Token], body: list[Token]):
        named = {token.referent.subject_id for token in heading + body if token.referent}
        unnamed = [referent for referent in referents if referent.subject_id not in named]
        subjects = [each for each in unnamed if each.role is Role.SUBJECT]
        self.owner = [] if _is_filing(heading) else [t for t in heading if t.is_content]
        self.owner += [token for each in subjects for token in tokenise(each.mention, [each])]
        # "The company" can only be the subject that the claim was filed under.
        self._kinds = KINDS if subjects else frozenset()
        topics = (
            tokenise(each.mention, [each]) for each in unnamed if each.role is not Role.SUBJECT
        )
        self._topics = [token for topic in topics if not _is_filing(topic) for token in topic]
        self._subject = [t for t in body if t.referent and t.referent.role is Role.SUBJECT]

    @property
    def subject(self) -> list[Token]:
        return self._subject or self.owner

    def resolve(self, clause: Clause) -> Clause | None:
        """The clause with its owner in place of "it". None if nothing says what "it" is."""
        clause = Clause(
            _unplaced(clause.subject),
            _unplaced(self._with_topic(clause.predicate)),
            _unplaced(clause.lead),
            is_owned=any(token.referent for token in self.owner),
        )
        first = clause.subject[0]
        is_anyone = first.word == "you" and any(token.referent for token in clause.predicate)
        if first.word not in _PRONOUNS or first.is_name or is_anyone:
            return clause
        return replace(clause, subject=self.owner + clause.subject[1:]) if self.owner else None

    def _with_topic(self, predicate: list[Token]) -> list[Token]:
        """Name the project in "leads the project", in a claim filed under Project Kestrel."""
        words = [token.word for token in predicate[-2:]]
        if words[0] == "the" and words[-1] in KINDS & {token.word for token in self._topics}:
            return predicate[:-2] + self._topics
        return predicate

    def fact(self, clause: Clause, verb: Verb, answer: Answer) -> Fact | None:
        """None if nothing says what the answer is about: "The height is 30 m"."""
        owner = self.owner
        subject = {token for token in clause.subject if token.is_content}
        # "The tower" in a note on the Eiffel Tower is no more than its name again.
        again = {t.key for t in owner} | (self._kinds if len(subject) == 1 else set())
        echoes = {token for token in subject if token.key in again}
        about = [token for token in answer.about if token.is_content and token not in echoes]
        own = [token for token in about if token in subject]
        is_named = any(token.is_name for token in about)
        is_filed = any(token.referent for token in subject)
        if not (
            owner or own or is_named or is_filed or (isinstance(answer.value, Name) and about[1:])
        ):
            return None

        # "The staging database" can be known without its note, as "the budget" cannot.
        stands_alone = len(own) > 1 and not echoes and not any(token.value for token in own)
        terms = answer.terms | _origins(answer.about)
        slots = [
            _slot(terms | _identities(about + owner)),
            _slot(terms | _wording(about if stands_alone else about + owner)),
        ]
        if stands_alone and owner:
            slots.append(_slot(terms | _wording(about + owner)))
        elif self._topics and not (owner or any(token.is_name for token in about[1:])):
            # "Battery lasts 9 hours", in a note on a laptop, is about that laptop's battery.
            slots.append(_slot(terms | _wording(about + self._topics)))
        scope = [*(owner if stands_alone else ())]
        if not any(_is_proper(token, clause) for token in about):
            scope += self._topics
        if not (owner or is_named or any(token.referent for token in about)):
            scope += [token for token in self._subject if token not in subject]
        actor = [token for token in answer.actor if token.is_content and token not in echoes]
        return Fact(
            slots=tuple(dict.fromkeys(slots)),
            value=answer.value,
            tense=answer.tense,
            negator=verb.negator.word if verb.negator else "",
            actor=frozenset(_wording(actor) | _identities(actor)),
            subject_ids=_subject_ids(about + owner + self._topics),
            details=frozenset(_wording(answer.details)),
            scope=frozenset(_wording(scope)),
            context=frozenset(_wording(scope + about + owner)),
        )


def _unplaced(tokens: list[Token]) -> list[Token]:
    """The tokens less the "under" of "under the Varn lease", which says no more than "of"."""
    return [
        token
        for at, token in enumerate(tokens)
        if token.word not in _WITHIN
        or at + 1 == len(tokens)
        or not _names_subject(tokens[at + 1 :])
    ]


def _names_subject(tokens: list[Token]) -> bool:
    return any(token.referent for token in tokens[: 1 + (tokens[0].word == "the")])


def _is_filing(title: list[Token]) -> bool:
    """Whether a title only says where a note is kept, as "Weekly sync 2024-03-01" does."""
    return all(
        not token.is_content
        or not vocabulary.FILING_WORDS.isdisjoint((token.word, token.key))
        or (token.value is not None and not token.text.isdecimal())
        for token in title
    )


def _wording(tokens: Iterable[Token]) -> set[str]:
    said = (token for token in tokens if token.is_content and not _is_designator(token))
    return {key for token in said for key in token.key.split()}


def _subject_ids(tokens: list[Token]) -> frozenset[str]:
    """The ids of the proper names, if each is spelt in the only way that it can be."""
    if any(map(_is_designator, tokens)):
        return frozenset()
    named = (token.referent for token in tokens if token.referent)
    return frozenset(each.subject_id for each in named if not each.mention.islower())


def _is_designator(token: Token) -> bool:
    """Whether it is a part of a name that people leave off, as "Ltd" is."""
    mention = token.referent.mention if token.referent else " "
    # The "probe" of "the Auriga-7 probe".
    is_kind = token.text in NAMED_THINGS and any(map(str.isdecimal, mention))
    return " " in mention and (is_kind or (token.is_name and token.word in vocabulary.DESIGNATORS))


def _is_proper(token: Token, clause: Clause) -> bool:
    """Whether it names what the clause is about, wherever that is filed."""
    is_owner = token in clause.subject[1:] or clause.subject[0].word == "there"
    return is_owner and token.is_name and token.text.istitle()


def _identities(tokens: Sequence[Token]) -> set[str]:
    ids = {f"#{token.referent.subject_id}" for token in tokens if token.referent}
    return ids | _wording(token for token in tokens if not token.referent)


def _origins(tokens: Sequence[Token]) -> set[str]:
    """A ferry from Oslo to Kiel is not one from Kiel to Oslo."""
    return {f"from {b.key}" for a, b in pairwise(tokens) if a.word == "from" and b.is_name}


def _slot(question: Iterable[str]) -> str:
    spelt = "\n".join(sorted(question)).encode(errors="replace")
    return hashlib.blake2b(spelt, digest_size=_SLOT_BYTES).hexdigest()


def _overlap(first: frozenset[str], second: frozenset[str]) -> bool:
    return not (first and second and first.isdisjoint(second))
