"""Sharing games and other work out among this process, worker processes or a Dask cluster."""

from __future__ import annotations

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import cloudpickle

from labsim.core.tables import Log
from labsim.runs.execute.processes import Worker, new_worker, tell
from labsim.runs.execute.tasks import Backlog, Receipt, Task, play_to_disk
from labsim.runs.limits import MAX_JOBS, whole_number
from labsim.runs.plan.study import Matchup
from labsim.runs.policies.stalls import Stall, Stalls, told_to
from labsim.runs.progress import mentioning_slow_engine
from labsim.runs.store.shards import Shard

if TYPE_CHECKING:
    from distributed import Client

    from labsim.runs.execute.cluster import Cluster

Scheduler: TypeAlias = "str | Client | None"

ALONE_SECONDS = 0.3
"""Built-in policies first play in the parent: a small study is over before workers could start."""
PARENT_SECONDS = 20.0
"""For so long the parent is one of their jobs, which saves a short run one worker's start-up.
Later tasks are long, and the workers' shards would wait for the parent's to end."""


def job_count(jobs: int | None) -> int:
    """How many processes `jobs` asks for: -1 is all cores, as is None unless joblib is set."""
    if jobs not in (None, -1):
        return whole_number("jobs", jobs, 1, MAX_JOBS)
    from joblib import cpu_count, parallel

    if jobs is None:
        backend, jobs = parallel.get_active_backend()
        jobs = 1 if isinstance(backend, parallel.SequentialBackend) else jobs or -1
    return min(jobs if jobs > 0 else max(1, int(cpu_count()) + 1 + jobs), MAX_JOBS)


class Workers:
    """A pool of processes, started when first needed and stopped when its `with` block ends.

    With a `scheduler` (an address or a `distributed.Client`), a Dask cluster plays instead.
    """

    def __init__(self, jobs: int | None = None, scheduler: Scheduler = None) -> None:
        self.count = job_count(jobs)
        self._stalls = Stalls()
        self._cluster: Cluster | None = None
        if scheduler is not None:
            from labsim.runs.execute import cluster

            self._cluster = cluster.Cluster(scheduler, self._stalls.hear)
            self.count = max(self._cluster.workers, 1)
        self._alone_seconds = ALONE_SECONDS if jobs is None else 0.0
        self._played_seconds = 0.0
        self._rates: dict[str, float] = {}
        self._workers: list[Worker] = []
        self._busy: dict[Future[Any], Worker] = {}
        self._threads = ThreadPoolExecutor(self.count)

    @property
    def plays_here(self) -> bool:
        """Whether users' policies are played in this process."""
        return self.count == 1 and self._cluster is None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._stalls.explain(error)
        self.stop()
        self._threads.shutdown()
        if self._cluster is not None:
            self._cluster.close()

    def stop(self) -> None:
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.kill()
        wait(self._busy)
        self._busy = {}
        for worker in workers:
            worker.close()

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

        def next_task(most_seconds: float = math.inf) -> Task:
            index, ids, seconds, rate = backlog.take()
            seconds = min(seconds, most_seconds)
            return Task(index, matchups[index], ids, seed, log, seconds, rate)

        if self._cluster is not None:
            yield from self._cluster.play(backlog, next_task, scratch, advance)
            return
        advance = mentioning_slow_engine(advance)
        built_in = all(player.built_in for matchup in matchups for player in matchup.players)
        lock, finished, reported = threading.Lock(), deque[Shard](), deque[int]()

        def next_call() -> bytes | None:
            with lock:
                if not backlog.games:
                    return None
                return bytes(cloudpickle.dumps(partial(_play_in_worker, next_task(), scratch)))

        def settle(receipt: Receipt) -> None:
            with lock:
                backlog.settle(receipt)
            finished.append(receipt.shard)

        def listen(news: Stall | int) -> None:
            self._stalls.hear(news) if isinstance(news, Stall) else reported.append(news)

        def feed(call: bytes | None, worker: Worker) -> None:
            """In a thread, so that no worker waits while the parent plays or keeps a shard."""
            while call:
                settle(worker.call(call, listen))
                call = next_call()

        def advance_all(games: int = 0) -> None:
            advance(games + sum(reported.popleft() for _ in range(len(reported))))

        try:
            while backlog.games or self._busy:
                workers, own_seconds = self._shares(built_in)
                while len(self._busy) < workers and (call := next_call()):
                    self._start(partial(feed, call))
                with lock:
                    task = next_task(own_seconds) if own_seconds and backlog.games else None
                if task:
                    began = time.monotonic()
                    with told_to(self._stalls.hear):
                        settle(play_to_disk(task, scratch, advance_all))
                    self._played_seconds += time.monotonic() - began
                ended = self._ended(0 if task else 0.1)
                advance_all()
                while finished:
                    yield finished.popleft()
                for future in ended:
                    future.result()
        except BaseException:
            self.stop()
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
        for number, item in enumerate(items, 1):
            self._start(partial(Worker.call, function=cloudpickle.dumps(partial(work, item))))
            while len(self._busy) >= (self.count if number < len(items) else 1):
                for future in self._ended(0.1):
                    future.result()
                    advance(1)

    def _shares(self, built_in: bool) -> tuple[int, float]:
        """How many workers are to play now, and for how many more seconds the parent is."""
        if self.count == 1:
            return 0, math.inf
        if not built_in or self._played_seconds >= PARENT_SECONDS:
            return self.count, 0
        if self._played_seconds < self._alone_seconds:
            return 0, self._alone_seconds - self._played_seconds
        return self.count - 1, PARENT_SECONDS - self._played_seconds

    def _start(self, job: Callable[[Worker], object]) -> None:
        """Give an idle worker, or a new one, to a job that runs in a thread."""
        idle = [worker for worker in self._workers if worker not in self._busy.values()]
        if not idle:
            idle.append(new_worker())
            self._workers += idle
        self._busy[self._threads.submit(job, idle[0])] = idle[0]

    def _ended(self, patience: float) -> set[Future[Any]]:
        """The jobs that have ended, whose workers are idle again."""
        ended, _ = wait(self._busy, patience, FIRST_COMPLETED)
        for future in ended:
            del self._busy[future]
        return ended


def _play_in_worker(task: Task, scratch: Path) -> Receipt:
    with told_to(tell):
        return play_to_disk(task, scratch, tell)
