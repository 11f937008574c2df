"""Puts the rules' questions to a `Policy` written in Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

from mypy_extensions import i64

from labsim.core.fast.decision import Decision
from labsim.core.fast.journal import NO_BOOKMARK
from labsim.core.fast.pile import Pile
from labsim.core.fast.policy_caller import Choices, PolicyCaller
from labsim.core.fast.random_streams import Stream
from labsim.core.fast.sheet import Sheet
from labsim.core.policy import Option, Outcome
from labsim.games.labyrinth.players.actions import action_of
from labsim.games.labyrinth.players.observation import observe
from labsim.games.labyrinth.players.options import OptionCache
from labsim.games.labyrinth.rules.constants import SIDES, Side
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import A_CARD, CARD, Question
from labsim.games.labyrinth.rules.victory import REASONS


@final
class Relay(Player):
    """The player that stands in for a Python policy, and passes each question on to it."""

    def __init__(
        self,
        side: Side,
        caller: PolicyCaller,
        option_cache: OptionCache,
        make_view: Callable[[Relay, Match], Any],
    ) -> None:
        super().__init__(side)
        self.caller = caller
        self.option_cache = option_cache
        self.make_view = make_view

        # The question that the policy is looking at
        self.question = CARD
        self.members: i64 = 0
        self.cards = Pile()
        self.may_pass = False
        self.choices = self.option_cache.of_cards(self.cards, False)

    def start(self, game: Match) -> None:
        game.journaled = True  # for `imagine`
        if game.journal.loose:
            game.journal.mark(NO_BOOKMARK)
        self.caller.start(self.make_view(self, game), game.game_id)

    def finish(self, game: Match) -> None:
        self.caller.finish(Outcome(SIDES[game.winner], REASONS[game.ending]), game.plays)

    def stream(self, game: Match) -> Stream:
        return game.stream(self.side)

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        self.members = options
        return self._ask(game, question, self.option_cache.of_set(question, options))

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        self.cards = cards
        self.may_pass = may_pass
        return self._ask(game, question, self.option_cache.of_cards(cards, may_pass))

    def enlist(self, game: Match, player: Player) -> None:
        player.start(game)

    def consult(self, game: Match, player: Player) -> Option:
        """What a compiled player would answer to the question under way."""
        if self.question.answers == A_CARD:
            answer = player.choose_card(game, self.question, self.cards, self.may_pass)
        else:
            answer = player.choose(game, self.question, self.members)
        return self.choices.option(answer)

    def observe(self, game: Match, sheet: Sheet) -> None:
        observe(sheet, game, self.side, self.question, self.caller.decision is not None)

    def actions(self) -> list[int]:
        """The action of each option of the question under way."""
        return [action_of(self.question, answer) for answer in self.choices.answers]

    def _ask(self, game: Match, question: Question, choices: Choices) -> i64:
        self.question = question
        self.choices = choices
        decision = Decision(
            question.kind,
            choices.options,
            self.option_cache.cards[game.card].card,
            self.caller.so_far(game.serial),
            game.board.ids[game.subject] if game.subject < game.board.size else None,
            game.value,
        )
        return self.caller.ask(decision, choices, game.plays)
