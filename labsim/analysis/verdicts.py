"""Which side a matchup favours: only what the intervals bear out, at every level of skill."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from labsim.analysis.difficulty_steps import SMALL_STEP
from labsim.analysis.rates import Rate

EVEN, LOPSIDED = 0.4, 0.2
"""The weaker side wins at least `EVEN` of an even matchup, and under `LOPSIDED` of a lopsided."""
NO_ROOM = 2 * SMALL_STEP
Standing = Literal["even", "lopsided", "leaning", "open"]
Kind = Standing | Literal["ahead", "depends"]
DEPENDS = "depends on skill"
LABELS: dict[Kind, str] = {
    "even": "close to even",
    "lopsided": "lopsided for the {}",
    "leaning": "favours the {}",
    "ahead": "{} ahead",
    "depends": DEPENDS,
    "open": "too few games",
}


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    leader: str | None = None
    """The name of the side that is surely ahead at every level, by however little."""

    @property
    def holds(self) -> bool:
        return self.kind not in ("depends", "open")

    @property
    def label(self) -> str:
        return LABELS[self.kind].format(self.leader)


def standing(record: Rate) -> Standing:
    """Class a record by its wins against its losses: a draw favours neither side.

    The whole interval must bear it out, so a wider one can only move it towards `open`.
    """
    rate = record.decisive
    if rate.low >= EVEN and rate.high <= 1 - EVEN:
        return "even"
    if rate.high < LOPSIDED or rate.low > 1 - LOPSIDED:
        return "lopsided"
    return "leaning" if rate.high < EVEN or rate.low > 1 - EVEN else "open"


def shared_verdict(records: Sequence[Rate | None], sides: Sequence[str]) -> Verdict:
    """The most that is true of a matchup at each level. One that has no games yet is None."""
    played = [record for record in records if record]
    if len(played) < len(records):
        return Verdict("open")
    ends = [(record.decisive.low, record.decisive.high) for record in played]
    leaders = {sides[0] if low > 0.5 else sides[1] if high < 0.5 else None for low, high in ends}
    leader = leaders.pop() if len(leaders) == 1 else None
    standings = set(map(standing, played))
    if standings == {"even"}:
        return Verdict("even", leader)
    if "even" in standings and standings & {"lopsided", "leaning"}:
        return Verdict("depends")
    if leader is None:
        return Verdict("depends" if apart(ends) else "open")
    if standings == {"lopsided"}:
        return Verdict("lopsided", leader)
    return Verdict("ahead" if "open" in standings else "leaning", leader)


def apart(intervals: Iterable[tuple[float, float]]) -> bool:
    """Whether some two do not overlap, which is more than luck however the games are paired."""
    return any(a[1] < b[0] for a, b in itertools.permutations(intervals, 2))


def step_kind(step: Mapping[str, Any]) -> str:
    """A small step says little of a difficulty when there were hardly any wins to lose."""
    no_room = step["verdict"] == "small" and step["easier_win_rate"] < NO_ROOM
    if step["verdict"] == "unclear" and step["clear"]:
        return "falls" if step["difference"] < 0 else "rises"
    return "no room" if no_room else str(step["verdict"])


def shared_step_kind(steps: Sequence[Mapping[str, Any] | None]) -> str:
    """As `shared_verdict`, for one step of difficulty at each level."""
    played = [step for step in steps if step]
    if len(played) < len(steps):
        return "unclear"
    kinds = set(map(step_kind, played))
    if len(kinds) == 1:
        return kinds.pop()
    if kinds == {"small", "no room"}:
        return "no room"
    if apart((step["ci_low"], step["ci_high"]) for step in played):
        return "depends"
    if all(step["clear"] for step in played):
        return "falls" if played[0]["difference"] < 0 else "rises"
    return "unclear"
