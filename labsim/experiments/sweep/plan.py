"""The win rate over the values of some keys."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from labsim.analysis.precision import play_rates
from labsim.errors import BadInput
from labsim.experiments.common.plan import Change, Plan, rate_row, read_change
from labsim.experiments.common.value_lists import keyed_values
from labsim.experiments.sweep import charts
from labsim.input.dotted_keys import nested
from labsim.input.spelling import key_name, word
from labsim.reporting.result import Result
from labsim.runs.execute.runner import Rounds
from labsim.runs.optional_parts import all_sides
from labsim.runs.plan.changes import combined, variant_name
from labsim.runs.plan.planner import check_size, plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Recipe, Study
from labsim.runs.store.experiment_record import Row


class SweepPlan(Plan):
    def plan_base(self, request: Request) -> Study:
        try:
            return plan(request)
        except BadInput:
            # The scenario may be whole only with a varied key, as a bid is with its count.
            with suppress(BadInput):
                varied = keyed_values(self.asked.get("vary")).items()
                first = {
                    key: values[0] for key, values in varied if key_name(key) not in all_sides()
                }
                variants = request.variants or {variant_name(request.changes): {}}
                changes = combined(request.changes, first)
                return plan(dataclasses.replace(request, changes=changes, variants=variants))
            raise

    def enter_matchups(self) -> None:
        self.points: dict[int, dict[str, Any]] = {}
        """The varied keys of each matchup."""
        chart = self.question.output.get("chart")
        self.chart_file = None if chart is None else charts.check_file(chart)
        if not self.require("vary", self.game.words.setting_range):
            return
        axes: dict[str, list[tuple[Any, Change]]] = {}
        with self.reading("vary"):
            varied = keyed_values(self.asked["vary"])
            check_size(len(self.base.matchups), *map(len, varied.values()))
            for typed, values in varied.items():
                key, axis = self._axis(typed, values)
                if axes.setdefault(key, axis) is not axis:
                    raise BadInput(f"{key} is given twice; list its values once")
            check_size(len(self.base.matchups), *map(len, axes.values()))
        if self.problems:
            return
        self.settings = {"vary": {key: [value for value, _ in axis] for key, axis in axes.items()}}
        for recipe, *point in itertools.product(self.base.recipes, *axes.values()):
            with self.reading("vary"):
                self._enter_point(recipe, dict(zip(axes, point, strict=True)))
        self._warn(list(axes))

    def _axis(self, key: str, values: list[Any]) -> tuple[str, list[tuple[Any, Change]]]:
        """The key and its different values in their standard spelling, and what each changes."""
        if key_name(key) == "difficulty" and any(word(value) == "all" for value in values):
            values = self.base.difficulties or values
        depth, axis = len(key.split(".")), list[tuple[Any, Change]]()
        for given in values:
            change = read_change(self.game, {key: given}, self.folder_of("vary"))
            if not change.plain:
                raise BadInput(f"{key}: {given!r} changes nothing")
            path = next(iter(change.plain)).split(".")[:depth]
            value: Any = nested(change.plain)
            for part in path:
                value = value[part]
            names = [known for known, other in axis if other.players and known == value]
            if names and not any(_same(change, other) for _, other in axis):
                value = f"{value}-{len(axis) + 1}"  # two policies of one name
            if all(value != known for known, _ in axis):
                axis.append((value, change))
        return ".".join(path), axis

    def _enter_point(self, recipe: Recipe, point: Mapping[str, tuple[Any, Change]]) -> None:
        changes = [change for _, change in point.values()]
        keys = combined(*(change.keys for change in changes))
        players = {
            side: dataclasses.replace(player, name=value)
            for value, change in point.values()
            for side, player in change.players.items()
        }
        values = {key: value for key, (value, _) in point.items()}
        self.points.setdefault(self.enter(Change(keys, players).applied_to(recipe)), values)

    def _warn(self, keys: list[str]) -> None:
        players = {matchup.seats for matchup in self.matchups}
        if len(players) > 1:
            self.warnings.append(
                "Some rows play under the solitaire rules and others under the two-player rules."
            )
        if "difficulty" in keys and not any(m.columns["difficulty"] for m in self.matchups):
            self.warnings.append("A two-player matchup has no difficulty to vary.")

    def play(self, rounds: Rounds) -> list[Row]:
        rows = []
        for place, games in enumerate(play_rates(rounds)):
            rate = rate_row(rounds, place, games)
            rows.append(self.points[place] | self.matchups[place].columns | rate)
        return rows

    def finish(self, result: Result[Any]) -> None:
        if self.chart_file:
            charts.save(result.rows, self.game.side_names[0], self.chart_file)


def _same(a: Change, b: Change) -> bool:
    return all(player.is_same(b.players[side]) for side, player in a.players.items())
