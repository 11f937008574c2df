"""The user's own modules that a policy draws on: they count in its hash, and travel with it."""

from __future__ import annotations

import ast
import functools
import importlib.util
import linecache
import site
import sys
import sysconfig
import types
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from labsim._loader import ROOT


@dataclass(frozen=True)
class Source:
    path: str
    text: str
    is_package: bool


def own_modules(modules: Iterable[types.ModuleType], text: str = "") -> dict[str, Source]:
    """By name, these modules and all that they or `text` import or hold, libraries aside.

    Nothing is imported to find them. A module without a Python file of its name is left out.
    """
    found: dict[str, Source] = {}
    waiting = [*_imported(text, "")]
    for module in modules:
        if not is_library(module.__name__):
            waiting += [module.__name__, *_held(module)]
    seen: set[str] = set()
    while waiting:
        name = waiting.pop()
        if not name or name in seen or name == "__main__":
            continue
        seen.add(name)
        if (source := _source(name)) is None:
            continue
        found[name] = source
        parent = name.rpartition(".")[0]
        waiting += [parent, *_imported(source.text, name if source.is_package else parent)]
        waiting += _held(sys.modules[name]) if name in sys.modules else ()
    return dict(sorted(found.items()))


def is_library(name: str | None) -> bool:
    """Whether an imported module is Python's, labsim's or an installed package's."""
    if name is None or name in sys.builtin_module_names:
        return True
    file = getattr(sys.modules.get(name), "__file__", None)
    return name != "__main__" and isinstance(file, str) and _in_library(file)


def is_code(value: object) -> bool:
    return isinstance(value, type | types.FunctionType | types.BuiltinFunctionType)


class Importer:
    """In `sys.meta_path`, it imports modules from their text, on a machine that lacks the files."""

    def __init__(self) -> None:
        self.sources: Mapping[str, Source] = {}

    def serve(self, sources: Mapping[str, Source]) -> None:
        """Serve these from now on, in place of any modules of their names."""
        for name in {*self.sources, *sources}:
            sys.modules.pop(name, None)
        self.sources = sources
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.sources:
            return None
        is_package = self.sources[name].is_package
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        source = self.sources[module.__name__]
        run_text(module, source.path, source.text)


def run_text(module: types.ModuleType, path: str, text: str) -> None:
    """Fill a module from a file's text, whose lines tracebacks then show."""
    module.__file__ = path
    linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
    exec(compile(text, path, "exec", dont_inherit=True), vars(module))


@functools.cache
def _library_folders() -> tuple[Path, ...]:
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return (ROOT, *map(Path, folders))


def _in_library(path: str) -> bool:
    return any(Path(path).is_relative_to(folder) for folder in _library_folders())


def _held(module: types.ModuleType) -> Iterator[str]:
    for value in list(vars(module).values()):
        if isinstance(value, types.ModuleType):
            yield value.__name__
        else:
            yield (value if is_code(value) else type(value)).__module__


def _imported(text: str, package: str) -> Iterator[str]:
    """Whatever an import statement may mean: `from a import b` names a module or a value."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level <= len(package.split(".")):
                with suppress(ImportError):
                    home = "." * node.level + (node.module or "")
                    home = importlib.util.resolve_name(home, package)
                    yield from (home, *(f"{home}.{alias.name}" for alias in node.names))


def _spec(name: str) -> ModuleSpec | None:
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    parent, _, last = name.rpartition(".")
    if not parent:
        return None if name in sys.builtin_module_names else PathFinder.find_spec(name)
    folders = getattr(_spec(parent), "submodule_search_locations", None)
    return PathFinder.find_spec(last, list(folders)) if folders else None


def _source(name: str) -> Source | None:
    spec = _spec(name)
    if spec is None:
        return None
    folders = list(spec.submodule_search_locations or ())
    if spec.origin is None and folders and not _in_library(folders[0]):
        return Source(folders[0], "", True)  # a folder without an __init__.py
    if not (spec.origin or "").endswith(".py") or _in_library(spec.origin or ""):
        return None
    try:
        text = importlib.util.decode_source(Path(spec.origin or "").read_bytes())
    except (OSError, SyntaxError, ValueError):
        return None
    return Source(spec.origin or "", text, bool(folders))
