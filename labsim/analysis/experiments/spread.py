"""Reading the rows of a sensitivity experiment: their groups, and what they show in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from labsim.analysis.scores import SCORING
from labsim.runs.inputs import count

Rows: TypeAlias = Sequence[Mapping[str, Any]]

BASELINE = "Baseline"


def by_base(rows: Rows) -> dict[str, Rows]:
    """For each matchup as it stands, its own row and then those of the cases' ends."""
    found: dict[str, list[Mapping[str, Any]]] = {}
    for row in rows:
        found.setdefault(row["base"], []).append(row)
    return dict(found)


def contests(rows: Rows) -> list[list[Rows]]:
    """Those groups of `by_base` together that differ only in the first side's policy."""
    found: dict[object, list[Rows]] = {}
    for own in by_base(rows).values():
        keys = list(own[0])
        setting = (
            own[0][key] for key in keys[: keys.index("base")] if key not in ("matchup", "us")
        )
        found.setdefault(tuple(setting), []).append(own)
    return list(found.values())


def end_name(row: Mapping[str, Any]) -> str:
    return f"{row['name']}, {row['end']}" if row["case"] else BASELINE


def place(contest: list[Rows]) -> str:
    """The parts of their ids that some rival policies share."""
    first, *others = (own[0]["base"].split("/") for own in contest)
    return "/".join(part for part in first if all(part in other for other in others))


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
            f"the {side} wins {base['us_win_rate']:.1%} of {games} as it stands, and over {cases} "
            f"from {least} to {most}. The change is clear at {clear or 'none'} of their "
            f"{count(len(ends), 'end')}."
        )
    if "draw_rate" in base:
        drawn = [row["draw_rate"] for row in own]
        told += f" Draws are {drawn[0]:.1%}, and from {min(drawn):.1%} to {max(drawn):.1%}."
    return told


def choice_told(contest: list[Rows]) -> str:
    """Whether the best of some rival policies stays the best. It begins in lower case."""
    baseline, *ends = zip(*contest, strict=True)
    favourite, tied = baseline[0]["favourite"], sum(row["rank"] == 1 for row in baseline)
    best = f"“{favourite}” has the best score as it stands"
    if baseline[0]["standing"] == "holds":
        told = f"{best}, clearly so."
    else:
        told = f"{best}, but {'it shares that place' if tied > 1 else 'that may be luck'}."
    seen = Counter(trial[0]["standing"] for trial in ends)
    told += (
        f" Of the cases' {count(len(ends), 'end')}, it is clearly the best at {seen['holds']} and "
        f"clearly beaten at {seen['overturned']}; {seen['unclear']} are too close to call."
    )
    upsets = [
        f"{end_name(trial[0])} (“{min(trial, key=lambda row: row['rank'])['us']}”)"
        for trial in ends
        if trial[0]["standing"] == "overturned"
    ]
    return f"{told} It is beaten at: {'; '.join(upsets)}." if upsets else told


def notes(rows: Rows, side: str) -> list[str]:
    found = contests(rows)
    told = [
        f"{place(each)}: {choice_told(each) if len(each) > 1 else spread_told(each[0], side)}"
        for each in found
    ]
    scored = "draws" in rows[0] and any(len(each) > 1 for each in found)
    return [*told, SCORING] if scored else told
