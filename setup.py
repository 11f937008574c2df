"""Compile the engine with mypyc. Without a C compiler the install goes on, interpreted."""

import os
import re
import runpy
import shutil
import sys
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

BUILDING = {"bdist_wheel", "build", "build_ext", "develop", "editable_wheel", "install"}
# Inline across the engine's modules, and never fuse floating-point operations (they round apart).
GCC_FLAGS = ["-ffp-contract=off", "-fvisibility=hidden", "-Wno-error"]
NO_COMPILER = """
labsim: the engine could not be compiled ({error}).
It will run interpreted: the same results, many times slower.
Install a C compiler and Python's headers, then install labsim again.
"""


class OptionalBuild(build_ext):
    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(NO_COMPILER.format(error=error), file=sys.stderr)
            self.extensions[:] = []


def drop_tracebacks():
    """mypyc follows every call with code that adds a line to a traceback.

    Without it the C compiler inlines far more, and a game's end unwinds at once. Errors still
    propagate; LABSIM_INTERPRETED=1 shows where they come from.
    """
    for path in Path("build").glob("__native_*.c"):
        code = path.read_text("utf-8")
        path.write_text(re.sub(r"(?m)^ *CPy_AddTraceback\(.*\);$", "", code), "utf-8")


def engine():
    if not BUILDING.intersection(sys.argv) or os.getenv("LABSIM_INTERPRETED") == "1":
        return []
    from mypyc.build import mypycify

    shutil.rmtree("build", ignore_errors=True)
    for stale in Path().glob("labsim_*__mypyc.*"):
        stale.unlink()
    loader = runpy.run_path(str(Path("labsim", "_loader.py")))
    sources = [path.as_posix() for path in loader["SOURCES"]]
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify(
        [*options, *sources], group_name=loader["GROUP"], opt_level="2", debug_level="0"
    )
    drop_tracebacks()
    if os.name != "nt":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *GCC_FLAGS]
    return extensions


setup(
    ext_modules=engine(),
    cmdclass={"build_ext": OptionalBuild},
    packages=[*find_packages(include=["labsim*"]), "labsim.scenarios"],
    package_dir={"labsim.scenarios": "scenarios"},
    package_data={"": ["py.typed", "**/*.toml", "**/*.html", "**/*.css", "**/*.json"]},
)
