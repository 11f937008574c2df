"""Sharing tasks out over a Dask cluster. docs/how-to/run-on-a-cluster.md says how to start one."""

from __future__ import annotations

import functools
import logging
import pickle
import re
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from pathlib import Path
from typing import Any

from labsim.core.game import Game
from labsim.errors import BadInput
from labsim.runs.execute.cluster_worker import BUILD, game_refusal, has_game, pack, play_unwatched
from labsim.runs.execute.tasks import TaskQueue, write_files
from labsim.runs.policies.stalls import Stall
from labsim.runs.progress import notify
from labsim.runs.store.shards import Shard
from labsim.wording import bullets, count

ADDRESS = re.compile(r"(\w+://)?([\w.-]+|\[[\w:.%]+\]):\d{1,5}|inproc://\S+")
CONNECT_SECONDS = 10
POLL_SECONDS = 0.02
COUNT_SECONDS = 2.0
"""How often to ask how many workers there are, since they come and go."""
TASKS_A_WORKER = 2
LOST = "the connection to the Dask scheduler was lost"

_CLIENT_LOG = logging.getLogger("distributed.client")


def _remote_function(topic: str) -> Callable[[bytes | None], tuple[str, bool, bytes | None]]:
    """A nested function is sent by value, so it runs where labsim is another or absent."""

    def check_and_play(task: bytes | None) -> tuple[str, bool, bytes | None]:
        """The worker's build, whether it is compiled, and if it is the client's, the outcome."""
        try:
            from labsim._loader import COMPILED
            from labsim.runs.execute import cluster_worker as own
        except Exception as error:
            return f"no labsim that can serve ({type(error).__name__}: {error})", False, None
        return own.BUILD, COMPILED, own.play(task, topic) if task and own.BUILD == BUILD else None

    return check_and_play


class Cluster:
    """A connection to a scheduler, whose workers all have this very labsim."""

    def __init__(self, scheduler: Any, hear: Callable[[Stall], None] = lambda stall: None) -> None:
        """`scheduler` is an address, or a `distributed.Client`, which is left open."""
        try:
            import distributed
        except ImportError:
            raise BadInput('--scheduler needs Dask: pip install "labsim[dask]"') from None
        self._borrowed = isinstance(scheduler, distributed.Client)
        self._client: Any = scheduler if self._borrowed else _connect(scheduler)
        self._topic = f"labsim-{uuid.uuid4().hex}"
        self._check_and_play = _remote_function(self._topic)
        _CLIENT_LOG.addFilter(_has_no_traceback)
        self.workers = 0
        self._checked_game: str | None = None
        try:
            self._client.subscribe_topic(self._topic, lambda event: hear(Stall(*event[1])))
            self._inspect()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if not self._borrowed:
            self._client.close()
        elif self._client.status == "running":
            self._client.unsubscribe_topic(self._topic)
        _CLIENT_LOG.removeFilter(_has_no_traceback)

    def play(
        self, queue: TaskQueue, scratch: Path, advance: Callable[[int], None]
    ) -> Iterator[Shard]:
        """Dask itself gives the tasks of a worker that dies to another."""
        running: list[Any] = []
        counted = time.monotonic()
        try:
            while queue.games or running:
                if time.monotonic() - counted > COUNT_SECONDS:
                    self._count_workers()
                    counted = time.monotonic()
                queue.workers = max(self.workers, 1)
                while queue.games and len(running) < TASKS_A_WORKER * queue.workers:
                    task = queue.take()
                    call = functools.partial(play_unwatched, task)
                    running.append(self._submit(call, task.matchup.game))
                done = [future for future in running if future.done()]
                if not done:
                    advance(0)
                    time.sleep(POLL_SECONDS)
                for future in done:
                    played, files = self._reply(future)
                    running.remove(future)
                    write_files(scratch, played.shard, files)
                    queue.record(played)
                    advance(played.shard.games)
                    yield played.shard
        finally:
            for future in running:
                future.release()

    def map(self, calls: Sequence[Callable[[], Any]], game: Game) -> Iterator[Any]:
        """Start the calls at once, and give their results in order."""
        return map(self._reply, [self._submit(call, game) for call in calls])

    def _inspect(self) -> None:
        found = self._client.run(self._check_and_play, None)
        if others := [f"{at} has {has}" for at, (has, *_) in found.items() if has != BUILD]:
            raise _refusal(others)
        if slow := sum(not compiled for _, compiled, _ in found.values()):
            notify(f"The engine is interpreted, and so slow, on {count(slow, 'worker')}.")
        if any(threads > 1 for threads in self._client.nthreads().values()):
            notify("A worker uses one core, whatever its threads: start them with --nthreads 1.")
        self.workers = len(found)
        if not found:
            notify("The cluster has no workers yet; waiting for one.")

    def _count_workers(self) -> None:
        try:
            before, self.workers = self.workers, len(self._ask(self._client.nthreads))
        except AttributeError:  # a client that has lost its scheduler sets it to None
            raise BrokenExecutor(LOST) from None
        if before and not self.workers:
            notify("The cluster has no workers left; waiting for one.")

    def _submit(self, call: Callable[[], Any], game: Game) -> Any:
        if game.id != self._checked_game:
            has = self._ask(lambda: self._client.run(has_game, game.id, game.source_digest))
            if lacking := [address for address in has if not has[address]]:
                raise game_refusal(game.id, lacking)
            self._checked_game = game.id
        packed, key = pack(call, game), f"labsim-{uuid.uuid4().hex}"
        return self._ask(lambda: self._client.submit(self._check_and_play, packed, key=key))

    def _reply(self, future: Any) -> Any:
        found, _, reply = self._ask(future.result)
        if reply is None:
            raise _refusal([f"a worker that joined later has {found}"])
        if isinstance(outcome := pickle.loads(reply), Exception):
            raise outcome
        return outcome

    def _ask(self, question: Callable[[], Any]) -> Any:
        from distributed import KilledWorker

        try:
            return question()
        except KilledWorker as error:
            raise BrokenExecutor(
                "one worker after another died on the same games: they ran out of memory, "
                "or a policy crashed them"
            ) from error
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise BrokenExecutor(LOST) from error
            raise


def _connect(address: object) -> Any:
    from distributed import Client

    address = address.strip() if isinstance(address, str) else address
    if not isinstance(address, str) or not ADDRESS.fullmatch(address):
        raise BadInput(f"scheduler: expected an address such as tcp://host:8786, not {address!r}")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from None


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one for each try at a lost scheduler, which labsim reports in a sentence."""
    return not record.exc_info


def _refusal(others: list[str]) -> BadInput:
    return BadInput(
        f"this is {BUILD}, but not every worker has it:\n{bullets(others, 6)}\n"
        "Install the same labsim on the workers, and start them again."
    )
