"""Statements for the judges, and a script that makes the scripted model one of them."""

import json

from claimgraph.domain.claims import Role
from claimgraph.domain.judging import Referent, Statement
from tests.support.model_server import echo_sentences, text


def said(content, *subjects, **fields):
    """A statement. A subject is a name or `id=mention`; the first takes the role `subject`."""
    referents = tuple(
        Referent(each.split("=")[0], each.split("=")[-1], Role.OTHER if place else Role.SUBJECT)
        for place, each in enumerate(subjects)
    )
    return Statement(content, referents, **fields)


def judged_pairs(call):
    """The contents of each pair in a judge's prompt; None in any other prompt."""
    if "verdicts" not in (call.schema or {}).get("properties", {}):
        return None
    return [(row["first"]["text"], row["second"]["text"]) for row in json.loads(call.data)]


def judging(decide, otherwise=echo_sentences):
    """A script that asks `decide(first_content, second_content)` for each pair's `Verdict`.

    The contents come in alphabetical order. None leaves the pair out of the reply.
    """

    def script(call):
        if (pairs := judged_pairs(call)) is None:
            return otherwise(call)
        verdicts = [
            {"pair": number, "verdict": verdict}
            for number, pair in enumerate(pairs, 1)
            if (verdict := decide(*pair))
        ]
        return text(json.dumps({"verdicts": verdicts}))

    return script
