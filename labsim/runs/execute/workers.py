"""Sharing games and other work out among this process, worker processes or a Dask cluster."""

from __future__ import annotations

import functools
import math
import pickle
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, as_completed, wait
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

import cloudpickle

from labsim.core.game import Game
from labsim.core.tables import Log
from labsim.errors import BadInput
from labsim.runs.execute.process_pool import Pool, job_count, started_early, tell
from labsim.runs.execute.tasks import Played, TaskQueue, play_to_disk
from labsim.runs.plan.study import Matchup
from labsim.runs.policies.stalls import Stall, Stalls, told_to
from labsim.runs.progress import mentioning_slow_engine
from labsim.runs.store.shards import Shard

if TYPE_CHECKING:
    from distributed import Client

Scheduler: TypeAlias = "str | Client | None"
Item = TypeVar("Item")
Done = TypeVar("Done")

ALONE_SECONDS = 0.3
"""Built-in policies first play in the parent: a small study is over before workers could start."""
PARENT_SECONDS = 20.0
"""The parent is one of their jobs, which saves a worker's start-up and memory. Its tasks are no
longer than this, since the workers' shards wait for them to end."""
RELAY_SECONDS = 0.002
"""A pause in which loky's threads pass tasks and results on: the engine would not let them run."""


class Workers:
    """A pool of processes, started when first needed and stopped when its `with` block ends.

    With a `scheduler` (an address or a `distributed.Client`), a Dask cluster plays instead.
    """

    def __init__(self, jobs: int | None = None, scheduler: Scheduler = None) -> None:
        self.count = job_count(jobs)
        self._stalls = Stalls()
        self._cluster = None
        if scheduler is not None:
            from labsim.runs.execute.cluster import Cluster

            self._cluster = Cluster(scheduler, self._stalls.hear)
            self.count = max(self._cluster.workers, 1)
        self.plays_here = self.count == 1 and not self._cluster
        """Whether users' policies are played in this process."""
        self._alone_seconds = ALONE_SECONDS if jobs is None and not started_early else 0.0
        self._played_seconds = 0.0
        self._rates: dict[str, float] = {}
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._stalls.explain(error)
        self._kill_pool()
        if self._cluster:
            self._cluster.close()

    def play(
        self,
        matchups: Sequence[Matchup],
        wanted: Iterable[tuple[int, range]],
        scratch: Path,
        *,
        seed: int,
        log: Log,
        advance: Callable[[int], None] = lambda games: None,
    ) -> Iterator[Shard]:
        """Play ranges of game ids, each of the matchup at its index, into files in `scratch`.

        Yields shards as they are finished, in no fixed order.
        """
        if any(matchup.has_person for matchup in matchups):
            if self._cluster:
                raise BadInput("scheduler: `human` plays at this terminal; leave it out")
            self.count, self.plays_here = 1, True
        queue = TaskQueue(matchups, wanted, self.count, self._rates, seed, log)
        if self._cluster:
            yield from self._cluster.play(queue, scratch, advance)
            return
        advance = mentioning_slow_engine(advance)
        built_in = all(player.built_in for matchup in matchups for player in matchup.players)
        running: set[Future[Played]] = set()
        ended: list[Future[Played]] = []

        def tend_workers(games: int = 0) -> None:
            """The parent also does this between the steps of its own task."""
            for future in wait(running, RELAY_SECONDS).done:
                running.remove(future)
                ended.append(future)
                if not future.exception():
                    queue.record(future.result())
            advance(games + self._read_news())
            # A second task for each, so that none waits while the parent plays or keeps a shard.
            while queue.games and len(running) < workers * (2 if queue.has_plenty else 1):
                task = cloudpickle.dumps(queue.take())
                pool = self._pool_of(min(workers, len(running) + 1))
                running.add(pool.submit(_play_in_worker, task, scratch, sys.path))
                time.sleep(RELAY_SECONDS)

        with self._killing_pool_on_failure():
            while queue.games or running:
                workers, own_seconds = self._shares(built_in)
                own_task = queue.take(own_seconds) if own_seconds and queue.games else None
                if own_task:
                    tend_workers()
                    began = time.monotonic()
                    with told_to(self._stalls.hear):
                        played = play_to_disk(own_task, scratch, tend_workers)
                    self._played_seconds += time.monotonic() - began
                    queue.record(played)
                    yield played.shard
                else:
                    wait(running, 0.1, FIRST_COMPLETED)
                    tend_workers()
                ended.sort(key=lambda future: future.exception() is None)  # failures come last
                while ended:
                    yield ended.pop().result().shard

    def each(
        self, work: Callable[[Any], object], items: Sequence[Any], advance: Callable[[int], None]
    ) -> None:
        """Do some other work than playing, for each item. One job does it in this process."""
        if self.count == 1:
            for item in items:
                work(item)
                advance(1)
            return
        with self._killing_pool_on_failure():
            pool = self._pool_of(self.count)
            for future in as_completed([pool.submit(work, item) for item in items]):
                future.result()
                advance(1)

    def map(
        self, work: Callable[[Item], Done], items: Sequence[Item], game: Game
    ) -> Iterator[Done]:
        """Start some work on a game for each item, and give the results in the items' order.

        The caller is free until it takes them. With one job, taking them does the work.
        """
        if self.plays_here:
            return map(work, items)
        calls = [functools.partial(work, item) for item in items]
        if self._cluster:
            return self._cluster.map(calls, game)
        with self._killing_pool_on_failure():
            pool = self._pool_of(self.count)
            futures = [pool.submit(_call_in_worker, cloudpickle.dumps(c), sys.path) for c in calls]
        return map(self._result, futures)

    def _result(self, future: Future[Done]) -> Done:
        with self._killing_pool_on_failure():
            while not wait([future], 0.1).done:
                self._read_news()
            return future.result()

    def _shares(self, built_in: bool) -> tuple[int, float]:
        """How many workers are to play now, and for how many more seconds the parent is."""
        if self.count == 1:
            return 0, math.inf
        if not built_in:
            return self.count, 0
        if self._played_seconds < self._alone_seconds:
            return 0, self._alone_seconds - self._played_seconds
        return self.count - 1, PARENT_SECONDS

    def _pool_of(self, workers: int) -> Pool:
        self._pool = self._pool or (started_early.pop() if started_early else Pool(self.count))
        self._pool.grow(workers)
        return self._pool

    def _read_news(self) -> int:
        """Pass the workers' stalls on, and count the games that they have newly played."""
        games = 0
        while self._pool and not self._pool.news.empty():
            if isinstance(news := self._pool.news.get(), Stall):
                self._stalls.hear(news)
            else:
                games += news
        return games

    def _kill_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.kill()

    @contextmanager
    def _killing_pool_on_failure(self) -> Iterator[None]:
        """At once, since the workers write into a folder that is about to go."""
        try:
            yield
        except BaseException as error:
            self._kill_pool()
            if isinstance(error, BrokenExecutor):
                died = "a worker process died: it was killed, ran out of memory or crashed"
                raise BrokenExecutor(died) from error
            raise


def _call_in_worker(call: bytes, import_path: list[str]) -> Any:
    sys.path[:] = import_path
    with told_to(tell):
        return pickle.loads(call)()


def _play_in_worker(task: bytes, scratch: Path, import_path: list[str]) -> Played:
    """The task comes pickled, so that a policy that cannot be loaded does not break the pool."""
    sys.path[:] = import_path
    with told_to(tell):
        return play_to_disk(pickle.loads(task), scratch, tell)
