"""Which engine runs, and what labsim says about it."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import labsim
from labsim import _loader
from labsim.runs import progress

RUN = "run", "lets-roll", "--us", "random", "--games", "40", "--json"
OTHER_LIBRT = """
import ctypes, librt.vecs
get = ctypes.pythonapi.PyCapsule_GetPointer
get.restype, get.argtypes = ctypes.POINTER(ctypes.c_void_p), [ctypes.py_object, ctypes.c_char_p]
abi_version = ctypes.cast(ctypes.CDLL(None).getpid, ctypes.c_void_p)
get(librt.vecs._C_API, b"librt.vecs._C_API")[0] = abi_version
"""
"""Makes librt give a process id for its ABI version, which is the first entry of its C API."""


def other_librt(copy):
    (copy / "sitecustomize.py").write_text(OTHER_LIBRT)
    return "ABI version conflict"


def damaged_library(copy):
    (copy / _loader.LIBRARY.name).write_text("not a library")
    return _loader.LIBRARY.name


def lost_module(copy):
    module = next(copy.glob("labsim/games/labyrinth/rules/state.*.so"))
    module.unlink()
    return module.name


def labsim_in(folder, *words):
    env = {**os.environ, "PYTHONPATH": str(folder)}
    words = sys.executable, "-m", "labsim", *words
    return subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True, check=True)


@pytest.mark.skipif(not _loader.COMPILED or os.name == "nt", reason="damages a Unix build")
@pytest.mark.parametrize("damage", [other_librt, damaged_library, lost_module])
def test_an_engine_that_cannot_load_gives_way_with_one_warning(damage, tmp_path):
    shutil.copytree(_loader.ROOT, tmp_path / "labsim")
    shutil.copytree(_loader.ROOT.parent / "scenarios", tmp_path / "labsim" / "scenarios")
    shutil.copy(_loader.LIBRARY, tmp_path)
    compiled = labsim_in(tmp_path, *RUN, "--jobs", "1")
    assert "interpreted" not in compiled.stderr

    cause = damage(tmp_path)
    assert labsim_in(tmp_path, "--version").stdout.endswith("(interpreted)\n")
    done = labsim_in(tmp_path, *RUN, "--jobs", "3")
    assert json.loads(done.stdout) == json.loads(compiled.stdout)
    assert done.stderr.count("running interpreted") == 1
    assert cause in done.stderr


@pytest.fixture
def interpreted(monkeypatch):
    monkeypatch.setattr(_loader, "COMPILED", False)
    monkeypatch.setattr(_loader, "FAILED", False)
    progress.mention_slow_engine.cache_clear()
    yield
    progress.mention_slow_engine.cache_clear()


@pytest.mark.usefixtures("interpreted")
@pytest.mark.parametrize(
    ("built", "remedy"), [(True, "unset LABSIM_INTERPRETED"), (False, "make install")]
)
def test_only_a_long_run_says_how_to_get_the_compiled_engine(
    built, remedy, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(_loader, "INTERPRETED_BY_CHOICE", built)
    monkeypatch.setattr(_loader, "LIBRARY", tmp_path if built else tmp_path / "absent")
    for long_seconds, mentions in ((float("inf"), 0), (0, 1), (0, 0)):
        monkeypatch.setattr(progress, "LONG_SECONDS", long_seconds)
        labsim.simulate("lets-roll", games=2, jobs=1)
        said = capsys.readouterr().err
        assert said.count("140 times slower") == said.count(remedy) == mentions
        assert said.count("--us heuristic") == mentions
