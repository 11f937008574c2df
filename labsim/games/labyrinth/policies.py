"""Labyrinth's built-in policies. Subclass one to change only some of its decisions."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Final

from labsim.engine.errors import BadInput
from labsim.engine.fast.decision import Decision
from labsim.engine.policy import BuiltIn, Option
from labsim.games.labyrinth.data import FOLDER
from labsim.games.labyrinth.players.flowchart.player import FlowchartPlayer
from labsim.games.labyrinth.players.heuristic.jihadist_player import JihadistHeuristic
from labsim.games.labyrinth.players.heuristic.planner import Planner
from labsim.games.labyrinth.players.heuristic.us_player import UsHeuristic
from labsim.games.labyrinth.players.heuristic.weights import Strategy, Weights
from labsim.games.labyrinth.players.random_player import RandomPlayer
from labsim.games.labyrinth.players.search.outlook import Outlook
from labsim.games.labyrinth.players.search.search_player import SearchPlayer
from labsim.games.labyrinth.rules.numbers import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.terms import SIDES, US, opponent
from labsim.games.labyrinth.view import View
from labsim.games.labyrinth.weights import FEATURE_NAMES, read_weight, tidy_weights, weights_for

ROLLOUTS: Final = 1000
MOST_ROLLOUTS: Final = 10_000_000


class LabyrinthPolicy(BuiltIn):
    sides: ClassVar[tuple[str, ...]] = ("us", "jihadist")

    def player(self, side: int, rules: Rules) -> Player:
        """The compiled player that makes this policy's decisions."""
        raise NotImplementedError

    def choose(self, view: View, decision: Decision) -> Option:
        return view._consult(self, self.player)


class Random(LabyrinthPolicy):
    """Takes each option with equal chance, but keeps its Cadres."""

    name = "random"

    def player(self, side: int, rules: Rules) -> Player:
        return RandomPlayer(side)


class Flowchart(LabyrinthPolicy):
    """The solitaire Jihadist of section 9 of the rulebook.

    It and its subclasses select the solitaire rules.
    """

    name = "flowchart"
    sides = ("jihadist",)

    def player(self, side: int, rules: Rules) -> Player:
        return FlowchartPlayer(side)


class Heuristic(LabyrinthPolicy):
    """Scores every play by named features, and takes the best.

    `weights` is what a weights file holds; further keywords set single features for either side.
    """

    name = "heuristic"

    def __init__(self, weights: Mapping[str, Any] | None = None, **features: float) -> None:
        settings: dict[str, Any] = {"weights": tidy_weights(weights)} if weights else {}
        for key, value in features.items():
            settings[FEATURE_NAMES.find(key)] = read_weight(value)
        self.settings = settings

    def weights(self, side: str, solitaire: bool) -> dict[str, float]:
        """Every feature's weight, for one side under one set of rules."""
        weights = weights_for(side, solitaire, self.settings.get("weights", {}))
        return {name: self.settings.get(name, weight) for name, weight in weights.items()}

    def planner(self, side: int, rules: Rules) -> Planner:
        weights = self.weights(SIDES[side], rules.solitaire)
        strategy = Strategy(self.lean(weights))
        if side == US:
            return UsHeuristic(Weights(weights), strategy, rules)
        return JihadistHeuristic(Weights(weights), strategy, rules)

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        """A named strategy changes the weights here, and gives its further aims."""
        return {}

    def player(self, side: int, rules: Rules) -> Player:
        return self.planner(side, rules)


class Search(Heuristic):
    """Tries the heuristic's best plays against many deals of what it cannot see.

    `rollouts` is the budget for each play. `weights` are those of the heuristic within.
    """

    name = "search"
    imagines_cards = True

    def __init__(self, rollouts: int = ROLLOUTS, weights: Mapping[str, Any] | None = None) -> None:
        super().__init__(weights)
        budget = read_count("rollouts", rollouts, 1, MOST_ROLLOUTS)
        self.settings = (
            {**self.settings, "rollouts": budget} if budget != ROLLOUTS else self.settings
        )

    def player(self, side: int, rules: Rules) -> Player:
        imagined = imagined_players(self, side, rules)
        rollouts = self.settings.get("rollouts", ROLLOUTS)
        return SearchPlayer(self.planner(side, rules), *imagined, Outlook(_network()), rollouts)


def imagined_players(policy: Heuristic, side: int, rules: Rules) -> tuple[Planner, Player]:
    """Who plays a side's rollouts: its own heuristic, against the flowchart or the shipped one."""
    other = Flowchart() if rules.solitaire else Heuristic()
    return policy.planner(side, rules), other.player(opponent(side), rules)


@cache
def _network() -> Any:
    return json.loads((FOLDER / "outlook.json").read_text("utf-8"))


def read_count(key: str, value: object, low: int, high: int) -> int:
    text = str(value).strip().replace("_", "")
    if not (text.isdecimal() and len(text) < 12 and low <= int(text) <= high):
        raise BadInput(f"{key}: {value!r} is not a whole number from {low:,} to {high:,}")
    return int(text)
