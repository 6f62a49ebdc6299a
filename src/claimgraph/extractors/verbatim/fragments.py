"""Notes that have no subject of their own: bullets, fields and bare descriptions."""

import re
from itertools import takewhile

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.grammar import opens_with_verb
from claimgraph.extractors.verbatim.kinds import NAMED_THINGS, is_person_noun
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import short_name
from claimgraph.extractors.verbatim.setting import Completion, Dependent
from claimgraph.extractors.verbatim.statement import Statement

_FIELD = re.compile(r"([^\W\d][\w' -]{1,30}?)(?: ?::?| [-–—=](?= [$€£~]?\d)) (\S.*)")
_MEASURE = re.compile(
    r"(?:about |around |roughly |~)?\d[\d,.]* ?\w+ (?:tall|high|long|wide|deep|thick|old)\b", re.I
)
_STATE = re.compile(
    r"(?:Open|Closed|Due|Spread|Free|Home|Available|Accessible|Suitable|Compatible|Allergic) "
    r"(?:to|on|by|over|for|in|with|daily|all)\b"
    r"|Not (?!sure|yet|much|bad|great|good|clear|one|all)[a-z-]+(?:\.?$| (?:to|on|from|for|in) )"
)
_COST = re.compile(r"Cost (?:about |over )?[$€£]\d")
_ROLE = re.compile(r"(An? )?([A-Za-z]+) (?:of|at) ")
_NUMBER = rf"(?:\d[\d,.]*|(?i:{'|'.join(sorted(lexicon.NUMBERS))}))"
_COUNT = re.compile(
    rf"(?:About |Around |Roughly |Over |~)?(No|{_NUMBER})"
    r" ((?:[a-z-]+ ){0,2}?[a-z-]+)(?: (?:on|in|at) [a-z ]{3,20})?\.?"
)
_FEATURE = re.compile(rf"{_NUMBER}-[a-z]+(?: [a-z]+){{1,2}}\.?")
_NOT_OWNED = word_set(
    """seconds minutes hours days nights weeks months years metres meters kilometres kilometers
    miles feet inches grams kilos pounds dollars euros times answer change changes comment idea luck
    news problem problems reply thanks update updates way wonder worries"""
)
_ABOUT_THE_NOTE = word_set(
    """also author by created date docs eg example examples id link links modified note published
    ref reference related see source sources tag tags todo updated url"""
)


def complete_headless(
    statement: Statement, block: Block, discourse: Discourse
) -> Completion | None:
    """Notes such as "Weighs 3 g", "Founded in 1894" and "Diameter: 38 mm"."""
    text = statement.sentence.text
    verb = None if _has_own_subject(statement) else opens_with_verb(statement.words)
    verb = "VBZ" if _COST.match(text) else verb
    # In "Total cost: $5", "cost" is no verb.
    keys = [word.key for word in statement.predicate[:2]]
    is_verbless = not keys or (keys[1:] == [":"] and lexicon.is_noun(keys[0]))
    field = _FIELD.fullmatch(text) if is_verbless else None
    if not verb and not field:
        return _complete_description(statement, block, discourse)
    subject = discourse.unsaid_subject(block)
    if not subject:
        raise Dependent("no subject")
    if not field:
        rest = (" " if verb == "VBZ" else ": ") + _in_lower_case(text)
    elif _is_property(field[1], statement, block):
        rest = f", {_in_lower_case(field[1])}: {field[2]}"
    else:
        raise Dependent("fragment")
    name = discourse.naming(subject) if rest[0] == " " else short_name(subject)
    return Completion(name + rest, subject, is_subject=True)


def _complete_description(
    statement: Statement, block: Block, discourse: Discourse
) -> Completion | None:
    """Notes with no verb: "31 m tall", "240 employees", "Not waterproof", "A small town"."""
    text, subject = statement.sentence.text, discourse.unsaid_subject(block)
    if statement.clause or not subject or statement.survey.is_manual:
        return None
    is_opening = discourse.is_at_heading and not block.depth and statement.sentence.has_stop
    is_kind = is_opening and statement.words[0].key in {"a", "an"} and _names_kind(statement)
    if is_kind or _MEASURE.match(text) or _STATE.match(text):
        verb = "is"
    elif (
        discourse.is_person(subject)
        and (role := _ROLE.match(text))
        and is_person_noun(role[2].lower())
    ):
        verb = "is" if role[1] else "is the"
    elif _is_inventory(text):
        verb = "has"
    elif _FEATURE.fullmatch(text):
        verb = "has a"
    else:
        return None
    rest = _in_lower_case(text) if text[1] != " " else text[0].lower() + text[1:]
    return Completion(f"{discourse.naming(subject)} {verb} {rest}", subject, is_subject=True)


def _is_inventory(text: str) -> bool:
    """Whether it is "240 employees" or "No car park", as "3 days" and "No idea" are not."""
    if not (count := _COUNT.fullmatch(text)) or not _NOT_OWNED.isdisjoint(count[2].split()):
        return False
    words = count[2].split()
    last = words[-1]
    is_thing = lexicon.is_noun(last) or last.endswith("ing")
    is_counted = is_thing if count[1] == "No" else lexicon.is_plural(last)
    return is_counted and lexicon.FUNCTION_WORDS.isdisjoint(words)


def _names_kind(statement: Statement) -> bool:
    """Whether it opens as "A small town" does, and not as "A long day" or "A photo of" do."""
    phrase = takewhile(lambda word: word.key not in lexicon.PREPOSITIONS, statement.words)
    return any(word.key in NAMED_THINGS for word in phrase)


def _is_property(label: str, statement: Statement, block: Block) -> bool:
    words = label.lower().split()
    is_specific = block.depth > 0 or statement.is_specific
    is_link = "://" in statement.sentence.text
    return len(words) <= 3 and _ABOUT_THE_NOTE.isdisjoint(words) and is_specific and not is_link


def _has_own_subject(statement: Statement) -> bool:
    """In "Works in progress are listed", the opening word is a noun after all."""
    clause, words = statement.clause, statement.words
    if not clause or words[0].key in lexicon.AUXILIARIES:
        return False
    if clause.start or statement.subject or any(n.first == 0 < n.last - 1 for n in statement.names):
        return True
    is_second_verb = any(word.key in {"and", "but", ","} for word in words[: clause.verb])
    return not is_second_verb and (
        clause.verb == 1 or words[clause.verb].key in lexicon.AUXILIARIES
    )


def _in_lower_case(text: str) -> str:
    return text[0].lower() + text[1:] if text[1:2].islower() else text
