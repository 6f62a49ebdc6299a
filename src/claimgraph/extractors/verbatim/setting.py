"""Whether a whole sentence is clear by itself, or needs to be told where it stands."""

import re
from dataclasses import dataclass

from claimgraph.domain.claims import Topic
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.grammar import takes_object
from claimgraph.extractors.verbatim.kinds import KINDS, kinds_in_name
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import short_name
from claimgraph.extractors.verbatim.sentences import phrases
from claimgraph.extractors.verbatim.statement import Statement
from claimgraph.extractors.verbatim.terms import head_term

# There is only one of each, so "the" needs no earlier sentence.
_UNIQUE = word_set("average earth equator human internet moon sun term universe word world")
_WORKS = word_set("album book film game movie novel series show song")
_SPEAKERS = word_set("i i'm i've i'd i'll my we we're we've we'll our")
_READERS = word_set("you you're you'll you've your")
_EXPLAINING = word_set("between for in of")
_SOME_OF_THE = phrases("(?:only |nearly )?(?:one|some|all|each|most|many|none|both) of the")
_CONDITIONS = word_set("assume example if imagine myths steps suppose unless when you")
_MATTER_IN_HAND = phrases(
    """the (?:case|decision|event|field|law|paper|study) (?:is|are|was|has|had|[,.])
    |(?:holds?|held|won|took) the (?:office|position|post|role|title) [,.]"""
)
_SHORTEST_IN_MANUAL = 9
_HABITS = word_set("always chose decided dislike hate like live love never prefer use")
_PRACTICES = word_set("deploy host run store")
_WISH = phrases(
    """would like|(?:want|going|work|aim|try|strive) to|hope|welcome|encourage|get (?:asked|told)
    |let's|will (?:now|see|look|show)"""
)
_UNNAMED_IN_MANUAL = phrases(
    r"""the (?:current |original )?(?:behaviou?r|bug|fix|issue|problem)(?! (?:of|that|with|in)\b)
    |(?<!for )examples?
    |the current value|(?<!^)we|(?:is|be) (?:returned|shown|written|displayed) \."""
)
# "A backup is made" tells what happens at some step that is described elsewhere.
_EFFECT = phrases(r"^an? (?:\S+ ){1,3}(?:is|will be) (?:added|created|made|put|shown|written)")
_SAMPLE_VALUE = re.compile(r"\d{4}-\d\d-\d\d")
_SHORTEST_UNSTOPPED = 7
_STEM_LETTERS = 4


class Dependent(Exception):
    """The sentence needs context that cannot be supplied. The argument says what."""


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    # What the sentence is about without naming it, and whether that is its grammatical subject.
    implied: Topic | None = None
    is_subject: bool = False


def set_in_context(statement: Statement, block: Block, discourse: Discourse) -> Completion:
    """The sentence as it is, or after its note's subject or title. Raises `Dependent`."""
    text, subject = statement.sentence.text, discourse.subject
    _check_speaker(statement)
    # A list of conditions, or of the steps that a program takes, asserts none of them alone.
    if discourse.lead_in and (statement.survey.is_manual or discourse.lead_in & _CONDITIONS):
        raise Dependent("completes a lead-in")
    if statement.survey.is_manual:
        _check_manual(statement, block, discourse)
    definite = _definite_noun(statement)
    # In a biography, "the album" is one of many.
    if definite in _WORKS and subject and discourse.is_person(subject):
        raise Dependent("definite")
    if any(name.topic == subject for name in statement.names):
        return Completion(text)
    if not subject and discourse.names_seen and _MATTER_IN_HAND.search(statement.sentence.wording):
        raise Dependent("definite")
    prefixed = Completion(f"{discourse.setting}: {text}", subject or discourse.featured)
    if subject and statement.subject and _names_a_role(statement):
        return prefixed
    if statement.subject:
        # "Orla Venn leads the project" is about the note's project, too.
        nouns = kinds_in_name(subject) if subject else ()
        alludes = any(f" the {noun} " in f"{statement.sentence.wording} " for noun in nouns)
        return Completion(text, subject if alludes or statement.has_common_subject else None)
    if statement.names and not definite and (subject or statement.subject_names):
        return Completion(text, None if statement.subject_names else subject)
    _check_examples(statement, block, discourse, definite)
    if subject:
        if not definite and (_is_general(statement) or _echoes(statement, subject)):
            return Completion(text, subject)
        is_plain = not (definite or statement.is_past) and head_term(statement)
        is_clear = statement.is_specific or (is_plain and not statement.survey.is_manual)
        if discourse.has_strayed and not is_clear:
            raise Dependent("vague")
        return prefixed
    is_ours = any(word.key in _SPEAKERS for word in statement.words)
    is_news = statement.is_past and not statement.names
    if discourse.setting and (definite or is_ours or is_news):
        if not statement.is_specific:
            raise Dependent("vague")
        return prefixed
    is_exemplary = statement.survey.is_manual and not statement.has_figure
    leans = definite is not None and (is_exemplary or discourse.may_have_introduced(definite))
    if leans or (discourse.names_seen and _names_a_kind(statement)):
        raise Dependent("definite")
    return Completion(text, discourse.featured if statement.is_specific else None)


