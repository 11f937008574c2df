"""Real processes, interrupted and killed."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import joblib
import psutil
import pytest

import labsim
from labsim.runs.execute import process_pool as pool
from labsim.runs.execute import workers
from tests.cli.support import cli
from tests.runs.support import DICE, LABSIM, assert_same_tables, command, quick, started, wait_until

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


# One call into C that never lets go of the GIL, so no other thread and no signal handler runs.
HOGGING = """
import itertools, os, pathlib
import labsim

class Hogging(labsim.Policy):
    def choose(self, view, decision):
        pathlib.Path(f"{os.getpid()}.waiting").touch()
        sum(itertools.repeat(0))
"""
PYTHON = [sys.executable, "-c"]


def waiting(folder, jobs):
    wait_until(lambda: len(list(folder.glob("*.waiting"))) == jobs)
    return [psutil.Process(int(path.stem)) for path in folder.glob("*.waiting")]


@pytest.mark.parametrize(
    ("name", "jobs", "send"),
    [
        ("SIGTERM", 1, os.kill),
        ("SIGHUP", 1, os.killpg),
        ("SIGQUIT", 1, os.killpg),
        ("SIGTERM", 2, os.kill),
        ("SIGKILL", 2, os.kill),
    ],
)
def test_no_worker_or_temporary_folder_outlives_a_command(tmp_path, name, jobs, send):
    (tmp_path / "hogging.py").write_text(HOGGING)
    with started(tmp_path, "run", "--us", "hogging.py", "--jobs", jobs) as parent:
        players = waiting(tmp_path, jobs)
        assert any((tmp_path / "temporary").iterdir())
        send(parent.pid, getattr(signal, name))
        assert parent.wait(60) == -getattr(signal, name)
        wait_until(lambda: all(map(is_gone, players)))
        wait_until(lambda: not any((tmp_path / "temporary").iterdir()))
    assert "Traceback" not in (tmp_path / "errors").read_text()
    assert "leaked" not in (tmp_path / "errors").read_text()


@pytest.mark.parametrize("call", ["train(jobs=1)", "report(labsim.simulate(games=9), 'pages')"])
def test_scratch_folders_go_with_a_terminated_python(tmp_path, call):
    with started(tmp_path, f"import labsim; labsim.{call}", program=PYTHON) as parent:
        wait_until(lambda: any((tmp_path / "temporary").glob("*/*.[ps][av][rg]*")))
        parent.terminate()
        assert parent.wait(60) == -signal.SIGTERM
        wait_until(lambda: not any((tmp_path / "temporary").iterdir()))


def test_ctrl_c_needs_no_pgrep(tmp_path):
    (tmp_path / "hogging.py").write_text(HOGGING)
    slim = "import os; os.environ['PATH'] = ''; import labsim.cli; labsim.cli.main()"
    words = "run", "--us", "hogging.py", "--jobs", 2, "--quiet"
    with started(tmp_path, slim, *words, program=PYTHON) as parent:
        players = waiting(tmp_path, 2)
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.wait(60) == 130
        assert all(map(is_gone, players))
    said = (tmp_path / "errors").read_text().splitlines()
    assert [line for line in said if "interpreted" not in line] == ["Interrupted."]
    assert not any((tmp_path / "temporary").iterdir())


FORKING = """
import multiprocessing, os, sys
import labsim

def rate(jobs):
    return labsim.simulate(us="random", games=4, jobs=jobs).win_rates()["games"].item()

def pooled(work, argument):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply(work, [argument])
        except labsim.BadInput as error:
            return error

labsim.simulate  # imports polars, which is harmless so far
print(pooled(rate, 2))
run = labsim.simulate(us="random", games=4, jobs=1)
print(pooled(rate, 1))
print(pooled(labsim.summary, run.path))
print(pooled(labsim.summary, run), flush=True)
if not os.fork():
    sys.exit()
