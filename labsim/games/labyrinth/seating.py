"""A scenario made ready to play, with a player for each policy."""

from __future__ import annotations

from functools import partial

from labsim.core.difficulties import at_printed_difficulty
from labsim.core.game import Scenario
from labsim.core.policy import BuiltIn, Policy, is_built_in
from labsim.core.seating import BaseSeating
from labsim.games.labyrinth.catalogue import CATALOGUE
from labsim.games.labyrinth.data.deck import build_deck
from labsim.games.labyrinth.events.registry import events_by_number
from labsim.games.labyrinth.players.relay import Relay
from labsim.games.labyrinth.players.scripted import Playback
from labsim.games.labyrinth.policies import make_player
from labsim.games.labyrinth.rules.constants import SIDES
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.set_up import Opening
from labsim.games.labyrinth.scenario_files.position import read_position
from labsim.games.labyrinth.view import View


class Seating(BaseSeating):
    def __init__(self, scenario: Scenario, seed: int, *, wraps_errors: bool = True) -> None:
        super().__init__(scenario, seed, ("US", "Jihadist"), wraps_errors)
        deck = build_deck(scenario["cards"])
        self.rules = Rules(at_printed_difficulty(scenario))
        self.deck = deck
        self.events = events_by_number(deck)
        self.opening = Opening(read_position(scenario, self.rules, list(deck)), scenario)

    def player(self, side: int, policy: Policy | None, name: str | None = None) -> Player:
        """With no policy, the side repeats the tape."""
        if policy is None:
            return Playback(side, self.tape)
        CATALOGUE.check(SIDES[side], policy)
        compiled = partial(make_player, side=side, rules=self.rules, events=self.events)
        if isinstance(policy, BuiltIn) and is_built_in(policy):
            return compiled(policy)
        caller = self.caller(policy, name, SIDES[side])
        return Relay(
            side, caller, self.rules.board, self.events, partial(View, self.scenario, compiled)
        )

    def match(self, us: Player, jihadist: Player) -> Match:
        return Match(self.rules, self.events, us, jihadist)
