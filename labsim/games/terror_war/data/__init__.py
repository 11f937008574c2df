"""The components as data: the map, the counters, the tables and the rulebook's numbers."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

FOLDER: Final = Path(__file__).parent

FILE: Final[dict[str, Any]] = tomllib.loads((FOLDER / "components.toml").read_text("utf-8"))
"""As it is written, with its sources and notes."""

ASSUMED: Final = "assumed"

DIFFICULTIES: Final = tuple(f"rung-{rung}" for rung in FILE["ladder"])
DEFAULT_DIFFICULTY: Final = "rung-4"

STRATEGIES: Final = (
    "axis-of-evil",
    "total-war",
    "small-axis",
    "withdrawal",
    "freedom-fighters",
    "global-posture",
)
"""The ids of Strategies 1 to 6."""


def source_of(record: Mapping[str, Any], field: str) -> str | None:
    """The source that a record of the file gives for one of its fields."""
    value = record.get(field)
    if isinstance(value, Mapping) and "value" in value:
        return source_of(value, "value")
    source: str | None = record.get("source_of", {}).get(field, record.get("source"))
    return source
