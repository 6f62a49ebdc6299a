"""From a record's facts to claims."""

from dataclasses import dataclass

from pydantic import ValidationError

from claimgraph.domain.catalogue import Fact, Heading, Rank
from claimgraph.domain.claims import Claim, Mention, Polarity, Role, Triple
from claimgraph.domain.errors import ExtractionFailed, describe
from claimgraph.domain.extraction import Candidate, Extraction, Passage, Rejection
from claimgraph.domain.language_model import Usage
from claimgraph.domain.record_text import read_record
from claimgraph.extractors.catalogues.sentences import sentence

# The standard's values for Wikidata's ranks, and ours for a field that has no rank.
RANK_CONFIDENCE = {Rank.PREFERRED: 0.99, Rank.NORMAL: 0.85, Rank.DEPRECATED: 0.30, None: 0.95}
_PREVIEW_CHARS = 200


@dataclass(frozen=True, slots=True)
class RecordExtractor:
    """One claim for each fact. Its `name` is the catalogue's, by which trust is weighted."""

    name: str
    version: str = "1.0.0"
    model: None = None

    def estimate(self, passage: Passage) -> Usage:
        return Usage()

    async def extract(self, passage: Passage) -> Extraction:
        try:
            heading, lines = read_record(passage.chunk.text)
        except ValidationError as error:
            raise ExtractionFailed(f"The record cannot be read: {describe(error)}.") from None
        candidates, rejections = [], []
        for line in lines:
            try:
                candidates.append(Candidate(_claim(heading, line.fact), line.words, line.offset))
            except ValidationError as error:
                rejections.append(Rejection(line.words[:_PREVIEW_CHARS], describe(error)))
        return Extraction(tuple(candidates), tuple(rejections))


def _claim(heading: Heading, fact: Fact) -> Claim:
    value = fact.value
    mentions = [Mention(topic=heading.topic, text=heading.topic.name, role=Role.SUBJECT)]
    if value.topic:
        mentions.append(Mention(topic=value.topic, text=value.topic.name, role=Role.OBJECT))
    return Claim(
        content=sentence(heading, fact),
        confidence=RANK_CONFIDENCE[fact.rank],
        mentions=tuple(mentions),
        # Wikidata keeps a deprecated statement in order to say that it is wrong.
        polarity=Polarity.DECLINED if fact.rank is Rank.DEPRECATED else Polarity.ASSERTED,
        valid_from=fact.period.valid_from,
        valid_until=fact.period.valid_until,
        triple=Triple(
            predicate=fact.predicate,
            object_text=value.plain or value.text,
            object_number=value.number,
            object_unit=value.unit,
            object_date=value.date,
        ),
        properties=fact.properties,
    )
