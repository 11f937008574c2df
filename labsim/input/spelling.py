"""Reading a typed value as TOML, as a name or as a number."""

from __future__ import annotations

import json
import math
import numbers
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from labsim.errors import BadInput
from labsim.input.names import sign_fault, slug


def typed(text: str) -> Any:
    """Parse text as a TOML value, or as JSON, which has `null`. Other text is returned as it is."""
    text = text.strip()
    if "\n" not in text and "#" not in text and len(text) <= 10_000:
        with suppress(ValueError, RecursionError):
            value = tomllib.loads(f"value = {text}")["value"]
            return value if isinstance(value, int | float | str | list | dict) else text
    with suppress(ValueError, RecursionError):
        return json.loads(text, parse_constant=str)
    return text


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


def check_signs(values: Iterable[Any]) -> None:
    """Refuse a name with a minus in front, among values that may be negative numbers."""
    if fault := sign_fault(v for v in values if isinstance(v, str) and number_in(v) is None):
        raise BadInput(fault)
