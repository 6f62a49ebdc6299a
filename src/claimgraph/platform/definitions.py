"""Defining a lens or a taxonomy that is given as a value, and not as a file."""

import json

from claimgraph.domain.definitions import read_definition
from claimgraph.domain.errors import InvalidInput, NotAllowed
from claimgraph.platform.capture import DepositRequest
from claimgraph.platform.context import Context
from claimgraph.platform.deposit import deposit


async def deposit_definition(ctx: Context, document: object) -> str:
    data = json.dumps(document).encode()
    if read_definition(data) is None:
        raise InvalidInput("That is neither a TrustLensDefinition nor a TaxonomyDefinition.")
    report = await deposit(ctx, DepositRequest(text=data))
    told = " ".join(report.results[0].notes)
    if not report.succeeded:
        raise NotAllowed(told)
    return told or "The store already has it."
