"""Choose between the compiled engine and its Python source.

The compiled library's name carries a hash of the sources. After an edit the stale build is simply
not found, and the edited `.py` files run. So they do if the build is there but cannot be loaded.
`setup.py` reads this file too, so it imports nothing from labsim until `select_engine` is called.
"""

import hashlib
import os
import sys
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

ROOT = Path(__file__).parent
SHARED = "labsim.core.fast"
"""The compiled package that every game builds on."""
PATTERNS = (
    "/".join([*SHARED.split(".")[1:], "*.py"]),
    "games/*/rules/**/*.py",
    "games/*/events/*.py",
    "games/*/players/**/*.py",
    "games/*/logs/*.py",
)
SOURCES = [
    path
    for pattern in PATTERNS
    for path in sorted(ROOT.glob(pattern), key=Path.as_posix)
    if path.name != "__init__.py"
]


def digest(paths: list[Path]) -> str:
    """A hash of some text files, the same whichever line endings they have."""
    text = b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)
    return hashlib.sha256(text).hexdigest()[:12]


GROUP = f"labsim_{digest(SOURCES)}"
LIBRARY = ROOT.parent / f"{GROUP}__mypyc{EXTENSION_SUFFIXES[0]}"
INTERPRETED_BY_CHOICE = os.getenv("LABSIM_INTERPRETED") == "1"
SLOWER = "the same results, about 140 times slower, and 400 with `expert`"
QUICKER = "In Labyrinth, --us heuristic plays far more quickly."
COMPILED = False
"""Whether the compiled engine has been loaded."""
FAILED = False
"""Whether there is a compiled engine that could not be loaded."""


def select_engine() -> None:
    """Load the compiled engine, or else hide labsim's extension modules from `import`."""
    global COMPILED, FAILED
    if not INTERPRETED_BY_CHOICE and LIBRARY.exists():
        try:
            _load_library()
        except Exception as error:
            FAILED = True
            _warn(error)
        else:
            COMPILED = True
            return
    _use_sources()


def _load_library() -> None:
    for source in SOURCES:
        # Python would import the source in its place, and the two engines cannot be mixed.
        source.with_suffix(EXTENSION_SUFFIXES[0]).stat()
    spec = spec_from_file_location(f"{GROUP}__mypyc", LIBRARY)
    assert spec is not None
    assert spec.loader is not None
    library = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(library)
    # The version of librt is checked only when a module that uses it is imported.
    import_module(f"{SHARED}.pile")


def _warn(error: Exception) -> None:
    """Worker processes inherit the variable, and do not say it again."""
    if not os.getenv("_LABSIM_WARNED"):
        os.environ["_LABSIM_WARNED"] = "1"
        print(
            f"labsim's compiled engine could not be loaded ({error}), so it is running "
            f"interpreted: {SLOWER}. {QUICKER} "
            "Install labsim again (in a clone: pip install -e .).",
            file=sys.stderr,
        )


def _use_sources() -> None:
    """Forget what a failed load has imported, and find only `.py` files from now on."""
    for name in [name for name in sys.modules if name.startswith(SHARED)]:
        del sys.modules[name]
    for path in [path for path in sys.path_importer_cache if Path(path).is_relative_to(ROOT)]:
        del sys.path_importer_cache[path]
    sys.path_hooks.insert(0, _sources_only)


def _sources_only(path: str) -> FileFinder:
    if not Path(path).is_relative_to(ROOT):
        raise ImportError
    return FileFinder(path, (SourceFileLoader, [".py"]))
