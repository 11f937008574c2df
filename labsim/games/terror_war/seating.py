"""A scenario made ready to play, with a player for the US."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial

from labsim.core.fast.policy_caller import PolicyCaller
from labsim.core.fast.random_streams import run_key
from labsim.core.game import Scenario
from labsim.core.policy import BuiltIn, Option, Policy, is_built_in
from labsim.core.stepping import SteppingSeating
from labsim.games.terror_war.catalogue import CATALOGUE
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.events.registry import build_events
from labsim.games.terror_war.players.options import ACTIONS, options_by_answer
from labsim.games.terror_war.players.playback import Playback
from labsim.games.terror_war.players.relay import Relay
from labsim.games.terror_war.players.stepper import Stepper
from labsim.games.terror_war.policies import make_player
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.questions import QUESTIONS
from labsim.games.terror_war.scenario_files.position import read_position
from labsim.games.terror_war.view import TerrorWarView


class Seating(SteppingSeating):
    actions = ACTIONS

    def __init__(self, scenario: Scenario, seed: int, *, wraps_errors: bool = True) -> None:
        super().__init__(scenario, seed, ("US",), wraps_errors)
        self.key = self.key_of(seed)
        self.rules = Rules(components(scenario))
        self.opening = read_position(scenario, self.rules)

    def key_of(self, seed: int) -> int:
        """A reconstruction has dice of its own, or one run of luck would shift the whole range."""
        return run_key(seed + ((self.scenario.get("reconstruction_number") or 0) << 64))

    def match(self, policy: Policy | None, name: str | None = None) -> Match:
        """With no policy, the US repeats the tape."""
        return Match(self.rules, build_events(self.rules.values), self._player(policy, name))

    def _player(self, policy: Policy | None, name: str | None) -> Player:
        if policy is None:
            return Playback(self.tape)
        if isinstance(policy, BuiltIn) and is_built_in(policy):
            return self.compiled(0, policy)
        return self.relay(0, self.caller(policy, name, "us"))

    def compiled(self, side: int, policy: BuiltIn) -> Player:
        CATALOGUE.check("us", policy)
        return make_player(policy, self.scenario)

    def relay(self, side: int, caller: PolicyCaller) -> Relay:
        return Relay(caller, self._options, partial(TerrorWarView, self))

    def stepper(self, provide: Callable[[int], Player]) -> Stepper:
        return Stepper(self._model, self.opening, provide)

    def answer(self, question: int, answer: int) -> tuple[str, Option]:
        return QUESTIONS[question].kind, self._options[answer]

    @cached_property
    def _options(self) -> list[Option]:
        return options_by_answer(self.rules)

    @cached_property
    def _model(self) -> Match:
        return self.match(None)
