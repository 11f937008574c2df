"""The smallest changes that bring a scenario to its win rates, each confirmed on fresh games."""

from __future__ import annotations

import dataclasses
import functools
import math
import os
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist
from typing import Any

from labsim.analysis.precision import games_for, play_rates
from labsim.core.difficulties import OWN, lineage
from labsim.core.game import Scenario
from labsim.core.levers import Lever
from labsim.errors import BadInput
from labsim.experiments.common.plan import Change, Plan, rate_row
from labsim.experiments.common.rivals import alike, entrants_of
from labsim.experiments.rebalance.levers import change_of, levers_of, matchup_with, read_levers
from labsim.experiments.rebalance.rows import rates_text
from labsim.experiments.rebalance.search import Candidate, Search, includes, steps_of
from labsim.games.saving import check_place, save_scenario
from labsim.games.scenarios import files_of, load_scenario
from labsim.input.problems import Problem
from labsim.reporting.result import Result
from labsim.runs.execute.runner import Rounds, play_matchups
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import MAX_SEED, listed
from labsim.runs.plan.planner import plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Matchup, Recipe, Study
from labsim.runs.progress import notify, progress_bar
from labsim.runs.store.experiment_record import Row
from labsim.runs.store.writer import OtherRun, existing_run
from labsim.wording import count, series

SPARE_FINALISTS = 2


