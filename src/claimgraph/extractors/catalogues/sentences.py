"""Putting a fact into an English sentence that stands alone."""

import re

from claimgraph.domain.catalogue import Fact, Gap, Heading, Period
from claimgraph.extractors.catalogues.wording import WORDING

_TENSES = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")
_ENDS_IN_PREPOSITION = re.compile(r"\b(?:after|as|at|by|for|from|in|of|on|to|with|within)$")
_OPENS_WITH_PARTICIPLE = re.compile(r"\w+(?:ed|wn|ade)\b")
_OPENS_WITH_VERB = re.compile(r"\w+[^su]s (?:after|as|at|by|for|from|in|on|to|with)$")
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|one\b)[aeiou]|h(?:onou?r|our|eir)", re.I)


def sentence(heading: Heading, fact: Fact) -> str:
    value, period = fact.value, fact.period
    worded = None if value.gap else WORDING.get(fact.label or "")
    # The dead keep their identifiers and their names, which the general patterns state.
    is_past = period.is_over or bool(worded and heading.is_gone)
    pattern = _TENSES.sub(r"\2" if is_past else r"\1", worded or _general_pattern(fact))
    text = pattern.format(
        s=heading.called,
        o=value.text,
        a=f"{'an' if _VOWEL_SOUND.match(value.text) else 'a'} {value.text}",
        at=f"{'on' if value.is_day else 'in'} {value.text}",
        label=fact.label or f"property {fact.predicate.rpartition(':')[2]}",
    )
    text += _when(period, is_past)
    if fact.notes:
        text += f" ({'; '.join(fact.notes)})"
    # A name such as "iPhone" keeps its case.
    if text.startswith("the "):
        text = f"T{text[1:]}"
    return text if text.endswith((".", ".”")) else f"{text}."


def _general_pattern(fact: Fact) -> str:
    """A pattern that suits the grammar of the label."""
    label = fact.label or ""
    is_noun = not (_ENDS_IN_PREPOSITION.search(label) or label.startswith("has "))
    if gap := fact.value.gap:
        if label and is_noun and not label.startswith(("member of", "part of", "located")):
            unknown = "The {label} of {s} [is|was] unknown"
            return unknown if gap is Gap.UNKNOWN else "{s} [has|had] no {label}"
        return f"{{s}} [has|had] {'an ' if gap is Gap.UNKNOWN else ''}{gap} for “{{label}}”"
    if not label:
        return "{s} [has|had] the value {o} for Wikidata {label}"
    if label.startswith("has ") or _OPENS_WITH_VERB.match(label):
        return "{s} {label} {o}"
    if is_noun:
        return f"{'One' if fact.one_of_several else 'The'} {{label}} of {{s}} [is|was] {{o}}"
    if _OPENS_WITH_PARTICIPLE.match(label):
        return "{s} [is|was] {label} {o}"
    return f"{{s}} [is|was] {'an' if _VOWEL_SOUND.match(label) else 'a'} {{label}} {{o}}"


def _when(period: Period, is_past: bool) -> str:
    if period.start and period.start == period.end:
        span = f" during {period.start}"
    elif period.start and period.end:
        span = f" from {period.start} to {period.end}"
    elif period.start:
        span = f" from {period.start}" if is_past else f" from {period.start} onwards"
    else:
        span = f" until {period.end}" if period.end else ""
    if not period.point:
        return span
    return f"{span}, as recorded {period.point}" if span else f" {period.point}"
