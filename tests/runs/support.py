"""What the tests of runs and of the command line share."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import polars as pl
from polars.testing import assert_frame_equal

import labsim

LABSIM = [sys.executable, "-m", "labsim"]

DICE = """
import labsim

class Dice(labsim.Policy):
    def __init__(self, skip=0):
        self.skip = skip

    def choose(self, view, decision):
        return view.rng.choice(decision.options[min(self.skip, len(decision.options) - 1):])
"""


class Dice(labsim.Policy):
    def choose(self, view, decision):
        return view.rng.choice(decision.options)


def quick(scenarios="lets-roll", **options):
    return labsim.simulate(scenarios, **{"us": "random", "games": 6, "jobs": 1, **options})


def command(*words, **options):
    words = [*LABSIM, *map(str, words)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, **options)


@contextmanager
def started(folder, *words, program=LABSIM):
    """A process as a terminal would start it, whose standard error is the file `errors`."""
    (folder / "temporary").mkdir(exist_ok=True)
    with open(folder / "errors", "w") as errors:
        process = subprocess.Popen(
            [*program, *map(str, words)],
            cwd=folder,
            env={**os.environ, "TMPDIR": str(folder / "temporary")},
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
            preexec_fn=_heed_signals,
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _heed_signals():
    """Tests that run in the background would pass on that they ignore these."""
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


def assert_same_tables(first, second):
    """As another program would read them, rows in order."""
    tables = [
        {path.name for path in Path(run).glob("[!.]*/")} - {"networks"} for run in (first, second)
    ]
    assert tables[0] == tables[1] != set()
    for table in tables[0]:
        assert_frame_equal(*(pl.read_parquet(Path(run, table)) for run in (first, second)))


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
