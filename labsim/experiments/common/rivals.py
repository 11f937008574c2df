"""Which matchups `sensitivity` and `reconstructions` rank against each other."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from labsim.core.game import Case
from labsim.errors import BadInput
from labsim.experiments.common.plan import Plan
from labsim.input.names import Names
from labsim.runs.plan.planner import named_apart, plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Matchup, Recipe, Study
from labsim.runs.policies.loading import Player, load_player

Entrant: TypeAlias = tuple[Matchup, Recipe]


@dataclass(frozen=True)
class Contest:
    """Matchups that are ranked against each other."""

    id: str
    entrants: list[Entrant]

    def names(self) -> list[str]:
        """Each entrant's policy if that tells them apart, or else its scenario, or both."""
        policies = [matchup.players[0].name for matchup, _ in self.entrants]
        scenarios = [matchup.scenario_id for matchup, _ in self.entrants]
        both = ["/".join(pair) for pair in zip(scenarios, policies, strict=True)]
        return next((each for each in (policies, scenarios) if len(set(each)) == len(each)), both)

    def cases(self) -> list[Case]:
        """The sensitivity cases, with only the ends that every entrant's scenario has."""
        first, game = self.entrants[0][0], self.entrants[0][0].game
        scenarios = {matchup.scenario_id: matchup.scenario for matchup, _ in self.entrants}
        cases = list(game.cases(scenarios.pop(first.scenario_id)))
        for scenario in scenarios.values():
            own = {case.id: case for case in game.cases(scenario)}
            cases = [
                dataclasses.replace(case, low=case.low and it.low, high=case.high and it.high)
                for case in cases
                if (it := own.get(case.id))
            ]
        return [case for case in cases if case.low or case.high]


class RivalsPlan(Plan):
    """An experiment that has the option `rival`."""

    def plan_base(self, request: Request) -> Study:
        named = [scenario_of(each) for own in self.asked.get("rival", {}).values() for each in own]
        return plan(dataclasses.replace(request, scenarios=request.scenarios or named))

    def asked_contests(self) -> list[Contest]:
        """Those of `rival`, or else the policies of each scenario."""
        contests: list[Contest] = []
        known = self.base.players(self.game.sides[0])
        for name, rivals in self.asked.get("rival", {}).items():
            with self.reading("rival"):
                contests += named_rivals(self.base, name, rivals, self.folder_of("rival"), known)
                ids = Counter(matchup.id for each in contests for matchup, _ in each.entrants)
                if twice := [matchup for matchup, times in ids.items() if times > 1]:
                    raise BadInput(f"{twice[0]} is in two lists; a rival may be in only one")
        groups = alike(entrants_of(self.base), self.game.sides[0])
        return contests or [Contest(_shared_id(entrants), entrants) for entrants in groups]


def scenario_of(rival: str) -> str:
    return rival.partition("/")[0].strip()


def across_scenarios(contests: list[Contest]) -> list[Contest]:
    """Where no entrant has a rival, those that differ only in their scenario become rivals."""
    if any(len(each.entrants) > 1 for each in contests):
        return contests
    groups = alike((each.entrants[0] for each in contests), "scenario")
    return [Contest(_shared_id(entrants), entrants) for entrants in groups]


def named_rivals(
    study: Study, name: str, rivals: list[str], base: Path | None, known: dict[str, Player]
) -> list[Contest]:
    """A contest for each difficulty and variant. A rival with no policy plays the study's."""
    game, side = study.game, study.game.sides[0]
    scenarios = Names("scenario of this study", {each.name: each.name for each in study.recipes})
    found: dict[str, Entrant] = {}
    for rival in rivals:
        scenario, policy = scenarios.find(scenario_of(rival)), rival.partition("/")[2].strip()
        player = {side: named_apart(load_player(game, side, policy, base), known)} if policy else {}
        for recipe in study.recipes:
            if recipe.name == scenario:
                own = dataclasses.replace(recipe, players={**recipe.players, **player})
                matchup = own.matchup()
                found[matchup.id] = matchup, own
    groups = alike(found.values(), "scenario", side)
    if min(map(len, groups), default=0) < 2:
        raise BadInput(f"“{name}” needs at least two different rivals, each SCENARIO/POLICY")
    return [Contest(f"{name}/{_shared_id(entrants)}".rstrip("/"), entrants) for entrants in groups]


def entrants_of(study: Study) -> Iterator[Entrant]:
    return zip(study.matchups, study.recipes, strict=True)


def alike(entrants: Iterable[Entrant], *but: str) -> list[list[Entrant]]:
    """Group the entrants that are the same in all columns but these."""
    groups: dict[object, list[Entrant]] = {}
    for matchup, recipe in entrants:
        rest = tuple(v for key, v in matchup.columns.items() if key not in ("matchup", *but))
        groups.setdefault(rest, []).append((matchup, recipe))
    return list(groups.values())


def _shared_id(entrants: list[Entrant]) -> str:
    first, *others = (matchup.id.split("/") for matchup, _ in entrants)
    return "/".join(part for part in first if all(part in other for other in others))
