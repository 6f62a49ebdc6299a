"""The HTTP application."""

from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi.responses import HTMLResponse, JSONResponse
from strawberry.fastapi import GraphQLRouter

from claimgraph.api.graphql.schema import schema
from claimgraph.api.loopback import LoopbackOnly
from claimgraph.api.reconcile import routes as reconcile
from claimgraph.domain.errors import ClaimgraphError
from claimgraph.platform.context import Context
from claimgraph.platform.database import check_health


def create_app(ctx: Context) -> FastAPI:
    # The built-in documentation pages and GraphiQL load scripts from other hosts, so all are off.
    app = FastAPI(
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(LoopbackOnly, shared_path=reconcile.PATH)

    async def context() -> dict[str, Any]:
        return {"ctx": ctx}

    router: GraphQLRouter[Any, None] = GraphQLRouter(
        schema,
        context_getter=context,
        graphql_ide=None,
        # Any web page can make a browser send a GET.
        allow_queries_via_get=False,
        subscription_protocols=(),
    )
    app.include_router(router, prefix="/graphql")
    app.include_router(reconcile.reconciliation_router(ctx))

    @app.get("/health")
    async def health() -> JSONResponse:
        try:
            await check_health(ctx)
        except ClaimgraphError as error:
            return JSONResponse({"status": "unavailable", "code": error.code}, 503)
        return JSONResponse({"status": "ok"})

    @app.get("/")
    async def home() -> HTMLResponse:
        return HTMLResponse((files("claimgraph.api") / "home.html").read_bytes())

    return app
