"""Worker processes that report their progress and never outlive their parent."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from labsim.engine.tables import Log
from labsim.runs.inputs import MAX_JOBS, whole_number
from labsim.runs.progress import mention_slow_engine
from labsim.runs.shards import Shard
from labsim.runs.study import Matchup
from labsim.runs.tasks import Backlog, Receipt, Task, play_to_disk

if TYPE_CHECKING:
    from distributed import Client

    from labsim.runs.cluster import Cluster

Scheduler: TypeAlias = "str | Client | None"

ALONE_SECONDS = 0.3
"""Built-in policies first play in the parent: a small study is over before workers could start."""
THREAD_LIMITS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

_reports: Connection[Any, Any] | None = None


class WorkerDied(BrokenExecutor):
    """A worker process was killed or crashed."""


def job_count(jobs: int | None) -> int:
    """How many processes `--jobs` asks for. None and -1 are all cores."""
    return int(cpu_count()) if jobs in (None, -1) else whole_number("jobs", jobs, 1, MAX_JOBS)


class Workers:
    """A pool of processes, started when first needed and stopped when its `with` block ends.

    With a `scheduler` (an address or a `distributed.Client`), a Dask cluster plays instead.
    """

    def __init__(self, jobs: int | None = None, scheduler: Scheduler = None) -> None:
        self.count = job_count(jobs)
        self._cluster: Cluster | None = None
        if scheduler is not None:
            from labsim.runs import cluster

            self._cluster = cluster.Cluster(scheduler)
            self.count = max(self._cluster.workers, 1)
        self._alone_seconds = ALONE_SECONDS if jobs is None else 0.0
        self._rates: dict[str, float] = {}
        self._pool: Any = None
        self._pipes: list[Any] = []

    @property
    def plays_here(self) -> bool:
        """Whether users' policies are played in this process."""
        return self.count == 1 and self._cluster is None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        if self._cluster is not None:
            self._cluster.close()

    def stop(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=True, kill_workers=True)
        for pipe in self._pipes:
            pipe.close()
        self._pool, self._pipes = None, []

    def play(
        self,
        matchups: Sequence[Matchup],
        wanted: Iterable[tuple[int, range]],
        scratch: Path,
        *,
        seed: int,
        log: Log,
        advance: Callable[[int], None],
    ) -> Iterator[Shard]:
        """Play ranges of game ids, each of the matchup at its index, into files in `scratch`.

        Yields shards as they are finished, in no fixed order.
        """
        pairings = [" ".join(player.name for player in matchup.players) for matchup in matchups]
        backlog = Backlog(wanted, self.count, pairings, self._rates)

        def next_task(most_seconds: float = float("inf")) -> Task:
            index, ids, seconds, rate = backlog.take()
            seconds = min(seconds, most_seconds)
            return Task(index, matchups[index], ids, seed, log, seconds, rate)

        if self._cluster is not None:
            yield from self._cluster.play(backlog, next_task, scratch, advance)
            return
        if backlog.games:
            mention_slow_engine()
        players = {id(p): p for matchup in matchups for p in matchup.players if not p.built_in}
        while backlog.games and (self.count == 1 or (self._alone_seconds > 0 and not players)):
            began = time.monotonic()
            task = next_task() if self.count == 1 else next_task(self._alone_seconds)
            receipt = play_to_disk(task, scratch, advance)
            self._alone_seconds -= time.monotonic() - began
            backlog.settle(receipt)
            yield receipt.shard
        if not backlog.games:
            return
        for player in players.values():
            player.__reduce__()  # a clear refusal now, rather than a broken pool

        running: set[Future[Receipt]] = set()
        try:
            while backlog.games or running:
                # One task more than workers, so that none waits while the parent keeps a shard.
                while backlog.games and len(running) <= self.count:
                    running.add(self._submit(play_to_disk, next_task(), scratch, _report))
                done, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
                advance(self._reported())
                for future in sorted(done, key=lambda future: future.exception() is not None):
                    backlog.settle(future.result())
                    yield future.result().shard
        except BaseException as error:
            self.stop()
            if isinstance(error, BrokenExecutor):
                raise WorkerDied(
                    "a worker process died: it was killed, ran out of memory or crashed"
                ) from error
            raise

    def each(
        self, work: Callable[[Any], object], items: Sequence[Any], advance: Callable[[int], None]
    ) -> None:
        """Do some other work than playing, for each item. One job does it in this process."""
        if self.count == 1:
            for item in items:
                work(item)
                advance(1)
            return
        running: set[Future[object]] = set()
        try:
            for number, item in enumerate(items, 1):
                running.add(self._submit(work, item))
                while len(running) > (self.count if number < len(items) else 0):
                    done, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
                    for future in done:
                        future.result()
                    advance(len(done))
        except BrokenExecutor as error:
            raise WorkerDied("a worker process was killed, ran out of memory or crashed") from error

    def _submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if self._pool is not None:
            return self._pool.submit(function, *arguments)
        self._pipes = [*multiprocessing.Pipe(duplex=False), *multiprocessing.Pipe(duplex=False)]
        self._pool = ProcessPoolExecutor(
            self.count,
            initializer=_begin_work,
            initargs=(self._pipes[1], self._pipes[2]),
            env=dict.fromkeys(THREAD_LIMITS, "1"),
        )
        with _children_ignore_interrupts():
            return self._pool.submit(function, *arguments)

    def _reported(self) -> int:
        games = 0
        while self._pipes[0].poll():
            games += self._pipes[0].recv()
        return games


@contextmanager
def _children_ignore_interrupts() -> Iterator[None]:
    """Ctrl-C reaches the whole process group, even workers that are still importing."""
    previous = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or previous is None:
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _begin_work(reports: Connection[Any, Any], lifeline: Connection[Any, Any]) -> None:
    global _reports
    _reports = reports
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a policy prints must not get into --json

    def die_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()  # nothing is ever sent: this returns when the parent's end closes
        os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()


def _report(games: int) -> None:
    assert _reports is not None
    _reports.send(games)
