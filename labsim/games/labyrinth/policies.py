"""Labyrinth's built-in policies. Subclass one to change only some of its decisions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Final

from labsim.engine.errors import BadInput
from labsim.engine.fast.decision import Decision
from labsim.engine.names import Names
from labsim.engine.policy import BuiltIn, Option, Policy
from labsim.games.labyrinth.players.flowchart.player import FlowchartPlayer
from labsim.games.labyrinth.players.random_player import RandomPlayer
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.view import View


class LabyrinthPolicy(BuiltIn):
    sides: ClassVar[tuple[str, ...]] = ("us", "jihadist")

    def player(self, side: int) -> Player:
        """The compiled player that makes this policy's decisions."""
        raise NotImplementedError

    def choose(self, view: View, decision: Decision) -> Option:
        return view._consult(self, self.player)


class Random(LabyrinthPolicy):
    """Takes each option with equal chance, but keeps its Cadres."""

    name = "random"

    def player(self, side: int) -> Player:
        return RandomPlayer(side)


class Flowchart(LabyrinthPolicy):
    """The solitaire Jihadist of section 9. It and its subclasses select the solitaire rules."""

    name = "flowchart"
    sides = ("jihadist",)

    def player(self, side: int) -> Player:
        return FlowchartPlayer(side)


class Heuristic(LabyrinthPolicy):
    """Scores every play by named features, and takes the best."""

    name = "heuristic"

    def player(self, side: int) -> Player:
        return RandomPlayer(side)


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
    if settings:
        raise BadInput(f"policy {name} takes no settings")
    return BUILT_IN[name]()
