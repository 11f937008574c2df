"""The rows of a rebalance. The manual describes their keys."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from labsim.analysis.matchup_names import level_name
from labsim.wording import percent, series


class CurvePoint(TypedDict):
    difficulty: str
    target: float
    base: str
    matchup: str
    games: int
    us_wins: int
    us_win_rate: float
    ci_low: float
    ci_high: float
    reached: bool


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
    miss: NotRequired[float]
    curve: NotRequired[list[CurvePoint]]


def rates_text(row: FoundChange) -> str:
    """Such as "50.2%", or "70.4% at Basic and 49.1% at Potent"."""
    curve = {point["difficulty"]: point["us_win_rate"] for point in row.get("curve", ())}
    return curve_text(curve) or percent(row["us_win_rate"], 1)


def curve_text(rates: Mapping[str, float]) -> str:
    return series((f"{percent(p, 1)} at {level_name(at)}" for at, p in rates.items()), len(rates))
