"""Reading the rows of a sensitivity experiment: their groups, and what they show in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from labsim.analysis.scores import SCORING
from labsim.engine.phrases import count

Rows: TypeAlias = Sequence[Mapping[str, Any]]

BASELINE = "Baseline"


def by_base(rows: Rows) -> dict[str, Rows]:
    """For each matchup as it stands, its own row and then those of the cases' ends."""
    found: dict[str, list[Mapping[str, Any]]] = {}
    for row in rows:
        found.setdefault(row["base"], []).append(row)
    return dict(found)


def contests(rows: Rows) -> dict[str, list[Rows]]:
    """The groups of `by_base` that are ranked against each other, by their contest's id."""
    found: dict[str, list[Rows]] = {}
    for own in by_base(rows).values():
        found.setdefault(own[0]["contest"], []).append(own)
    return found


def end_name(row: Mapping[str, Any]) -> str:
    return f"{row['name']}, {row['end']}" if row["case"] else BASELINE


def extremes(own: Rows) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
    """The rows of one matchup with its lowest and its highest win rate."""
    low, high = (pick(own, key=lambda row: row["us_win_rate"]) for pick in (min, max))
    return low, high


def spread_told(own: Rows, side: str) -> str:
    """What the cases do to one matchup. It begins in lower case."""
    (base, *ends), (low, high) = own, extremes(own)
    games, cases = count(base["games"], "game"), count(len({row["case"] for row in ends}), "case")
    if not high["us_wins"]:
        told = f"the {side} wins none of {games}, as it stands or in any of {cases}."
    else:
        least, most = (f"{row['us_win_rate']:.1%} ({end_name(row)})" for row in (low, high))
        clear = sum(row["significant"] for row in ends)
        told = (
            f"the {side} wins {base['us_win_rate']:.1%} of {games} as it stands. Over {cases} that "
            f"runs from {least} to {most}; the change is clear at {clear or 'none'} of their "
            f"{count(len(ends), 'end')}."
        )
    if "draw_rate" in base:
        drawn = [row["draw_rate"] for row in own]
        told += (
            f" Draws, {drawn[0]:.1%} as it stands, run from {min(drawn):.1%} to {max(drawn):.1%}."
        )
    return told


def choice_told(contest: list[Rows]) -> str:
    """Whether the best of some rivals stays the best. It begins in lower case."""
    baseline, *ends = zip(*contest, strict=True)
    tied = sum(row["rank"] == 1 for row in baseline) > 1
    doubt = ", but shares that place" if tied else ", but that may be luck"
    sure = ", beyond luck" if baseline[0]["standing"] == "holds" else doubt
    seen = Counter(trial[0]["standing"] for trial in ends)
    told = (
        f"“{baseline[0]['favourite']}” has the best score in the baseline{sure}. It is "
        f"clearly the best at {seen['holds'] or 'none'} of the cases' {count(len(ends), 'end')}"
    )
    told += f", and at {seen['unclear']} it is too close to call." if seen["unclear"] else "."
    upsets = [
        f"{end_name(trial[0])} (by “{min(trial, key=lambda row: row['rank'])['rival']}”)"
        for trial in ends
        if trial[0]["standing"] == "overturned"
    ]
    return f"{told} It is clearly beaten at {'; '.join(upsets) or 'none'}."


def notes(rows: Rows, side: str) -> list[str]:
    found = contests(rows)
    told = [
        f"{name}: {choice_told(each) if len(each) > 1 else spread_told(each[0], side)}"
        for name, each in found.items()
    ]
    scored = "draws" in rows[0] and any(len(each) > 1 for each in found.values())
    return [*told, SCORING] if scored else told
