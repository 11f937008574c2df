"""Temporary folders and worker processes end with this process, however it ends.

A killed process runs no code, and one that is stuck in compiled code runs no signal handler. So a
small process of its own runs this file, reads what there is to clean up from a pipe, and does so
when the pipe closes. It imports nothing of labsim.
"""

from __future__ import annotations

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)

_pipes: list[IO[bytes]] = []
_folders: set[Path] = set()


def temporary_folder() -> Path:
    """A folder that lasts as long as this process, since lazy frames may outlive their run."""
    _pipe()  # first, so that the folder is never left unwatched for long
    folder = Path(tempfile.mkdtemp(prefix="labsim-"))
    _folders.add(folder)
    register(str(folder))
    return folder


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that lasts as long as the `with` block."""
    folder = temporary_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _folders.discard(folder)
        register(str(folder), wanted=False)


def register(leftover: str | int, *, wanted: bool = True) -> None:
    """Have a folder removed, or the process with this id killed, when this process ends."""
    with suppress(BrokenPipeError):
        _pipe().write(json.dumps([leftover, wanted]).encode() + b"\n")


def _pipe() -> IO[bytes]:
    if not _pipes:
        words = [sys.executable, "-I", "-S", __file__]
        cleaner = subprocess.Popen(
            words, 0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True
        )
        assert cleaner.stdin
        _pipes.append(cleaner.stdin)
        if os.name == "posix":
            cleaner.wait()
    return _pipes[0]


@atexit.register
def _remove_folders() -> None:
    for folder in list(_folders):
        shutil.rmtree(folder, ignore_errors=True)
    _disown()


def _disown() -> None:
    """A forked child neither removes its parent's folders nor keeps its parent's workers alive."""
    _folders.clear()
    while _pipes:
        _pipes.pop().close()


def _clean_up_after_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if os.name == "posix" and os.fork():
        os._exit(0)  # no longer a child, it survives the killing of a whole tree of processes
    leftovers = set()
    for leftover, wanted in map(json.loads, sys.stdin.buffer):
        if wanted:
            leftovers.add(leftover)
        else:
            leftovers.discard(leftover)
    # Workers first, since they write into the folders.
    for leftover in sorted(leftovers, key=lambda leftover: isinstance(leftover, str)):
        with suppress(OSError):
            if isinstance(leftover, int):
                os.kill(leftover, KILL)
            else:
                shutil.rmtree(leftover, ignore_errors=True)


if __name__ == "__main__":
    _clean_up_after_parent()
elif os.name == "posix":
    os.register_at_fork(after_in_child=_disown)
