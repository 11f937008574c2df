"""The compiled player that makes each built-in policy's decisions in Terror War."""

from __future__ import annotations

from labsim.core.built_in_policies import Heuristic, Search, rollouts_of
from labsim.core.game import Scenario
from labsim.core.policy import BuiltIn
from labsim.games.terror_war.named_strategies import GrandStrategy
from labsim.games.terror_war.players.heuristic.player import HeuristicPlayer
from labsim.games.terror_war.players.heuristic.situation import NO_AIM
from labsim.games.terror_war.players.heuristic.weights import Weights
from labsim.games.terror_war.players.random_player import RandomPlayer
from labsim.games.terror_war.players.search.search_player import SearchPlayer
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.weights import WEIGHTS, section


class Events(BuiltIn):
    """The random events and fixed procedures of the rules, which make no decisions."""

    name = "events"


def make_player(policy: BuiltIn, scenario: Scenario) -> Player:
    if not isinstance(policy, Heuristic):
        return RandomPlayer()
    weights = WEIGHTS.weights(section(scenario), policy.settings)
    if isinstance(policy, Search):
        return SearchPlayer(weights, rollouts_of(policy))
    if isinstance(policy, GrandStrategy):
        return HeuristicPlayer(Weights(policy.lean(weights)), policy.number)
    return HeuristicPlayer(Weights(weights), NO_AIM)