os.wait()
print(run.games.collect().height)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_forked_child_works_or_refuses_and_leaves_its_parents_run_alone():
    done = subprocess.run([*PYTHON, FORKING], capture_output=True, text=True, timeout=120)
    early, *refusals, games = done.stdout.splitlines()
    assert (early, games) == ("4", "4"), done.stderr
    assert ['"spawn"' in refusal for refusal in refusals] == [True] * 3


DAEMONIC = """
import multiprocessing
import labsim

def games(jobs):
    rows = labsim.compare(vs={"us": "dice.py"}, games=4, jobs=jobs)
    return rows["games"].item(), multiprocessing.current_process().daemon

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.map(games, [1, 2]))
"""


def test_a_daemonic_child_can_have_workers(tmp_path):
    (tmp_path / "dice.py").write_text(DICE)
    (tmp_path / "script.py").write_text(DAEMONIC)
    words = [sys.executable, "script.py"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.stdout == "[(4, True), (4, True)]\n", done.stderr


SEQUENTIAL = """
import joblib, labsim, psutil, resource

labsim.simulate
before = resource.getrusage(resource.RUSAGE_CHILDREN)
with joblib.parallel_config(backend="sequential"):
    labsim.compare(vs={"us": "dice.py"}, games=4)
print(psutil.Process().children(), resource.getrusage(resource.RUSAGE_CHILDREN) == before)
"""


def test_no_process_starts_where_joblib_is_sequential(tmp_path):
    (tmp_path / "dice.py").write_text(DICE)
    done = subprocess.run([*PYTHON, SEQUENTIAL], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "[] True\n", done.stderr


def test_a_file_named_like_a_library_does_not_trouble_the_workers(tmp_path):
    (tmp_path / "random.py").write_text("raise ImportError")
    words = [sys.executable, "-P", "-m", "labsim", "run", "--games", "4", "--jobs", "2", "-q"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


@pytest.mark.parametrize(
    ("settings", "jobs", "expected"),
    [
        ({}, None, 8),
        ({"backend": "sequential"}, None, 1),
        ({"n_jobs": 3}, None, 3),
        ({"n_jobs": -2}, None, 7),
        ({"n_jobs": 1}, 2, 2),
        ({"n_jobs": 1}, -1, 8),
    ],
)
def test_joblib_sets_the_default_of_jobs(monkeypatch, settings, jobs, expected):
    monkeypatch.setattr(pool, "cpu_count", lambda: 8)
    with joblib.parallel_config(**settings):
        assert workers.Workers(jobs).count == expected


@pytest.fixture
def handed_out(monkeypatch):
    """For each worker that a pool takes, whether it had been started early."""
    taken, grow = [], pool.Pool.grow

    def counting(self, wanted):
        before = len(self._processes)
        grow(self, wanted)
        taken.extend([self in pool.started_early] * (len(self._processes) - before))

    monkeypatch.setattr(pool, "cpu_count", lambda: 2)
    monkeypatch.setattr(pool.Pool, "grow", counting)
    return taken


def test_a_short_run_of_two_jobs_has_one_worker_which_starts_early(handed_out):
    cli("run --us random --games 40 --jobs 2")
    assert handed_out == [True]


@pytest.mark.parametrize(
    ("line", "early"),
    [
        ("run --games 60000", True),
        ("run --precision 0.01", True),
        ("run --us search", True),
        ("balance", True),
        ("run", False),
        ("balance --games 5", False),
    ],
)
def test_by_default_workers_start_early_unless_the_run_is_tiny(handed_out, line, early):
    cli(f"{line} no-such-scenario", status=2)
    assert handed_out == [True] * early


def test_the_parent_stays_one_of_the_jobs_in_a_long_run(handed_out, monkeypatch):
    monkeypatch.setattr(workers, "PARENT_SECONDS", 1e-9)
    assert_same_tables(quick(games=40, jobs=2), quick(games=40))
    assert handed_out == [False]


def test_a_command_that_fails_stops_the_workers_that_it_started_early():
    quick(jobs=2)  # starts loky's trackers, which stay
    before = psutil.Process().children()
    cli("run no-such-scenario --jobs 2", status=2)
    assert set(psutil.Process().children()) <= set(before)
