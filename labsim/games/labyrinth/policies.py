"""Labyrinth's built-in policies. Subclass one to change only some of its decisions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Final

from labsim.engine.fast.decision import Decision
from labsim.engine.names import Names
from labsim.engine.policy import BuiltIn, Option, Policy
from labsim.games.labyrinth.data import FEATURES
from labsim.games.labyrinth.players.flowchart.player import FlowchartPlayer
from labsim.games.labyrinth.players.heuristic.jihadist_player import JihadistHeuristic
from labsim.games.labyrinth.players.heuristic.planner import Planner
from labsim.games.labyrinth.players.heuristic.us_player import UsHeuristic
from labsim.games.labyrinth.players.heuristic.weights import Strategy, Weights
from labsim.games.labyrinth.players.random_player import RandomPlayer
from labsim.games.labyrinth.rules.numbers import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.terms import SIDES, US
from labsim.games.labyrinth.view import View
from labsim.games.labyrinth.weights import FEATURE_NAMES, read_weight, tidy_weights, weights_for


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
    """The solitaire Jihadist of section 9. It and its subclasses select the solitaire rules."""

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

    def planner(self, side: int, rules: Rules) -> Planner:
        weights = weights_for(SIDES[side], rules.solitaire, self.settings.get("weights", {}))
        weights.update({key: value for key, value in self.settings.items() if key in FEATURES})
        strategy = Strategy(self.lean(weights))
        if side == US:
            return UsHeuristic(Weights(weights), strategy, rules)
        return JihadistHeuristic(Weights(weights), strategy, rules)

    def lean(self, weights: dict[str, float]) -> dict[str, Any]:
        """A named strategy changes the weights here, and gives its further aims."""
        return {}

    def player(self, side: int, rules: Rules) -> Player:
        return self.planner(side, rules)


BUILT_IN: Final[dict[str, type[LabyrinthPolicy]]] = {
    policy.name: policy for policy in (Random, Heuristic, Flowchart)
}


def policy_names(side: str) -> dict[str, str]:
    return {
        name: (policy.__doc__ or "").splitlines()[0]
        for name, policy in BUILT_IN.items()
        if side in policy.sides
    }


def built_in_policy(side: str, name: str, settings: Mapping[str, Any]) -> Policy:
    name = Names(f"{side} policy", {name: name for name in policy_names(side)}).find(name)
    return BUILT_IN[name](**settings)
