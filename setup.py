"""Compile the engine with mypyc. Where that fails the install goes on, interpreted."""

import os
import runpy
import shutil
import sys
import sysconfig
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

sys.path.insert(0, str(Path(__file__).parent))  # pip leaves it out

from split_c import Unit, split
from tighten_c import tighten

LOADER = runpy.run_path(str(Path("labsim", "_loader.py")))
BUILD = Path("build")
BUILDING = {"bdist_wheel", "build", "build_ext", "develop", "editable_wheel", "install"}
WINDOWS = sysconfig.get_platform().startswith("win")
# Inline across the engine's modules, and never fuse floating-point operations (they round apart).
# Warnings about generated code help nobody, and cost half a minute.
GCC_FLAGS = ["-ffp-contract=off", "-fvisibility=hidden", "-w"]
MORE_INLINING = [
    "--param=max-inline-insns-auto=200",
    "--param=inline-unit-growth=300",
    "--param=large-function-growth=400",
]
FEWER_BRANCHES = ["-fno-trapping-math", "-mbranch-cost=5"]
# Each where the compiler takes it. Polars needs a processor with popcnt too.
HOT_FLAGS = ["/O2"] if WINDOWS else ["-O2", "-fno-plt", "-mpopcnt", *MORE_INLINING, *FEWER_BRANCHES]
COLD_FLAGS = ["/Od"] if WINDOWS else ["-O0"]
EXTENSIONS = ("*.so", "*.pyd")
NOT_COMPILED = """the engine could not be compiled ({error}).
It will run interpreted: {slower}.
Install a C compiler and Python's headers, then install labsim again."""
BEGAN = time.monotonic()


class OptionalBuild(build_ext):
    """All of the engine or none: compiled modules cannot be mixed with interpreted ones."""

    def run(self):
        folders = [Path(self.build_lib), *([Path()] if self.inplace else [])]
        remove_engine(folders)
        self.parallel = not WINDOWS
        try:
            super().run()
        except Exception as error:
            give_up(error)
            remove_engine(folders)
            self.extensions[:] = []

    def build_extensions(self):
        """The library holds all the code. Each other extension is a shim that imports from it."""
        library, *shims = self.extensions
        library.sources, library.extra_objects = [], self.compile_units(library)
        say(f"linking {len(shims)} modules")
        # The library goes into place last, so an interrupted build leaves no engine.
        self.extensions[:] = [*shims, library]
        super().build_extensions()

    def compile_units(self, library):
        hot_flags = list(filter(takes, HOT_FLAGS))

        def compile_unit(unit, flags):
            source = BUILD / f"{unit.name}.c"
            plain = not unit.hot or os.getenv("LABSIM_PLAIN_C") == "1"
            source.write_text(unit.code if plain else tighten(unit.code), "utf-8")
            objects = self.compiler.compile(
                [str(source)],
                self.build_temp,
                include_dirs=library.include_dirs,
                extra_postargs=[*library.extra_compile_args, *flags],
            )
            say(f"compiled {source.name}")
            return objects

        units, runtime = gather_units(library)
        flags = [hot_flags if unit.hot else COLD_FLAGS for unit in units]
        say(f"compiling {len(units) + 1} units of C, which takes about a minute")
        with ThreadPoolExecutor(os.cpu_count() if self.parallel else 1) as pool:
            compiled = pool.map(compile_unit, [*units, runtime], [*flags, []])
            return [file for objects in compiled for file in objects]


def gather_units(library):
    """The units of the engine's modules, and one of all else: mypyc's run-time library."""
    shared, games, others = [], defaultdict(list), list(map(Path, library.sources))
    for source in LOADER["SOURCES"]:
        parts = source.with_suffix("").parts
        file = BUILD / f"__native_{'___'.join(parts)}.c"
        others.remove(file)
        modules = shared if ".".join(parts[:-1]) == LOADER["SHARED"] else games[parts[2]]
        modules.append(file.read_text("utf-8"))
    includes = [f'#include "{file.relative_to(BUILD).as_posix()}"\n' for file in others]
    return split(shared, games), Unit("runtime", "".join(includes), hot=False)


def remove_engine(folders):
    for folder in folders:
        for pattern in EXTENSIONS:
            for file in [*folder.glob(f"labsim_{pattern}"), *folder.glob(f"labsim/**/{pattern}")]:
                file.unlink()


def say(message):
    sys.stderr.write(f"labsim [{time.monotonic() - BEGAN:3.0f} s] {message}\n")


def give_up(error):
    say(NOT_COMPILED.format(error=error, slower=LOADER["SLOWER"]))


def try_compiler(*flags):
    """Raise if there is none, before mypyc spends time writing C."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Extension("probe", [str(source)], extra_compile_args=list(flags))
        command = build_ext(Distribution({"ext_modules": [probe]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        command.run()


def takes(flag):
    try:
        try_compiler(flag)
    except CompileError:
        return False
    return True


def mypyc_extensions():
    from mypyc.build import mypycify

    say("translating the engine from Python to C")
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    options += ["--no-site-packages", f"--cache-dir={os.devnull}"]
    # These two lead mypy through all the rest of labsim, which the engine does not use.
    empty = BUILD / "empty.py"
    BUILD.mkdir(exist_ok=True)
    empty.touch()
    for package in ("labsim", "labsim/games"):
        options += ["--shadow-file", f"{package}/__init__.py", str(empty)]
    extensions = mypycify(
        [*options, *(path.as_posix() for path in LOADER["SOURCES"])],
        group_name=LOADER["GROUP"],
        multi_file=True,
        opt_level="1",
        debug_level="0",
    )
    if not WINDOWS:
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *GCC_FLAGS]
    return extensions


def engine():
    if not BUILDING.intersection(sys.argv):
        return []
    interpreted = LOADER["INTERPRETED_BY_CHOICE"]
    # Whatever an earlier build left would be packed. `make` compiles beside an editable install.
    if not (interpreted and "editable_wheel" in sys.argv):
        shutil.rmtree(BUILD, ignore_errors=True)
    if interpreted:
        return []
    try:
        try_compiler()
        return mypyc_extensions()
    except SystemExit:
        give_up("mypyc found the errors above")
    except Exception as error:
        give_up(error)
    return []


setup(
    ext_modules=engine(),
    cmdclass={"build_ext": OptionalBuild},
    packages=[*find_packages(include=["labsim*"]), "labsim.scenarios"],
    package_dir={"labsim.scenarios": "scenarios"},
    package_data={"": ["**/*"]},
    exclude_package_data={"": [*EXTENSIONS, "*.pyc"]},
)
