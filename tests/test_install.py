"""Installing labsim outside its checkout.

The checks at full size fetch packages, and compile the engine six times.
"""

import json
import os
import shlex
import shutil
import site
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from labsim._loader import SHARED
from tests.runs.support import assert_same_tables
from tests.sizes import size

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.13")
NO_COMPILER = {"CC": shutil.which("false") or "false"}
BALANCE = ("balance", "lets-roll", "--difficulty", "basic", "--games", "12", "--json")
OTHER_COMMANDS = (
    "run --help",
    "list scenarios",
    "check old.toml",
    "run tw-historical --games 6 --jobs 1 --out run",
    "summary run --by reason",
    "report run --out report",
    "compare lets-roll --vs prestige=5 --us heuristic --games 10 --jobs 1",
    "sweep lets-roll --vary funding=8..9 --us random --games 6 --jobs 1 --chart sweep.png",
    "tournament lets-roll --us random --us heuristic --jihadist random --games 4 --jobs 1",
    "train lets-roll --generations 1 --population 4 --games 2 --test-games 2 --jobs 1 --out w.toml",
    "replay run 0 --at 3 --save position.toml",
    "show position.toml",
    "resolve lets-roll 'us 43 war-of-ideas pakistan'",
)
FROM_PYTHON = """
import distributed, labsim
with distributed.Client(processes=False, dashboard_address=None) as client:
    run = labsim.simulate("lets-roll", us="heuristic", games=4, scheduler=client)
assert run.win_rates().to_pandas()["games"].sum() == 4
"""

only_at_full_size = pytest.mark.skipif(size(True, False), reason="needs LABSIM_FULL=1")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="CC does not choose MSVC")


