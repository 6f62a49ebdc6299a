"""The root fields for relations between particles."""

import strawberry


@strawberry.type
class RelationQueries:
    pass


@strawberry.type
class RelationMutations:
    pass
