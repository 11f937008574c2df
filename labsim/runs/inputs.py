"""A study's numbers and lists as people give them, and their limits."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from labsim.engine.errors import BadInput
from labsim.engine.kinds import Share, Whole, attempt
from labsim.engine.problems import Problem, refuse
from labsim.games.scenarios import parse_setting

MAX_MATCHUPS = 10_000
MAX_GAMES = 2_000_000_000
MAX_TRIALS = 1_000_000
"""Games of one candidate in `train`, or of one move in `advise`."""
MAX_SEED = 2**63 - 1
MAX_JOBS = 1024
MAX_SAMPLES = 100_000
PROBLEMS_SHOWN = 30
PRECISION = Share(0.0001, 0.25)


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """An argument as an integer in range. `"10,000"` and `1e4` count; `True` does not."""
    problems: list[Problem] = []
    number = attempt(Whole(low, high), value, key, problems)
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


def changes_of(changes: Any) -> dict[str, Any]:
    """Scenario keys from a table, or from `KEY=VALUE` texts."""
    if isinstance(changes, Mapping):
        return dict(changes)
    settings: dict[str, Any] = {}
    for key, value in (parse_setting(str(text)) for text in listed(changes)):
        if settings.setdefault(key, value) != value:
            raise BadInput(f"{key} is set twice; to try several values, use variants or a sweep")
    return settings


def as_typed(value: object) -> str:
    """A value as it would follow `--set KEY=`."""
    if isinstance(value, Mapping):
        return f"{{{','.join(f'{key}={_in_toml(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_in_toml, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _in_toml(value: object) -> str:
    return json.dumps(value) if isinstance(value, str) else as_typed(value)


def count(number: int, noun: str) -> str:
    """`1 game`, `2,000 games`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def bullets(items: list[str], most: int = PROBLEMS_SHOWN) -> str:
    lines = ["  - " + item.replace("\n", "\n    ") for item in items[:most]]
    if len(items) > most:
        lines.append(f"  ... and {len(items) - most:,} more")
    return "\n".join(lines)
