"""Two claims clash when they answer one question in ways that cannot both be right."""

from itertools import product

from claimgraph.domain.claims import Role
from claimgraph.domain.judging import Clash, Statement
from claimgraph.domain.names import fold
from claimgraph.judges.rules.answers import Name, Truth
from claimgraph.judges.rules.difference import differ
from claimgraph.judges.rules.facts import Fact
from claimgraph.judges.rules.reading import read
from claimgraph.judges.rules.values import Code, Quantity, Value, agree
from claimgraph.judges.rules.verbs import Tense

_WIDEST_RATIO = 2


class Rules:
    """A `RuleJudge` for English. Wherever it is in doubt, it finds no clash."""

    def slots(self, statement: Statement) -> dict[str, str]:
        answers: dict[str, str] = {}
        for fact in read(statement):
            answer = fact.answer
            # A claim with two answers to one question must meet even those that give the same two.
            answers |= {
                slot: answer if answers.get(slot, answer) == answer else "" for slot in fact.slots
            }
        return answers

    def clash(self, first: Statement, second: Statement) -> Clash | None:
        found = {_clash(mine, theirs) for mine, theirs in _rivals(first, second)}
        return next((kind for kind in Clash if kind in found), None)

    def restates(self, first: Statement, second: Statement) -> bool:
        is_repeated = any(
            not isinstance(mine.value, Name | Truth)
            and _in_one_tense(mine, theirs)
            and _agree(mine, theirs)
            for mine, theirs in _rivals(first, second)
        )
        return is_repeated and not self.differs(first, second)

    def differs(self, first: Statement, second: Statement) -> bool:
        return (
            _are_namesakes(first, second)
            or _have_other_subjects(first, second)
            or differ(first, second)
            or self.clash(first, second) is not None
        )


def _rivals(first: Statement, second: Statement) -> list[tuple[Fact, Fact]]:
    """The pairs of facts that answer one question, about one thing, at one time."""
    if _ends_before(first, second) or _ends_before(second, first):
        return []
    pairs = [(a, b) for a, b in product(read(first), read(second)) if a.is_rival(b)]
    return [] if pairs and _are_namesakes(first, second) else pairs


def _ends_before(first: Statement, second: Statement) -> bool:
    return bool(first.valid_until and second.valid_from and first.valid_until <= second.valid_from)


def _are_namesakes(first: Statement, second: Statement) -> bool:
    """Whether one name stands for two subjects."""
    mine, theirs = ({each.subject_id for each in one.referents} for one in (first, second))
    names = {fold(each.mention) for each in first.referents if each.subject_id not in theirs}
    return any(fold(e.mention) in names for e in second.referents if e.subject_id not in mine)


def _have_other_subjects(first: Statement, second: Statement) -> bool:
    def is_left_out(one: Statement, other: Statement) -> bool:
        ids = {referent.subject_id for referent in other.referents}
        return any(r.role is Role.SUBJECT and r.subject_id not in ids for r in one.referents)

    return is_left_out(first, second) and is_left_out(second, first)


def _clash(first: Fact, second: Fact) -> Clash | None:
    if first.negator and second.negator:
        return None
    if first.negator or second.negator:
        denial, claim = (first, second) if first.negator else (second, first)
        return Clash.NEGATION if _denies(denial, claim) else None
    if not _in_one_tense(first, second) or _agree(first, second) is not False:
        return None
    if first.details != second.details and _are_far_apart(first, second):
        return None
    if isinstance(first.value, Name):
        return Clash.VALUE
    return Clash.NUMBER if isinstance(first.value, Quantity | Code) else Clash.DATE


def _are_far_apart(first: Fact, second: Fact) -> bool:
    """Figures in other words and of another size more likely measure two things."""
    mine, theirs = first.value, second.value
    if not (isinstance(mine, Quantity) and isinstance(theirs, Quantity)):
        return False
    return max(mine.low, theirs.low) > _WIDEST_RATIO * min(mine.high, theirs.high)


def _in_one_tense(first: Fact, second: Fact) -> bool:
    """What was so need not be so now. A field such as "Length: 5 m" may tell of either."""
    tenses = {first.tense, second.tense}
    return len(tenses) == 1 or (None in tenses and Tense.FUTURE not in tenses)


def _agree(first: Fact, second: Fact) -> bool | None:
    mine, theirs = first.value, second.value
    if isinstance(mine, Name) and isinstance(theirs, Name):
        return mine.agrees(theirs)
    if isinstance(mine, Value) and isinstance(theirs, Value):
        return agree(mine, theirs)
    return None


def _denies(denial: Fact, claim: Fact) -> bool:
    denied, claimed = denial.value, claim.value
    is_for_good = denial.negator == "never" and denial.tense is Tense.PAST
    if not (_in_one_tense(denial, claim) or (is_for_good and claim.tense is not Tense.FUTURE)):
        return False
    if isinstance(denied, Name):
        return _agree(denial, claim) is True
    if not isinstance(denied, Truth):
        # "Not on 3 May 1911" leaves "in 1911" standing.
        return isinstance(claimed, Value) and denied.key == claimed.key
    if isinstance(claimed, Truth):
        if claimed.is_qualified and denial.negator == "not":
            return False
        is_then = denied.year == claimed.year or (denial.tense is Tense.PAST and not denied.year)
        return is_then and denied.nationalities <= claimed.nationalities
    if isinstance(claimed, Quantity):
        return claimed.low > 0 and not denied.year
    return is_for_good and not denied.year