def call(*words, cwd, **variables):
    unwanted = ("PYTHONPATH", "PYTHONSAFEPATH", "LABSIM_INTERPRETED")
    env = {key: value for key, value in os.environ.items() if key not in unwanted} | variables
    done = subprocess.run(list(map(str, words)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def pip(python, *words, cwd, **variables):
    return call(python, "-m", "pip", *words, "--disable-pip-version-check", cwd=cwd, **variables)


def find_python(version):
    pyenv = Path(os.getenv("PYENV_ROOT", Path.home() / ".pyenv"))
    found = [shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")]
    for python in filter(None, found):
        if subprocess.run([python, "--version"], capture_output=True).returncode == 0:
            return python
    return pytest.skip(f"Python {version} is not installed")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """What a clone would hold."""
    folder = tmp_path_factory.mktemp("source")
    litter = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    for name in ("labsim", "scenarios"):
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    for pattern in ("*.py", "pyproject.toml", "MANIFEST.in", "README.md", "LICENSE*"):
        for file in ROOT.glob(pattern):
            shutil.copy(file, folder)
    return folder


@pytest.fixture(scope="module")
def sdist(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    tree = shutil.copytree(source, folder / "tree")
    call(sys.executable, "-m", "build", "--sdist", "--no-isolation", "-o", folder, cwd=tree)
    return next(folder.glob("*.tar.gz"))


def test_without_a_compiler_an_sdist_gives_all_files_and_a_working_labsim(source, sdist, tmp_path):
    offline = "--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir"
    pip(sys.executable, "wheel", sdist, *offline, cwd=tmp_path, **NO_COMPILER)
    (wheel,) = tmp_path.glob("labsim-*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")

    def files(folder):
        found = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
        return {file.relative_to(folder) for file in found}

    scenarios = {"scenarios" / file for file in files(source / "scenarios")}
    assert files(tmp_path / "site" / "labsim") == files(source / "labsim") | scenarios

    # -S leaves out the .pth files, through which the checkout would be found.
    path = os.pathsep.join([str(tmp_path / "site"), *site.getsitepackages()])
    labsim = sys.executable, "-S", "-m", "labsim"
    assert "(interpreted)" in call(*labsim, "--version", cwd=tmp_path, PYTHONPATH=path)
    (row,) = json.loads(call(*labsim, *BALANCE, "--jobs", 1, cwd=tmp_path, PYTHONPATH=path))
    assert row["games"] == 12
    assert (tmp_path / "reports" / "balance" / "index.html").exists()


@pytest.fixture(scope="module", params=PYTHONS)
def python(request, tmp_path_factory):
    """That of a new virtual environment."""
    folder = tmp_path_factory.mktemp("venv")
    call(find_python(request.param), "-m", "venv", folder, cwd=folder)
    return folder / "bin" / "python"


@pytest.fixture(scope="module")
def repository(source, tmp_path_factory):
    folder = shutil.copytree(source, tmp_path_factory.mktemp("git") / "labsim")
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for words in (["init"], ["add", "."], [*author, "commit", "-m", "Everything"]):
        call("git", *words, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def reference(source, tmp_path_factory):
    """A run of the source as it stands, interpreted."""
    folder = tmp_path_factory.mktemp("reference")
    words = sys.executable, "-m", "labsim", "run", *BALANCE[1:], "--out", folder
    call(*words, cwd=source, LABSIM_INTERPRETED="1")
    return folder


@only_at_full_size
@pytest.mark.parametrize("engine", ["interpreted", "compiled"])
@pytest.mark.parametrize("route", ["wheel", "sdist", "git"])
def test_an_install_plays_the_same_games(
    python, route, engine, sdist, repository, reference, tmp_path
):
    compiler = NO_COMPILER if engine == "interpreted" else {}
    package = f"git+{repository.as_uri()}" if route == "git" else sdist
    if route == "wheel":
        pip(python, "wheel", sdist, "--no-deps", "--no-cache-dir", cwd=tmp_path, **compiler)
        package, compiler = next(tmp_path.glob("*.whl")), NO_COMPILER
    pip(python, "uninstall", "--yes", "labsim", cwd=tmp_path)
    pip(python, "install", package, "--no-cache-dir", "--no-compile", cwd=tmp_path, **compiler)

    labsim = python.with_name("labsim")
    assert f"({engine})" in call(labsim, "--version", cwd=tmp_path)
    call(labsim, *BALANCE, "--jobs", 2, cwd=tmp_path)
    assert (tmp_path / "reports" / "balance" / "index.html").exists()
    assert_same_tables(tmp_path / "reports" / "balance" / "run", reference)


@only_at_full_size
def test_the_lowest_versions_allowed_do_the_main_job(source, reference, tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = [
        *project["build-system"]["requires"],
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["dask"],
    ]
    call(find_python(PYTHONS[0]), "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    python, labsim = (tmp_path / "venv" / "bin" / name for name in ("python", "labsim"))

    def uv(command, *words):
        start = sys.executable, "-m", "uv", "pip", command, "--python", python
        return call(*start, *words, cwd=tmp_path, **NO_COMPILER)

    uv("install", "--resolution", "lowest-direct", *wanted)
    uv("install", "--no-build-isolation", "--no-deps", shutil.copytree(source, tmp_path / "tree"))

    # A bound that some other library overrules has not been tested, and is to be raised.
    installed = {each["name"]: each["version"] for each in json.loads(uv("list", "--format=json"))}
    found, bounds = {}, {}
    for requirement in map(Requirement, wanted):
        name = canonicalize_name(requirement.name)
        (bound,) = (each.version for each in requirement.specifier if each.operator == ">=")
        found[name], bounds[name] = Version(installed[name]), Version(bound)
    assert found == bounds

    assert "balance" in call(labsim, "--help", cwd=tmp_path)
    assert b"Missing argument" in subprocess.run([labsim, "show"], capture_output=True).stderr
    call(labsim, *BALANCE, "--jobs", 2, cwd=tmp_path)
    assert (tmp_path / "reports" / "balance" / "index.html").exists()
    assert_same_tables(tmp_path / "reports" / "balance" / "run", reference)
    (tmp_path / "old.toml").write_bytes(
        'extends = "lets-roll"\nname = "Déjà vu"\n'.encode("cp1252")
    )
    for command in OTHER_COMMANDS:
        call(labsim, *shlex.split(command), cwd=tmp_path)
    call(python, "-c", FROM_PYTHON, cwd=tmp_path)


class Toy:
    """The real setup.py and loader around an engine of two lines, which compiles in seconds."""

    def __init__(self, folder):
        self.folder, self.tree = folder, folder / "tree"
        self.fast = self.tree.joinpath(*SHARED.split("."))
        for package in (self.fast, self.fast.parent, self.tree / "scenarios"):
            package.mkdir(parents=True, exist_ok=True)
            (package / "__init__.py").touch()
        build = "setup.py", "split_c.py", "tighten_c.py", "pyproject.toml"
        for name in (*build, "labsim/_loader.py", "labsim/_version.py"):
            shutil.copy(ROOT / name, self.tree / name)
        (self.tree / "README.md").touch()
        start = "from labsim._loader import select_engine\nselect_engine()\n"
        (self.tree / "labsim" / "__init__.py").write_text(start)
        (self.fast / "other.py").write_text("OTHER = 0\n")
        (self.fast / "pile.py").touch()
        call(sys.executable, "-m", "venv", "venv", cwd=folder)
        self.python = folder / "venv" / "bin" / "python"

    def write(self, answer):
        (self.fast / "toy.py").write_text(f"def answer() -> int:\n    return {answer}\n")

    def install(self, *flags, **variables):
        pip(self.python, "install", "--no-deps", *flags, self.tree, cwd=self.folder, **variables)

    def state(self):
        """Its answer, whether it says that it is compiled, and whether it is."""
        code = f"from labsim._loader import COMPILED; from {SHARED} import toy; "
        code += "print(toy.answer(), COMPILED, not toy.__file__.endswith('.py'))"
        return call(self.python, "-B", "-c", code, cwd=self.folder).strip()

    def failing_at_the_last_file(self):
        """A compiler that builds the engine's library, and then gives out."""
        script = self.folder / "cc"
        script.write_text('#!/bin/sh\ncase "$*" in *toy.c*) exit 1;; esac\nexec cc "$@"\n')
        script.chmod(0o755)
        return {"CC": str(script)}


@only_at_full_size
def test_an_editable_install_never_runs_stale_code(tmp_path):
    toy = Toy(tmp_path)
    toy.write(1)
    toy.install("-e")
    assert toy.state() == "1 True True"
    toy.write(2)
    assert toy.state() == "2 False False"
    toy.install("-e", **NO_COMPILER)
    assert toy.state() == "2 False False"
    (toy.fast / "other.py").rename(toy.fast / "renamed.py")
    toy.install("-e")
    assert toy.state() == "2 True True"
    assert not any(toy.fast.glob("other.*"))
    toy.write(3)
    toy.install("-e", **toy.failing_at_the_last_file())
    assert toy.state() == "3 False False"


@only_at_full_size
def test_a_compile_that_fails_leaves_an_interpreted_install(tmp_path):
    toy = Toy(tmp_path)
    toy.write(1)
    toy.install(**toy.failing_at_the_last_file())
    assert toy.state() == "1 False False"
    toy.write("'mistyped'")
    toy.install()
    assert toy.state() == "mistyped False False"
    assert not any((tmp_path / "venv").rglob("labsim*.so"))
