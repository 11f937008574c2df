"""Strategies that players argue about, each a bias or a restriction on `heuristic`."""

from __future__ import annotations

from typing import Any, Final

from labsim.core.built_in_policies import Heuristic
from labsim.core.game import Scenario
from labsim.core.policy import Policy
from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.world import World, countries_of, is_muslim
from labsim.games.labyrinth.scenario_files.map_keys import CountryName
from labsim.input.field_types import Integer, read
from labsim.input.names import Names

FOCUS: Final = 2.5
"""How many times more a strategy cares for its aim than the heuristic does."""


class NamedStrategy(Heuristic):
    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        """Change the weights, and give any further aims."""
        raise NotImplementedError


class Invade(NamedStrategy):
    """Changes one country's regime as soon as it can, from a given turn on.

    Until then it invades only if the heuristic would. If need be it first reassesses to Hard.
    """

    name = "invade"

    def __init__(self, country: str = "afghanistan", by_turn: int = 1, **settings: Any) -> None:
        super().__init__(**settings)
        aims = {
            "country": _country_id(country),
            "by_turn": read(Integer(1, 99), by_turn, "by_turn"),
        }
        usual = {"country": "afghanistan", "by_turn": 1}
        self.settings = {**self.settings, **{k: v for k, v in aims.items() if v != usual[k]}}

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        settings = self.settings
        return {
            "invade": settings.get("country", "afghanistan"),
            "by_turn": settings.get("by_turn", 1),
        }


class NeverInvade(NamedStrategy):
    """Never carries out Regime Change."""

    name = "never-invade"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        return {"never_invades": True}


class GoSoft(NamedStrategy):
    """Reassesses to Soft whenever it can, and never back."""

    name = "go-soft"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        return {"goes_soft": True}


class HuntCells(NamedStrategy):
    """Puts removing cells first, and sends troops where they are."""

    name = "hunt-cells"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        _add(weights, cell=4, disrupt=3, hunting_ground=3)
        return {}


class BuildGovernance(NamedStrategy):
    """Puts War of Ideas in Muslim countries first, and lets cells be."""

    name = "build-governance"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        _add(weights, war_of_ideas=4, disrupt=-2)
        return {}


class PakistanFirst(NamedStrategy):
    """Works for Islamist Rule in Pakistan, and its arsenal, above all."""

    name = "pakistan-first"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        return {"focus": "pakistan", "factor": FOCUS}


class CentralAsiaFirst(NamedStrategy):
    """Works for Islamist Rule in Central Asia, next door to Afghanistan, above all."""

    name = "central-asia-first"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        return {"focus": "central-asia", "factor": 2 * FOCUS}


class SeekWmd(NamedStrategy):
    """Keeps cells where WMD can be had, and takes them to the US."""

    name = "seek-wmd"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        _add(weights, arsenal=30, cell_near_wmd=6, cell_in_us=1, cell_in_us_with_wmd=20)
        return {}


class DrainPrestige(NamedStrategy):
    """Plots against troops, and plays whatever else lowers US Prestige."""

    name = "drain-prestige"

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        _add(weights, prestige=6, isolation=10, plot=1)
        return {}


def _country_id(name: str) -> str:
    """Any word but a printed country's may be a new one, which only a scenario can tell."""
    id_: str = read(CountryName(), name, "country")
    return _muslim_countries(COUNTRIES).find(id_) if id_ in COUNTRIES else id_


def _muslim_countries(world: World) -> Names[str]:
    return Names("Muslim country", {id_: id_ for id_ in world if is_muslim(world[id_])})


def check_aim(policy: Policy, scenario: Scenario) -> None:
    """Refuse to invade a country that the scenario's map lacks."""
    if isinstance(policy, Invade) and "country" in policy.settings:
        _muslim_countries(countries_of(scenario)).find(policy.settings["country"])


def _add(weights: dict[str, float], **changes: float) -> None:
    for feature, change in changes.items():
        weights[feature] += change
