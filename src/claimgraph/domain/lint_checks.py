"""The standard's lint checks, the problems that each can find, and how those are worded."""

from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    """How much a finding matters."""

    ERROR = "ERROR"
    WARNING = "WARNING"
    INFO = "INFO"


# The last two are claimgraph's own.
CHECKS = {
    "L-STR-01": "Retired premises",
    "L-STR-02": "Subject coverage",
    "L-STR-03": "Calibration",
    "L-STR-04": "Corpus links",
    "L-STR-05": "Expiry",
    "L-STR-06": "Unfinished extraction",
    "L-STR-07": "Schema versions",
    "L-STR-08": "Orphans",
    "L-STR-09": "Claims with no subject",
    "L-STR-10": "Compound assertions",
    "L-STR-11": "Subjects of triples",
    "L-STR-12": "Property keys",
    "L-SEM-01": "Contradictions",
    "L-SEM-02": "Granularity",
    "L-SEM-03": "Wikidata links",
    "L-EXT-01": "Recency decay",
    "L-EXT-02": "Absent sources",
}


class Problem(StrEnum):
    """What a finding reports."""

    RETRACTION_CASCADE = "RETRACTION_CASCADE"
    PHANTOM_SUBJECT = "PHANTOM_SUBJECT"
    LOW_COVERAGE_SUBJECT = "LOW_COVERAGE_SUBJECT"
    EXTRACTION_QUALITY_REPORT = "EXTRACTION_QUALITY_REPORT"
    CORPUS_LINK_INTEGRITY = "CORPUS_LINK_INTEGRITY"
    STALENESS = "STALENESS"
    FAILED_EXTRACTION = "FAILED_EXTRACTION"
    PENDING_EXTRACTION = "PENDING_EXTRACTION"
    SCHEMA_VERSION_AUDIT = "SCHEMA_VERSION_AUDIT"
    SCHEMA_VERSION_MISMATCH = "SCHEMA_VERSION_MISMATCH"
    ORPHAN = "ORPHAN"
    NO_SUBJECT = "NO_SUBJECT"
    COMPOUND_ASSERTION = "COMPOUND_ASSERTION"
    STRUCTURED_CLAIM_SUBJECT_MISMATCH = "STRUCTURED_CLAIM_SUBJECT_MISMATCH"
    BARE_PROPERTIES_KEY = "BARE_PROPERTIES_KEY"
    CONTRADICTION = "CONTRADICTION"
    CONTRADICTION_CANDIDATE = "CONTRADICTION_CANDIDATE"
    GRANULARITY_VIOLATION_CANDIDATE = "GRANULARITY_VIOLATION_CANDIDATE"
    WIKIDATA_LINK_MISMATCH = "WIKIDATA_LINK_MISMATCH"
    RECENCY_DECAY = "RECENCY_DECAY"
    UNVERIFIED_SOURCE = "UNVERIFIED_SOURCE"


@dataclass(frozen=True, slots=True)
class Wording:
    """How a problem is reported. `message` is filled in from a finding's details."""

    check_id: str
    severity: Severity
    message: str
    action: str | None = None


_FIX = "`claimgraph lint --fix` marks it stale."
_ERROR, _WARNING, _INFO = Severity

