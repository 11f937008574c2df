"""A real Dask scheduler and workers, as processes on the loopback interface."""

import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import labsim
from labsim._loader import ROOT
from labsim.learning.network_fitting import Fitter
from labsim.runs.execute import cluster
from labsim.runs.execute.runner import play_matchups
from labsim.runs.execute.workers import Workers
from labsim.runs.plan.planner import only_matchup
from labsim.runs.plan.request import Request
from tests.cli.support import cli
from tests.learning.support import train, untrained
from tests.runs.support import Dice, assert_same_tables, command, quick, started, wait_until
from tests.runs.test_stalls import IMPATIENT, STUCK, assert_names_the_stall

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
MINE = """
import labsim
from aids.numbers import SKIP

class Mine(labsim.Policy):
    def choose(self, view, decision):
        from aids import picking
        return picking.pick(view, decision.options[min(SKIP, len(decision.options) - 1):])
"""
# The first worker to find the trap dies in the middle of its task.
TRAPPED = """
import os, pathlib, time
import labsim

class Trapped(labsim.Policy):
    def start(self, view):
        here = pathlib.Path(__file__).parent
        while (here / "gate").exists() and any(here.glob("run/games/*")):
            (here / "waiting").touch()
            time.sleep(0.05)
        try:
            (here / "trap").unlink()
        except FileNotFoundError:
            return
        os._exit(9)

    def choose(self, view, decision):
        return view.rng.choice(decision.options)
"""


class Cluster:
    """Its processes work in a folder of their own, with a copy of labsim."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.home = self.install("home")
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", self.home, "--port", 0, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def install(self, name):
        unwanted = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(ROOT, self.folder / name / "labsim", ignore=unwanted)
        return self.folder / name

    def start(self, role, home, *words):
        module = f"distributed.cli.dask_{role}"
        with open(self.folder / f"{len(self.processes)}.log", "w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", module, *LOOPBACK, *map(str, words)],
                cwd=home,
                env={**os.environ, "PYTHONPATH": str(home)},
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    def add_worker(self, home=None):
        before = set(self.client.nthreads())
        words = self.address, "--nthreads", 1, "--no-nanny", "--local-directory", self.folder
        worker = self.start("worker", home or self.home, *words)
        wait_until(lambda: set(self.client.nthreads()) - before)
        return worker

    @contextmanager
    def guest(self, home):
        before = len(self.client.nthreads())
        worker = self.add_worker(home)
        try:
            yield
        finally:
            worker.kill()
            wait_until(lambda: len(self.client.nthreads()) == before)

    def stop(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    running = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        running.add_worker()
        yield running
    finally:
        running.stop()


@pytest.fixture
def policies(tmp_path, monkeypatch):
    """A policy with a package of its own, which no worker has on its path."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "aids").mkdir()
    (tmp_path / "aids" / "numbers.py").write_text("SKIP = 0")
    (tmp_path / "aids" / "picking.py").write_text("def pick(v, them): return v.rng.choice(them)")
    (tmp_path / "mine.py").write_text(MINE)
    yield tmp_path
    for name in ("aids", "aids.numbers", "aids.picking"):
        sys.modules.pop(name, None)


def test_a_cluster_gives_the_tables_of_one_process(dask, tmp_path):
    options = {"us": ["heuristic", Dice], "jihadist": ["flowchart", "random"], "log": "plays"}
    assert_same_tables(quick(**options, scheduler=dask.address), quick(**options))
    assert_same_tables(quick(scheduler=dask.client), quick())
    assert dask.client.status == "running"


def test_experiments_and_training_find_the_same_on_a_cluster(dask):
    small = {"generations": 1, "population": 4, "games": 1, "test_games": 1}
    far, near = (
        [
            labsim.cards(card="fata", us="random", games=12, **where).to_dicts(),
            labsim.tournament(us="random", jihadist="random", games=3, **where).matrix.rows(),
            labsim.train(**small, **where).weights,
        ]
        for where in ({"scheduler": dask.address}, {"jobs": 1})
    )
    assert far == near


def test_networks_are_trained_and_played_alike_on_a_cluster(dask, tmp_path, monkeypatch):
    far, near, labels = tmp_path / "far.npz", tmp_path / "near.npz", []
    monkeypatch.setattr(
        Fitter, "fit", lambda _, found, *rest: labels.append(list(found[0].chances))
    )
    easy = {"set": {"rules.good_resources_to_win": 1}, "games": 1}  # the workers are interpreted
    train(far, positions=1, test_games=1, jobs=None, scheduler=dask.address, **easy)
    train(near, positions=1, test_games=1, **easy)
    assert labels[0] == labels[1] != []
    options = {"us": untrained(tmp_path / "mine.npz"), **easy}
    assert_same_tables(quick(**options, scheduler=dask.address), quick(**options))


