"""The B of a comparison, which may be another scenario, and its differences from A one by one."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labsim.core.difficulties import OWN, REPLACED, lineage
from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.experiments.common.plan import LONGEST_VARIANT, Change, tidy_keys
from labsim.games.differences import changed_keys, differences, old_value
from labsim.games.scenarios import load_scenario
from labsim.runs.plan.changes import BASE_VARIANT
from labsim.runs.plan.study import Matchup, Recipe, ScenarioLike
from labsim.wording import series, shortened

MOST_EXPLAINED = 20
"""Each difference costs as many games as B."""


@dataclass(frozen=True)
class Design:
    """A scenario that takes the place of A's."""

    name: str
    source: ScenarioLike
    base: Path | None


@dataclass(frozen=True)
class Part:
    """A with just one of B's differences."""

    name: str
    changes: dict[str, Any]
    matchup: Matchup | None
    """None where it is all of B."""


@dataclass(frozen=True)
class Version:
    change: Change
    design: Design | None = None

    def recipe(self, a: Recipe) -> Recipe:
        """What the study sets for A holds for B's scenario too."""
        if design := self.design:
            changes = a.changes if a.base == design.base else tidy_keys(a.game, a.changes, a.base)
            a = dataclasses.replace(a, changes=changes, **vars(design))
        return self.change.added_to(a)

    def changes(self, a: Recipe) -> dict[str, Any]:
        if self.design is None:
            return self.change.plain
        new = _loaded(self.recipe(a))
        keys = _in_force(a.game, new, changed_keys(a.game, _loaded(a), new))
        return Change(keys, self.change.players).plain

    def parts(self, recipe: Recipe, a: Matchup) -> list[Part]:
        game = recipe.game
        old, new = _loaded(recipe), _loaded(self.recipe(recipe))
        if len(found := differences(game, old, new)) > MOST_EXPLAINED:
            found = differences(game, old, new, coarse=True)
        if len(found) > MOST_EXPLAINED:
            raise BadInput(
                f"explains at most {MOST_EXPLAINED} differences, but these have {len(found)}: "
                f"{series(each.name for each in found)}; compare versions that are closer"
            )
        # A two-player scenario holds no difficulty, but a solitaire opponent would need it.
        asked = {key: value for key, value in recipe.changes.items() if key == "difficulty"}
        parts = []
        for each in found:
            variants = [recipe.variant] * (recipe.variant != BASE_VARIANT)
            alone = dataclasses.replace(
                recipe,
                source=each.scenario,
                changes={} if each.scenario.get("difficulty") else asked,
                variant=",".join([*variants, f"only {shortened(each.name, LONGEST_VARIANT)}"]),
            ).matchup()
            idle = _in_play(alone.scenario) == _in_play(a.scenario)
            # A key that `vs` changes is changed in the difficulties too, which is no news.
            if not idle or self.design or each.changes.keys() & self.change.keys.keys():
                keys = _in_force(game, new, each.changes)
                parts.append(Part(each.name, keys, a if idle else alone))
        for side, player in self.change.players.items():
            if not player.is_same(a.players[game.sides.index(side)]):
                change = Change({}, {side: player})
                parts.append(Part(side, change.plain, change.applied_to(recipe)))
        if len(parts) == 1 and parts[0].matchup is not a:
            return [dataclasses.replace(parts[0], matchup=None)]
        return parts


def values_before(recipe: Recipe, a: Matchup, keys: Mapping[str, Any]) -> dict[str, Any]:
    """What A has under the keys that B changes."""
    game, old = recipe.game, _loaded(recipe)
    return {key: a.columns[key] if key in game.sides else old_value(game, old, key) for key in keys}


def _in_force(game: Game, new: Scenario, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A single value that B leaves to the printed game is given as that."""
    usual = {key: old_value(game, new, key) for key, value in changes.items() if value is None}
    return {**changes, **{k: v for k, v in usual.items() if not isinstance(v, Mapping)}}


def _loaded(recipe: Recipe) -> Scenario:
    return load_scenario(recipe.source, recipe.changes, base=recipe.base)[1]


def _in_play(scenario: Scenario) -> dict[str, Any]:
    """Without the definitions of the difficulties that are not played."""
    line = lineage(scenario.get(OWN, {}), scenario.get("difficulty"))
    idle = (OWN, REPLACED, "name", "description")
    return {k: v for k, v in scenario.items() if k not in idle} | {"difficulty": line[-1]}
