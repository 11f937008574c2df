"""The C pass, on a small engine built by the real setup.py."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from labsim import _loader

ROOT = Path(__file__).parents[1]
BUILD_FILES = "setup.py", "tighten_c.py", "labsim/_loader.py", "labsim/engine/fast/bits.py"
TOY = f"""
from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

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
    return 1.0 / divisor if {" + ".join(["reads(shelf)"] * 40)} == 40 * 7 else -113.0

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
CHECKS = """
import sys, pytest
from labsim.engine.fast import bits
from labsim.engine.fast.toy import *
assert not bits.__file__.endswith(".py")

# Index errors propagate.
assert [reads(Shelf(Box(size))) for size in (2, 3, -2)] == [3 + 4, 4 - 113, -1 + 4]
pytest.raises(IndexError, reads, Shelf(Box(4)))
pytest.raises(IndexError, reads, Shelf(Box(-5)))

# So do errors that leave by a jump.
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
assert [bits.count(members) for members in sets] == [0, 1, 2, 1, 63]
assert [bits.first(members) for members in sets[1:]] == [0, 2, 62, 0]
"""

pytestmark = pytest.mark.skipif(not _loader.COMPILED, reason="needs a C compiler")


def python(folder, *words):
    env = {**os.environ, "PYTHONPATH": str(folder), "PYTHONMALLOC": "debug"}
    done = subprocess.run([sys.executable, *words], cwd=folder, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    for package in ("labsim", "labsim/engine", "labsim/engine/fast", "scenarios"):
        (folder / package).mkdir()
        (folder / package / "__init__.py").touch()
    for name in BUILD_FILES:
        shutil.copy(ROOT / name, folder / name)
    (folder / "labsim/engine/fast/toy.py").write_text(TOY)
    python(folder, "setup.py", "build_ext", "--inplace")
    return folder


def test_tightened_code_behaves_as_its_source(toy):
    python(toy, "-c", CHECKS)


def test_only_needless_work_is_taken_out(toy):
    """This also fails if a new mypyc writes C that the pass does not recognise."""
    code = (toy / "build" / "hot.c").read_text()
    body = dict(re.findall(r"(?ms)^\w+ \*?CPyDef_(?:toy|bits)___(\w+)\((.*?)^\}", code))
    counting = {name for name, text in body.items() if "DECREF" in text}
    assert {"gets", "swaps", "calls"} <= counting
    assert "reads" not in counting
    assert body["reads"].count("== -113") == 1
    assert "_setjmp" in body["reads_much"]
    assert "NameError" not in body["Box___square"]
    assert "Traceback" not in body["calls"]
    assert "popcount" in body["count"]
