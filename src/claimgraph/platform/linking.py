"""Looking up the subjects of sources that have just been extracted, as far as that is allowed."""

import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

from claimgraph.domain.authorities import Authority
from claimgraph.platform.context import Context
from claimgraph.platform.lookups import ResolveReport, ResolveRequest, work_through
from claimgraph.platform.views import open_view
from claimgraph.store import lookups


async def link_entries(ctx: Context, entry_ids: Sequence[str], asked: bool | None) -> ResolveReport:
    """With `asked` None, only the names that public pages give leave the network.

    A look-up that fails is left pending. It never fails the extraction.
    """
    reading = await open_view(ctx)
    named = {id_: sources for id_, *sources in await lookups.named_by(reading, entry_ids)}
    waiting = await lookups.backlog(reading, named, again=False)

    def may(subject_id: str, authority: Authority) -> bool:
        public, fetched = named[subject_id]
        return bool(asked) or public or (fetched and _is_nearby(authority.url))

    allowed = {}
    if asked is not False and not ctx.settings.offline:
        allowed = {
            id_: labels
            for id_, labels in waiting.items()
            if (asked or any(named[id_])) and any(may(id_, each) for each in ctx.authorities())
        }
    if allowed:
        ctx.reporter.note(f"Looking up {len(allowed):,} of the subjects' names in the catalogues.")
    report = await work_through(ctx, allowed, ResolveRequest(), may)
    if not (left := len(waiting) - len(allowed)):
        return report
    how = "CLAIMGRAPH_OFFLINE is set" if ctx.settings.offline else "`subjects resolve` sends them"
    note = f"Subjects whose names were not looked up outside: {left:,} ({how})."
    return report.model_copy(update={"disclosures": [*report.disclosures, note]})


def _is_nearby(url: str) -> bool:
    """Whether a catalogue is one's own, so that a name from an intranet page may go to it."""
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host == "localhost"
