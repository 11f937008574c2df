"""A study's numbers and lists as people give them, and their limits."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from labsim.errors import BadInput
from labsim.input.field_types import Integer, Share, attempt
from labsim.input.names import sign_fault
from labsim.input.problems import Problem, refuse

MAX_MATCHUPS = 10_000
MAX_GAMES = 2_000_000_000
MAX_TRIALS = 1_000_000
"""Games of one candidate in `train`, or of one move in `advise`."""
MAX_SEED = 2**63 - 1
MAX_JOBS = 1024
MAX_SAMPLES = 100_000
PRECISION = Share(0.0001, 0.25)


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """An argument as an integer in range. `"10,000"` and `1e4` count; `True` does not."""
    problems: list[Problem] = []
    number = attempt(Integer(low, high), value, key, problems)
    refuse(problems)
    return int(number)


def listed(value: Any) -> list[Any]:
    """One value or several as a list; None as an empty one."""
    if value is None:
        return []
    if isinstance(value, str | bytes | os.PathLike | Mapping) or not isinstance(value, Iterable):
        return [value]
    values = []
    for item in value:
        values.append(item)
        if len(values) > MAX_MATCHUPS:
            raise BadInput(f"too many values: a study holds at most {MAX_MATCHUPS:,} matchups")
    return values


def list_fault(value: Any) -> str:
    """Why this will not do for an option that takes a list; empty if it will, or is None."""
    entries = list(value) if isinstance(value, Mapping) else listed(value)
    texts = [entry for entry in entries if isinstance(entry, str)]
    if value is not None and len(entries) == sum(not text.strip(" ,\t") for text in texts):
        return "the list is empty; name at least one, or leave it out"
    names = [part for text in texts for part in ([text] if "=" in text else text.split(","))]
    return "" if isinstance(value, Mapping) else sign_fault(names)


def some(key: str, value: Any) -> list[Any]:
    """As `listed`, for an option whose default must not stand in for a list that names nothing."""
    entries = listed(value)
    if value is not None and (
        fault := list_fault(value if isinstance(value, Mapping) else entries)
    ):
        raise BadInput(f"{key}: {fault}")
    return entries
