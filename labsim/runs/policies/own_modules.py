"""The user's own modules, kept apart for each policy.

Python holds one module of a name for the life of a process. So each policy from a file or module
has its own set, read afresh when it is loaded, and put into `sys.modules` only while it runs.
Libraries are shared.
"""

from __future__ import annotations

import ast
import functools
import hashlib
import importlib.metadata
import importlib.util
import linecache
import sys
import sysconfig
import threading
import types
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from typing import Any, NamedTuple

from labsim.games import GAMES

ALWAYS_SHARED = ("__main__", "__mp_main__", "debugpy", "pydev", "_pydev")
"""How the names of the running script and of debuggers' modules begin."""


class Source(NamedTuple):
    """A module's text as it was first read. A folder without an `__init__.py` has none."""

    name: str
    path: str
    text: str
    folders: tuple[str, ...] | None = None
    """Where its submodules are, if it is a package."""


class OwnModules:
    """The modules of one policy, and their importer. A pickle carries their text to a worker."""

    def __init__(self, folder: str | None = None) -> None:
        self.folder = folder
        self.sources: list[Source] = []
        self._token = uuid.uuid4().hex
        self._received = False
        self._modules: dict[str, types.ModuleType] = {}
        self._modules_in_all = 0
        installed = [entry for entry in sys.path if _is_installed(Path(entry))]
        others = [entry for entry in sys.path if entry not in installed]
        self._path = [*installed, *([folder] if folder else []), *others]
        importlib.invalidate_caches()

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self._token, self.folder, tuple(self.sources))

    def digest(self) -> str:
        """A hash of the modules' text."""
        texts = sorted((source.name, source.text) for source in self.sources)
        return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Within this, `import` sees these modules, and no other of the user's."""
        with _lock:
            before = _current
            self.switch_to(look_again=True)
            try:
                yield
            finally:
                before.switch_to(look_again=True)

    def switch_to(self, look_again: bool = False) -> None:
        """Swap these modules into `sys.modules`. It is quick if nothing was imported meanwhile."""
        global _current
        leaving, _current = _current, self
        if leaving is self:
            return
        unchanged = not look_again and len(sys.modules) == leaving._modules_in_all
        names = list(leaving._modules) if unchanged else _own_names()
        leaving._modules = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        leaving._path = sys.path[:]
        sys.modules.update(self._modules)
        sys.path[:] = self._path
        sys.meta_path[:] = [*([] if self is PROGRAM else [self]), *_finders()]
        self._modules_in_all = len(sys.modules)

    def read_ahead(self, names: Iterable[str] = ()) -> None:
        """Read these modules and all that the sources may import later, without running any."""
        waiting = [*names, *(name for source in self.sources for name in _imported(source))]
        tried = {"", *(source.name for source in self.sources)}
        for name in waiting:
            parts = name.split(".")
            for each in (".".join(parts[: end + 1]) for end in range(len(parts))):
                if each not in tried:
                    tried.add(each)
                    with suppress(OSError, SyntaxError, ValueError):
                        waiting += _imported(self._find_unimported(each))

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        source = self._source(name, _on_disk(name, path))
        if source is None:
            return None
        file = source.path if source.path.endswith(".py") else None
        spec = ModuleSpec(name, self, origin=file, loader_state=source)  # type: ignore[arg-type]
        spec.submodule_search_locations = None if source.folders is None else list(source.folders)
        spec.has_location = file is not None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        """Run the text that was read. Cached bytecode misses an edit within the same second."""
        assert module.__spec__ is not None
        _, path, text, _ = module.__spec__.loader_state
        linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
        exec(compile(text, path, "exec", dont_inherit=True), vars(module))

    def get_resource_reader(self, name: str) -> Any:
        """For `importlib.resources`, as `get_data` is for `pkgutil`."""
        return SourceFileLoader(name, sys.modules[name].__file__ or "").get_resource_reader(name)

    def get_data(self, path: str) -> bytes:
        return Path(path).read_bytes()

    def _find_unimported(self, name: str) -> Source | None:
        parent = name.rpartition(".")[0]
        folders = next((source.folders for source in self.sources if source.name == parent), None)
        if parent and folders is None:
            return None
        spec = getattr(sys.modules.get(name), "__spec__", None)
        # Asked for a dotted name, the finders would want its parent imported.
        return self._source(name, spec or _on_disk(name.rpartition(".")[2], folders))

    def _source(self, name: str, spec: ModuleSpec | None) -> Source | None:
        path = _location(spec)
        known = [source for source in self.sources if source.name == name]
        same_file = [source for source in known if source.path == path]
        if same_file or (known and (self._received or not path)):
            return (same_file or known)[0]
        if spec is None or not _is_own(name, path):
            return None
        text = importlib.util.decode_source(Path(path).read_bytes()) if spec.origin else ""
        folders = spec.submodule_search_locations
        self.sources.append(Source(name, path, text, None if folders is None else tuple(folders)))
        return self.sources[-1]


