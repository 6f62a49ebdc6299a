"""Sentences in languages other than English. With no grammar for them, shape has to do."""

from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.sentences import Sentence
from claimgraph.extractors.verbatim.setting import Completion, Dependent
from claimgraph.extractors.verbatim.statement import Statement

_SHORTEST_BULLET_WORDS = 4
_LABEL_CHARS = 20
_EARLY_WORDS = 5
_DEFINITE = word_set("das der die el het il la le les los")
_PLURAL_MARKS = ("们", "們")


def complete_foreign(statement: Statement, block: Block, discourse: Discourse) -> Completion:
    """The sentence in words that stand alone. Raises `Dependent` if there are none."""
    sentence, pronouns = statement.sentence, statement.sentence.language.pronouns
    if not _has_sentence_shape(sentence, block):
        raise Dependent("fragment")
    opening = sentence.text[0] if sentence.is_unspaced else sentence.words[0].key
    if opening in pronouns:
        meant, rest = discourse.thing(), sentence.text[len(opening) :]
        if not meant or meant != discourse.subject or rest.startswith(_PLURAL_MARKS):
            raise Dependent("pronoun")
        return Completion(discourse.naming(meant) + rest, meant, is_subject=True)
    if statement.subject:
        return Completion(sentence.text)
    if any(word.key in pronouns for word in sentence.words[:_EARLY_WORDS]):
        raise Dependent("pronoun")
    # An opening article, with no name to go by: "Der Bau begann 1248".
    if discourse.subject and opening in _DEFINITE and not statement.names:
        return Completion(f"{discourse.setting}: {sentence.text}", discourse.subject)
    return Completion(sentence.text, discourse.subject)


def _has_sentence_shape(sentence: Sentence, block: Block) -> bool:
    links, words = sentence.language.links, sentence.words
    if sentence.is_unspaced:
        return sentence.has_stop or any(link in sentence.text for link in links)
    has_verb = any(word.key in links for word in words)
    is_long_bullet = block.depth > 0 and len(words) >= _SHORTEST_BULLET_WORDS
    is_torn_or_labelled = words[0].text.islower() or ":" in sentence.text[:_LABEL_CHARS]
    return (sentence.has_stop or has_verb or is_long_bullet) and not is_torn_or_labelled
