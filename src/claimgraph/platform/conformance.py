"""Reporting which of the standard's vectors pass. It needs no store."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field, JsonValue

from claimgraph.domain import assertions, cascade, disputes, ladder, lint, ranking
from claimgraph.domain.base import Model, text_up_to
from claimgraph.domain.catalogue import Rank
from claimgraph.domain.conformance.arithmetic import FAMILIES, check_vectors
from claimgraph.domain.conformance.checks import Check, CheckOutcome, agree
from claimgraph.domain.conformance.profile import Level, Profile, SimilarityVectors
from claimgraph.domain.conformance.similarity import check_similarity
from claimgraph.domain.embedding import Embedder
from claimgraph.domain.errors import InvalidInput, NotFound
from claimgraph.domain.trust import DEFAULTS, quickest
from claimgraph.domain.trust_rules import RuleKind
from claimgraph.extractors.catalogues.extractor import RANK_CONFIDENCE
from claimgraph.platform import equivalents, model_check, query

_PLACES = ("artifacts/conformance", "conformance", ".")
_MAX_CHARS = 1_000_000

# The standard's constants that the product has, each read from where the product uses it.
CONSTANTS: dict[str, float] = {
    "max_asserted_confidence": assertions.MAX_CONFIDENCE,
    "trust_differential_threshold": ladder.TRUST_DIFFERENTIAL,
    "cascade_max_per_run": ladder.CASCADE_CAP,
    "cascade_min_reviewer_confirmations": ladder.CASCADE_CONFIRMATIONS,
    "reviewer_trust_rank": cascade.REVIEWER_RANK,
    "authority_confidence_preferred": RANK_CONFIDENCE[Rank.PREFERRED],
    "authority_confidence_normal": RANK_CONFIDENCE[Rank.NORMAL],
    "authority_confidence_deprecated": RANK_CONFIDENCE[Rank.DEPRECATED],
    "default_top_k": query.DEFAULT_TOP_K,
    "similarity_weight": ranking.RELEVANCE_WEIGHT,
    "confidence_weight": ranking.CONFIDENCE_WEIGHT,
    "lint_recency_decay_threshold": lint.RECENCY_DECAY_THRESHOLD,
    "contestedness_callout_threshold": disputes.DIVERGENCE,
    "contradiction_candidate": model_check.LANGUAGE_MODEL_FLOOR,
    "links_suggest_candidate": equivalents.DEFAULT_THRESHOLD,
}

FileText = Annotated[str, text_up_to(_MAX_CHARS)]


class ConformanceRequest(Model):
    profile: FileText = Field(description="The text of the standard's profile.yaml.")
    similarity_vectors: FileText | None = Field(
        None, description="The text of its similarity_vectors.json, which L3 needs."
    )
    level: Level | None = Field(None, description="Only this level. By default both.")


class ConformanceReport(Model):
    profile_version: str
    # Whether every vector was run and passed.
    passed: bool
    counts: dict[CheckOutcome, int]
    checks: list[Check]
    disclosures: list[str]


def read_profile(folder: Path) -> Profile:
    return Profile.parse(_read(_profile_file(folder)))


def read_request(folder: Path, level: Level | None) -> ConformanceRequest:
    """`folder` is a copy of the standard, or the folder in it that holds the profile."""
    file = _profile_file(folder)
    profile, vectors = _read(file), None
    reference = Profile.parse(profile).similarity_vectors_ref
    if level is not Level.L2:
        vectors = _read(file.parent / reference)
    return ConformanceRequest(profile=profile, similarity_vectors=vectors, level=level)


def check_conformance(embedder: Embedder, request: ConformanceRequest) -> ConformanceReport:
    profile = Profile.parse(request.profile)
    levels = [request.level] if request.level else list(Level)
    checks: list[Check] = []
    empty, disclosures = [], []
    if Level.L2 in levels:
        checks += [*check_vectors(profile), *_check_decay(profile)]
        empty += [(Level.L2, name) for name in FAMILIES if not profile.test_vectors.get(name)]
    if Level.L3 in levels:
        if request.similarity_vectors is None:
            raise InvalidInput("L3 needs the similarity vectors.", "Give them, or ask only for L2.")
        vectors = SimilarityVectors.parse(request.similarity_vectors)
        checks += check_similarity(vectors, embedder)
        held = {"bands": vectors.pairs, "top_k": vectors.topk}
        empty += [(Level.L3, name) for name, cases in held.items() if not cases]
        if embedder.profile != (reference := profile.embedding_profile.reference):
            disclosures.append(f"L3 ran on {embedder.profile}. The reference is {reference}.")
    problem = "This copy of the standard has no vector of this family."
    checks += (Check.not_run(*each, "all", CheckOutcome.UNKNOWN, problem) for each in empty)
    checks += _check_constants(profile, levels)

    counts = Counter(check.outcome for check in checks)
    if unused := [check.id for check in checks if check.outcome is CheckOutcome.UNUSED]:
        disclosures.append(f"Constants that have no counterpart here: {', '.join(unused)}.")
    return ConformanceReport(
        profile_version=profile.profile_version,
        passed=not (counts[CheckOutcome.FAIL] or counts[CheckOutcome.UNKNOWN]),
        counts={outcome: counts[outcome] for outcome in CheckOutcome},
        checks=checks,
        disclosures=[
            *disclosures,
            "This reports which vectors pass. It is no claim of conformance.",
        ],
    )


def _check_decay(profile: Profile) -> Iterator[Check]:
    """A source type that only one of the two tables lets decay is a failure too."""
    decays = {name: quickest(rules) for name, rules in DEFAULTS.refs(RuleKind.DECAY).items()}
    stated = profile.recency_decay.sources
    for name in stated | decays:
        rows = stated.get(name), decays.get(name)
        both: list[JsonValue] = [[row.half_life_days, row.floor] if row else None for row in rows]
        ok = agree(both[0], both[1], profile.float_tolerance)
        yield Check.of(Level.L2, "recency_decay", name, both[0], both[1], ok)


def _check_constants(profile: Profile, levels: Collection[Level]) -> Iterator[Check]:
    for constant in (*profile.constants, *profile.similarity_thresholds):
        level, name = Level.L3 if constant.level == Level.L3 else Level.L2, constant.name
        if level not in levels:
            continue
        if name in CONSTANTS:
            ok = agree(constant.value, float(CONSTANTS[name]), profile.float_tolerance)
            yield Check.of(level, "constants", name, constant.value, CONSTANTS[name], ok)
        else:
            problem = "The product has no such constant."
            yield Check.not_run(level, "constants", name, CheckOutcome.UNUSED, problem)


def _profile_file(folder: Path) -> Path:
    for place in _PLACES:
        if (file := folder / place / "profile.yaml").is_file():
            return file
    raise NotFound(
        f"{folder} holds no conformance profile.",
        "Give a copy of the Particles standard, which has artifacts/conformance/profile.yaml.",
    )


def _read(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig") as text:
            content = text.read(_MAX_CHARS + 1)
    except FileNotFoundError:
        raise NotFound(f"{file} is missing.") from None
    except ValueError:
        raise InvalidInput(f"{file} cannot be read as UTF-8 text.") from None
    if not 0 < len(content.strip()) <= _MAX_CHARS:
        raise InvalidInput(f"{file} is empty, or longer than {_MAX_CHARS:,} characters.")
    return content
