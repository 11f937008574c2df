"""The compiled player that makes each built-in policy's decisions in Labyrinth."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from labsim.core.built_in_policies import Heuristic, Search, rollouts_of
from labsim.core.policy import BuiltIn
from labsim.games.labyrinth.data import FOLDER
from labsim.games.labyrinth.named_strategies import NamedStrategy
from labsim.games.labyrinth.players.flowchart.player import FlowchartPlayer
from labsim.games.labyrinth.players.heuristic.jihadist_player import JihadistHeuristic
from labsim.games.labyrinth.players.heuristic.planner import Planner
from labsim.games.labyrinth.players.heuristic.us_player import UsHeuristic
from labsim.games.labyrinth.players.heuristic.weights import Strategy, Weights
from labsim.games.labyrinth.players.random_player import RandomPlayer
from labsim.games.labyrinth.players.search.search_player import SearchPlayer
from labsim.games.labyrinth.players.search.value_network import ValueNetwork
from labsim.games.labyrinth.rules.constants import SIDES, US, opponent
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.weights import WEIGHTS, section


class Flowchart(BuiltIn):
    """The solitaire Jihadist of section 9 of the rulebook.

    It and its subclasses select the solitaire rules. Subclass it to change some of its choices.

    Example:
        >>> run = labsim.simulate("lets-roll", us="random", jihadist=labsim.Flowchart(), games=2)
        >>> run.matchups["jihadist"].item()
        'flowchart'
    """

    name = "flowchart"


def make_player(policy: BuiltIn, side: int, rules: Rules) -> Player:
    if isinstance(policy, Search):
        # Rollouts are played by its own heuristic, against the flowchart or the shipped one.
        other = Flowchart() if rules.solitaire else Heuristic()
        return SearchPlayer(
            make_planner(policy, side, rules),
            make_planner(policy, side, rules),
            make_player(other, opponent(side), rules),
            ValueNetwork(_network()),
            rollouts_of(policy),
        )
    if isinstance(policy, Heuristic):
        return make_planner(policy, side, rules)
    return FlowchartPlayer(side) if isinstance(policy, Flowchart) else RandomPlayer(side)


def make_planner(policy: Heuristic, side: int, rules: Rules) -> Planner:
    weights = WEIGHTS.weights(section(SIDES[side], rules.solitaire), policy.settings)
    strategy = Strategy(policy.lean(weights) if isinstance(policy, NamedStrategy) else {})
    if side == US:
        return UsHeuristic(Weights(weights), strategy, rules)
    return JihadistHeuristic(Weights(weights), strategy, rules)


@cache
def _network() -> Any:
    return json.loads((FOLDER / "value_network.json").read_text("utf-8"))
