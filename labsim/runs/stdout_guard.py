"""Keeping what a user's policy prints out of standard output, by whatever means it prints."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_saved: list[int] = []
"""Standard output as each open block found it. Blocks of different threads may overlap."""
_lock = threading.Lock()


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Point file descriptor 1 at standard error for the length of the block."""
    if not (sys.__stdout__ and sys.__stderr__):
        yield
        return
    with _lock:
        _flush()
        _saved.append(os.dup(1))
        os.dup2(2, 1)
    try:
        yield
    finally:
        with _lock:
            _flush()
            os.dup2(_saved[-1], 1)
            os.close(_saved.pop())


@contextmanager
def reserving_stdout() -> Iterator[None]:
    """For a whole program: only `sys.stdout` leads to standard output, and only in the block.

    So nothing gets there that C's buffers, child processes or `atexit` handlers write late.
    """
    if not (sys.stdout and sys.stderr):
        yield
        return
    by_line = sys.stdout.line_buffering or getattr(sys.stdout, "write_through", False)
    results = os.fdopen(os.dup(1), "w", 1 if by_line else -1, sys.stdout.encoding)
    os.dup2(2, 1)
    sys.stdout = results
    try:
        yield
    finally:
        sys.stdout = sys.stderr
        with suppress(OSError):
            results.close()


def _flush() -> None:
    with suppress(OSError, ValueError):
        assert sys.__stdout__
        sys.__stdout__.flush()
