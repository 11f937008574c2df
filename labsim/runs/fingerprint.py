"""Hashes of a user's policy, so that a run is never finished by another one than began it."""

from __future__ import annotations

import dis
import functools
import hashlib
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from labsim.runs.own_modules import is_code, is_library, own_modules

DEEPEST = 200
PLAIN = (type(None), bool, int, float, complex, str, bytes)
# Set by the interpreter or by pickling, and no part of what a class does.
BOOKKEEPING = {
    *("__abstractmethods__", "__annotations__", "__dataclass_fields__", "__dataclass_params__"),
    *("__dict__", "__doc__", "__firstlineno__", "__module__", "__slotnames__", "__weakref__"),
    "_abc_impl",
}


def text_digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]


def module_digest(module: types.ModuleType, source: str | None = None) -> str:
    """A hash of a module's text, and that of the user's own modules which it draws on."""
    own = own_modules([module], source or "")
    own.pop(module.__name__, None)
    texts = [_text(module) if source is None else source, *(each.text for each in own.values())]
    return text_digest(*sorted(texts))


def object_digest(value: object) -> str:
    """A hash of a value, or of a class with the functions and globals that its methods use.

    A notebook cell has no file to read, so code counts by its bytecode. A pickle would not do:
    it differs from one process to the next.
    """
    return text_digest(*_describe(value, {}))


def state_digest(policy: object) -> str:
    """A hash of an instance's attributes."""
    return object_digest(object.__getstate__(policy))


def _text(module: types.ModuleType) -> str:
    try:
        return Path(module.__file__ or "").read_text("utf-8-sig", errors="replace")
    except (AttributeError, OSError):
        return module.__name__


def _globals_read(code: types.CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _globals_read(constant)


def _describe(value: Any, seen: dict[int, tuple[int, object]], depth: int = 0) -> Iterator[str]:
    """`seen` numbers the objects met so far, and keeps them alive so that their ids stay theirs."""
    if isinstance(value, PLAIN):
        yield repr(value)
    elif id(value) in seen:
        yield f"@{seen[id(value)][0]}"
    elif isinstance(value, types.ModuleType):
        yield value.__name__ if is_library(value.__name__) else module_digest(value)
    elif is_code(value) and is_library(value.__module__):
        yield f"{value.__module__}.{value.__qualname__}"
    elif isinstance(value, set | frozenset):
        # A set's order differs between processes, so no member's description may rest on another's.
        yield from sorted(map(_describe_member, value))
    elif depth < DEEPEST:
        if not isinstance(value, tuple | types.CodeType):  # Python shares equal ones as it likes
            seen[id(value)] = len(seen), value
        yield "("
        for part in _parts(value):
            yield from _describe(part, seen, depth + 1)
        yield ")"


def _describe_member(value: object) -> str:
    if isinstance(value, PLAIN):
        return repr(value)
    if isinstance(value, tuple | frozenset):
        members = [*map(_describe_member, value)]
        return str(members if isinstance(value, tuple) else sorted(members))
    fields = getattr(value, "__dict__", {})
    plain = [(name, item) for name, item in fields.items() if isinstance(item, PLAIN)]
    return f"{type(value).__name__}{plain}"


def _parts(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict | types.MappingProxyType):
        return list(value.items())
    if isinstance(value, type):
        members = sorted(item for item in vars(value).items() if item[0] not in BOOKKEEPING)
        return [value.__name__, value.__bases__, members]
    if isinstance(value, types.FunctionType):
        known = value.__globals__
        names = [name for name in _globals_read(value.__code__) if not name.startswith("__")]
        used = [(name, known[name]) for name in names if name in known]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, value.__closure__, used]
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, functools.cached_property):
        return [value.func]
    try:
        if isinstance(value, types.CellType):
            return [value.cell_contents]
        if hasattr(value, "__wrapped__"):
            return [value.__wrapped__]
        reduced = value.__reduce_ex__(4)
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]
    except Exception:  # an open file, a lock: nothing that decides a move
        return [type(value).__qualname__]
