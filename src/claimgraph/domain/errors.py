"""Every failure that a user can meet, each with a stable code."""

from typing import ClassVar

from pydantic import ValidationError


class ClaimgraphError(Exception):
    """A failure whose message names the culprit and whose hint suggests a fix."""

    code: ClassVar[str] = "FAILED"

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def at(self, place: str) -> "ClaimgraphError":
        """The same failure, saying first which of several items it was."""
        return type(self)(f"{place}: {self.message}", self.hint) if place else self

    def __str__(self) -> str:
        return f"{self.message} {self.hint}" if self.hint else self.message


class InvalidInput(ClaimgraphError):
    """The request is malformed or past a limit."""

    code = "INVALID_INPUT"


class InvalidConfig(ClaimgraphError):
    """A setting is unknown or has a wrong value."""

    code = "INVALID_CONFIG"


class NotFound(ClaimgraphError):
    """Nothing in view has that id or name."""

    code = "NOT_FOUND"


class Ambiguous(ClaimgraphError):
    """An id prefix or a name fits several records."""

    code = "AMBIGUOUS"


class NotAllowed(ClaimgraphError):
    """The request is well formed, but a rule forbids it."""

    code = "NOT_ALLOWED"


class UnreadableSource(ClaimgraphError):
    """A file or URL could not be read, or holds no text."""

    code = "UNREADABLE_SOURCE"


class ExtractionFailed(ClaimgraphError):
    """One passage could not be extracted. Others may still succeed."""

    code = "EXTRACTION_FAILED"


class ModelUnavailable(ClaimgraphError):
    """The language model cannot be reached or rejects every request."""

    code = "MODEL_UNAVAILABLE"


class AuthorityUnavailable(ClaimgraphError):
    """Wikidata, Numista or GitHub gave no usable answer, or may not be asked."""

    code = "AUTHORITY_UNAVAILABLE"


class DownloadFailed(ClaimgraphError):
    """Neo4j, Java or the embedding model could not be downloaded."""

    code = "DOWNLOAD_FAILED"


class DatabaseUnavailable(ClaimgraphError):
    """Neo4j did not start, cannot be reached or refused the login."""

    code = "DATABASE_UNAVAILABLE"


class DatabaseError(ClaimgraphError):
    """Neo4j could not carry out a statement, as when its disk is full."""

    code = "DATABASE_ERROR"


class BlobUnavailable(ClaimgraphError):
    """A source's bytes cannot be written to the blob store, or are missing from it."""

    code = "BLOB_UNAVAILABLE"


class IncompatibleStore(ClaimgraphError):
    """The server is too old, or the store comes from a newer release."""

    code = "INCOMPATIBLE_STORE"


class EmbeddingMismatch(ClaimgraphError):
    """The store's vectors come from another embedding model."""

    code = "EMBEDDING_MISMATCH"


def describe(error: ValidationError) -> str:
    """Say what is wrong with each field, without echoing its value."""
    problems = []
    for problem in error.errors(include_input=False, include_url=False):
        field = ".".join(str(part) for part in problem["loc"])
        message = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{field}: {message}" if field else message)
    return "; ".join(problems)
