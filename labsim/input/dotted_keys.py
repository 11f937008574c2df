"""Nested tables, and the dotted keys that reach into them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any


def nested(keys: Mapping[Any, Any]) -> dict[Any, Any]:
    """A copy with dotted keys opened out into tables. Of two values for a key, the later stands."""
    top: dict[Any, Any] = {}
    for key, value in keys.items():
        *path, last = key.split(".", 8) if isinstance(key, str) else [key]
        table = top
        for part in path:
            inner = table.get(part)
            inner = table[part] = dict(inner) if isinstance(inner, Mapping) else {}
            table = inner
        table[last] = merged(table.get(last), value)
    return top


def value_at(table: Any, key: str) -> Any:
    """What nested tables hold under a dotted key, or None."""
    for part in key.split("."):
        table = table.get(part) if isinstance(table, Mapping) else None
    return table


def merged(below: Any, above: Any) -> Any:
    """Tables merge key by key, and anything else replaces. Neither argument is changed."""
    if not (isinstance(below, Mapping) and isinstance(above, Mapping)):
        return above
    return {**below, **{key: merged(below.get(key), value) for key, value in above.items()}}


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value under its dotted key. A list, or an empty table, is one value."""
    for key, value in table.items():
        if isinstance(value, Mapping) and value:
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def differing(old: Mapping[str, Any], new: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """The dotted keys whose values differ, each with the new one: None where there is none."""
    found: dict[str, Any] = {}
    for key in {**new, **old}:
        before, after = (None if (value := each.get(key)) == {} else value for each in (old, new))
        if isinstance(after, Mapping):
            below = before if isinstance(before, Mapping) else {}
            found |= differing(below, after, f"{prefix}{key}.")
        elif before != after:
            found[f"{prefix}{key}"] = after
    return found


def patched(table: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A copy with these dotted keys set. None takes a key out, and a table that it leaves empty."""
    result = dict(table)
    for dotted, value in changes.items():
        key, _, rest = dotted.partition(".")
        if rest:
            inner = result.get(key)
            value = patched(inner if isinstance(inner, Mapping) else {}, {rest: value}) or None
        if value is None:
            result.pop(key, None)
        else:
            result[key] = value
    return result
