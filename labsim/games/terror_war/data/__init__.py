"""The components as data: the map, the counters, the tables and the rulebook's numbers."""

import tomllib
from pathlib import Path
from typing import Any, Final

FOLDER: Final = Path(__file__).parent

FILE: Final[dict[str, Any]] = tomllib.loads((FOLDER / "components.toml").read_text("utf-8"))
"""As it is written, with its sources and notes."""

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
