"""Keys as TOML that is laid out as a person would write it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomlkit

WIDTH = 100


def laid_out(keys: Mapping[str, Any], heading: str = "") -> str:
    """A table of tables gets a heading for each. All else is inline, a long list an item a line."""
    tables = {k: v for k, v in keys.items() if isinstance(v, Mapping) and "." not in heading}
    if heading and len(tables) < len(keys):
        tables = {}
    lines = [f"[{heading}]"] if heading and not tables else []
    for key in (key for key in keys if key not in tables):
        lines.append(f"{_key(key)} = {_wrapped(keys[key], len(key) + 3, '')}")
    parts = ["".join(f"{line}\n" for line in lines)]
    parts += (laid_out(v, f"{heading}.{_key(k)}".lstrip(".")) for k, v in tables.items())
    return "\n".join(filter(None, parts))


def inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def _wrapped(value: Any, used: int, indent: str) -> str:
    """TOML allows a line to break only within a list."""
    if used + len(line := inline(value)) <= WIDTH:
        return line
    if isinstance(value, Mapping):
        pairs = (f"{_key(k)} = {_wrapped(v, WIDTH, indent)}" for k, v in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple) and any(isinstance(item, Mapping) for item in value):
        deeper = f"{indent}  "
        items = "".join(f"{deeper}{_wrapped(item, len(deeper) + 1, deeper)},\n" for item in value)
        return f"[\n{items}{indent}]"
    return line


def _key(key: str) -> str:
    return f'"{key}"' if key.isdecimal() else tomlkit.key(key).as_string()
