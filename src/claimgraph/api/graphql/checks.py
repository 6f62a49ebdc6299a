"""What checking claims for conflicts, and settling them by trust, report."""

import strawberry

from claimgraph.api.graphql.evidence import Factor
from claimgraph.api.graphql.fields import about


@strawberry.type(description="What a check for conflicts found.")
class ConflictCheck:
    judges: list[str] = about("`rules`, and any model that read the pairs that they left open.")
    opened: int = about("How many pairs of claims were found to conflict.")
    closed: int = about("How many pairs ceased to.")
    judged: int = about("On how many near pairs the model gave a verdict.")
    calls: int = about("The model calls that this took.")
    disclosures: list[str] = about("Every cap, and every claim that is still waiting.")


@strawberry.type(description="A claim that lost a conflict to one from a more trusted source.")
class Demotion:
    conflict_id: strawberry.ID = about("The pair that was settled.")
    loser_id: strawberry.ID = about("The particle that went stale.")
    loser: str = about("Its claim.")
    loser_rank: Factor = about("The rank of its best source.")
    winner_id: strawberry.ID = about("The particle that prevailed.")
    winner: str = about("Its claim.")
    winner_rank: Factor = about("The rank of its best source.")


@strawberry.type(description="What the trust cascade did, or would do.")
class Cascade:
    dry_run: bool = about("Whether it was only tried.")
    demoted: list[Demotion] = about("The claims that lost.")
    disclosures: list[str] = about("Any cap.")
