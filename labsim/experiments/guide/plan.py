"""Playing a strategy guide for each matchup. A row's `table` says which table it belongs to."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from labsim.analysis.analysed_run import AnalysedRun
from labsim.analysis.sample import Sample
from labsim.errors import BadInput
from labsim.experiments.common.plan import Plan, rate_row
from labsim.experiments.common.rivals import entrants_of
from labsim.experiments.guide.checks import Checks
from labsim.experiments.guide.defeats import defeats
from labsim.experiments.guide.options import PARTS, SLOW_GAMES, SLOW_TWO_PLAYER_GAMES, TABLES
from labsim.experiments.guide.questions import THOROUGH, Games, margin_at, settle
from labsim.experiments.guide.survey import Survey
from labsim.input.names import Names
from labsim.runs.execute.runner import Rounds
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import MAX_GAMES
from labsim.runs.optional_parts import inapplicable
from labsim.runs.plan.planner import check_size, is_slow
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Study
from labsim.runs.progress import notify
from labsim.runs.store.experiment_record import Row
from labsim.stats.sequential import Look
from labsim.wording import count

MATCHUPS_A_GUIDE = 200
"""Roughly, to refuse too large a study before its scenarios are loaded."""


class GuidePlan(Plan):
    def plan_base(self, request: Request) -> Study:
        """Each matchup logs just what the guide reads of it, unless more is asked for."""
        return super().plan_base(dataclasses.replace(request, log=request.log or "games"))

    def enter_matchups(self) -> None:
        parts = [part for part in PARTS if part in (self.asked.get("part") or PARTS)]
        self.settings["part"] = parts if self.asked.get("part") else []
        table = self.question.output.get("table", "advice")
        table = Names("table", {name: name for name in TABLES}, {"events": "cards"}).find(table)
        if table not in ("advice", *parts):
            raise BadInput(f"table: {table} is not among the parts that are asked for")
        check_size(len(self.base.matchups), MATCHUPS_A_GUIDE)
        self.surveys = [Survey(*each, parts, self.enter) for each in entrants_of(self.base)]
        for name in (table, *(parts if len(parts) == 1 else ())):
            if all(name in each.left_out for each in self.surveys):
                raise inapplicable(f"the guide's {name}", self.game, self.surveys[0].left_out[name])

    @property
    def most(self) -> int:
        """The most games of one matchup."""
        if self.base.precision:
            # Two games that have nothing to do with each other differ half the time at most.
            z = Look(0, THOROUGH[1.0]).z()
            return min(math.ceil((z / self.base.precision) ** 2 / 2), MAX_GAMES)
        slow = [
            m for m in self.base.matchups if any(is_slow(p) or not p.built_in for p in m.players)
        ]
        if not (self.games_are_open and slow):
            return self.base.games
        return SLOW_TWO_PLAYER_GAMES if any(each.seats > 1 for each in slow) else SLOW_GAMES

    def study(self) -> Study:
        return dataclasses.replace(super().study(), games=self.most)

    def size(self) -> str:
        questions = sum(len(each.questions) for each in self.surveys)
        return (
            f"{count(questions, 'question')} in {count(len(self.matchups), 'matchup')}, "
            f"each of at most {count(self.most, 'game')}"
        )

    def prepare(self, workers: Workers, out: Path, progress: bool) -> dict[str, Any]:
        self._checks = Checks(self.study(), out, workers, progress, self.most)
        if progress and not self.question.games_are_kept:
            notify("No folder is named, so the games are not kept and no page is written.")
        return {}

    def play(self, rounds: Rounds) -> list[Row]:
        games = Games(rounds)
        return [
            {"table": table, "matchup": self.matchups[survey.base].id, **row}
            for survey in self.surveys
            for table, rows in self._tables(survey, games)
            for row in rows
        ]

    def _tables(self, survey: Survey, games: Games) -> Iterator[tuple[str, list[Row]]]:
        most, rounds, checks = self.most, games.rounds, self._checks
        games.play(survey.fixed_games(most))
        overview = rate_row(rounds, survey.base, most)
        margin = margin_at(overview["us_win_rate"])
        settle(games, survey.questions, most, margin, self.base.precision, checks.progress)

        def lost() -> list[Row]:
            run = AnalysedRun(rounds.store.folder, sorted(rounds.store.shards))
            if not (rows := defeats(Sample(run, survey.base), survey.deciding)):
                survey.left_out["defeats"] = f"none of {count(most, 'game')} was lost"
            return rows

        tables = {
            "operations": lambda: survey.operations(games, most, margin),
            "openings": lambda: survey.openings(games),
            "countries": survey.countries,
            "cards": lambda: survey.cards(games, most),
            "luck": lambda: survey.luck(games, most),
            "skill": lambda: survey.skill(games, most),
            "defeats": lost,
        }
        found = {part: tables[part]() for part in survey.parts}
        advice, checked = checks.advice(survey, margin)
        yield from found.items()
        yield "advice", advice
        overview |= {"questions": len(survey.questions), "margin": margin, **checked}
        yield "overview", [overview]
        notes = survey.asked.notes
        yield "notes", [{"part": p, "note": notes[p]} for p in survey.parts if p in notes]
        yield "left_out", [{"part": part, "why": why} for part, why in survey.left_out.items()]
