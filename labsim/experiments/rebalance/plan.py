"""The smallest changes that bring a scenario to a win rate, each confirmed on fresh games."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist
from typing import Any

from labsim.analysis.precision import games_for, play_rates
from labsim.core.levers import Lever, Step
from labsim.errors import BadInput
from labsim.experiments.common.plan import Change, Plan, rate_row, tidy_keys
from labsim.experiments.common.value_lists import keyed_values
from labsim.experiments.rebalance.search import Candidate, Search, includes, steps_of
from labsim.input.names import Names
from labsim.input.spelling import key_name
from labsim.runs.execute.runner import Rounds, play_matchups
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import MAX_SEED, listed
from labsim.runs.optional_parts import inapplicable
from labsim.runs.plan.changes import as_typed
from labsim.runs.plan.study import Matchup, Recipe
from labsim.runs.progress import notify, progress_bar
from labsim.runs.store.experiment_record import Row
from labsim.runs.store.writer import OtherRun, existing_run
from labsim.wording import count

SPARE_FINALISTS = 2
MOST_STEPS = 1000


class RebalancePlan(Plan):
    def enter_matchups(self) -> None:
        self.levers: list[list[Lever]] = []
        """For each matchup of the study."""
        self.finalists: list[dict[Candidate, int]] = []
        """For each matchup, the candidates to confirm, with their places in the run."""
        kinds, own = list[str](), dict[str, list[Any]]()
        with self.reading("lever"):
            kinds, own = self._read_levers()
            for matchup, recipe in zip(self.base.matchups, self.base.recipes, strict=True):
                self.levers.append(self._levers(matchup, recipe, kinds, own))
        self.settings["lever"] = [*kinds, *({key: values} for key, values in own.items())]

    def _read_levers(self) -> tuple[list[str], dict[str, list[Any]]]:
        """The kinds of the game's levers that are asked for, and the user's own keys."""
        known = [lever for m in self.base.matchups for lever in self.game.levers(m.scenario)]
        usual = list(dict.fromkeys(lever.kind for lever in known if lever.by_default))
        names = Names("lever", {lever.kind: [lever.kind] for lever in known} | {"default": usual})
        asked = listed(self.asked.get("lever")) or ["default"]
        named = [entry for entry in asked if isinstance(entry, str) and "=" not in entry]
        try:
            kinds = [k for entry in named for name in entry.split(",") for k in names.find(name)]
        except BadInput as error:
            example = self.game.words.setting_range
            raise BadInput(f"{error} (or give a key with its values, as {example})") from None
        own: dict[str, list[Any]] = {}
        for typed, values in keyed_values([e for e in asked if e not in named]).items():
            if key_name(typed) in self.game.sides:
                raise BadInput(
                    f"{typed}: a lever is a scenario key; `labsim sweep` varies policies"
                )
            for given in values:
                changes = tidy_keys(self.game, {typed: given})
                if len(changes) != 1:
                    raise BadInput(f"{typed}: a lever is one key; name it in full, with dots")
                ((key, value),) = changes.items()
                own.setdefault(key, []).extend([] if value in own.get(key, []) else [value])
        if not (known or own):
            why = "it has no levers of its own; give a key and its values, as --lever KEY=LOW..HIGH"
            raise inapplicable("labsim rebalance", self.game, why)
        if sum(map(len, own.values())) > MOST_STEPS:
            raise BadInput(f"the levers may have at most {MOST_STEPS:,} values in all")
        return list(dict.fromkeys(kinds)), own

    def _levers(
        self, matchup: Matchup, recipe: Recipe, kinds: list[str], own: dict[str, list[Any]]
    ) -> list[Lever]:
        levers = []
        for lever in self.game.levers(matchup.scenario):
            if lever.kind in kinds and not lever.steps[0].changes.keys() & own.keys():
                steps = tuple(step for step in lever.steps if _matchup_with(recipe, [step]))
                levers += [Lever(lever.kind, steps)] if steps else []
        for key, values in own.items():
            for value in values:
                Change({key: value}).applied_to(recipe)
            name = self.game.setting_name(matchup.scenario, key)
            levers += _own_levers(key, name, values, self.game.setting(matchup.scenario, key))
        if not levers:
            raise BadInput(f"these levers can change nothing in {matchup.id}")
        return levers

    def size(self) -> str:
        levers = count(sum(map(len, self.levers)), "lever")
        return f"a search of {levers} for a win rate of {self.settings['target']:.1%}"

    def prepare(self, workers: Workers, out: Path, progress: bool) -> dict[str, Any]:
        found = self._found_before(out)
        if found is None:
            found = [self._search(i, workers, progress) for i in range(len(self.levers))]
        for index, recipe in enumerate(self.base.recipes):
            places = {}
            for candidate in [(), *found[index]]:
                change = _change(steps_of(self.levers[index], candidate))
                places[candidate] = self.enter(change.applied_to(recipe))
            self.finalists.append(places)
        return {"finalists": found, "searched": self._searched()}

    def _searched(self) -> list[Any]:
        """What the finalists' indexes refer to."""
        return [
            [matchup.id, [[step.words for step in lever.steps] for lever in levers]]
            for matchup, levers in zip(self.base.matchups, self.levers, strict=True)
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
        recipe, study = self.base.recipes[index], self.base
        seed = (study.seed + MAX_SEED // 2) % MAX_SEED

        @functools.cache
        def matchup_of(candidate: Candidate) -> Matchup | None:
            return _matchup_with(recipe, steps_of(self.levers[index], candidate))

        def play(candidates: Sequence[Candidate], ids: range) -> list[int]:
            matchups = [matchup for candidate in candidates if (matchup := matchup_of(candidate))]
            with progress_bar(len(matchups) * len(ids), shown=progress) as advance:
                tables = play_matchups(workers, matchups, ids, seed=seed, advance=advance)
            return [int(each["games"]["us_won"].sum()) for each in tables]

        if progress:
            notify(
                f"Searching {count(len(self.levers[index]), 'lever')} of {study.matchups[index].id}"
            )
        search = Search(
            self.levers[index],
            self.settings["target"],
            self.settings["tolerance"],
            math.ceil((games_for(study.precision) if study.precision else study.games) / 2),
            play,
            allowed=lambda candidate: matchup_of(candidate) is not None,
        )
        found = search.finalists(self.settings["top"] + SPARE_FINALISTS)
        if progress:
            games = count(sum(games for _, games in search.seen.values()), "game")
            notify(f"Tried {count(len(search.seen) - 1, 'change')} in {games}; confirming the best")
        return found

    def play(self, rounds: Rounds) -> list[Row]:
        # Which finalists are shown depends on these games, so their intervals must hold together.
        z = NormalDist().inv_cdf(1 - 0.025 / max(map(len, self.finalists)))
        games = play_rates(rounds, z)
        rows: list[Row] = []
        for index, finalists in enumerate(self.finalists):
            found = {
                candidate: self._row(index, candidate, rate_row(rounds, place, games[place], z))
                for candidate, place in finalists.items()
            }
            rows += self._shown(found)
        widest = max(row["ci_high"] - row["ci_low"] for row in rows) / 2
        if widest > self.settings["tolerance"] and any(row["reached"] for row in rows):
            self.warnings.append(
                f"These rates are known only to within {100 * widest:.1f} points, which is more "
                "than the tolerance. Play more games before relying on them."
            )
        return rows

    def _row(self, index: int, candidate: Candidate, rate: Row) -> Row:
        steps = steps_of(self.levers[index], candidate)
        return {
            "base": self.base.matchups[index].id,
            "matchup": self.matchups[self.finalists[index][candidate]].id,
            "changes": dict(_change(steps).keys),
            "description": "; ".join(step.words for step in steps) or "no change",
            "size": sum(step.size for step in steps),
            **rate,
            "reached": round(self._miss(rate), 12) <= self.settings["tolerance"],
        }

    def _miss(self, row: Row) -> float:
        return float(abs(row["us_win_rate"] - self.settings["target"]))

    def _shown(self, found: dict[Candidate, Row]) -> list[Row]:
        """The changes on target that include no smaller one on target; or else the nearest."""
        reached = [candidate for candidate, row in found.items() if row["reached"]]
        lean = [found[p] for p in reached if not any(includes(p, o) for o in reached if o != p)]
        best = sorted(lean, key=lambda row: (row["size"], self._miss(row)))
        best = best or sorted(found.values(), key=lambda row: (self._miss(row), row["size"]))
        return best[: self.settings["top"]]


def _change(steps: Sequence[Step]) -> Change:
    return Change({key: value for step in steps for key, value in step.changes.items()})


def _matchup_with(recipe: Recipe, steps: Sequence[Step]) -> Matchup | None:
    """None where the position would be impossible, as with more pieces than the box holds."""
    try:
        return _change(steps).applied_to(recipe)
    except BadInput:
        return None


def _own_levers(key: str, name: str, values: list[Any], now: Any) -> list[Lever]:
    """Numbers make a lever each way from the scenario's own; any other value stands alone."""
    start = f"{name} {_value_name(now)}"
    if all(type(value) is int for value in (now, *values)):
        ways = sorted(v for v in values if v > now), sorted(v for v in values if v < now)[::-1]
        steps = [[Step({key: v}, abs(v - now), f"{start} to {v}") for v in way] for way in ways]
    else:
        steps = [[Step({key: v}, 1, f"{start} to {_value_name(v)}")] for v in values if v != now]
    return [Lever(key, tuple(each)) for each in steps if each]


def _value_name(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return ", ".join(map(_value_name, value)) or "none"
    return "none" if value is None else as_typed(value)
