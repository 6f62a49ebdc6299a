"""Running the HTTP application."""

import gc
import socket

import uvicorn

from claimgraph.api.app import create_app
from claimgraph.api.loopback import is_loopback
from claimgraph.domain.errors import InvalidInput, NotAllowed
from claimgraph.platform.context import Context
from claimgraph.platform.database import load_embedder
from claimgraph.platform.warming import warm_up


def listen(host: str, port: int, published_on_loopback: bool = False) -> socket.socket:
    """Take the port. Anyone who can reach it can read and write, so it must be on loopback."""
    host = host.strip("[]")
    if not (is_loopback(host) or published_on_loopback):
        raise NotAllowed(
            f"The server has no access control, so it will not listen on {host}.",
            "Use 127.0.0.1, and an SSH tunnel to reach it from elsewhere.",
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InvalidInput(
            f"Cannot listen on {host}, port {port}: {error}.", "Choose another with --port."
        ) from error
    # Connections inherit this. Without it, a reply's second write waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def serve(ctx: Context, listener: socket.socket) -> None:
    """Serve until the process is told to stop."""
    await load_embedder(ctx)
    await warm_up(ctx)
    config = uvicorn.Config(
        create_app(ctx), log_level="warning", access_log=False, lifespan="off", ws="none"
    )
    # Otherwise each full collection walks all that the imports made, and stalls a request.
    gc.freeze()
    ctx.reporter.note(f"GraphQL is at {address_of(listener)}/graphql. Press Ctrl+C to stop.")
    await uvicorn.Server(config).serve([listener])
