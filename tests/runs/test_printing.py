"""Whatever a policy prints, and however, goes to standard error."""

import json
import os
import subprocess
import sys

import pytest

from tests.runs.support import command

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses echo and the C library")

NOISY = """
import atexit, ctypes, os, subprocess, sys
import labsim

def shout(when):
    print("print", when)
    print("buffer", when, file=sys.__stdout__)
    os.write(1, f"descriptor {when}\\n".encode())
    subprocess.run(["echo", "child", when])

shout("loading")
if "LATE" in os.environ:
    atexit.register(shout, "ending")
    ctypes.CDLL(None).puts(b"C")

class Noisy(labsim.Random):
    def start(self, view):
        shout("playing")
"""


@pytest.fixture(autouse=True)
def noisy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "noisy.py").write_text(NOISY)


@pytest.mark.parametrize(
    "words",
    [
        ["run", "--games", 2, "--jobs", 1],
        ["run", "tw-historical", "--games", 2, "--jobs", 2],
        ["resolve", "lets-roll", "end-turn"],
    ],
)
def test_json_stands_alone(words):
    done = command(*words, "--us", "noisy.py", "--json", env={**os.environ, "LATE": "1"})
    assert len(json.loads(done.stdout)) == 1
    for means in ("print", "descriptor", "child"):
        assert all(f"{means} {when}" in done.stderr for when in ("loading", "playing", "ending"))


def test_check_prints_only_its_verdict(tmp_path):
    (tmp_path / "study.toml").write_text('scenarios = ["lets-roll"]\nus = ["noisy.py"]')
    done = command("check", "study.toml")
    assert done.stdout.startswith("study.toml is ")
    assert done.stdout.count("\n") == 1


def test_a_programs_own_output_is_all_that_it_prints():
    program = (
        "import labsim; print('before'); labsim.simulate(us='noisy.py', games=1, jobs=1); "
        "print('between'); labsim.play(us='noisy.py'); print('after')"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["before", "between", "after"]
    assert done.stderr.count("child playing") == 2
