"""A study's numbers and lists as people give them, and their limits."""

from __future__ import annotations

import numbers
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from labsim.engine.errors import BadInput

MAX_MATCHUPS = 10_000
MAX_GAMES = 2_000_000_000
MAX_SEED = 2**63 - 1
MAX_JOBS = 1024
MAX_SAMPLES = 100_000
PROBLEMS_SHOWN = 30
WHOLE = re.compile(r"[+-]?(\d{1,30}|\d{1,3}([, _]\d{3}){1,9})")


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """`value` as an integer in range. `"10,000"` and `1e4` count; `True` does not."""
    number: Any = None
    if isinstance(value, str) and WHOLE.fullmatch(value.strip()):
        number = int(re.sub("[, _]", "", value.strip()))
    elif isinstance(value, str) and re.fullmatch(r"\d{1,9}(\.\d{1,9})?([eE]\d)?", value.strip()):
        return whole_number(key, float(value), low, high)
    elif isinstance(value, numbers.Real) and not isinstance(value, bool) and value % 1 == 0:
        number = round(value)
    if number is None or not low <= number <= high:
        shown = value if number is None else number
        raise BadInput(f"{key}: expected a whole number from {low} to {high:,}, not {shown!r}")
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


def count(number: int, noun: str) -> str:
    """`1 game`, `2,000 games`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Problems:
    """Collects what is wrong with an input, so that it can all be reported at once."""

    def __init__(self, source: str | None = None) -> None:
        self.source = source
        self.found: dict[str, None] = {}

    def add(self, problem: str) -> None:
        self.found[problem] = None

    @contextmanager
    def catching(self, key: str | None = None) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.add(f"{key}: {error}" if key else str(error))

    def report(self) -> None:
        """Raise `BadInput` if anything was found."""
        if not self.found:
            return
        problems = list(self.found)
        prefix = f"{self.source}: " if self.source else ""
        if len(problems) == 1:
            raise BadInput(prefix + problems[0])
        raise BadInput(f"{prefix}{len(problems)} problems\n{bullets(problems)}")


def bullets(items: list[str], most: int = PROBLEMS_SHOWN) -> str:
    lines = ["  - " + item.replace("\n", "\n    ") for item in items[:most]]
    if len(items) > most:
        lines.append(f"  ... and {len(items) - most:,} more")
    return "\n".join(lines)
