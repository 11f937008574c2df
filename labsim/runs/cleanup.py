"""Temporary folders that go with this process, however it ends: loky's tracker sees to that."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing.util import Finalize
from pathlib import Path

from joblib import parallel
from joblib.externals.loky.backend import resource_tracker


def temporary_folder() -> Path:
    """A folder that lasts as long as this process, since lazy frames may outlive their run."""
    return _new_folder()[0]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that lasts as long as the `with` block."""
    folder, remove = _new_folder()
    try:
        yield folder
    finally:
        remove()


def _new_folder() -> tuple[Path, Finalize]:
    """A folder, and what removes it: when called or at exit, but never in a forked child."""
    if tracked := not joblib_is_sequential():
        start_tracker()
    folder = tempfile.mkdtemp(prefix="labsim-")
    if tracked:
        resource_tracker.register(folder, "folder")

    def remove() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        if tracked:
            resource_tracker.unregister(folder, "folder")

    return Path(folder), Finalize(None, remove, exitpriority=0)


def joblib_is_sequential() -> bool:
    """Whether the caller has asked, through `joblib.parallel_config`, that no process start."""
    return isinstance(parallel.get_active_backend()[0], parallel.SequentialBackend)


def start_tracker() -> None:
    """It is to outlive a closed terminal, and not to call what it removes a leak."""
    with inherited("SIGHUP", "SIGQUIT", PYTHONWARNINGS="ignore", OPENBLAS_NUM_THREADS="1"):
        resource_tracker.ensure_running()


@contextmanager
def inherited(*ignored_signals: str, **variables: str) -> Iterator[None]:
    """A Python started in the block ignores these signals and has these environment variables.

    Nor does it take a file of the current folder, such as `random.py`, for a library.
    """
    with ExitStack() as undo:
        for name, value in {"PYTHONSAFEPATH": "1", **variables}.items():
            if name not in os.environ:
                os.environ[name] = value
                undo.callback(os.environ.pop, name, None)
        if threading.current_thread() is threading.main_thread():
            for number in signal.Signals:
                if number.name in ignored_signals and signal.getsignal(number) is not None:
                    undo.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