WORDINGS = {
    Problem.RETRACTION_CASCADE: Wording(
        "L-STR-01", _ERROR, "It rests on {premise_id:.8}, which is no longer believed.", _FIX
    ),
    Problem.PHANTOM_SUBJECT: Wording(
        "L-STR-02",
        _WARNING,
        "The subject has no believed claim.",
        "Add a source about it, or use `claimgraph subjects merge`, `delete` or `gc`.",
    ),
    Problem.LOW_COVERAGE_SUBJECT: Wording(
        "L-STR-02",
        _INFO,
        "The subject has an outside id, and only {claims} of the {wanted} claims that cover one.",
        "Add a source about it.",
    ),
    Problem.EXTRACTION_QUALITY_REPORT: Wording(
        "L-STR-03",
        _INFO,
        "Claims with an extractor's own, uncalibrated confidence: {uncalibrated_share:.0%} "
        "of {claims:,}.",
        "`claimgraph quality` gives the details.",
    ),
    Problem.CORPUS_LINK_INTEGRITY: Wording(
        "L-STR-04", _ERROR, "The source that it came from is no longer in the corpus.", _FIX
    ),
    Problem.STALENESS: Wording("L-STR-05", _WARNING, "It expired at {valid_until}.", _FIX),
    Problem.FAILED_EXTRACTION: Wording(
        "L-STR-06",
        _WARNING,
        "Extracting {source} failed: {error}",
        "`claimgraph reindex` tries again.",
    ),
    Problem.PENDING_EXTRACTION: Wording(
        "L-STR-06",
        _WARNING,
        "{source} is not extracted yet.",
        "Run `claimgraph extract --all-pending`.",
    ),
    Problem.SCHEMA_VERSION_AUDIT: Wording(
        "L-STR-07", _INFO, "Claims with schema version {version}: {current:,} of {claims:,}."
    ),
    Problem.SCHEMA_VERSION_MISMATCH: Wording(
        "L-STR-07",
        _ERROR,
        "Its schema version, {schema_version}, is not one that this release reads.",
        "Extract its source again with `claimgraph reindex`, or upgrade claimgraph.",
    ),
    Problem.ORPHAN: Wording(
        "L-STR-08",
        _WARNING,
        "It has no source and no premise.",
        "Assert it again with a source, or use `claimgraph particle retract`.",
    ),
    Problem.NO_SUBJECT: Wording(
        "L-STR-09",
        _WARNING,
        "It has no subject, so no subject's page or filter reaches it.",
        "`claimgraph curate --kind no-subject` lets you assign one.",
    ),
    Problem.COMPOUND_ASSERTION: Wording(
        "L-STR-10",
        _WARNING,
        "It is too long for one claim (characters: {characters:,}; sentences: {sentences}).",
        "Assert each of its claims apart, and retract it.",
    ),
    Problem.STRUCTURED_CLAIM_SUBJECT_MISMATCH: Wording(
        "L-STR-11",
        _WARNING,
        "The subject of its triple is no longer among its subjects.",
        "`claimgraph subjects undo` reverses the change that took the subject away.",
    ),
    Problem.BARE_PROPERTIES_KEY: Wording(
        "L-STR-12",
        _WARNING,
        "These keys of its properties have no `prefix:`: {keys}.",
        "Have whatever wrote it use keys of the form `prefix:LocalName`.",
    ),
    Problem.CONTRADICTION: Wording(
        "L-SEM-01",
        _ERROR,
        "Conflict {conflict_id:.8} is open between {sides} claims.",
        "Settle it with `claimgraph review`.",
    ),
    Problem.CONTRADICTION_CANDIDATE: Wording(
        "L-SEM-01",
        _ERROR,
        "{judge} finds that these claims contradict each other.",
        "`claimgraph lint --semantic --fix` opens the conflict for review.",
    ),
    Problem.GRANULARITY_VIOLATION_CANDIDATE: Wording(
        "L-SEM-02",
        _WARNING,
        "It seems to hold several claims, going by {judge}.",
        "Extract its source again with `claimgraph reindex`, or assert its claims apart.",
    ),
    Problem.WIKIDATA_LINK_MISMATCH: Wording(
        "L-SEM-03",
        _WARNING,
        "No claim is near the description of {external_id}, “{description}” "
        "(best cosine {similarity:.2f}).",
        "If the id is wrong, use `claimgraph subjects unlink`.",
    ),
    Problem.RECENCY_DECAY: Wording(
        "L-EXT-01",
        _WARNING,
        "Its sources are so old that {recency_factor:.0%} of their confidence is left.",
        "Add a newer source, or retract it.",
    ),
    Problem.UNVERIFIED_SOURCE: Wording(
        "L-EXT-02",
        _WARNING,
        "The content of {source} is absent, so its claims ({claims:,}) are unverified.",
        "Deposit the source again. Its claims stay believed meanwhile.",
    ),
}
