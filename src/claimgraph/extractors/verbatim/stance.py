"""How firmly, and in what spirit, a sentence is put forward."""

from dataclasses import dataclass

from claimgraph.domain.claims import Modality, Polarity, Uncertainty
from claimgraph.extractors.verbatim.sentences import Sentence, phrases

PLAIN_CONFIDENCE = 0.9
_LOWEST_CONFIDENCE = 0.2
_SUPPLIED_SUBJECT = 0.95
_DOUBT = 0.6

# Each kind of wording that is present multiplies the confidence once.
_DISCOUNTS = (
    (
        _DOUBT,
        phrases(
            """may(?! \\d)|might|could(?! not)|perhaps|maybe|possibly|allegedly|supposedly
            |purportedly|rumou?red|rumou?rs?|unconfirmed|unverified|unclear|uncertain|speculated?
            |i guess|it is possible that"""
        ),
    ),
    (
        0.8,
        phrases(
            """probably|likely|unlikely|presumably|apparently|arguably|seems?|seemed|appears? to
            |appeared to|suggests?|(?:is|are|was|were) (?:\\S+ )?(?:believed|thought|expected|said)
            |(?:i|we) (?:think|believe|suspect|expect)|plans? to"""
        ),
    ),
    (
        0.85,
        phrases(
            """according to|reportedly|(?<!is )(?<!was )said|says|claimed|claims (?:that|to)
            |argue[sd]|(?:reports?|reported|states|stated|believes?|wrote|writes|found) that|told"""
        ),
    ),
    (
        0.95,
        phrases(
            """(?:about|around|nearly|almost|some|circa) (?:[$€£] )?\\d\\S*|approximately|roughly
            |estimated|usually|typically|generally|often|sometimes"""
        ),
    ),
)
_MODALITIES = (
    (Modality.EXPERIENTIAL, phrases("i (?:feel|felt|love|loved|hate|hated|enjoy|enjoyed|prefer)")),
    (Modality.CONSTITUTIVE, phrases("(?:is|are) defined as|by definition|shall")),
    (
        Modality.EVALUATIVE,
        phrases(
            """in (?:my|our) (?:opinion|view)|ought to
            |(?:is|are|was|were) (?:an? |the |very |really |so |most )*(?:beautiful|ugly|wonderful
            |terrible|awful|amazing|excellent|delicious|boring|overrated|underrated|worst|greatest
            |best(?! known)|better than|worse than)"""
        ),
    ),
)
_COUNTERFACTUAL = phrases("hypothetically|^if (?:\\S+ ){1,12}?(?:were|had) (?:\\S+ ){1,30}?would")
_CHANCE = phrases("(?:%|percent) (?:chance|probability)|at random")


@dataclass(frozen=True, slots=True)
class Stance:
    confidence: float
    modality: Modality
    polarity: Polarity
    uncertainty: Uncertainty


def stance_of(sentence: Sentence, *, subject_supplied: bool) -> Stance:
    # The month of May is no hedge.
    wording = " ".join("§" if word.text == "May" else word.key for word in sentence.words)
    confidence = PLAIN_CONFIDENCE * (_SUPPLIED_SUBJECT if subject_supplied else 1)
    for factor, cue in _DISCOUNTS:
        if cue.search(wording):
            confidence *= factor
    words = wording if sentence.is_unspaced else wording.split()
    if any(hedge in words for hedge in sentence.language.hedges):
        confidence *= _DOUBT
    return Stance(
        confidence=round(max(confidence, _LOWEST_CONFIDENCE), 2),
        modality=next(
            (kind for kind, cue in _MODALITIES if cue.search(wording)), Modality.FALSIFIABLE
        ),
        polarity=Polarity.HYPOTHETICAL if _COUNTERFACTUAL.search(wording) else Polarity.ASSERTED,
        uncertainty=Uncertainty.ALEATORY if _CHANCE.search(wording) else Uncertainty.EPISTEMIC,
    )
