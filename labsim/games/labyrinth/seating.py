"""A scenario made ready to play, with a player for each policy."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial

from labsim.core.difficulties import at_printed_difficulty
from labsim.core.fast.policy_caller import PolicyCaller
from labsim.core.game import Scenario
from labsim.core.policy import BuiltIn, Option, Policy, is_built_in
from labsim.core.stepping import SteppingSeating
from labsim.games.labyrinth.catalogue import CATALOGUE
from labsim.games.labyrinth.players.actions import ACTIONS
from labsim.games.labyrinth.players.options import OptionCache
from labsim.games.labyrinth.players.relay import Relay
from labsim.games.labyrinth.players.scripted import Playback
from labsim.games.labyrinth.players.stepper import Stepper
from labsim.games.labyrinth.policies import make_player
from labsim.games.labyrinth.rules.constants import SIDES
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import QUESTIONS
from labsim.games.labyrinth.rules.set_up import Opening
from labsim.games.labyrinth.scenario_files.event_building import cards_and_events
from labsim.games.labyrinth.scenario_files.position import read_position
from labsim.games.labyrinth.view import View


class Seating(SteppingSeating):
    actions = ACTIONS
    bots = ("flowchart",)

    def __init__(self, scenario: Scenario, seed: int, *, wraps_errors: bool = True) -> None:
        super().__init__(scenario, seed, ("US", "Jihadist"), wraps_errors)
        self.rules = Rules(at_printed_difficulty(scenario))
        self.deck, self.events = cards_and_events(self.rules)
        self.opening = Opening(read_position(scenario, self.rules, list(self.deck)), scenario)

    def player(self, side: int, policy: Policy | None, name: str | None = None) -> Player:
        """With no policy, the side repeats the tape."""
        if policy is None:
            return Playback(side, self.tape)
        CATALOGUE.check(SIDES[side], policy)
        if isinstance(policy, BuiltIn) and is_built_in(policy):
            return self.compiled(side, policy)
        return self.relay(side, self.caller(policy, name, SIDES[side]))

    def compiled(self, side: int, policy: BuiltIn) -> Player:
        return make_player(policy, side, self.rules, self.events)

    def relay(self, side: int, caller: PolicyCaller) -> Relay:
        return Relay(side, caller, self._options, partial(View, self))

    def stepper(self, provide: Callable[[int], Player]) -> Stepper:
        return Stepper(self.rules, self.events, self.opening, provide)

    def answer(self, question: int, answer: int) -> tuple[str, Option]:
        return QUESTIONS[question].kind, self._options.option(QUESTIONS[question], answer)

    @cached_property
    def _options(self) -> OptionCache:
        return OptionCache(self.rules.board, self.events)

    def match(self, us: Player, jihadist: Player) -> Match:
        return Match(self.rules, self.events, us, jihadist)
