"""Compile the engine with mypyc. Where that fails the install goes on, interpreted."""

import os
import runpy
import shutil
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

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
HOT_SOURCE = os.path.join("build", "hot.c")
# Each where the compiler takes it. Polars needs a processor with popcnt too.
HOT_FLAGS = ["/O2"] if WINDOWS else ["-O2", "-fno-plt", "-mpopcnt", *MORE_INLINING, *FEWER_BRANCHES]
EXTENSIONS = ("*.so", "*.pyd")
NOT_COMPILED = """
labsim: the engine could not be compiled ({error}).
It will run interpreted: the same results, many times slower.
Install a C compiler and Python's headers, then install labsim again.
"""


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

    def build_extension(self, extension):
        """Compile the library's glue and its hot functions side by side, each in its own way."""

        def compile_with(sources, flags):
            return self.compiler.compile(
                sources,
                self.build_temp,
                include_dirs=extension.include_dirs,
                extra_postargs=[*extension.extra_compile_args, *filter(takes, flags)],
            )

        if extension.name.endswith("__mypyc"):
            with ThreadPoolExecutor(2 if self.parallel else 1) as pool:
                hot, glue = pool.map(
                    compile_with, ([HOT_SOURCE], extension.sources), (HOT_FLAGS, [])
                )
            extension.sources, extension.extra_objects = [], hot + glue
        super().build_extension(extension)


def remove_engine(folders):
    for folder in folders:
        for pattern in EXTENSIONS:
            for file in [*folder.glob(f"labsim_{pattern}"), *folder.glob(f"labsim/**/{pattern}")]:
                file.unlink()


def give_up(error):
    print(NOT_COMPILED.format(error=error), file=sys.stderr)


def try_compiler(*flags):
    """Raise if there is none, before mypyc spends a minute writing C."""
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


def tighten_c():
    (source,) = Path("build").glob("__native_*.c")
    glue, hot = runpy.run_path("tighten_c.py")["tighten"](source.read_text("utf-8"))
    source.write_text(glue, "utf-8")
    Path(HOT_SOURCE).write_text(hot, "utf-8")


def mypyc_extensions():
    from mypyc.build import mypycify

    loader = runpy.run_path(str(Path("labsim", "_loader.py")))
    sources = [path.as_posix() for path in loader["SOURCES"]]
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify(
        [*options, *sources], group_name=loader["GROUP"], opt_level="1", debug_level="0"
    )
    tighten_c()
    if not WINDOWS:
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *GCC_FLAGS]
    return extensions


def engine():
    if not BUILDING.intersection(sys.argv):
        return []
    shutil.rmtree("build", ignore_errors=True)  # whatever an earlier build left would be packed
    if os.getenv("LABSIM_INTERPRETED") == "1":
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
