"""Two claims clash when they are worded alike but for one figure, date, object or negation."""

import hashlib
import re

from claimgraph.domain.claims import Role
from claimgraph.domain.judging import Clash, Statement

_FIGURE = re.compile(r"(?<![\w-])(\d[\d,]*(?:\.\d+)?)(?: ?(mg|kg|g|km|mm|cm|m|ft)\b)?")
_UNITS = {"mg": 1e-3, "g": 1, "kg": 1e3, "mm": 1e-3, "cm": 1e-2, "m": 1, "km": 1e3, "ft": 0.3048}
_NEGATION = re.compile(r"\b(?:not|never|no)\b|n't")
_ONE_VALUE = re.compile(r"(.*\b(?:works (?:at|for)|capital of .* is)) (.+)")
_SINGLE_VALUED = {"works at", "works for", "employer", "capital", "born in"}
_FILLER = {"the", "a", "an", "do", "doe", "did"}


def _read(statement: Statement) -> tuple[str, Clash, object, bool]:
    text = statement.content.lower().rstrip(".")
    owner = ""
    for referent in statement.referents:
        if referent.role is Role.SUBJECT:
            owner = referent.subject_id
            text = text.replace(referent.mention.lower(), " ")
    negated = bool(_NEGATION.search(text))
    kind = Clash.NEGATION
    value: object = None
    if statement.triple and statement.triple.predicate in _SINGLE_VALUED:
        kind, text, value = Clash.VALUE, statement.triple.predicate, statement.triple.object_text
    elif figure := _FIGURE.search(text):
        is_year = not figure[2] and re.fullmatch(r"[12]\d{3}", figure[1])
        kind = Clash.DATE if is_year else Clash.NUMBER
        value = round(float(figure[1].replace(",", "")) * _UNITS.get(figure[2], 1), 9)
        text = text[: figure.start()] + text[figure.end() :]
    elif relation := _ONE_VALUE.match(text):
        kind, text, value = Clash.VALUE, relation[1], relation[2]
    words = {word.rstrip("s") for word in re.findall(r"\w+", _NEGATION.sub(" ", text))} - _FILLER
    key = " ".join([owner, *sorted(words)]).encode(errors="replace")
    return hashlib.blake2b(key, digest_size=8).hexdigest(), kind, value, negated


class Rules:
    """A `RuleJudge`."""

    def slots(self, statement: Statement) -> frozenset[str]:
        return frozenset({_read(statement)[0]})

    def clash(self, first: Statement, second: Statement) -> Clash | None:
        (slot, kind, value, negated), other = _read(first), _read(second)
        if (slot, kind) != other[:2]:
            return None
        if negated != other[3]:
            return Clash.NEGATION if value == other[2] else None
        return kind if value != other[2] and not negated else None

    def restates(self, first: Statement, second: Statement) -> bool:
        return _read(first) == _read(second) and _read(first)[2] is not None

    def differs(self, first: Statement, second: Statement) -> bool:
        names = [set(re.findall(r"(?<!^)\b[A-Z]\w+", each.content)) for each in (first, second)]
        return _read(first)[2:] != _read(second)[2:] or names[0] != names[1]
