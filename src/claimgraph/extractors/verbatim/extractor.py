"""From a passage to its claims."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import ValidationError

from claimgraph.domain.claims import Claim, Mention, Role, Topic
from claimgraph.domain.documents import Markup
from claimgraph.domain.errors import describe
from claimgraph.domain.extraction import Candidate, Extraction, Passage, Rejection
from claimgraph.domain.language_model import Usage
from claimgraph.domain.limits import MAX_CLAIM_CHARS, MAX_SUBJECTS_PER_CLAIM
from claimgraph.domain.names import name_key
from claimgraph.extractors.verbatim.blocks import Block, read_blocks
from claimgraph.extractors.verbatim.completion import complete
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.names import NameFinder, short_name
from claimgraph.extractors.verbatim.relative_dates import anchor, day_of_writing
from claimgraph.extractors.verbatim.rules import RULES
from claimgraph.extractors.verbatim.sentences import Sentence, split_sentences
from claimgraph.extractors.verbatim.setting import Completion, Dependent
from claimgraph.extractors.verbatim.stance import stance_of
from claimgraph.extractors.verbatim.statement import Statement, analyse
from claimgraph.extractors.verbatim.survey import survey_of
from claimgraph.extractors.verbatim.terms import head_term

_PREVIEW_CHARS = 200
_PRESENT = {"is", "are", "has", "have"}


@dataclass(frozen=True, slots=True)
class Dropped:
    """A sentence that was never offered as a claim, and the rule that it fell to."""

    text: str
    reason: str


Verdict = Candidate | Rejection | Dropped


class VerbatimExtractor:
    """Quotes the declarative sentences that stand alone. It calls no model."""

    name = "verbatim"
    version = "1.2.0"
    model = None

    def estimate(self, passage: Passage) -> Usage:
        return Usage()

    async def extract(self, passage: Passage) -> Extraction:
        verdicts = list(judge(passage))
        return Extraction(
            tuple(verdict for verdict in verdicts if isinstance(verdict, Candidate)),
            tuple(verdict for verdict in verdicts if isinstance(verdict, Rejection)),
        )


def judge(passage: Passage) -> Iterator[Verdict]:
    """One verdict for each sentence of the passage's prose, in order."""
    blocks = list(read_blocks(passage.chunk.text, passage.markup))
    survey = survey_of(blocks)
    finder = NameFinder(passage, survey)
    discourse = Discourse(passage, finder)
    for block in blocks:
        discourse.enter(block)
        if block.level:
            continue
        for sentence in split_sentences(block.prose, passage.chunk.text, survey.language):
            if passage.chunk.text.endswith("\n", 0, sentence.start):
                discourse.begin_line()
            if len(sentence.text) > MAX_CLAIM_CHARS:
                reason = f"a claim has at most {MAX_CLAIM_CHARS:,} characters"
                yield Rejection(sentence.text[:_PREVIEW_CHARS], reason)
            else:
                yield _judge_sentence(analyse(sentence, finder), block, discourse, passage)


def _judge_sentence(
    statement: Statement, block: Block, discourse: Discourse, passage: Passage
) -> Verdict:
    sentence = statement.sentence
    about = statement.subject.topic if statement.subject else None
    try:
        _check(statement, block, passage)
        completion = complete(statement, block, discourse)
        if completion.is_subject or (completion.implied and _opens_with_owner(statement)):
            about = completion.implied
        today = day_of_writing(passage.published_at, discourse.headings)
        content = anchor(completion.text, today, is_present=_is_present(statement))
        if content is None:
            raise Dependent("relative date")
        quote = passage.chunk.text[sentence.start : sentence.end]
        return Candidate(_claim(content, statement, completion, discourse), quote, sentence.start)
    except Dependent as reason:
        return Dropped(sentence.text, str(reason))
    except ValidationError as error:
        return Rejection(sentence.text[:_PREVIEW_CHARS], describe(error))
    finally:
        discourse.advance(statement, about)


def _check(statement: Statement, block: Block, passage: Passage) -> None:
    if block.aside:
        raise Dependent("task or example")
    for rule in RULES:
        if rule(statement):
            raise Dependent(rule.__name__.replace("_", " "))
    is_bullet = block.depth and statement.is_english
    # Running heads, table rows and the halves of a sentence that a page break tore.
    if passage.markup is Markup.PAGES and not (is_bullet or _is_whole(statement.sentence, passage)):
        raise Dependent("page furniture")


def _is_whole(sentence: Sentence, passage: Passage) -> bool:
    opening = passage.chunk.text[sentence.start : sentence.end].split()[0]
    return sentence.has_stop and not (opening.islower() or opening[0] in "([§")


def _opens_with_owner(statement: Statement) -> bool:
    return statement.words[0].key in {"his", "her"}


def _is_present(statement: Statement) -> bool:
    verb = statement.words[statement.clause.verb].key if statement.clause else ""
    return verb in _PRESENT


def _claim(
    content: str, statement: Statement, completion: Completion, discourse: Discourse
) -> Claim:
    is_completed = completion.text != statement.sentence.text
    stance = stance_of(statement.sentence, subject_supplied=is_completed)
    # In a note on something, a sentence with names is about those, and seldom a general one.
    is_placed = (
        is_completed or statement.survey.is_manual or (discourse.subject and statement.names)
    )
    term = None if is_placed else head_term(statement)
    return Claim(
        content=content,
        confidence=stance.confidence,
        mentions=_mentions(statement, completion, term),
        modality=stance.modality,
        polarity=stance.polarity,
        uncertainty=stance.uncertainty,
    )


def _mentions(
    statement: Statement, completion: Completion, term: Mention | None
) -> tuple[Mention, ...]:
    mentions: dict[Topic, Mention] = {}
    if implied := completion.implied:
        role = Role.SUBJECT if completion.is_subject else Role.OTHER
        mentions[implied] = Mention(topic=implied, text=short_name(implied), role=role)
    if term and all(name_key(topic.name) != name_key(term.topic.name) for topic in mentions):
        mentions[term.topic] = term
    for name in sorted(statement.names, key=lambda name: name is not statement.subject):
        is_subject = name is statement.subject and not completion.is_subject
        role = Role.SUBJECT if is_subject else Role.OTHER
        mentions.setdefault(name.topic, Mention(topic=name.topic, text=name.text, role=role))
    return tuple(mentions.values())[:MAX_SUBJECTS_PER_CLAIM]
