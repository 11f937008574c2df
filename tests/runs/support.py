"""What the tests of runs and of the command line share."""

import subprocess
import sys
import time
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


def assert_same_tables(first, second):
    """As another program would read them, rows in order."""
    tables = [{path.name for path in Path(run).glob("[!.]*/")} for run in (first, second)]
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
