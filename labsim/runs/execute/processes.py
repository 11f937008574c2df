"""A worker process: a fresh Python that calls the functions sent to its standard input.

This file imports little, so that a command can start its workers before it imports the library.
Unlike those of `multiprocessing`, they do not run the user's script again.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from typing import IO, Any

from labsim.runs import cleanup

THREAD_LIMITS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
PROGRAM = (
    "import sys; sys.path[:] = sys.argv[1:]; import labsim.runs.execute.processes as p; p.serve()"
)
GREETING = b"labsim worker\n"
"""Replies follow this line. Python's own start-up may print before it."""

_started_early: list[Worker] = []
_replies: IO[bytes]
_replying = threading.Lock()


class WorkerDied(BrokenExecutor):
    """A worker process was killed or crashed."""


class Worker:
    """The parent's end of a worker process, for one thread at a time."""

    def __init__(self) -> None:
        with _children_ignore_interrupts():
            self._process: Any = subprocess.Popen(
                [sys.executable, "-c", PROGRAM, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | dict.fromkeys(THREAD_LIMITS, "1"),
            )
        cleanup.register(self._process.pid)
        self._greeted = False

    def call(self, function: bytes, listen: Callable[[Any], object] = lambda news: None) -> Any:
        """Call a pickled function there. `listen` gets whatever it passes to `tell` meanwhile."""
        try:
            pickle.dump((sys.path, function), self._process.stdin)
            self._process.stdin.flush()
            self._greeted = self._greeted or any(
                line.endswith(GREETING) for line in self._process.stdout
            )
            while (reply := pickle.load(self._process.stdout))[0] == "news":
                listen(reply[1])
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDied(
                "a worker process died: it was killed, ran out of memory or crashed"
            ) from None
        if reply[0] == "error":
            raise reply[1] from RuntimeError(f"in a worker process:\n{reply[2]}")
        return reply[1]

    def kill(self) -> None:
        self._process.kill()
        cleanup.register(self._process.pid, wanted=False)

    def close(self) -> None:
        """Wait for the killed process, once no thread is in `call`."""
        with suppress(OSError), self._process:
            pass


def new_worker() -> Worker:
    return _started_early.pop() if _started_early else Worker()


@contextmanager
def starting_early(workers: int) -> Iterator[None]:
    """Start some workers for `new_worker` to hand out, and stop those that it did not."""
    try:
        _started_early.extend(Worker() for _ in range(workers))
        yield
    finally:
        while _started_early:
            worker = _started_early.pop()
            worker.kill()
            worker.close()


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


def serve() -> None:
    """The worker's main loop. The pipes are moved to where a policy cannot read or print."""
    global _replies
    # A handler, unlike SIG_IGN, is not inherited by the programs that a policy starts.
    signal.signal(signal.SIGINT, lambda *_: None)
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb", 0) as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout, _replies = sys.stderr, replies
        if os.name == "posix":
            os.register_at_fork(after_in_child=replies.close)
        _send(GREETING)
        import labsim.runs.execute.tasks  # noqa: F401  # while the parent has nothing to send yet

        while requests.peek():
            sys.path[:], function = pickle.load(requests)
            try:
                _send(pickle.dumps(("result", pickle.loads(function)())))
            except BaseException as error:
                _send(pickle.dumps(("error", error, traceback.format_exc())))


def tell(news: object) -> None:
    """In a worker, pass something to the `listen` of the call in hand."""
    _send(pickle.dumps(("news", news)))


def _send(data: bytes) -> None:
    try:
        with _replying:
            while data:
                data = data[_replies.write(data) :]
    except OSError:
        os._exit(1)  # the parent is gone
