"""The service's endpoints. All of them only read."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated
from urllib.parse import parse_qsl

import fastapi
from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError

from claimgraph.api.reconcile import protocol
from claimgraph.api.reconcile.page import CLAIMS_SHOWN, subject_page
from claimgraph.api.reconcile.protocol import Json
from claimgraph.domain.errors import Ambiguous, ClaimgraphError, InvalidInput, NotFound, describe
from claimgraph.domain.limits import MAX_PAGE_SIZE
from claimgraph.domain.paging import PageRequest
from claimgraph.platform import matching, subjects
from claimgraph.platform.context import Context
from claimgraph.platform.views import Reading, open_view

PATH = "/reconcile"

_MAX_BODY_BYTES = 1_000_000
_SUGGESTIONS = 10
_FORM = "application/x-www-form-urlencoded"
_BATCH = TypeAdapter(dict[str, protocol.Query])

Skipped = Annotated[int, fastapi.Query(ge=0, le=MAX_PAGE_SIZE - _SUGGESTIONS)]


class _TooLarge(InvalidInput):
    pass


_STATUSES = {_TooLarge: 413, InvalidInput: 400, Ambiguous: 400, NotFound: 404}


class _Route(APIRoute):
    """Puts every failure to the client in one shape."""

    def get_route_handler(self) -> Callable[[Request], Awaitable[Response]]:  # type: ignore[override]
        handle = super().get_route_handler()

        async def translating(request: Request) -> Response:
            failure: ClaimgraphError
            try:
                if "callback" in request.query_params:
                    raise InvalidInput("JSONP is not served.", "Use a client that supports CORS.")
                return await handle(request)
            except ValidationError as error:
                failure = InvalidInput(f"{describe(error)}.")
            except RequestValidationError as error:
                problem = error.errors()[0]
                failure = InvalidInput(f"{problem['loc'][-1]}: {problem['msg']}.")
            except ClaimgraphError as error:
                failure = error
            body = {"status": "error", "code": failure.code, "message": str(failure)}
            return JSONResponse(body, _STATUSES.get(type(failure), 503))

        return translating


def reconciliation_router(ctx: Context) -> APIRouter:
    router = APIRouter(prefix=PATH, route_class=_Route)

    @router.api_route("", methods=["GET", "POST"])
    @router.api_route("/", methods=["GET", "POST"])
    async def endpoint(request: Request) -> Json:
        fields = {**request.query_params, **await _form(request)}
        if "queries" in fields:
            return await _reconcile(await open_view(ctx), fields["queries"])
        if "extend" in fields:
            return await _extend(await open_view(ctx), fields["extend"])
        if request.method == "POST" or "query" in fields:
            raise InvalidInput("Send a field named `queries` or `extend`.")
        return protocol.manifest(str(request.base_url).rstrip("/") + PATH)

    @router.get("/suggest/entity")
    async def suggest_entity(prefix: str = "", cursor: Skipped = 0) -> Json:
        reading = await open_view(ctx)
        found = list((await matching.identified(reading, [prefix.strip()])).values())
        if not found:
            which = subjects.SubjectFilter(search=prefix.strip())
            page = PageRequest(first=cursor + _SUGGESTIONS)
            found = (await subjects.page_of_subjects(reading, which, page)).items
        shown = await subjects.listed(reading, found[cursor:])
        return {"result": [protocol.entity(each, "notable") for each in shown]}

    @router.get("/suggest/type")
    async def suggest_type(prefix: str = "", cursor: Skipped = 0) -> Json:
        names = {name: name for name in await matching.classes_in_use(await open_view(ctx))}
        names[protocol.ANY_SUBJECT["id"]] = protocol.ANY_SUBJECT["name"]
        return {"result": _choices(names, prefix)[cursor:][:_SUGGESTIONS]}

    @router.get("/suggest/property")
    async def suggest_property(prefix: str = "", cursor: Skipped = 0) -> Json:
        names = await _properties(await open_view(ctx))
        return {"result": _choices(names, prefix)[cursor:][:_SUGGESTIONS]}

    @router.get("/properties")
    async def propose_properties(
        type: str = protocol.ANY_SUBJECT["id"],
        limit: Annotated[int | None, fastapi.Query(ge=0)] = None,
    ) -> Json:
        names = await _properties(await open_view(ctx))
        return {"type": type, "properties": _choices(names, "")[:limit]}

    @router.get("/subjects/{subject_id}")
    async def page(subject_id: str) -> Response:
        reading = await open_view(ctx)
        return subject_page(await subjects.show_subject(reading, subject_id, CLAIMS_SHOWN))

    return router


async def _reconcile(reading: Reading, text: str) -> Json:
    batch = _BATCH.validate_json(text)
    if len(batch) > matching.MAX_BATCH:
        raise _TooLarge(f"A batch holds at most {matching.MAX_BATCH} queries, not {len(batch):,}.")
    if used := [each.pid for query in batch.values() for each in query.properties]:
        await _checked_properties(reading, used)
    request = matching.MatchRequest(queries=tuple(map(protocol.to_match_query, batch.values())))
    results = await matching.match_subjects(reading, request)
    return dict(zip(batch, map(protocol.candidates, results), strict=True))


async def _extend(reading: Reading, text: str) -> Json:
    request = protocol.Extension.model_validate_json(text)
    names = await _checked_properties(reading, [each.id for each in request.properties])
    return protocol.extension(request, await matching.identified(reading, request.ids), names)


async def _properties(reading: Reading) -> dict[str, str]:
    return protocol.properties(await matching.namespaces_in_use(reading))


async def _checked_properties(reading: Reading, ids: list[str]) -> dict[str, str]:
    """The names of these properties and others. Only an unusual one costs a look at the store."""
    known = protocol.properties(())
    if not known.keys() >= set(ids):
        known = await _properties(reading)
        protocol.require_known(ids, known)
    return known


def _choices(names: Mapping[str, str], typed: str) -> list[Json]:
    return [
        {"id": key, "name": name}
        for key, name in names.items()
        if typed.strip().casefold() in f"{key} {name}".casefold()
    ]


async def _form(request: Request) -> dict[str, str]:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BODY_BYTES:
            raise _TooLarge(f"A request's body holds at most {_MAX_BODY_BYTES:,} bytes.")
    if body and not request.headers.get("content-type", _FORM).lower().startswith(_FORM):
        raise InvalidInput(f"The body must be {_FORM}.")
    try:
        return dict(parse_qsl(body.decode(), keep_blank_values=True, errors="strict"))
    except UnicodeDecodeError:
        raise InvalidInput("The form is not UTF-8.") from None
