"""A policy that is stuck is named, with its game and its line; a slow one is left to play."""

import os
import signal
import sys
import time

import pytest

import labsim
from labsim.runs.policies import stalls
from tests.runs.support import Dice, quick, started, wait_until

posix = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")

STUCK = """
import time
import labsim

def ponder():
    while True: time.sleep(0.01)

class Stuck(labsim.Policy):
    def choose(self, view, decision):
        ponder()
"""
HASTE = "import labsim.cli, labsim.runs.policies.stalls as stalls; stalls.PATIENCE_SECONDS = 0.1\n"
IMPATIENT = [sys.executable, "-c", f"{HASTE}labsim.cli.main()"]


def assert_names_the_stall(parent, errors, doing, policy="Stuck"):
    wait_until(lambda: "has not returned" in errors.read_text() or parent.poll() is not None)
    os.killpg(parent.pid, signal.SIGINT)
    assert parent.wait(60) == 130, errors.read_text()
    for said in errors.read_text().split("Interrupted."):
        assert policy in said
        assert doing in said
        assert 'stuck.py", line 6, in ponder' in said
        assert "Traceback" not in said


@posix
@pytest.mark.parametrize(
    ("line", "doing"),
    [
        ("run --us stuck.py --seed 7 --jobs 1", "as us, in seed 7, game 0"),
        ("run tw-historical --us stuck.py --games 1 --jobs 2", "as us, in seed 0, game 0"),
        ("train --jihadist stuck.py --out w.toml --jobs 1", "as jihadist, in seed 0, game"),
    ],
)
def test_a_stuck_policy_is_named_at_once_and_on_ctrl_c(tmp_path, line, doing):
    (tmp_path / "stuck.py").write_text(STUCK)
    with started(tmp_path, *line.split(), program=IMPATIENT) as parent:
        assert_names_the_stall(parent, tmp_path / "errors", doing)


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_so_is_one_in_a_runaway_regular_expression(tmp_path, jobs):
    runaway = "import re; re.match('(a+)+b', 'a' * 99)"
    (tmp_path / "stuck.py").write_text(STUCK.replace("while True: time.sleep(0.01)", runaway))
    words = "run", "--us", "stuck.py", "--games", 1, "--jobs", jobs
    with started(tmp_path, *words, program=IMPATIENT) as parent:
        assert_names_the_stall(parent, tmp_path / "errors", "in seed 0, game 0")


@posix
def test_so_is_one_that_is_stuck_while_it_loads(tmp_path):
    (tmp_path / "stuck.py").write_text(f"{STUCK}ponder()")
    with started(tmp_path, "run", "--us", "stuck.py", program=IMPATIENT) as parent:
        assert_names_the_stall(parent, tmp_path / "errors", "while loading", "stuck.py")


class Interrupted(labsim.Policy):
    def choose(self, view, decision):
        raise KeyboardInterrupt


@pytest.mark.parametrize("scenario", ["lets-roll", "tw-historical"])
def test_ctrl_c_in_play_names_the_policy_and_its_line(scenario):
    with pytest.raises(KeyboardInterrupt) as caught:
        labsim.play(scenario, us=Interrupted, seed=3, game_id=41)
    (note,) = caught.value.__notes__
    assert "Interrupted was running as us, in seed 3, game 41" in note
    assert note.endswith("raise KeyboardInterrupt")


def test_of_two_users_policies_the_one_at_fault_is_named():
    with pytest.raises(KeyboardInterrupt) as caught:
        quick(us=Dice, jihadist=Interrupted)
    (note,) = caught.value.__notes__
    assert "Interrupted was running as jihadist" in note


def test_a_slow_policy_plays_on(monkeypatch):
    heard = []

    class Slow(Dice):
        def start(self, view):
            wait_until(lambda: heard)

    monkeypatch.setattr(stalls, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(stalls, "notify", heard.append)
    assert quick(us=Slow, games=2).complete
    assert "in seed 0, game 0" in heard[0]


def test_many_short_calls_are_no_stall(monkeypatch):
    """The policy is always in a call when it is looked at, but never twice in the same."""
    heard, looks, begun, frames = [], [], set(), sys._current_frames

    class Steady(Dice):
        def choose(self, view, decision):
            seen = len(looks)
            begun.add(seen)
            while seen == len(looks) < 4:
                time.sleep(0.001)
            return super().choose(view, decision)

    def look():
        wait_until(lambda: len(looks) in begun or len(looks) >= 4)
        found = frames()
        looks.append(None)
        return found

    monkeypatch.setattr(sys, "_current_frames", look)
    with stalls.told_to(heard.append):
        labsim.play(us=Steady)
    assert len(looks) >= 4
    assert heard == []


def test_a_long_stall_is_mentioned_ever_more_rarely(capsys):
    heard = stalls.Stalls()
    for seconds in range(400):
        heard.hear(stalls.Stall("Mine", "in game 0", "line 1", seconds))
    said = capsys.readouterr().err
    assert [part.split()[0] for part in said.split("returned for ")[1:]] == ["10", "60", "360"]
