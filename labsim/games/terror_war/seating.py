"""A scenario made ready to play, with a player for the US."""

from __future__ import annotations

from functools import partial

from labsim.core.fast.random_streams import run_key
from labsim.core.game import Scenario
from labsim.core.policy import BuiltIn, Policy, is_built_in
from labsim.core.seating import BaseSeating
from labsim.games.terror_war.catalogue import CATALOGUE
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.events.registry import build_events
from labsim.games.terror_war.players.playback import Playback
from labsim.games.terror_war.players.relay import Relay
from labsim.games.terror_war.policies import make_player
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.scenario_files.position import read_position
from labsim.games.terror_war.view import TerrorWarView


class Seating(BaseSeating):
    def __init__(self, scenario: Scenario, seed: int, *, wraps_errors: bool = True) -> None:
        super().__init__(scenario, seed, ("US",), wraps_errors)
        if number := scenario.get("reconstruction_number"):
            # Dice of its own, or one run of luck would shift the whole range of reconstructions.
            self.key = run_key(seed + (number << 64))
        self.rules = Rules(components(scenario))
        self.opening = read_position(scenario, self.rules)

    def match(self, policy: Policy | None, name: str | None = None) -> Match:
        """With no policy, the US repeats the tape."""
        return Match(self.rules, build_events(self.rules.values), self._player(policy, name))

    def _player(self, policy: Policy | None, name: str | None) -> Player:
        if policy is None:
            return Playback(self.tape)
        if isinstance(policy, BuiltIn) and is_built_in(policy):
            return self._compiled(policy)
        caller = self.caller(policy, name, "us")
        return Relay(caller, self.rules, partial(TerrorWarView, self.scenario, self._compiled))

    def _compiled(self, policy: BuiltIn) -> Player:
        CATALOGUE.check("us", policy)
        return make_player(policy, self.scenario)