@pytest.mark.parametrize(
    "line",
    [
        *("run", "balance", "cards lets-roll", "rebalance lets-roll", "tournament"),
        *("compare lets-roll --vs prestige=5", "sweep lets-roll --vary prestige=5,6"),
        "train --out weights.toml",
        "train --out networks.npz",
    ],
)
def test_every_command_that_shares_out_games_takes_a_scheduler(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "such as tcp://host:8786" in cli(f"{line} --scheduler ''", status=2).stderr
    assert not any(tmp_path.iterdir())


def test_a_policy_travels_with_its_modules_as_they_now_are(dask, policies):
    def run(out, *words):
        us = "--us", "mine.py:Mine", "--us", "mine:Mine"
        done = command("run", *us, "--games", 4, "--out", out, *words, cwd=policies)
        assert done.returncode == 0, done.stderr
        return policies / out

    first = run("first", "--scheduler", dask.address)
    (policies / "aids" / "numbers.py").write_text("SKIP = 1  # edited")
    second = run("second", "--scheduler", dask.address)
    assert_same_tables(second, run("local", "--jobs", 1))
    with pytest.raises(AssertionError):
        assert_same_tables(first, second)


def test_a_policys_files_need_not_be_on_any_disk_of_the_workers(dask, policies):
    matchup = only_matchup(Request(policies={"us": f"{policies / 'mine.py'}:Mine"}))
    with Workers(1) as workers:
        (local,) = play_matchups(workers, [matchup], range(3), seed=0)
    shutil.rmtree(policies)
    with Workers(scheduler=dask.address) as workers:
        (far,) = play_matchups(workers, [matchup], range(3), seed=0)
    assert far["games"].equals(local["games"])


def test_a_failing_policy_is_reported_with_its_line(dask, policies):
    (policies / "aids" / "picking.py").write_text("def pick(v, them):\n    return 1 / 0")
    with pytest.raises(labsim.PolicyError, match=r"(?s)ZeroDivisionError.*return 1 / 0"):
        quick(us=f"{policies / 'mine.py'}:Mine", scheduler=dask.address)


@pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")
def test_a_stuck_policy_is_named_and_ctrl_c_frees_its_worker(dask, tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK)
    words = "run", "--us", "stuck.py", "--seed", 7, "--scheduler", dask.address
    with started(tmp_path, *words, program=IMPATIENT) as parent:
        assert_names_the_stall(parent, tmp_path / "errors", "as us, in seed 7, game 0")
    with started(tmp_path, "run", "--games", 1, "--scheduler", dask.address) as parent:
        assert parent.wait(120) == 0


def test_the_games_of_a_worker_that_dies_are_played_again(dask, tmp_path):
    (tmp_path / "trapped.py").write_text(TRAPPED)
    options = {"us": f"{tmp_path / 'trapped.py'}:Trapped", "games": 20}
    calm = quick(**options)
    dask.add_worker()
    (tmp_path / "trap").touch()
    assert_same_tables(quick(**options, scheduler=dask.address), calm)
    assert len(dask.client.nthreads()) == 1


@pytest.mark.parametrize(
    ("file", "addition", "said"),
    [
        ("_version.py", "VERSION = '99.0'", "has labsim 99.0"),
        ("games/labyrinth/data/rules.toml", "# edited", r"has labsim \S+ \(source"),
        ("__init__.py", "raise ImportError('absent')", "has no labsim"),
    ],
)
def test_a_worker_with_another_labsim_is_refused(dask, tmp_path, file, addition, said):
    home = dask.install(tmp_path.name)
    with open(home / "labsim" / file, "a") as text:
        text.write(f"\n{addition}\n")
    early = cluster.Cluster(dask.client)
    with dask.guest(home):
        with pytest.raises(labsim.BadInput, match=said):
            quick(scheduler=dask.address, out=tmp_path / "run")
        replies = dask.client.run(early._check_and_play, None)
        (late,) = (at for at, reply in replies.items() if reply[0] != cluster.BUILD)
        task = dask.client.submit(early._check_and_play, b"games", workers=[late])
        with pytest.raises(labsim.BadInput, match=f"joined later {said}"):
            early._reply(task)
    assert not (tmp_path / "run").exists()


def test_a_run_that_loses_its_scheduler_finishes_without_it(dask, tmp_path):
    """This ends the cluster, so it is the last to use it."""
    (tmp_path / "trapped.py").write_text(TRAPPED)
    (tmp_path / "gate").touch()
    dask.add_worker()
    options = {"us": f"{tmp_path / 'trapped.py'}:Trapped", "games": 40}
    words = "run", "--us", options["us"], "--games", 40, "--out", tmp_path / "run"
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(command, *words, "--scheduler", dask.address)
        wait_until(lambda: (tmp_path / "waiting").exists() or running.done())
        dask.client.close()
        dask.scheduler.kill()
    done = running.result()
    assert done.returncode == 1
    assert "connection to the Dask scheduler was lost" in done.stderr
    assert "the same command plays the rest" in done.stderr
    assert "Traceback" not in done.stderr
    (tmp_path / "gate").unlink()
    assert_same_tables(quick(**options, out=tmp_path / "run"), quick(**options))


@pytest.mark.parametrize("address", ["", "no address", "tcp://", 8786])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(labsim.BadInput, match="such as tcp://host:8786"):
        quick(scheduler=address)


def test_a_silent_address_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(labsim.BadInput, match="no Dask scheduler answers"):
            quick(scheduler=f"127.0.0.1:{unused.getsockname()[1]}")


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(labsim.BadInput, match=r"labsim\[dask\]"):
        quick(scheduler="no address")
