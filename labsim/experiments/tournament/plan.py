"""Playing every policy of one side against every one of the other."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from labsim.analysis.precision import play_rates
from labsim.core.game import Game
from labsim.errors import BadInput
from labsim.experiments.common.plan import Plan
from labsim.experiments.tournament.options import TABLES
from labsim.input.names import Names, slug
from labsim.runs.execute.runner import Rounds
from labsim.runs.limits import listed
from labsim.runs.optional_parts import check_deciding
from labsim.runs.plan.planner import plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Study
from labsim.runs.store.experiment_record import Row

ONLY_BY_NAME = ("search",)
"""Policies so slow that they would take nearly all of a tournament's time."""
MOST_POLICIES = 40


class TournamentPlan(Plan):
    def plan_base(self, request: Request) -> Study:
        game = plan(dataclasses.replace(request, policies={})).game
        asked = dict.fromkeys(game.sides, "all") | {
            side: policies for side, policies in request.policies.items() if policies
        }
        entrants = {side: _expand_all(game, side, policies) for side, policies in asked.items()}
        return plan(dataclasses.replace(request, policies=entrants))

    def enter_matchups(self) -> None:
        table = self.question.output.get("table", "matrix")
        if (table := Names("table", {name: name for name in TABLES}).find(table)) != "matrix":
            check_deciding(self.game, self.game.sides[1], f"--table {table}")
        self.matchups = list(self.base.matchups)
        if len({each.columns["difficulty"] for each in self.matchups if each.seats == 2}) > 1:
            raise BadInput("difficulty: two players are rated at one difficulty at a time")
        for index, side in enumerate(self.game.sides):
            entrants = len({matchup.players[index].name for matchup in self.matchups})
            if entrants > MOST_POLICIES:
                raise BadInput(
                    f"{side}: a tournament takes {MOST_POLICIES} policies a side, not {entrants:,}"
                )

    def study(self) -> Study:
        """Its run is handed back, so a log level that was asked for holds."""
        return self.base if self.request.log else super().study()

    def play(self, rounds: Rounds) -> list[Row]:
        play_rates(rounds)
        return []  # the result works its tables out from the games


def _expand_all(game: Game, side: str, policies: Any) -> Any:
    if isinstance(policies, Mapping) or side not in game.sides:
        return policies
    built_in = [name for name in game.policy_names(side) if name not in ONLY_BY_NAME]
    return [
        each
        for policy in listed(policies)
        for each in (built_in if isinstance(policy, str) and slug(policy) == "all" else [policy])
    ]
