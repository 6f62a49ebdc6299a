"""What a sentence leaves a pronoun to choose from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from claimgraph.domain.claims import Topic
from claimgraph.extractors.verbatim import kinds, lexicon
from claimgraph.extractors.verbatim.names import Name
from claimgraph.extractors.verbatim.sentences import Word
from claimgraph.extractors.verbatim.statement import Statement

# A name after one of these gives a place or an owner, and is seldom what "it" goes on to mean.
_SETTING = lexicon.word_set("across around at from in inside near of on outside over to within")


@dataclass(frozen=True, slots=True)
class Focus:
    """What the last sentence was about, and whether it brought in something else as well."""

    topic: Topic
    rival_thing: bool = False
    rival_person: bool = False
    # The rival was a subject or a heading, and so outlasts its line.
    is_lasting: bool = False


def after_aside(
    focus: Focus, statement: Statement, is_personal: bool, subject: Topic | None
) -> Focus:
    """The focus after a sentence whose subject has no name."""
    keys = [word.key for word in statement.subject_words]
    noun = keys[-1] if keys else ""
    if noun in lexicon.PRONOUNS - {"i", "we", "you", "there"}:
        return replace(focus, rival_thing=True, rival_person=focus.rival_person or is_personal)
    is_person = kinds.is_person_noun(noun)
    is_no_thing = is_person or lexicon.is_plural(noun) or noun in kinds.ATTRIBUTES
    is_new = statement.is_past and any(key in {"a", "an"} for key in keys[:1])
    is_other = any(name.topic != subject for name in statement.subject_names)
    return Focus(
        focus.topic,
        rival_thing=focus.rival_thing or not (is_no_thing and statement.is_specific),
        rival_person=focus.rival_person or is_personal,
        is_lasting=is_other
        or (noun in kinds.SEPARATE_THINGS and keys[0] not in {"a", "an"})
        or (is_new and not is_person)
        or (is_person and kinds.looks_personal(focus.topic)),
    )


def is_background(statement: Statement, name: Name) -> bool:
    """Whether a name only says where, whose or of what sort, as in "a Berlin firm"."""
    before = statement.words[max(0, name.first - 8) : name.first]
    if not statement.is_english:
        return any(word.key in statement.sentence.language.common for word in before[-1:])
    after = statement.words[name.last : name.last + 1]
    if any(word.key in {"a", "an"} for word in before[-2:]) and any(
        lexicon.is_noun(word.key) for word in after
    ):
        return True
    # Both names of "in Flagstaff, Arizona" hang on the one preposition.
    leading = (
        w.key for w in reversed(before) if not w.is_capitalised and w.key not in {"the", ","}
    )
    return next(leading, "") in _SETTING


def introduces_thing(predicate: Sequence[Word]) -> bool:
    """As "built a rocket" does, and "is a rocket" and "has a mass of 3 g" do not."""
    keys = [word.key for word in predicate[:6]]
    is_measure = "of" in keys and any(word.is_number for word in predicate[:9])
    has_object = any(key in {"a", "an"} for key in keys[1:3]) and keys[0] not in lexicon.COPULAS
    return has_object and not is_measure
