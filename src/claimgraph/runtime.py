"""From settings to a `Context`: the database, the providers and the extractor."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache, partial

from claimgraph.domain import times
from claimgraph.domain.authorities import Authority
from claimgraph.domain.base import Model
from claimgraph.domain.connection import Connection
from claimgraph.domain.extraction import Extractor
from claimgraph.domain.judging import PairJudge, RuleJudge
from claimgraph.domain.language_model import LanguageModel
from claimgraph.domain.progress import Reporter
from claimgraph.downloads import Downloader
from claimgraph.launcher import ManagedServer
from claimgraph.platform.context import Context
from claimgraph.platform.database import StoreState, describe_store
from claimgraph.providers.embedding import OnnxEmbedder
from claimgraph.settings import Settings
from claimgraph.store import schema
from claimgraph.store.blobs import Blobs
from claimgraph.store.graph import Graph
from claimgraph.web import Web


def managed_server(settings: Settings, reporter: Reporter) -> ManagedServer:
    downloader = Downloader(reporter, settings.offline)
    return ManagedServer(settings.store_folder / "neo4j", settings.cache, downloader)


@asynccontextmanager
async def open_context(
    settings: Settings, reporter: Reporter | None = None
) -> AsyncIterator[Context]:
    """Open the store, starting its managed server and creating or migrating it if need be."""
    reporter = reporter or Reporter()
    downloader = Downloader(reporter, settings.offline)
    embedder = OnnxEmbedder(settings.embedding_model, settings.cache, downloader)
    async with AsyncExitStack() as stack:
        graph = Graph(_connect(settings, reporter))
        stack.push_async_callback(graph.close)
        await schema.migrate(graph, lambda: asyncio.to_thread(lambda: embedder.profile))
        if model := _language_model(settings):
            stack.push_async_callback(model.close)
        web = Web(settings.home / "lookups", settings.contact, settings.offline)
        stack.callback(web.close)
        yield Context(
            settings=settings,
            graph=graph,
            blobs=Blobs(settings.blob_url or str(settings.store_folder / "blobs")),
            embedder=embedder,
            model=model,
            web=web,
            authorities=cache(partial(_authorities, settings, web)),
            extractor=partial(_extractor, model),
            rules=cache(_rules),
            pair_judge=cache(partial(_pair_judge, settings, model, downloader)),
            reporter=reporter,
            clock=times.now,
            actor=settings.actor,
        )


class DatabaseStatus(Model):
    managed: bool
    running: bool
    uri: str | None
    user: str
    pid: int | None = None
    password_file: str | None = None
    folder: str | None = None
    log_file: str | None = None
    store: StoreState | None = None


async def database_status(settings: Settings) -> DatabaseStatus:
    """Describe the database without starting or changing it."""
    if settings.neo4j_uri:
        status = DatabaseStatus(
            managed=False, running=True, uri=settings.neo4j_uri, user=settings.neo4j_user
        )
    else:
        server = managed_server(settings, Reporter()).status()
        status = DatabaseStatus(
            managed=True,
            running=server.running,
            uri=server.uri,
            user=server.user,
            pid=server.pid,
            password_file=str(server.password_file),
            folder=str(server.folder),
            log_file=str(server.log_file),
        )
    if not status.running:
        return status
    graph = Graph(_connect(settings, Reporter()))
    try:
        return status.model_copy(update={"store": await describe_store(graph)})
    finally:
        await graph.close()


def _connect(settings: Settings, reporter: Reporter) -> Connection:
    if settings.neo4j_uri is None:
        return managed_server(settings, reporter).ensure_running()
    password = settings.neo4j_password.get_secret_value()
    return Connection(settings.neo4j_uri, settings.neo4j_user, password, settings.neo4j_database)


def _language_model(settings: Settings) -> LanguageModel | None:
    if settings.llm_url and settings.llm_model:
        from claimgraph.providers.openai_compatible import OpenAICompatible

        key = settings.llm_api_key.get_secret_value() if settings.llm_api_key else None
        return OpenAICompatible(settings.llm_url, settings.llm_model, key, settings.llm_concurrency)
    if settings.anthropic_api_key:
        from claimgraph.providers.claude import Claude

        return Claude(
            settings.anthropic_api_key.get_secret_value(),
            settings.anthropic_base_url,
            settings.llm_model,
            settings.llm_concurrency,
        )
    return None


def _authorities(settings: Settings, web: Web) -> list[Authority]:
    from claimgraph.resolvers.registry import load_authorities

    return load_authorities(settings, web)


def _rules() -> RuleJudge:
    from claimgraph.judges.rules import Rules

    return Rules()


def _pair_judge(
    settings: Settings, model: LanguageModel | None, downloader: Downloader
) -> PairJudge | None:
    if settings.pair_judge == "model" and model:
        from claimgraph.judges.model import ModelJudge

        return ModelJudge(model)
    if settings.pair_judge == "nli":
        from claimgraph.judges.nli import NliJudge

        return NliJudge(settings.nli_model, settings.cache, downloader)
    return None


def _extractor(model: LanguageModel | None) -> Extractor:
    if model:
        from claimgraph.extractors.general import GeneralExtractor

        return GeneralExtractor(model)
    from claimgraph.extractors.verbatim import VerbatimExtractor

    return VerbatimExtractor()
