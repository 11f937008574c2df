"""Puts the rules' questions to a `Policy` written in Python, checks its answers and tapes them."""

from __future__ import annotations

import copy
import reprlib
from collections.abc import Callable
from typing import Any, NoReturn, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.engine.errors import PolicyError
from labsim.engine.fast.decision import Decision
from labsim.engine.fast.pile import Pile
from labsim.engine.policy import Option, Outcome, Policy
from labsim.games.labyrinth.players.options import Choices, Menu
from labsim.games.labyrinth.players.scripted import Tape
from labsim.games.labyrinth.rules.board import COUNTRY_COUNT, IDS
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import A_CARD, CARD, Question
from labsim.games.labyrinth.rules.terms import SIDES, Side
from labsim.games.labyrinth.rules.victory import REASONS


@final
class Relay(Player):
    def __init__(
        self,
        side: Side,
        original: Policy,
        name: str,
        events: vec[Event],
        tape: Tape,
        make_view: Callable[[Relay, Match], Any],
    ) -> None:
        super().__init__(side)
        self.original = original
        self.name = name
        self.menu = Menu(events)
        self.tape = tape
        self.make_view = make_view
        self.seed = 0
        self.wraps_errors = True
        """Otherwise a policy's exception passes through, for a debugger to stop in."""

        self.policy = original
        self.view: Any = None
        self.serial: i64 = -1
        self.so_far: tuple[Option, ...] = ()

        # The question that the policy is looking at
        self.question = CARD
        self.members: i64 = 0
        self.cards = Pile()
        self.may_pass = False
        self.choices = self.menu.of_cards(self.cards, False)

    def start(self, game: Match) -> None:
        self.view = self.make_view(self, game)
        try:
            self.policy = copy.deepcopy(self.original)
            self.policy.start(self.view)
        except (Exception, SystemExit) as error:
            self._blame(game, error, "at the start of the game")

    def finish(self, game: Match) -> None:
        try:
            self.policy.finish(self.view, Outcome(SIDES[game.winner], REASONS[game.ending]))
        except (Exception, SystemExit) as error:
            self._blame(game, error, "in finish()")

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        self.members = options
        return self._ask(game, question, self.menu.of_set(question, options))

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        self.cards = cards
        self.may_pass = may_pass
        return self._ask(game, question, self.menu.of_cards(cards, may_pass))

    def consult(self, game: Match, player: Player) -> Option:
        """What a compiled player would answer to the question under way."""
        if self.question.answers == A_CARD:
            answer = player.choose_card(game, self.question, self.cards, self.may_pass)
        else:
            answer = player.choose(game, self.question, self.members)
        return self.choices.options[self.choices.answers.index(answer)]

    def _ask(self, game: Match, question: Question, choices: Choices) -> i64:
        if self.serial != game.serial:
            self.serial = game.serial
            self.so_far = ()
        self.question = question
        self.choices = choices
        decision = Decision(
            question.kind,
            choices.options,
            self.menu.cards[game.card].card,
            self.so_far,
            IDS[game.subject] if game.subject < COUNTRY_COUNT else None,
            game.value,
        )
        policy: Any = self.policy
        try:
            chosen: object = policy.choose(self.view, decision)
        except (Exception, SystemExit) as error:
            self._blame(game, error, f"on {decision!r}")
        index = choices.find(chosen)
        if index < 0:
            raise PolicyError(
                f"policy {self.name} answered {reprlib.repr(chosen)}, which is not one of "
                f"decision.options, on {decision!r} {self._where(game)}"
            )
        self.so_far = self.so_far + (choices.options[index],)  # noqa: RUF005 (twice as fast)
        answer = choices.answers[index]
        self.tape.choices.add(answer)
        return answer

    def _where(self, game: Match) -> str:
        return (
            f"as {SIDES[self.side]}, in play {game.plays} of seed {self.seed}, game {game.game_id}"
        )

    def _blame(self, game: Match, error: BaseException, doing: str) -> NoReturn:
        where = f"{doing} {self._where(game)}"
        if self.wraps_errors:
            raise PolicyError(
                f"policy {self.name} raised {type(error).__name__}: {error} {where}"
            ) from error
        error.add_note(f"Raised by policy {self.name} {where}")
        raise error
