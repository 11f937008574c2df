"""The rows of a comparison. The manual describes their keys."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from labsim.experiments.common.skill import sizes
from labsim.plots.estimates import row_labels
from labsim.runs.plan.changes import settings_text
from labsim.wording import shortened


class MovedEnding(TypedDict):
    reason: str
    winner: str
    a_share: float
    b_share: float
    difference: float
    ci_low: float
    ci_high: float


class Comparison(TypedDict):
    a: str
    b: str
    design: NotRequired[str | None]
    change: NotRequired[str | None]
    changes: dict[str, Any]
    was: NotRequired[dict[str, Any]]
    games: int
    a_win_rate: float
    b_win_rate: float
    difference: float
    ci_low: float
    ci_high: float
    a_draw_rate: NotRequired[float]
    a_loss_rate: NotRequired[float]
    b_draw_rate: NotRequired[float]
    b_loss_rate: NotRequired[float]
    draw_difference: NotRequired[float]
    draw_ci_low: NotRequired[float]
    draw_ci_high: NotRequired[float]
    significant: bool
    verdict: str
    won_only_in_a: int
    won_only_in_b: int
    ids_won_only_in_a: list[int]
    ids_won_only_in_b: list[int]
    endings: list[MovedEnding]
    left_over: NotRequired[float]
    left_over_low: NotRequired[float]
    left_over_high: NotRequired[float]
    explanation: NotRequired[str]


def change_text(row: Mapping[str, Any]) -> str:
    """What B is: one of its differences, another design, or its keys."""
    if change := row.get("change"):
        return f"only {shortened(change, 80)}"
    return row.get("design") or settings_text(row["changes"])


def labels(rows: Sequence[Comparison], *, players: bool = True) -> list[str]:
    return row_labels(rows, "a", list(map(change_text, rows)), players=players)


def across_skill(levels: Sequence[Mapping[str, Any]], side: str) -> str:
    """The verdict of one comparison at several levels of skill."""
    way = "more" if levels[0]["difference"] > 0 else "less"
    text = {
        "holds": f"With each player, the {side} wins {way} often in B",
        "not-clear": "No player shows a clear difference",
        "depends": "The effect depends on skill",
        "unsettled": "No verdict, since the difference is clear with only some of the players",
    }[levels[0]["agreement"]]
    return f"{text}: {sizes(levels, 'difference')}."


def interval_text(row: Mapping[str, Any]) -> str:
    low, high, digits = 100 * row["ci_low"], 100 * row["ci_high"], _digits(row)
    return f"{low:+.{digits}f} to {high:+.{digits}f} points"


def size_with_interval(row: Mapping[str, Any]) -> str:
    size = f"{abs(100 * row['difference']):.{_digits(row)}f}"
    return f"by {size} points (95% interval {interval_text(row)})"


def _digits(row: Mapping[str, Any]) -> int:
    return 1 if 100 * row["ci_high"] - 100 * row["ci_low"] > 0.5 else 2
