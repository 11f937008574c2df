"""What a value spells, however it was typed."""

from __future__ import annotations

import math
import numbers
import tomllib
from typing import Any

from labsim.engine.names import slug


def typed(text: str) -> Any:
    """Text as the TOML value that it spells, or else as it is."""
    text = text.strip()
    if "\n" in text or "#" in text or len(text) > 10_000:
        return text
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, int | float | str | list | dict) else text


def word(value: Any) -> str:
    """The slug of a value that could be a name; empty for a list, a table or None."""
    if isinstance(value, str):
        return slug(value)
    return slug(value) if isinstance(value, numbers.Integral) and abs(int(value)) < 10**18 else ""


def key_name(key: Any) -> str:
    """`US Posture` as `us_posture`."""
    return word(key).replace("-", "_")


def number_in(value: Any) -> float | None:
    """The finite number that a value is or spells."""
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
        return None
    try:
        number = float(value.replace("\u2212", "-") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None
