"""Refusing to work in a forked process, where polars would wait for threads that are not there."""

import os
import re
from contextlib import suppress
from pathlib import Path

from labsim.errors import BadInput

_polars_ran = _lost_threads = False


def refuse_if_forked() -> None:
    if _lost_threads:
        raise BadInput(
            "this process was forked from one that had used polars, which would hang here; "
            'start it with multiprocessing.get_context("spawn"), or let `jobs` share out the games'
        )


def _before_fork() -> None:
    """Importing polars does no harm: its first query starts the threads."""
    global _polars_ran
    for thread in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):
            _polars_ran |= bool(re.match(rb"polars-\d", thread.read_bytes()))


def _in_child() -> None:
    global _lost_threads
    _lost_threads = _polars_ran


if os.name == "posix":
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)
