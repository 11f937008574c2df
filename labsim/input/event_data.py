"""Looking into an event's data, once `event_grammar` has read it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from labsim.input.allowed_values import span


def faces(key: str) -> range:
    """The faces that a key of a roll's table stands for."""
    return range(int(key[0]), int(key[-1]) + 1)


def listed(value: Any) -> list[Any]:
    """A word's value as a list, whether or not it was written as one."""
    return value if isinstance(value, list) else [value]


def branches(entry: Mapping[str, Any]) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """The lists of effects within an entry, each with its dotted key."""
    yield from ((f"roll.{key}", effects) for key, effects in entry.get("roll", {}).items())
    yield from ((name, entry[name]) for name in ("then", "else") if name in entry)


def entries(effects: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Every entry of a list of effects, and of the lists within it."""
    for entry in effects:
        yield entry
        for _, inner in branches(entry):
            yield from entries(inner)


def with_settings(data: Any, settings: Mapping[str, int]) -> Any:
    """A printed event's data, with a number for each `$name` or `-$name`."""
    if isinstance(data, list):
        return [with_settings(item, settings) for item in data]
    if isinstance(data, dict):
        table = {}
        for written, item in data.items():
            key = str(with_settings(written, settings))
            low, high = span(key) or (0, 1)
            if low <= high:  # A setting may leave a range with no face, as in 7..6.
                table[str(low) if low == high else key] = with_settings(item, settings)
        return table
    if not isinstance(data, str) or "$" not in data:
        return data
    text = re.sub(r"(-?)\$(\w+)", lambda m: str(int(f"{m[1]}1") * settings[m[2]]), data)
    return int(text) if re.fullmatch(r"-?\d+", text) else text
