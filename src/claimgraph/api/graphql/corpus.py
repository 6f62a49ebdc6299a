"""The root fields for keeping the corpus."""

import strawberry


@strawberry.type
class CorpusQueries:
    pass


@strawberry.type
class CorpusMutations:
    pass
