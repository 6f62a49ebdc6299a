"""What a passage as a whole shows about how to read its sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.languages import Language, language_of
from claimgraph.extractors.verbatim.prose import Mark

MATHEMATICS = re.compile(r"[=∀-⋿←-⇿⟀-⟿]|(?<![^\s(])[α-ωΓΔΘΛΞΠΣΦΨΩ](?![^\s),.])|(?:\. ){3}")
_MID_SENTENCE_CAPITAL = re.compile(r"(?<=[a-z,] )[A-Z]\w+(?!\w| [A-Z])")
_LOWER_CASE = re.compile(r"(?<![^\s(])[a-z]+(?![\w/-]|\.\w)")
_AFTER_DETERMINER = re.compile(r"\b(?:[Tt]he|[Aa]n?|any|your|their) ([a-z]+)\b")
_IT = re.compile(r"\b(?:Its?|They) ")
_PERSONAL = re.compile(r"\b(?:s?he|his|her|him|born|works (?:at|for))\b", re.IGNORECASE)
_MANUAL_MARKS = 4
_FORMULAE = 20


@dataclass(frozen=True, slots=True)
class Survey:
    text: str
    language: Language
    # A word's spelling in mid-sentence shows whether it is a name at the start of one.
    capitalised: Counter[str]
    lower_case: frozenset[str]
    # Words that follow a determiner, and so are nouns here whatever else they can be.
    nouns: frozenset[str]
    # It is full of code. Such a text capitalises its buttons and leaves its product unsaid.
    is_manual: bool
    # It is full of formulae, so a lone letter is a variable that some other sentence defines.
    is_mathematical: bool
    # A sentence opens with "it" or "they".
    says_it: bool
    # Someone in it is a "he" or a "she", is born or has a job.
    is_personal: bool


def survey_of(blocks: Sequence[Block]) -> Survey:
    text = "\n".join(block.prose.text for block in blocks if not block.level)
    code = sum(span.mark is Mark.CODE for block in blocks for span in block.prose.spans)
    exhibits = sum(block.after_exhibit for block in blocks)
    return Survey(
        text=text,
        language=language_of(text),
        capitalised=Counter(_MID_SENTENCE_CAPITAL.findall(text)),
        lower_case=frozenset(_LOWER_CASE.findall(text)),
        nouns=frozenset(map(lexicon.singular, _AFTER_DETERMINER.findall(text))),
        is_manual=code + 2 * exhibits >= _MANUAL_MARKS,
        is_mathematical=len(MATHEMATICS.findall(text)) >= _FORMULAE,
        says_it=bool(_IT.search(text)),
        is_personal=bool(_PERSONAL.search(text)),
    )
