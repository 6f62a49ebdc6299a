"""The root fields for lint, quality and the curation queue."""

import strawberry


@strawberry.type
class UpkeepQueries:
    pass


@strawberry.type
class UpkeepMutations:
    pass
