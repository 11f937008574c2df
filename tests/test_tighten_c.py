"""Splitting and tightening C, on a small engine built by the real setup.py."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from labsim import _loader

ROOT = Path(__file__).parents[1]
SHARED = Path(*_loader.SHARED.split("."))
RULES = Path("labsim", "games", "toy", "rules")
BUILD_FILES = "setup.py", "split_c.py", "tighten_c.py", "labsim/_loader.py", SHARED / "bits.py"
TOY = f"""
from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from {_loader.SHARED}.bits import count

SQUARES: Final = vec[i64]([0, 1, 4, -113])

class Box:
    def __init__(self, size: i64) -> None:
        self.size = size

    def grown(self, more: i64) -> i64:
        return self.size + more

    def square(self) -> i64:
        return SQUARES[self.size]

class Shelf:
    def __init__(self, box: Box) -> None:
        self.box = box

    def top(self) -> Box:
        return self.box

    def put(self, box: Box) -> None:
        self.box = box

def reads(shelf: Shelf) -> i64:
    box = shelf.box
    return box.grown(1) + box.square()

def reads_much(shelf: Shelf, divisor: float) -> float:
    return 1.0 / divisor if reads(shelf) + reads(shelf) == 2 * 7 else -113.0

def counts(members: i64) -> i64:
    return count(members)

def gets(shelf: Shelf) -> i64:
    return shelf.top().grown(0)

def swaps(shelf: Shelf, other: Box) -> i64:
    box = shelf.box
    shelf.put(other)
    return box.grown(0)

def calls(shelf: Shelf, policy: Callable[[], None]) -> i64:
    box = shelf.box
    policy()
    return box.grown(0)
"""
CHECKS = f"""
import sys, pytest
from {_loader.SHARED} import bits
from labsim.games.toy.rules.toy import *
assert not bits.__file__.endswith(".py")

# Index errors propagate.
assert [reads(Shelf(Box(size))) for size in (2, 3, -2)] == [3 + 4, 4 - 113, -1 + 4]
pytest.raises(IndexError, reads, Shelf(Box(4)))
pytest.raises(IndexError, reads, Shelf(Box(-5)))

# So do errors from further down, and mypyc's error value is a value like any other.
assert [reads_much(Shelf(Box(size)), 4.0) for size in (2, 3)] == [0.25, -113.0]
pytest.raises(IndexError, reads_much, Shelf(Box(4)), 4.0)
pytest.raises(ZeroDivisionError, reads_much, Shelf(Box(2)), 0.0)

# A policy's exception propagates.
def interrupted(): raise KeyboardInterrupt
pytest.raises(KeyboardInterrupt, calls, Shelf(Box(1)), interrupted)

# References balance.
box = Box(1)
shelf = Shelf(box)
before = sys.getrefcount(box)
reads(shelf), gets(shelf), swaps(shelf, box), calls(shelf, lambda: None)
assert sys.getrefcount(box) == before

# An object outlives its place.
assert swaps(Shelf(Box(1)), Box(2)) == 1
shelf = Shelf(Box(1))
assert calls(shelf, lambda: shelf.put(Box(2))) == 1

# Bits are counted.
sets = 0, 1, 0b10100, 1 << 62, (1 << 63) - 1
for counter in (bits.count, counts):
    assert [counter(members) for members in sets] == [0, 1, 2, 1, 63]
assert [bits.first(members) for members in sets[1:]] == [0, 2, 62, 0]
"""

pytestmark = pytest.mark.skipif(not _loader.COMPILED, reason="needs a C compiler")


def python(folder, *words, **variables):
    env = {**os.environ, "PYTHONPATH": str(folder), "PYTHONMALLOC": "debug", **variables}
    done = subprocess.run([sys.executable, *words], cwd=folder, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def build(folder, *, plain):
    for package in (SHARED, RULES, Path("scenarios")):
        (folder / package).mkdir(parents=True)
        for each in (package, *package.parents[:-1]):
            (folder / each / "__init__.py").touch()
    for name in BUILD_FILES:
        shutil.copy(ROOT / name, folder / name)
    (folder / RULES / "toy.py").write_text(TOY)
    python(folder, "setup.py", "build_ext", "--inplace", LABSIM_PLAIN_C=str(int(plain)))
    return folder


def functions(unit):
    """Each body by its name, whether or not it has been given an error flag."""
    head = r"^(?:static )?\w+ \*?CPyDef_(?:\w*toy|bits)___(\w+?)(?:_flagged)?\([^;\n]*\{$"
    return dict(re.findall(rf"(?ms){head}(.*?)^\}}", unit.read_text()))


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return build(tmp_path_factory.mktemp("toy"), plain=False)


def test_tightened_code_behaves_as_its_source(toy):
    python(toy, "-c", CHECKS)


def test_only_needless_work_is_taken_out(toy):
    """This also fails if a new mypyc writes C that the pass does not recognise."""
    body = functions(toy / "build" / "toy.c")
    counting = {name for name, text in body.items() if "DECREF" in text}
    assert {"gets", "swaps", "calls"} <= counting
    assert "reads" not in counting
    assert body["reads"].count(".failed") == 1
    assert "== -113" not in body["reads"]
    assert "NameError" not in body["Box___square"]
    assert "Traceback" not in body["calls"]
    assert "popcount" in body["count"]


def test_a_games_hot_unit_has_the_shared_helpers_and_no_set_up(toy):
    hot, cold = (functions(toy / "build" / name) for name in ("toy.c", "toy_glue.c"))
    assert {"reads", "Box_____init__", "count"} <= hot.keys() - cold.keys()
    assert "__top_level__" in cold.keys() - hot.keys()


def test_the_switch_leaves_every_function_as_mypyc_wrote_it(tmp_path):
    folder = build(tmp_path, plain=True) / "build"
    (written,) = folder.glob("__native_*___toy.c")
    assert functions(written)["reads"] == functions(folder / "toy.c")["reads"]
    assert "Traceback" in functions(folder / "toy.c")["calls"]
    python(tmp_path, "-c", CHECKS)
