"""The rows of a sensitivity experiment, and their groups. The manual describes their keys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NotRequired, TypeAlias, TypedDict

from labsim.runs.store.experiment_record import grouped


class CaseEnd(TypedDict):
    """One end of a case. A matchup's first row is its baseline, where the case's keys are null."""

    base: str
    scenario: str
    variant: str
    case: str | None
    end: str
    name: str
    why: str
    games: int
    us_wins: int
    us_win_rate: float
    draw_rate: NotRequired[float]
    difference: float
    difference_low: float
    difference_high: float
    significant: bool | None
    score: float
    rank: int
    contest: str
    rival: str
    favourite: str
    standing: str


Rows: TypeAlias = Sequence[CaseEnd]


def contests(rows: Rows) -> dict[str, list[Rows]]:
    """The rows of each matchup, among those that it is ranked against, by their contest's id."""
    found: dict[str, list[Rows]] = {}
    for own in grouped(rows, "base").values():
        found.setdefault(own[0]["contest"], []).append(own)
    return found


def end_name(row: CaseEnd) -> str:
    return f"{row['name']}, {row['end']}" if row["case"] else "Baseline"
