"""joblib's process pool, loky, with workers that send news and never outlive their parent.

This file imports little, so that a command can start its workers before it imports the library.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from joblib import cpu_count, parallel
from joblib.externals.loky import ProcessPoolExecutor, process_executor

from labsim.runs.cleanup import inherited, joblib_is_sequential, start_tracker
from labsim.runs.limits import MAX_JOBS, whole_number

THREAD_LIMITS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
WATCHDOG = """
import contextlib, os, sys
for worker in sys.stdin.read().split():
    with contextlib.suppress(OSError):
        os.kill(int(worker), 9)
"""
"""Kills the workers when its input ends with the parent. A thread in each would need the GIL."""

started_early: list[Pool] = []
_starting = threading.Lock()
_news: Any = None


def job_count(jobs: int | None) -> int:
    """How many processes `jobs` asks for: -1 is all cores, as is None unless joblib is set."""
    if jobs not in (None, -1):
        return whole_number("jobs", jobs, 1, MAX_JOBS)
    if jobs is None:
        jobs = 1 if joblib_is_sequential() else parallel.get_active_backend()[1] or -1
    return min(jobs if jobs > 0 else max(1, int(cpu_count()) + 1 + jobs), MAX_JOBS)


class Pool(ProcessPoolExecutor):  # type: ignore[misc]
    """An executor that can grow. What its workers `tell` arrives in the queue `news`."""

    def __init__(self, most_workers: int) -> None:
        start_tracker()
        context = multiprocessing.get_context("loky")
        self.news = context.SimpleQueue()
        super().__init__(
            most_workers,
            context=context,
            initializer=_prepare_worker,
            initargs=(self.news,),
            env=dict.fromkeys(THREAD_LIMITS, "1"),
        )
        self._max_workers = 0
        self._watchdog: Any = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", WATCHDOG],
            bufsize=0,
            stdin=subprocess.PIPE,
            start_new_session=True,
        )

    def grow(self, workers: int) -> None:
        """Start workers until there are so many. loky's own resizing waits for all tasks."""
        parent = multiprocessing.current_process()
        while self._max_workers < workers:
            self._max_workers += 1
            # A daemon is denied children lest they be orphaned, which the watchdog prevents.
            with _starting, ExitStack() as undo:
                undo.callback(setattr, parent, "daemon", parent.daemon)
                parent.daemon = False
                with inherited("SIGINT"):  # Ctrl-C reaches even a worker that is still importing
                    self.submit(int)
            self._watchdog.stdin.write(b"".join(b"%d " % pid for pid in list(self._processes)))

    def kill(self) -> None:
        """End the workers at once, with any programs that they started."""
        self._work_ids.queue.clear()  # or loky looks up the tasks that it has just dropped
        self.shutdown(kill_workers=True)
        self._watchdog.kill()
        self._watchdog.communicate()


@contextmanager
def starting_early(jobs: int | None) -> Iterator[None]:
    """Start the workers that will play beside this process, and stop them if nobody took them."""
    try:
        if (workers := min(job_count(jobs), cpu_count()) - 1) > 0:
            started_early.append(Pool(job_count(jobs)))
            started_early[0].grow(workers)
        yield
    finally:
        while started_early:
            started_early.pop().kill()


def _prepare_worker(news: Any) -> None:
    global _news
    _news = news
    # The programs that a policy starts would inherit these two, but not a handler.
    signal.signal(signal.SIGINT, lambda *_: None)
    os.environ.pop("PYTHONSAFEPATH", None)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize  # a policy's big model is no leak
    import labsim.runs.execute.tasks  # noqa: F401  # while the parent has nothing to send yet

    gc.freeze()  # loky collects garbage after the first task


def tell(news: object) -> None:
    """In a worker, send something to its pool's `news`."""
    _news.put(news)
