"""On a Dask worker: report a task's stalls to its client, and stop it once nobody waits for it."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from typing import Any

from labsim.runs.policies.stalls import told_to

LOOK_SECONDS = 1.0


class _Abandoned(BaseException):
    """Not an `Exception`, which a policy would be blamed for, or might catch."""


def run_task(play: Callable[[], bytes], topic: str) -> bytes | None:
    """What `play` gives, or None if the client gave up first. Dask itself lets a task run on."""
    from distributed import get_worker

    worker: Any = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    player, done, lock = ctypes.c_ulong(threading.get_ident()), threading.Event(), threading.Lock()

    def look() -> None:
        while not done.wait(LOOK_SECONDS):
            with lock:
                if task.state == "cancelled" and not done.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(player, ctypes.py_object(_Abandoned))

    threading.Thread(target=look, daemon=True).start()
    try:
        try:
            with told_to(lambda stall: worker.log_event(topic, list(stall))):
                return play()
        finally:
            with lock:
                done.set()
    except _Abandoned:
        done.set()
        return None
