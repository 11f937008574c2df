"""The rows of a rebalance. The manual describes their keys."""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict


class FoundChange(TypedDict):
    base: str
    matchup: str
    changes: dict[str, Any]
    description: str
    size: float
    games: int
    us_wins: int
    us_win_rate: float
    ci_low: float
    ci_high: float
    draw_rate: NotRequired[float]
    reached: bool
