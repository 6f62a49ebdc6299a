"""One extraction run: lease snapshots, extract their passages, and commit as results arrive."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from claimgraph.domain.corpus import ExtractionStatus, Held
from claimgraph.domain.errors import BlobUnavailable, ExtractionFailed
from claimgraph.domain.extraction import Rejection
from claimgraph.domain.filing import BATCH_SIZE, Filing
from claimgraph.domain.progress import Advance
from claimgraph.domain.records import EventType, Kind
from claimgraph.domain.requoting import Trace
from claimgraph.domain.resolution import Topics
from claimgraph.platform.context import Context
from claimgraph.platform.dispatch import Extractors
from claimgraph.platform.fingerprints import baseline
from claimgraph.platform.hindsight import traces_of, with_hindsight
from claimgraph.platform.leases import Leases
from claimgraph.platform.passages import Harvest, Piece, Task, check, pieces_of, with_known_names
from claimgraph.store import extraction, filing, ledger, succession

# Passages that are started together. Each wave knows the subjects that earlier waves found.
_WAVE = 32
_POLL_SECONDS = 0.5


@dataclass(slots=True)
class _Job:
    held: Held
    pieces_left: int = 0
    # The earlier version that it only adds to.
    base: extraction.Base | None = None
    traces: list[Trace] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Tally:
    """What has been committed so far."""

    counts: Counter[str] = field(default_factory=Counter)
    rejections: list[tuple[Held, Rejection]] = field(default_factory=list)
    failures: list[tuple[Held, str]] = field(default_factory=list)


# Told of each snapshot as it ends, and of why it failed if it did.
Ended = Callable[[Held, str | None], None]


class Worker:
    def __init__(
        self, ctx: Context, extractors: Extractors, tasks: Sequence[Task], ended: Ended | None
    ) -> None:
        snapshots = [task.held for task in tasks]
        self.tally = Tally()
        self._ctx = ctx
        self._extractors = extractors
        self._tasks = tasks
        self._ended = ended
        self._fingerprint: str | None = None
        self._leases = Leases(ctx.graph)
        self._jobs: dict[str, _Job] = {}
        self._topics = {
            label: Topics(
                held.snapshot.topic
                for held in snapshots
                if held.snapshot.topic and held.entry.visibility == label
            )
            for label in {held.entry.visibility for held in snapshots}
        }

    async def run(self, advance: Advance) -> None:
        """Return once every snapshot has been tried, by this worker or by another."""
        self._fingerprint = await baseline(self._ctx)
        async with self._leases.kept():
            waiting = await self._work_through(self._tasks, advance)
            if waiting:
                self._ctx.reporter.note(f"Waiting for other workers to finish {len(waiting)}.")
            while waiting:
                await asyncio.sleep(_POLL_SECONDS)
                waiting = await self._work_through(waiting, advance)

    async def _work_through(self, tasks: Sequence[Task], advance: Advance) -> list[Task]:
        """Returns those that other workers hold."""
        elsewhere, queue = [], []
        for task in tasks:
            lease = await self._leases.take(task.held.snapshot.id)
            if lease.holder == self._leases.worker:
                queue += await self._open(task, lease)
            elif lease.holder:
                elsewhere.append(task)
            while len(queue) >= _WAVE:
                await self._run_wave(queue[:_WAVE], advance)
                del queue[:_WAVE]
        await self._run_wave(queue, advance)
        if self._jobs:  # Those with nothing to extract.
            await self._commit([])
        return elsewhere

    async def _open(self, task: Task, lease: extraction.Lease) -> list[Piece]:
        job = self._jobs[task.held.snapshot.id] = _Job(task.held)
        try:
            pieces, job.base = await pieces_of(self._ctx, task, lease.done, self._extractors)
        except BlobUnavailable as error:
            job.errors.append(str(error))
            return []
        job.pieces_left = len(pieces)
        if lease.was_cited:
            job.traces = await traces_of(self._ctx, task.held)
        return pieces

    async def _run_wave(self, pieces: list[Piece], advance: Advance) -> None:
        by_label = defaultdict(list)
        for piece in pieces:
            by_label[piece.held.entry.visibility].append(piece)
        told = [
            piece
            for label, same in by_label.items()
            for piece in await with_known_names(self._ctx, same, label, self._topics[label])
        ]
        running = [asyncio.create_task(self._harvest(piece)) for piece in told]
        try:
            while running:
                done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                # What has been paid for is committed before another call's failure is raised.
                harvests = [task.result() for task in running if task in done and _worked(task)]
                for batch in _batches(harvests):
                    await self._commit(batch)
                    advance(len(batch))
                for task in done:
                    task.result()
                running = [task for task in running if task not in done]
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)

    async def _harvest(self, piece: Piece) -> Harvest:
        if piece.earlier:
            return Harvest(piece)
        try:
            found = await piece.extractor.extract(piece.passage)
        except ExtractionFailed as error:
            return Harvest(piece, error=f"At character {piece.passage.chunk.start:,}: {error}")
        harvest = check(piece, found, self._topics[piece.held.entry.visibility])
        return with_hindsight(harvest, self._jobs[piece.held.snapshot.id].traces)

    async def _commit(self, harvests: list[Harvest]) -> None:
        ctx = self._ctx
        claims = [(h.piece, *cited) for h in harvests for cited in h.claims]
        vectors = await asyncio.to_thread(ctx.embedder.embed, [c.content for _, c, _ in claims])
        filings = [
            Filing(
                claim,
                vector,
                piece.held.entry.visibility,
                piece.extractor.name,
                citation,
                fingerprint=self._fingerprint,
            )
            for (piece, claim, citation), vector in zip(claims, vectors, strict=True)
        ]
        for harvest in harvests:
            job = self._jobs[harvest.piece.held.snapshot.id]
            job.pieces_left -= 1
            job.errors += [harvest.error] if harvest.error else []
            self.tally.rejections += [(job.held, found) for found in harvest.rejections]
        ended = {id_: job for id_, job in self._jobs.items() if not job.pieces_left}

        self.tally.counts += await ledger.commit(
            ctx.graph,
            EventType.PARTICLES_EXTRACTED,
            ctx.actor,
            lambda write: self._write(write, harvests, filings, ended),
        )
        for snapshot_id, job in ended.items():
            del self._jobs[snapshot_id]
            self._leases.snapshot_ids.discard(snapshot_id)
            _, error = _ending(job)
            self.tally.failures += [(job.held, error)] if error else []
            if self._ended:
                self._ended(job.held, error)

    async def _write(
        self,
        write: ledger.Write,
        harvests: list[Harvest],
        filings: list[Filing],
        ended: dict[str, _Job],
    ) -> Counter[str]:
        ctx, worker = self._ctx, self._leases.worker
        # Another worker, or a newer version of the source, may have taken a snapshot away.
        mine = await extraction.renew(write, self._jobs, worker)
        filings = [f for f in filings if f.citation and f.citation.snapshot_id in mine]
        harvests = [h for h in harvests if not h.error and h.piece.held.snapshot.id in mine]
        ended = {id_: job for id_, job in ended.items() if id_ in mine}

        await filing.file_claims(write, filings, ctx.embedder.profile, ctx.actor)
        await extraction.mark_done(write, [_finished(harvest) for harvest in harvests])
        # Only a complete new version replaces the old one, so a failure retires nothing.
        complete = {id_: job for id_, job in ended.items() if not job.errors}
        edited = {id_: j.base for id_, j in complete.items() if not j.held.snapshot.reindexes}
        await succession.replace_earlier(write, edited)
        for snapshot_id in sorted(complete.keys() - edited):
            await succession.replace_reindexed(write, snapshot_id)
        endings = {id_: _ending(job) for id_, job in ended.items()}
        await extraction.release(write, worker, endings, self._extractors.stamp)

        for held in [*(h.piece.held for h in harvests), *(job.held for job in ended.values())]:
            write.touch(Kind.ENTRY, held.entry.id, held.entry.visibility)
        write.counts.update(complete=len(complete), failed=len(ended) - len(complete))
        write.counts["held_back"] += sum(harvest.held_back for harvest in harvests)
        return write.counts


def _finished(harvest: Harvest) -> extraction.Finished:
    piece, rejected = harvest.piece, [rejection.content for rejection in harvest.rejections]
    snapshot_id = piece.held.snapshot.id
    chunk = piece.passage.chunk
    return extraction.Finished(
        snapshot_id, piece.key, chunk, piece.earlier, rejected, harvest.spared
    )


def _worked(task: asyncio.Task[Harvest]) -> bool:
    return task.exception() is None


def _batches(harvests: list[Harvest]) -> Iterator[list[Harvest]]:
    """Whole passages, about `BATCH_SIZE` claims at a time."""
    batch: list[Harvest] = []
    for harvest in harvests:
        batch.append(harvest)
        if sum(len(each.claims) for each in batch) >= BATCH_SIZE:
            yield batch
            batch = []
    if batch:
        yield batch


def _ending(job: _Job) -> tuple[ExtractionStatus, str | None]:
    if job.errors:
        return ExtractionStatus.FAILED, _summary(job.errors)
    return ExtractionStatus.COMPLETE, None


def _summary(errors: list[str]) -> str:
    more = f" {len(errors) - 1} more of its passages failed." if len(errors) > 1 else ""
    return errors[0] + more
