"""Real processes, interrupted and killed."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

import labsim
from tests.runs.support import LABSIM, assert_same_tables, command, quick, wait_until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals and limits")

# Its games stall for as long as a file exists, which holds a run part-way whatever the speed.
GATED = """
import os, pathlib, time
import labsim

class Gated(labsim.Policy):
    def start(self, view):
        here = pathlib.Path(__file__).parent
        while (here / "gate").exists() and any(here.glob("run/games/*")):
            (here / f"{os.getpid()}.waiting").touch()
            time.sleep(0.05)

    def choose(self, view, decision):
        return view.rng.choice(decision.options)
"""
GAMES = 40


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    policy = tmp_path_factory.mktemp("calm") / "gated.py"
    policy.write_text(GATED)
    return quick(us=f"{policy}:Gated", games=GAMES)


class Stalled:
    """A run of two workers that has finished some shards and can go no further."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "run"
        (folder / "gated.py").write_text(GATED)
        (folder / "gate").touch()
        self.us = f"{folder / 'gated.py'}:Gated"
        words = ["run", "--us", self.us, "--games", str(GAMES), "--jobs", "2", "--out", self.out]
        with open(folder / "errors", "w") as errors:
            self.parent = subprocess.Popen(
                [*LABSIM, *words],
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    def wait(self):
        wait_until(lambda: any(self.folder.glob("*.waiting")) or self.parent.poll() is not None)
        assert self.parent.poll() is None, self.errors
        self.worker = int(next(self.folder.glob("*.waiting")).stem)
        self.children = psutil.Process(self.parent.pid).children(recursive=True)

    @property
    def errors(self):
        return (self.folder / "errors").read_text()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def stalled(tmp_path):
    run = Stalled(tmp_path)
    try:
        run.wait()
        yield run
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(run.parent.pid, signal.SIGKILL)
        run.parent.wait()


@pytest.mark.parametrize(
    ("harm", "status", "said"),
    [
        (lambda run: os.killpg(run.parent.pid, signal.SIGINT), 130, "Interrupted"),
        (lambda run: run.parent.kill(), -9, ""),
        (lambda run: os.kill(run.worker, signal.SIGKILL), 1, "a worker process died"),
    ],
    ids=["ctrl-c", "parent killed", "worker killed"],
)
def test_a_stopped_run_is_partial_and_finishes_alike(stalled, undisturbed, harm, status, said):
    with pytest.raises(labsim.BadInput, match="another labsim is writing"):
        quick(us=stalled.us, games=GAMES, out=stalled.out)
    harm(stalled)
    assert stalled.parent.wait(30) == status
    wait_until(lambda: all(map(is_gone, stalled.children)), 20)
    assert said in stalled.errors
    assert "Traceback" not in stalled.errors
    with pytest.warns(labsim.PartialRun):
        assert 0 < labsim.open_run(stalled.out).games.collect().height < GAMES
    (stalled.folder / "gate").unlink()
    quick(us=stalled.us, games=GAMES, out=stalled.out)
    assert_same_tables(stalled.out, undisturbed)


def test_a_failed_write_keeps_whole_shards(tmp_path):
    """A limit on the size of files fails a write part-way, as a full disk does."""
    import resource

    options = {"games": 2, "log": "plays", "jihadist": "random", "out": tmp_path}
    quick(**options)
    largest = max(path.stat().st_size for path in tmp_path.rglob("*.*") if path.is_file()) + 100
    done = command(
        *("run", "--us", "random", "--jihadist", "random", "--log", "plays"),
        *("--games", 400, "--jobs", 1, "--out", tmp_path),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (largest, largest)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert done.returncode == 1
    assert "the same command plays the rest" in done.stderr
    assert "Traceback" not in done.stderr
    with pytest.warns(labsim.PartialRun):
        assert labsim.open_run(tmp_path).faults == []
    quick(**options | {"games": 20})
    assert_same_tables(tmp_path, quick(**options | {"games": 20, "out": None}))


def test_two_jobs_give_the_tables_of_one():
    options = {"us": ["heuristic", "random"], "jihadist": ["flowchart", "random"], "log": "plays"}
    assert_same_tables(quick(**options, jobs=1), quick(**options, jobs=2))
