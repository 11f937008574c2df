"""Choose between the compiled engine and its Python source.

The compiled library's name carries a hash of the sources. After an edit the stale build is simply
not found, and the edited `.py` files run. `setup.py` reads this file too, so it imports nothing
from labsim.
"""

import hashlib
import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).parent
PATTERNS = (
    "engine/fast/*.py",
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
INTERPRETED_BY_CHOICE = os.getenv("LABSIM_INTERPRETED") == "1"
COMPILED = not INTERPRETED_BY_CHOICE and find_spec(f"{GROUP}__mypyc") is not None


def _sources_only(path: str) -> FileFinder:
    if not Path(path).is_relative_to(ROOT):
        raise ImportError
    return FileFinder(path, (SourceFileLoader, [".py"]))


def select_engine() -> None:
    """Hide labsim's extension modules from `import`, unless the compiled engine is in use."""
    if not COMPILED:
        sys.path_hooks.insert(0, _sources_only)
        sys.path_importer_cache.pop(str(ROOT), None)
