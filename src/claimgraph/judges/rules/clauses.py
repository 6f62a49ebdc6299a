"""Cutting a sentence into simple clauses, each with its subject written out.

"Founded in 1924, Acme has 120 employees and 3 offices" becomes "Acme founded in 1924", "Acme has
120 employees" and "Acme has 3 offices". What cannot be placed stays in its clause, where it keeps
that clause from matching another.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules.tokens import Token, is_date, word_token
from claimgraph.judges.rules.values import Period, Quantity
from claimgraph.judges.rules.verbs import find_verb, is_participle, opens_with_verb

_MOST_CLAUSES = 12
_STOPS = word_set(". ; !")
_RELATIVES = word_set("which who")
_BREAKS = _STOPS | _RELATIVES | word_set(", and but while whereas because although though — -- –")
_INTRODUCING = lexicon.PREPOSITIONS | lexicon.SUBORDINATORS
_NARROWING = _INTRODUCING | word_set("including excluding counting using depending not or only")
_PRONOUNS = word_set("it he she they its his her their")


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


def split_heading(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Part "Varn: The lamp is red" at its colon, and rejoin "Varn, height: 30 m" as one clause."""
    colon = next((at for at, t in enumerate(tokens) if t.word == ":" and not t.referent), 0)
    before, after = tokens[:colon], tokens[colon + 1 :]
    if not colon or not after or any(token.word in lexicon.AUXILIARIES for token in before):
        return [], tokens
    is_field = any(token.word == "," for token in before)
    if not is_field and opens_with_verb(after) and not after[0].is_name:
        return [], before + after
    if not is_field and find_verb(after):
        return before, after
    return [], [token for token in before if token.word != ","] + tokens[colon:]


def split_clauses(tokens: list[Token]) -> list[Clause]:
    tokens, asides = _without_brackets(tokens)
    splitter = _Splitter()
    for link, part in _parts(tokens):
        splitter.take(link, part)
        if len(splitter.clauses) > _MOST_CLAUSES:
            # The last one may lack a qualifier that was still to come.
            del splitter.clauses[_MOST_CLAUSES:]
            break
    whole = [clause for clause in splitter.clauses if clause.subject]
    return [clause for each in whole + asides for clause in _described(each)]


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
        if link in _RELATIVES and not opens_with_verb(part):
            self._subject += part
        elif opens_with_verb(part) and (self._subject or is_participle(part)):
            clause = self._add(self._subject, part)
            if self._subject and link not in _RELATIVES and not is_participle(part):
                self._open = clause
        elif first.word in lexicon.SUBORDINATORS or (is_introduction and not verb):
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
        first = part[0]
        describes = link == "," and (is_participle(part) or first.word in lexicon.ARTICLES)
        if link in _RELATIVES or (describes and any(token.is_name for token in last.predicate)):
            self._is_lost = True  # It may tell of the subject or of the last name.
        elif link == "," and first.word in _NARROWING:
            last.predicate += part
        elif opens_with_verb(part):
            self._open = self._add(last.subject, part)
        elif verb := find_verb(part):
            subject = self._resolved(part[:verb], self._subject)
            is_named = any(token.is_name for token in subject)
            # "Varn is in Norway, and the capital is Oslo".
            self._is_lost = not is_named and self._has_rival()
            if not self._is_lost:
                self._open = self._add(
                    subject if is_named else self._subject + subject, part[verb:]
                )
        elif link == "," and first.is_name and last.predicate[-1].is_name:
            last.predicate += [word_token(","), *part]
        elif all(token.value or not token.is_content for token in part) and _repeats(part, last):
            last.predicate += part
        else:
            self._open = self._add(last.subject, _shared_opening(last.predicate, part) + part)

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
        return meant + subject[1:] if meant and subject[0].word in _PRONOUNS else subject


def _repeats(part: list[Token], last: Clause) -> bool:
    """Whether it adds one more value to a list, as in "ports 80 and 443"."""
    return any(token.value for token in part) and any(token.value for token in last.predicate)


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


def _without_brackets(tokens: list[Token]) -> tuple[list[Token], list[Clause]]:
    """Drop a bracket that converts a figure, and read one that gives the dates of a life."""
    kept: list[Token] = []
    asides: list[Clause] = []
    opened = None
    for token in tokens:
        if token.word == "(" and not token.referent:
            opened = len(kept)
        elif token.word == ")" and opened is not None:
            before, inside = kept[:opened], kept[opened:]
            is_conversion = len(inside) == 1 and all(
                isinstance(each.value, Quantity) and each.value.unit
                for each in (*inside, *[t for t in before[-2:] if t.value][-1:])
            )
            life = _life(before, inside) if not asides and opened < _MOST_CLAUSES else []
            asides += life
            qualifiers = [
                replace(t, forms=frozenset())
                for t in inside
                if t.word not in _BREAKS | lexicon.AUXILIARIES
            ]
            kept[opened:] = [] if life or is_conversion else qualifiers
            opened = None
        else:
            kept.append(token)
    return kept, asides


def _life(name: list[Token], inside: list[Token]) -> list[Clause]:
    if not inside or not name or not all(token.is_name or not token.key for token in name):
        return []
    last = inside[-1]
    # Bare years may be a reign or a war, so it takes a personal name or full dates.
    if isinstance(last.value, Period) and (last.value.start.day or _is_lifelong(last.value)):
        ends = (("born", last.value.start), ("died", last.value.end))
        return [
            Clause(name, [word_token(verb), Token("", 0, 0, "", date.key, value=date)])
            for verb, date in ends
        ]
    if is_date(last) and any(token.word in {"born", "b"} for token in inside):
        return [Clause(name, [word_token("born"), last])]
    return []


def _is_lifelong(period: Period) -> bool:
    start, end = period.start.years, period.end.years
    return bool(start and end and 30 <= end[0] - start[0] <= 110)


def _described(clause: Clause) -> Iterator[Clause]:
    """Part "Acme is a firm founded in 1911", and the like with "that" or "with", in two."""
    predicate = clause.predicate
    words = [token.word for token in predicate[:2]]
    if words[0] in lexicon.COPULAS and words[1:] in (["a"], ["an"]):
        is_placed = False
        for at, token in enumerate(predicate[3:], 3):
            rest = predicate[at + 1 :]
            if token.word == "with" and any(isinstance(t.value, Quantity) for t in rest[:5]):
                rest = [word_token("has"), *rest]
            elif not is_placed and is_participle(predicate[at : at + 3]):
                rest = predicate[at:]
            elif is_placed or token.word != "that" or not opens_with_verb(rest):
                is_placed |= token.word in lexicon.PREPOSITIONS
                continue
            yield Clause(clause.subject, predicate[:at], clause.lead)
            yield Clause(clause.subject, rest, clause.lead)
            return
    yield clause
