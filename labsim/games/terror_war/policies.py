"""The compiled player that makes each built-in policy's decisions in Terror War."""

from __future__ import annotations

from labsim.engine.policy import BuiltIn
from labsim.games.terror_war.players.random_player import RandomPlayer
from labsim.games.terror_war.rules.numbers import Rules
from labsim.games.terror_war.rules.player import Player


class Events(BuiltIn):
    """The random events and fixed procedures of the rules, which make no decisions."""

    name = "events"


def make_player(policy: BuiltIn, rules: Rules) -> Player:
    return RandomPlayer()