class RebalancePlan(Plan):
    def plan_base(self, request: Request) -> Study:
        if not isinstance(curve := self.asked.get("target"), dict):
            return plan(request)
        if "all" in curve:
            raise BadInput("target: name each difficulty; a plain rate holds for each apart")
        study = plan(dataclasses.replace(request, difficulty=list(curve)))
        if listed(request.difficulty) and _ids(plan(request)) != _ids(study):
            why = "the targets name the difficulties; leave this out"
            self.problems.append(Problem("difficulty", why))
        for matchup in study.matchups:
            if matchup.columns["difficulty"] not in curve:
                why = f"{matchup.id} is played at none of these difficulties; give a plain rate"
                raise BadInput(f"target: {why}")
        return study

    def enter_matchups(self) -> None:
        self.is_curve = isinstance(self.settings["target"], dict)
        entrants = list(entrants_of(self.base))
        self.fitted = alike(entrants, "difficulty") if self.is_curve else [[e] for e in entrants]
        """The matchups that one change must fit: those of a curve, or else each by itself."""
        self.levers: list[list[Lever]] = []
        self.finalists: list[dict[Candidate, list[int]]] = []
        """For each of `fitted`, the candidates to confirm, with their places in the run."""
        kinds, own = list[str](), dict[str, list[Any]]()
        with self.reading("lever"):
            kinds, own = read_levers(self.game, self.base.matchups, self.asked.get("lever"))
            if self.is_curve and "difficulty" in own:
                raise BadInput("the targets name the difficulties, so that is no lever")
            self.levers = [levers_of(fitted, kinds, own) for fitted in self.fitted]
        self.settings["lever"] = [*kinds, *({key: values} for key, values in own.items())]
        save = self.question.output.get("save")
        self.file = None if save is None else Path(os.path.expanduser(save))
        if self.file:
            with self.reading("save"):
                inputs = [f for r in self.base.recipes for f in files_of(r.source, r.base)]
                check_place(self.file, inputs)

    def _targets(self, index: int) -> list[float]:
        target, fitted = self.settings["target"], self.fitted[index]
        return [target[m.columns["difficulty"]] if self.is_curve else target for m, _ in fitted]

    def size(self) -> str:
        levers, target = count(sum(map(len, self.levers)), "lever"), self.settings["target"]
        rates = [f"{p:.1%} at {at}" for at, p in target.items()] if self.is_curve else []
        return f"a search of {levers} for a win rate of {series(rates) or f'{target:.1%}'}"

    def prepare(self, workers: Workers, out: Path, progress: bool) -> dict[str, Any]:
        self.progress = progress
        found = self._found_before(out)
        if found is None:
            found = [self._search(i, workers, progress) for i in range(len(self.levers))]
        for index, fitted in enumerate(self.fitted):
            places = {}
            for candidate in [(), *found[index]]:
                change = change_of(steps_of(self.levers[index], candidate))
                places[candidate] = [self.enter(change.applied_to(recipe)) for _, recipe in fitted]
            self.finalists.append(places)
        return {"finalists": found, "searched": self._searched()}

    def _searched(self) -> list[Any]:
        """What the finalists' indexes refer to."""
        return [
            [fitted[0][0].id, [[step.words for step in lever.steps] for lever in levers]]
            for fitted, levers in zip(self.fitted, self.levers, strict=True)
        ]

    def _found_before(self, out: Path) -> list[list[Candidate]] | None:
        """The finalists of the run being resumed. Another run in `out` is refused at once."""
        held = existing_run(out)
        if held is None:
            return None
        earlier = held.get("experiment") or {}
        asked: dict[str, Any] = {"kind": self.definition.name, "settings": self.settings}
        asked["searched"] = self._searched()
        if held["seed"] == self.base.seed and all(earlier.get(k) == v for k, v in asked.items()):
            return [[tuple(map(tuple, each)) for each in own] for own in earlier["finalists"]]
        if any((out / "games").glob("*.parquet")):
            raise OtherRun(
                f"{out} holds a different run: it is not of a rebalance with this scenario, seed, "
                "target and levers.\nName another folder, or delete this one to start again."
            )
        return None

    def _search(self, index: int, workers: Workers, progress: bool) -> list[Candidate]:
        fitted, levers, study = self.fitted[index], self.levers[index], self.base
        seed = (study.seed + MAX_SEED // 2) % MAX_SEED

        @functools.cache
        def matchups_of(candidate: Candidate) -> list[Matchup]:
            """None of them, unless the change is possible in each."""
            steps = steps_of(levers, candidate)
            made = [m for _, recipe in fitted if (m := matchup_with(recipe, steps))]
            return made if len(made) == len(fitted) else []

        def play(candidates: Sequence[Candidate], ids: range) -> list[list[int]]:
            matchups = [matchup for candidate in candidates for matchup in matchups_of(candidate)]
            with progress_bar(len(matchups) * len(ids), shown=progress) as advance:
                tables = play_matchups(workers, matchups, ids, seed=seed, advance=advance)
            wins = (int(each["games"]["us_won"].sum()) for each in tables)
            return [[next(wins) for _ in fitted] for _ in candidates]

        if progress:
            notify(f"Searching {count(len(levers), 'lever')} of {series(m.id for m, _ in fitted)}")
        search = Search(
            levers,
            self._targets(index),
            self.settings["tolerance"],
            math.ceil((games_for(study.precision) if study.precision else study.games) / 2),
            play,
            allowed=lambda candidate: bool(matchups_of(candidate)),
        )
        found = search.finalists(self.settings["top"] + SPARE_FINALISTS)
        if progress:
            games = count(len(fitted) * sum(games for _, games in search.seen.values()), "game")
            notify(f"Tried {count(len(search.seen) - 1, 'change')} in {games}; confirming the best")
        return found

    def play(self, rounds: Rounds) -> list[Row]:
        # Which finalists are shown depends on these games, so their intervals must hold together.
        z = NormalDist().inv_cdf(1 - 0.025 / max(map(len, self.finalists)))
        games = play_rates(rounds, z)
        rows: list[Row] = []
        for index, finalists in enumerate(self.finalists):
            found = {
                candidate: self._row(
                    index, candidate, [rate_row(rounds, p, games[p], z) for p in own]
                )
                for candidate, own in finalists.items()
            }
            rows += self._shown(found)
        spans = [p["ci_high"] - p["ci_low"] for row in rows for p in row.get("curve", [row])]
        widest = max(spans) / 2
        if widest > self.settings["tolerance"] and any(row["reached"] for row in rows):
            self.warnings.append(
                f"These rates are known only to within {100 * widest:.1f} points, which is more "
                "than the tolerance. Play more games before relying on them."
            )
        return rows

    def _row(self, index: int, candidate: Candidate, rates: list[Row]) -> Row:
        steps, places = steps_of(self.levers[index], candidate), self.finalists[index][candidate]
        curve, misses = [], []
        for (base, _), target, place, rate in zip(
            self.fitted[index], self._targets(index), places, rates, strict=True
        ):
            misses.append(abs(rate["us_win_rate"] - target))
            point = {"difficulty": base.columns["difficulty"], "target": target, "base": base.id}
            point |= {"matchup": self.matchups[place].id, **rate}
            curve.append(point | {"reached": round(misses[-1], 12) <= self.settings["tolerance"]})
        return {
            **{key: curve[0][key] for key in ("base", "matchup")},
            "changes": dict(change_of(steps).keys),
            "description": "; ".join(step.words for step in steps) or "no change",
            "size": sum(step.size for step in steps),
            **rates[0],
            "reached": all(point["reached"] for point in curve),
            "miss": max(misses),
            **({"curve": curve} if self.is_curve else {}),
        }

    def _shown(self, found: dict[Candidate, Row]) -> list[Row]:
        """The changes on target that include no smaller one on target; or else the nearest."""
        reached = [candidate for candidate, row in found.items() if row["reached"]]
        lean = [found[p] for p in reached if not any(includes(p, o) for o in reached if o != p)]
        best = sorted(lean, key=lambda row: (row["size"], row["miss"]))
        best = best or sorted(found.values(), key=lambda row: (row["miss"], row["size"]))
        return best[: self.settings["top"]]

    def finish(self, result: Result[Any]) -> None:
        if self.file is None:
            return
        row, (matchup, recipe) = result.rows[0], self.fitted[0][0]
        scenario = self._as_saved(Change(row["changes"]).added_to(recipe))
        players = " vs ".join(player.name for player in matchup.players)
        rates = f"the {self.game.side_names[0]} wins {rates_text(row)} ({players})"
        comment = f"Rebalanced{', but off the target' * (not row['reached'])}: {row['description']}"
        comments = [comment, f"With it {rates}.", *filter(None, [matchup.notice])]
        save_scenario(self.file, scenario, recipe.source, recipe.base, comments)
        if self.progress:
            notify(f"Saved {self.file}: {row['description']}")

    def _as_saved(self, changed: Recipe) -> Scenario:
        """The scenario that was played, in which the other difficulties keep their own values."""
        played = [matchup.scenario for matchup, _ in self.fitted[0]]
        keys = {k: v for k, v in changed.changes.items() if k != "difficulty" or not self.is_curve}
        keys |= {"players": played[0]["players"]} if "players" in played[0] else {}
        scenario = load_scenario(changed.source, keys, base=changed.base)[1]
        if OWN in scenario:
            named = {k: v for k, v in keys.items() if k.startswith(f"{OWN}.")}
            written = load_scenario(changed.source, named, base=changed.base)[1][OWN]
            used = {id_ for each in played for id_ in lineage(each[OWN], each["difficulty"])}
            scenario[OWN] |= {id_: own for id_, own in written.items() if id_ not in used}
        return scenario


def _ids(study: Study) -> set[str]:
    return {matchup.id for matchup in study.matchups}
