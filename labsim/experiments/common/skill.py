"""An experiment that is played at several levels of skill, and what holds at all of them."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from labsim.analysis.verdicts import DEPENDS, apart
from labsim.experiments.common.plan import Plan
from labsim.input.spelling import word
from labsim.runs.limits import listed
from labsim.runs.plan.planner import plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Matchup, Study
from labsim.runs.store.experiment_record import Row, grouped
from labsim.wording import count, named, points, series, span

Rows = Sequence[Mapping[str, Any]]


class SkillPlan(Plan):
    """An experiment that has the option `skill`. The other levels join its own matchups."""

    def plan_base(self, request: Request) -> Study:
        asked = request.skill if listed(request.skill) else self.asked.get("skill")
        study = plan(dataclasses.replace(request, skill=asked))
        every = [study, *map(study.played_by, study.skill)]
        players = [name for each in every for name in each.players(study.game.sides[0])]
        self.asks_skill = any(word(each) != "none" for each in listed(asked))
        self.skill = players[1:] if self.asks_skill else []
        """The first side's players after the first. Any others of the study count as levels too."""
        return dataclasses.replace(
            study,
            matchups=tuple(matchup for each in every for matchup in each.matchups),
            recipes=tuple(recipe for each in every for recipe in each.recipes),
            skill=(),
        )

    def keep_skill(self) -> None:
        self.settings |= {"skill": self.skill} if self.skill else {}

    def level_of(self, matchup: Matchup) -> str:
        """Rows are tested together only within a level, so that other levels change no figure."""
        return matchup.players[0].name if self.skill else ""

    def across_levels(
        self, rows: Sequence[Row], size: str, asked: Sequence[tuple[Matchup, Hashable]]
    ) -> list[Row]:
        """Put together the rows of each finding, and add whether their levels agree.

        `size` is the key of the effect, and `asked` has each row's matchup and what was done to it.
        """
        if not self.skill:
            return list(rows)
        findings: dict[object, list[Row]] = {}
        for row, (matchup, change) in zip(rows, asked, strict=True):
            own = ("matchup", self.game.sides[0])
            place = tuple(value for key, value in matchup.columns.items() if key not in own)
            findings.setdefault((place, change), []).append(row | {"skill": self.level_of(matchup)})
        return [
            row | {"finding": number, "agreement": agreement(levels, size)}
            for number, levels in enumerate(findings.values())
            for row in levels
        ]


def agreement(levels: Rows, size: str) -> str:
    """Clear at one level and not at another is no proof that they differ: that is `unsettled`."""
    ways = {row[size] > 0 if row["significant"] else None for row in levels}
    if len(ways) == 1:
        return "not-clear" if None in ways else "holds"
    differ = {True, False} <= ways or apart((row["ci_low"], row["ci_high"]) for row in levels)
    return "depends" if differ else "unsettled"


def findings(rows: Rows) -> list[list[Any]]:
    """The rows of each finding, the main player's first."""
    return list(grouped(rows, "finding").values())


def side_by_side(levels: Rows, size: str, sides: Sequence[str]) -> dict[str, str]:
    """A table's cells for one finding: each player's effect, and the verdict."""
    verdicts = {
        "holds": f"helps the {sides[levels[0][size] < 0]}",
        "not-clear": "not clear",
        "depends": DEPENDS,
        "unsettled": "clear for only some",
    }
    line = {f"With {row['skill']}": f"{points(row[size])} ({span(row)})" for row in levels}
    return line | {"Verdict": verdicts[levels[0]["agreement"]]}


def sizes(levels: Rows, size: str) -> str:
    """Such as "+2.0 points with “expert” and +3.1 points with “heuristic”"."""
    return series(f"{points(row[size])} points with {named(row['skill'])}" for row in levels)


def tally(rows: Rows, noun: str, every_level: str) -> str:
    """How many findings hold, and how many get no verdict."""
    kinds = [levels[0]["agreement"] for levels in findings(rows)]
    rest = {
        "depends": "the effect depends on skill",
        "unsettled": "it is clear with only some of the players, which may be luck",
    }
    held = f"{kinds.count('holds') or 'none'} of {count(len(kinds), noun)}"
    parts = [f"A clear effect holds {every_level} for {held}"]
    return "; ".join(parts + [f"for {kinds.count(k)} {rest[k]}" for k in rest if k in kinds]) + "."


METHOD = (
    "Each player plays the same seeds. A verdict is given only if the effect is clear, and goes "
    "the same way, with each. Otherwise it depends on skill if it goes opposite ways or the "
    "intervals do not overlap."
)