def _names_a_role(statement: Statement) -> bool:
    """Whether it says "Ida is the team lead", and leaves it to the note to say of what."""
    keys = [word.key for word in statement.predicate if word.key != "."]
    is_role = keys[:2] in (["is", "the"], ["was", "the"]) and 2 < len(keys) <= 4
    return is_role and len(statement.names) == 1 and all(map(lexicon.is_noun, keys[2:]))


def _is_general(statement: Statement) -> bool:
    """Whether it holds of a kind of thing anywhere, as "Spiders have eight legs" does."""
    keys = {word.key for word in statement.words}
    verb = statement.predicate[0].key
    is_active = verb in {"has", "have"} or verb not in lexicon.AUXILIARIES
    is_local = statement.survey.is_manual or statement.has_figure or statement.is_past
    term = head_term(statement)
    is_bare = term is not None and statement.sentence.text.startswith(term.text)
    return is_bare and is_active and not is_local and keys.isdisjoint(lexicon.CALENDAR | {"the"})


def _echoes(statement: Statement, subject: Topic) -> bool:
    """Whether its subject says "sort" in a note on Sorting, so that a prefix would only repeat."""
    said = " ".join(word.text for word in statement.subject_words).lower()
    stems = (
        word[: max(_STEM_LETTERS, len(word) - 3)] for word in short_name(subject).lower().split()
    )
    return all(re.search(rf"\b{re.escape(stem)}", said) for stem in stems)


def _check_manual(statement: Statement, block: Block, discourse: Discourse) -> None:
    """In a manual, a list item or a remark on an example has to say what it is about."""
    words = statement.subject_words
    if block.depth and not (statement.subject or words[0].span):
        raise Dependent("list fragment")
    sentence, opening = statement.sentence, statement.words[: -len(statement.predicate)]
    is_entry = any(word.key in {"-", "–", "—"} for word in opening[-1:])
    is_label = not sentence.has_stop and len(statement.words) < _SHORTEST_UNSTOPPED
    if is_entry or (is_label and not takes_object(statement.predicate, 0)):
        raise Dependent("list fragment")
    is_sample = any(_SAMPLE_VALUE.search(word.text) for word in opening)
    if is_sample or _EFFECT.search(sentence.wording) or _UNNAMED_IN_MANUAL.search(sentence.wording):
        raise Dependent("explains an example")
    is_unnamed = not any(word.is_capitalised or word.span for word in words[1:])
    is_pointed_at = words[0].key in {"the", "each"} and is_unnamed
    is_brief = len(statement.words) < _SHORTEST_IN_MANUAL
    if is_pointed_at and not statement.has_figure and (discourse.exhibit_seen or is_brief):
        raise Dependent("explains an example")


def _check_examples(
    statement: Statement, block: Block, discourse: Discourse, definite: str | None
) -> None:
    """Prose among code and tables is mostly about them."""
    # A manual names an option by its code or as "the default ...", and a release by its number.
    documents = any(
        word.key in {"default", "version"} or (word.is_code and len(word.text) > 3)
        for word in statement.subject_words
    )
    if documents and discourse.subject and not block.depth:
        return
    unnamed = not statement.names
    if (discourse.exhibit_seen and (unnamed or definite)) or (block.depth > 1 and unnamed):
        raise Dependent("explains an example")
    if discourse.lead_in and unnamed and statement.words[0].key == "the":
        raise Dependent("completes a lead-in")
    is_full = not definite and len(statement.words) >= _SHORTEST_IN_MANUAL
    is_placed = is_full or (statement.is_specific and discourse.is_on_subject)
    if statement.survey.is_manual and unnamed and not (discourse.subject and is_placed):
        raise Dependent("vague")


def _check_speaker(statement: Statement) -> None:
    """An author's "we moved to Oslo" is a fact; a tutorial's "we now add a line" is not."""
    keys = {word.key for word in statement.words}
    if any(word.key in _SPEAKERS for word in statement.subject_words):
        is_lesson = statement.survey.is_manual and not (
            statement.names and statement.predicate[0].key in _PRACTICES
        )
        is_tutorial = is_lesson or _WISH.search(statement.sentence.wording)
        if is_tutorial or not (statement.is_specific or keys & _HABITS):
            raise Dependent("chat")
    if keys & _READERS and not statement.names:
        raise Dependent("instruction")


def _names_a_kind(statement: Statement) -> bool:
    """Whether "the museum" or the like comes before any name that could explain it."""
    words = statement.words[: statement.names[0].first if statement.names else None]
    return any(
        article.key == "the" and noun.key in KINDS and after.key not in {"of", "that", "which"}
        for article, noun, after in zip(words, words[1:], words[2:], strict=False)
    )


def _definite_noun(statement: Statement) -> str | None:
    """The noun of a subject such as "the new cache", which does not say which one it means."""
    clause = statement.clause
    if not clause or statement.subject_names:
        return None
    words = statement.words[clause.start : clause.verb]
    keys = [word.key for word in words]
    if _UNIQUE.intersection(keys) or any(word.is_code for word in words):
        return None
    if _SOME_OF_THE.match(" ".join(keys)):
        return keys[-1]
    head, rest = keys[: clause.head_end - clause.start], keys[clause.head_end - clause.start :]
    # "The boiling point of water" explains itself; "the edge of the coin" does not.
    is_explained = len(rest) > 1 and rest[0] in _EXPLAINING and rest[1] != "the"
    if len(head) < 2 or head[0] != "the" or is_explained:
        return None
    return head[head.index("'s") - 1] if "'s" in head else head[-1]
