"""A path that cannot be used is refused with what labsim tried, and what to do."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from labsim.runs.execute import tasks
from tests.cli.support import cli
from tests.runs.support import quick

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has other errors")

LONG = "x" * 300
SMALL = "--us random --games 1 --jobs 1"
WRITING = {
    f"run {SMALL} --out {{}}": "cannot write the run into",
    f"compare lets-roll --vs prestige=5 {SMALL} --out {{}}": "cannot write the run into",
    f"balance lets-roll {SMALL} --out {{}}": "cannot write the r",
    f"sweep lets-roll --vary prestige=5,6 {SMALL} --chart {{}}.svg": "cannot write the chart to",
    "train --generations 1 --games 1 --jobs 1 --out {}.toml": "cannot write the weights to",
    "report run --out {}": "cannot write the report into",
    "replay run 0 --save {}.toml": "cannot save the position to",
}
READING = ["run {}.toml", "check {}.toml", "run --us {}.py", "run --us {}.toml"]
FAULTS = {
    LONG: "too long; choose a shorter",
    "file/inside": "a file stands where a folder should be; move it",
    "loop/inside": "lead in a circle; mend them",
}


@pytest.fixture(scope="module")
def run():
    return quick(games=2)


@pytest.fixture(autouse=True)
def _surroundings(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(run, "run")
    Path("file").touch()
    Path("loop").symlink_to("loop")


@pytest.mark.parametrize("line", WRITING)
def test_a_place_that_cannot_be_written_is_refused_before_any_game(line, monkeypatch):
    monkeypatch.delattr(tasks, "play_task")
    for path, cure in {**FAULTS, f"new/{LONG}": FAULTS[LONG]}.items():
        said = cli(line.format(path), status=2).stderr
        assert WRITING[line] in said
        assert cure in said


@pytest.mark.parametrize("line", READING)
def test_so_is_a_file_that_cannot_be_read(line):
    for path, cure in FAULTS.items():
        assert cure in cli(line.format(path), status=2).stderr


@pytest.mark.parametrize("line", ["summary run", "replay run 0", f"run {SMALL} --out run"])
def test_a_file_in_place_of_a_table_is_named(line):
    shutil.rmtree("run/turns")
    Path("run/turns").touch()
    assert "run: at run/turns, a file stands where a folder" in cli(line, status=2).stderr


def test_a_run_with_too_long_a_name_cannot_be_read():
    assert f"cannot read the run in {LONG}: the name" in cli(f"summary {LONG}", status=2).stderr


def test_the_longest_name_that_the_disk_takes_is_written():
    cli(f"replay run 0 --save {LONG[:250]}.toml")
    assert Path(f"{LONG[:250]}.toml").is_file()


def test_a_full_disk_is_no_bad_input(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tasks, "write_files", fail)
    assert "new: the disk is full; make room" in cli(f"run {SMALL} --out new", status=1).stderr