@functools.lru_cache(maxsize=64)
def _received(token: str, folder: str | None, sources: Sequence[Source]) -> OwnModules:
    """Rebuild pickled modules in a worker, once for each time that their policy was loaded."""
    modules = OwnModules(folder)
    modules.sources, modules._received = list(sources), True
    return modules


def _finders() -> list[Any]:
    return [finder for finder in sys.meta_path if not isinstance(finder, OwnModules)]


def _on_disk(name: str, folders: Sequence[str] | None) -> ModuleSpec | None:
    finders = [PathFinder] if folders is not None else _finders()
    return next(filter(None, (finder.find_spec(name, folders) for finder in finders)), None)


def _location(spec: ModuleSpec | None) -> str:
    """A module's Python file, or the folder of a package without one. Anything else has none."""
    if spec is None or spec.origin:
        return spec.origin if spec and spec.origin and spec.origin.endswith(".py") else ""
    with suppress(KeyError):
        return next(iter(spec.submodule_search_locations or ()), "")
    return ""


def _own_names() -> list[str]:
    """The user's modules that are now imported."""
    modules = dict(sys.modules)
    packages = {
        name
        for name, module in modules.items()
        if "." not in name and _is_own(name, _location(getattr(module, "__spec__", None)))
    }
    return [name for name in modules if name.partition(".")[0] in packages]


def _is_own(name: str, path: str) -> bool:
    package = name.partition(".")[0]
    if not path or package.startswith(ALWAYS_SHARED) or _is_library(name, path):
        return False
    games = (type(game).__module__.partition(".")[0] for game in GAMES.values())
    return package not in games


@functools.cache
def _is_library(name: str, path: str) -> bool:
    """Whether a module was put in its place by an installer, as with `pip install --target`."""
    file = Path(path).parent if path.endswith("__init__.py") else Path(path)
    top = [file, *file.parents][min(name.count("."), len(file.parents))]
    return _is_installed(file) or top.name in _recorded(top.parent)


def _is_installed(path: Path) -> bool:
    in_python = path.is_relative_to(sysconfig.get_path("stdlib"))
    return in_python or not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


@functools.cache
def _recorded(folder: Path) -> set[str]:
    """The files and folders in a folder that belong to installed packages."""
    packages = importlib.metadata.distributions(path=[str(folder)])
    lines = (line for each in packages for line in (each.read_text("RECORD") or "").splitlines())
    return {line.partition(",")[0].partition("/")[0] for line in lines}


def _imported(source: Source | None) -> Iterator[str]:
    """The names that a source may import. In `from a import b`, `a.b` may be no module."""
    if source is None:
        return
    package = source.name if source.folders is not None else source.name.rpartition(".")[0]
    for node in ast.walk(ast.parse(source.text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                home = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{home}.{alias.name}" for alias in node.names)


PROGRAM = OwnModules()
"""The modules of the script or notebook itself, which a policy given as an object uses."""
_current = PROGRAM
_lock = threading.RLock()
