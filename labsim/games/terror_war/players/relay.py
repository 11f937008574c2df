"""Puts the rules' questions to a `Policy` written in Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

from mypy_extensions import i64

from labsim.core.fast.decision import Decision
from labsim.core.fast.pile import Pile
from labsim.core.fast.policy_caller import Choices, PolicyCaller
from labsim.core.fast.random_streams import Stream
from labsim.core.fast.sheet import Sheet
from labsim.core.policy import BuiltIn, Option, Outcome
from labsim.games.terror_war.players.observation import observe
from labsim.games.terror_war.players.options import country_id
from labsim.games.terror_war.rules.board import IDS, NOWHERE
from labsim.games.terror_war.rules.constants import REASONS, WINNERS
from labsim.games.terror_war.rules.event import NO_EVENT
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.questions import PURCHASE, Question
from labsim.games.terror_war.rules.roster import NOBODY


@final
class Relay(Player):
    """The player that stands in for a Python policy, and passes each question on to it."""

    def __init__(
        self,
        caller: PolicyCaller,
        all_options: list[Option],
        make_view: Callable[[Relay, Match], Any],
    ) -> None:
        self.side = 0
        self.caller = caller
        self.all_options = all_options
        self.make_view = make_view
        self.advisers: list[Player] = []
        """The compiled players that the policy consults."""

        # The question that the policy is looking at
        self.question = PURCHASE
        self.choices = Choices(self.all_options, [])

    def start(self, game: Match) -> None:
        game.journaled = True  # for `imagine`
        self.advisers = []
        view = self.make_view(self, game)
        self.caller.start(view, game.game_id)
        if isinstance(self.caller.policy, BuiltIn):
            view._player(self.caller.policy)  # so that it sees the first step begin

    def begin_step(self, game: Match) -> None:
        for adviser in self.advisers:
            adviser.begin_step(game)

    def finish(self, game: Match) -> None:
        self.caller.finish(Outcome(WINNERS[game.ending], REASONS[game.ending]), game.plays)

    def stream(self, game: Match) -> Stream:
        return game.stream

    def choose(self, game: Match, question: Question, options: Pile) -> i64:
        self.question = question
        choices = self.choices = Choices(self.all_options, options.to_list())
        decision = Decision(
            question.kind,
            choices.options,
            None,
            self.caller.so_far(game.plays),
            country_id(game.place),
            0,
            None if game.unit == NOBODY else game.rules.western.ids[game.unit],
            None if game.place == NOWHERE else IDS[game.place],
            None if game.event == NO_EVENT else game.events[game.event].id,
        )
        return self.caller.ask(decision, choices, game.plays)

    def observe(self, game: Match, sheet: Sheet) -> None:
        observe(sheet, game, self.question, self.caller.decision is not None)

    def actions(self) -> list[int]:
        """The action of each option of the question under way, which is the engine's answer."""
        return self.choices.answers

    def enlist(self, game: Match, player: Player) -> None:
        player.start(game)
        self.advisers.append(player)

    def consult(self, game: Match, player: Player) -> Option:
        """What a compiled player would answer to the question under way."""
        return self.choices.option(player.choose(game, self.question, game.options))
