"""`claimgraph curate`"""

from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.choices import chosen
from claimgraph.cli.lint import MaxCalls, Semantic
from claimgraph.cli.options import AsOf, Json, Lens, Reason, Yes, given
from claimgraph.cli.running import command, exit_unless, run
from claimgraph.cli.terminal import one_line, print_json, print_notes, say
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.queue.ranking import Card, Queue

app = typer.Typer(help="One ranked queue of what needs a curator.")

_ALWAYS_LIVE = "Accepted, and changes nothing: the queue is always computed live."


@app.callback(invoke_without_command=True)
def curate(
    context: typer.Context,
    limit: Annotated[
        int | None, typer.Option(min=1, help="At most this many cards. By default 10.")
    ] = None,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            help="Only this kind: conflict, contested, stale-dependency, broken-provenance, "
            "expired, failed-snapshot, duplicate-subjects, duplicate-pair, decayed or no-subject. "
            "Repeatable."
        ),
    ] = None,
    semantic: Semantic = False,
    max_calls: MaxCalls = None,
    handled: Annotated[
        bool, typer.Option("--handled", help="List the cards that a gesture keeps away instead.")
    ] = False,
    refresh: Annotated[bool, typer.Option("--refresh", help=_ALWAYS_LIVE)] = False,
    no_snapshot: Annotated[bool, typer.Option("--no-snapshot", help=_ALWAYS_LIVE)] = False,
    as_of: AsOf = None,
    lens: Lens = None,
    as_json: Json = False,
) -> None:
    if context.invoked_subcommand:
        return
    with command(as_json):
        from claimgraph.domain.cards import CardKind
        from claimgraph.domain.view import View
        from claimgraph.platform.queue.ranking import QueueRequest, rank_cards

        kinds = kind and [chosen("--kind", word, CardKind) for word in kind]
        options = given(limit=limit, kinds=kinds, max_calls=max_calls)
        request = QueueRequest(semantic=semantic, handled=handled, **options)
        view = View(**given(as_of=as_of, lenses=lens))
        found = run(lambda ctx: rank_cards(ctx, request, view))
        print_json(found) if as_json else _print_queue(found, handled)
        exit_unless(not found.failed)


@app.command()
def apply(
    gesture: Annotated[
        str,
        typer.Argument(
            help="affirm, snooze, dismiss, retract, merge or assign-subject, which act; or "
            "supersede, edit, comment, reindex or review, which print a command."
        ),
    ],
    key: Annotated[str, typer.Argument(help="The card's key, or a unique beginning of it.")],
    days: Annotated[
        int | None,
        typer.Option(help="How long to snooze: 14 by default. 0 brings a handled card back."),
    ] = None,
    subject: Annotated[
        str | None, typer.Option(metavar="ID|NAME", help="The subject to assign.")
    ] = None,
    create: Annotated[
        bool, typer.Option("--create", help="Create that subject if there is none of that name.")
    ] = False,
    reason: Reason = None,
    lens: Lens = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Make one of a card's gestures."""
    with command(as_json):
        from claimgraph.domain.cards import Gesture
        from claimgraph.platform.queue.gestures import GestureRequest, apply_gesture

        options = given(
            gesture=chosen("GESTURE", gesture, Gesture), days=days, subject=subject, reason=reason
        )
        request = GestureRequest(key=key, create=create, **options, **given(lenses=lens))
        done = run(lambda ctx: apply_gesture(ctx, request, yes))
        if as_json:
            print_json(done)
            return
        for line in filter(None, (*done.summary, done.command)):
            say(one_line(line))
        print_notes(done.disclosures)


def _print_queue(queue: "Queue", handled: bool) -> None:
    for card in queue.cards:
        _print_card(card)
    state = "handled" if handled else "waiting"
    kinds = ", ".join(
        f"{kind} {found}" if isinstance(found, str) else f"{found:,} {kind}"
        for kind, found in queue.by_kind.items()
        if found
    )
    say(f"{count(queue.total, 'card')} {state}{kinds and ': '}{kinds}.")
    if queue.handled and not handled:
        say(f"{count(queue.handled, 'handled card')} left out: see `claimgraph curate --handled`.")
    if queue.cards:
        say("Act on one with `claimgraph curate apply GESTURE KEY`.", dim=True)
    print_notes(queue.disclosures)


def _print_card(card: "Card") -> None:
    say(f"{card.key}  (leverage {card.leverage:.2f})", bold=True)
    say(f"  {one_line(card.diagnostic)}")
    for claim in card.particles:
        say(f"    {claim.id[:8]}  {one_line(claim.content)}")
    if more := len(card.particle_ids) - len(card.particles):
        say(f"    … and {count(more, 'more claim')}.")
    for subject, fate in zip(card.subjects, ("would go", "would stay"), strict=False):
        say(f"    {subject.id[:8]}  {one_line(subject.canonical_name)} ({fate})")
    if card.handled:
        until = f" until {card.snoozed_until:%Y-%m-%d}" if card.snoozed_until else ""
        say(f"  Handled: {card.handled}{until}.")
    say(f"  Gestures: {', '.join(card.gestures)}", dim=True)
    say()
