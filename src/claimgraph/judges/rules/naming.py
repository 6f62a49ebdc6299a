"""Finding the name or the term that a clause gives as its answer."""

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.proper_names import is_nationality
from claimgraph.judges.rules.tokens import Token, is_date

_IN_NAMES = word_set(", of de van von der la le du del da & the")
_UNITS = word_set("team group department family")


def name_at(tokens: list[Token], at: int) -> list[Token]:
    """The name that begins at `at`, unless it only describes what follows: "by French monks"."""
    at += at < len(tokens) and tokens[at].word == "the"
    end = at
    while end < len(tokens) and (
        is_naming(tokens[end]) or (end > at and tokens[end].word in _IN_NAMES | _UNITS)
    ):
        end += 1
    while end > at and not is_naming(tokens[end - 1]) and tokens[end - 1].word not in _UNITS:
        end -= 1
    is_whole = end == len(tokens) or tokens[end].word in lexicon.FUNCTION_WORDS | {","}
    return tokens[at:end] if is_whole or tokens[end].value else []


def is_naming(token: Token) -> bool:
    return token.is_name or (token.referent is not None and not is_date(token))


def is_name(tokens: list[Token]) -> bool:
    name = name_at(tokens, 0)
    if not name or name[-1] is not tokens[-1]:
        return False
    return len(name) > 1 or not is_nationality(name[0].word)


def is_term(tokens: list[Token]) -> bool:
    """Whether they are one word that names a value, as "blue" does and "broken" does not."""
    words = [token for token in tokens if token.is_content]
    if len(words) != 1 or words[0].value:
        return False
    word = words[0].word
    is_marked = tokens[0].word in {"the", '"', "“"}
    return (
        is_marked
        or not lexicon.is_word(word)
        or (lexicon.is_noun(word) and "VBN" not in words[0].forms)
    )
