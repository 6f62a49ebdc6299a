"""Cutting a sentence into simple clauses, each with its subject written out.

"Founded in 1924, Acme has 120 employees and 3 offices" becomes "Acme founded in 1924", "Acme has
120 employees" and "Acme has 3 offices". What cannot be placed stays in its clause, where it keeps
that clause from matching another.
"""

from collections.abc import Iterator

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import asides
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, is_date, word_token
from claimgraph.judges.rules.values import Quantity
from claimgraph.judges.rules.verbs import find_verb, is_participle, opens_with_verb

_MOST_CLAUSES = 12
_STOPS = word_set(". ; !")
_RELATIVES = word_set("which who")
_BREAKS = _STOPS | _RELATIVES | word_set(", and but while whereas because although though — -- –")
_INTRODUCING = lexicon.PREPOSITIONS | lexicon.SUBORDINATORS
_CONDITIONS = word_set("only without when if unless except not")
_NARROWING = _INTRODUCING | word_set("including excluding counting using depending not or only")
_PRONOUNS = word_set("it he she they its his her their")


def split_heading(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Part "Varn: The lamp is red" at its colon, and rejoin "Varn, height: 30 m" as one clause."""
    colon = next((at for at, t in enumerate(tokens) if t.word == ":" and not t.referent), 0)
    before, after = tokens[:colon], tokens[colon + 1 :]
    if not colon or not after or any(token.word in lexicon.AUXILIARIES for token in before):
        return [], tokens
    is_field = any(token.word == "," for token in before)
    if not is_field and is_participle(after):
        return [], tokens
    if not is_field and opens_with_verb(after):
        return [], before + after
    if not is_field and find_verb(after):
        return before, after
    return [], [token for token in before if token.word != ","] + tokens[colon:]


def split_clauses(tokens: list[Token]) -> list[Clause]:
    tokens, bracketed = asides.without_brackets(tokens)
    splitter = _Splitter()
    for link, part in _parts(tokens):
        splitter.take(link, part)
        if len(splitter.clauses) > _MOST_CLAUSES:
            # The last one may lack a qualifier that was still to come.
            del splitter.clauses[_MOST_CLAUSES:]
            break
    whole = [clause for clause in splitter.clauses if clause.subject]
    return [clause for each in whole + bracketed for clause in asides.described(each)]


class _Splitter:
    def __init__(self) -> None:
        self.clauses: list[Clause] = []
        self._begin([])

    def _begin(self, earlier: list[Token]) -> None:
        # The subject of the sentence before, if a pronoun can mean nothing else.
        self._earlier = earlier
        self._lead: list[Token] = []
        self._subject: list[Token] = []
        self._open: Clause | None = None
        self._is_lost = False
        self._is_later = bool(self.clauses)

    def take(self, link: str, part: list[Token]) -> None:
        if link in _STOPS:
            self._begin([] if self._has_rival() else self._subject)
        if self._is_lost:
            return
        if self._open:
            self._go_on(link, part, self._open)
        else:
            self._open_with(link, part)

    def _open_with(self, link: str, part: list[Token]) -> None:
        """Take a part that comes before the main verb, or holds it."""
        first, verb = part[0], find_verb(part)
        is_introduction = first.word in _INTRODUCING and not first.is_name
        # "Parking at Varn is free".
        is_gerund = verb and "VBG" in first.forms and not self._subject
        if link in _RELATIVES and not opens_with_verb(part):
            self._subject += part
        elif opens_with_verb(part) and not is_gerund and (self._subject or is_participle(part)):
            clause = self._add(self._subject, part)
            if self._subject and link not in _RELATIVES and not is_participle(part):
                self._open = clause
        elif first.word in lexicon.SUBORDINATORS or (is_introduction and not verb):
            if described := asides.opening_description(part):
                self.clauses.append(Clause(self._subject, described))
            self._lead += part
        elif verb:
            subject = self._resolved(part[:verb], self._earlier)
            if self._is_later and not any(token.is_name for token in self._subject + subject):
                self._is_lost = not self._earlier
                subject = self._earlier + subject
            if self._is_lost:
                return
            # In place, as the clauses that came before it share the list.
            self._subject += self._after_comma(link, subject)
            self._open = self._add(self._subject, part[verb:])
        elif self._subject and link == "," and first.word in lexicon.ARTICLES:
            self._add(self._subject, [word_token("is"), *part])
        elif len(part) > 1 or not lexicon.is_adverb(first.word):
            self._subject += self._after_comma(link, part)

    def _go_on(self, link: str, part: list[Token], last: Clause) -> None:
        """Take a part that follows a whole clause."""
        first = part[0]
        describes = link == "," and (is_participle(part) or first.word in lexicon.ARTICLES)
        if link in _RELATIVES or describes:
            self._is_lost = not (_only_classifies(last) and opens_with_verb(part))
            if not self._is_lost:
                self._open = self._add(last.subject, part)
        elif link == "," and first.word == "with" and _adds_a_thing(part):
            self._open = self._add(last.subject, [word_token("has"), *part[1:]])
        elif first.word in (_NARROWING if link == "," else _CONDITIONS):
            last.predicate += part
        elif opens_with_verb(part):
            # "Has a lab that is small and was founded in 1990".
            self._is_lost = any(token.word == "that" for token in last.predicate)
            if not self._is_lost:
                self._open = self._add(last.subject, part)
        elif verb := find_verb(part):
            subject = self._resolved(part[:verb], self._subject)
            if any(token.is_name for token in subject):
                self._open = self._add(subject, part[verb:])
            elif self._has_rival():
                self._is_lost = True  # "Varn is in Norway, and the capital is Oslo".
            else:
                self._open = self._add(self._subject + subject, part[verb:])
        else:
            self._add_item(link, part, last)

    def _add_item(self, link: str, part: list[Token], last: Clause) -> None:
        """Take a part with no verb: the next in a list, or the rest of an address."""
        is_denied = any(token.word in {"not", "no", "never"} for token in last.predicate)
        if link == "," and part[0].is_name and last.predicate[-1].is_name:
            last.predicate += [word_token(","), *part]
        elif is_denied or _repeats(part, last):
            last.predicate += part
        else:
            self._open = self._add(last.subject, _shared_opening(last.predicate, part) + part)
            # "Has 5 offices and 3 shops in Oslo" may place both there.
            if part[0].value and not _closing_phrase(last.predicate):
                last.predicate += _closing_phrase(part)

    def _has_rival(self) -> bool:
        """Whether a name other than the subject has come up, which later words may mean."""
        return any(token.is_name for clause in self.clauses for token in clause.predicate)

    def _add(self, subject: list[Token], predicate: list[Token]) -> Clause:
        self.clauses.append(Clause(subject, predicate, self._lead))
        return self.clauses[-1]

    def _after_comma(self, link: str, part: list[Token]) -> list[Token]:
        return [word_token(link), *part] if self._subject and link == "," else part

    @staticmethod
    def _resolved(subject: list[Token], meant: list[Token]) -> list[Token]:
        if not meant or subject[0].word not in _PRONOUNS:
            return subject
        # After "Peru's capital is large", "its" is Peru's.
        owners = [at for at, token in enumerate(meant) if token.word == "'s"]
        return (meant[: owners[0]] if owners and subject[1:] else meant) + subject[1:]


def _only_classifies(clause: Clause) -> bool:
    """Whether it is "X is a firm (in Oslo)", after which "which" or "founded" still means X."""
    words = [token.word for token in clause.predicate]
    links = lexicon.PREPOSITIONS.intersection(words)
    return words[0] in lexicon.COPULAS and words[1:2] in (["a"], ["an"]) and links <= {"in"}


def _adds_a_thing(part: list[Token]) -> bool:
    """As "with a café" and "with 40 rooms" do. "With its antenna" is a condition."""
    return any(token.word in {"a", "an"} or token.value for token in part[1:2])


def _repeats(part: list[Token], last: Clause) -> bool:
    """Whether it adds one more value to a list, as in "ports 80 and 443"."""
    is_bare = all(token.value or not token.is_content for token in part)
    return is_bare and any(token.value for token in last.predicate) and not _closing_phrase(part)


def _closing_phrase(tokens: list[Token]) -> list[Token]:
    """A place or a date that comes after a figure."""
    figure = next((at for at, t in enumerate(tokens) if isinstance(t.value, Quantity)), len(tokens))
    at = next((at for at, t in enumerate(tokens) if at > figure and t.word in {"in", "at"}), None)
    return tokens[at:] if at and any(t.is_name or is_date(t) for t in tokens[at:]) else []


def _shared_opening(predicate: list[Token], part: list[Token]) -> list[Token]:
    """The words that the next item of a list leaves out: "works at" in "works at A and B"."""
    is_whole = part[0].word in lexicon.DETERMINERS | _INTRODUCING or any(t.value for t in part)
    verbs = 1
    while verbs < len(predicate) and (
        predicate[verbs].word in {"not", "been", "never"}
        or (predicate[verbs].forms and predicate[verbs - 1].word in lexicon.AUXILIARIES | {"not"})
    ):
        verbs += 1
    if is_whole:
        return predicate[:verbs]
    links = (at + 1 for at, t in enumerate(predicate) if t.word in _INTRODUCING | {"a", "an", "no"})
    return predicate[: max(links, default=verbs)]


def _parts(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    """The runs between commas and conjunctions, each with the last such link before it."""
    link = ""
    part: list[Token] = []
    for token in tokens:
        if token.word not in _BREAKS or token.is_name or (token.referent and part):
            part.append(token)
        else:
            if part:
                yield link, part
            link, part = link if link in _STOPS and not part else token.word, []
    if part:
        yield link, part
