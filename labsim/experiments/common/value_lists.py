"""Keys with several values each, as `--vary` and `--lever` take them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from labsim.errors import BadInput
from labsim.input.problems import quoted
from labsim.input.spelling import check_signs, typed
from labsim.runs.limits import MAX_MATCHUPS, listed

Values: TypeAlias = Mapping[str, Any] | str | Iterable[str | Mapping[str, Any]] | None
"""Keys with the values of each, or texts such as `prestige=4..9`."""

RANGE = re.compile(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})(?:\s*:\s*(\d{1,9}))?")
FORMS = "KEY=4..9, KEY=0..10:2 or KEY=a,b,c"


def keyed_values(asked: Any) -> dict[str, list[Any]]:
    """From a table of keys, or from `KEY=VALUES` texts."""
    found: dict[str, list[Any]] = {}
    for entry in listed(asked):
        for key, values in _entries(entry):
            if key in found:
                raise BadInput(f"{key} is given twice; list its values once, as {key}=a,b,c")
            found[key] = _values(values)
            check_signs(found[key])
            if not found[key]:
                raise BadInput(f"{key} has no values; write {FORMS}")
    return found


def _entries(entry: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(entry, Mapping):
        for key, values in entry.items():
            if isinstance(values, Mapping):
                yield from _entries(values, f"{prefix}{key}.")
            else:
                yield f"{prefix}{key}", values
        return
    key, equals, values = entry.partition("=") if isinstance(entry, str) else ("", "", "")
    if not equals or not key.strip():
        raise BadInput(f"{quoted(entry)} names no key and values; write {FORMS}")
    yield key.strip(), values


def _values(values: Any) -> list[Any]:
    if not isinstance(values, str):
        return listed(values.tolist() if hasattr(values, "tolist") else values)
    if isinstance(whole := typed(values), list):
        return whole
    return listed(value for part in _parts(values) for value in _expand(part))


def _parts(text: str) -> list[str]:
    """Commas divide values, except within brackets and among a policy's settings."""
    parts: list[str] = []
    for piece in text.split(","):
        last = parts[-1] if parts else ""
        is_open = sum(map(last.count, "[{")) > sum(map(last.count, "]}"))
        if is_open or (":" in last and re.fullmatch(r"[\w\s-]+=[^:]*", piece)):
            parts[-1] += f",{piece}"
        elif piece.strip():
            parts.append(piece.strip())
    return parts


def _expand(part: str) -> range | list[Any]:
    if not (found := RANGE.fullmatch(part)):
        if re.fullmatch(r"[\d\s.:+-]*\.\.[\d\s.:+-]*", part):
            raise BadInput(f"{quoted(part)} is not a range of whole numbers; write {FORMS}")
        return [typed(part)]
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if not step or abs(last - first) // step >= MAX_MATCHUPS:
        raise BadInput(f"{part} must make from 1 to {MAX_MATCHUPS:,} values")
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
