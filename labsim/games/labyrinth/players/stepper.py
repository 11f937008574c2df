"""Plays a game up to the next question for the caller, and takes it up again there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.answer_tape import illegal_answer
from labsim.core.fast.bits import has
from labsim.core.fast.journal import AT_SET_UP, BETWEEN_PLAYS, REDEAL_STREAM, Pause
from labsim.core.fast.pile import Pile
from labsim.core.fast.random_streams import Stream
from labsim.core.policy import Outcome
from labsim.games.labyrinth.rules.constants import JIHADIST, NO_CARD, SIDES, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import CARD, Question
from labsim.games.labyrinth.rules.redeal import redeal, redeal_set_aside
from labsim.games.labyrinth.rules.sequence import end_play, play_chosen_card, play_turn, tidy_up
from labsim.games.labyrinth.rules.set_up import Opening
from labsim.games.labyrinth.rules.victory import REASONS, GameOver, check_victory


@final
class Seat(Player):
    """Answers from the journal while a play is made again. Its player notices none of that."""

    def __init__(self, side: Side, provide: Callable[[int], Player]) -> None:
        super().__init__(side)
        self.provide: Final = provide
        self.player: Player | None = None
        self.unheard: i64 = 0
        """The position of the first question that the player has yet to hear."""
        self.question = CARD

    def occupant(self) -> Player:
        if self.player is None:
            self.player = self.provide(self.side)
        return self.player

    def start(self, game: Match) -> None:
        self.occupant()

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        journal = game.journal
        self._arrive(game, question)
        if journal.rehearsals:
            for adviser in journal.rehearsals.pop(journal.position, []):
                adviser.choose(game, question, options)
        if journal.position >= self.unheard:
            answer = self.occupant().choose(game, question, options)
            self.unheard = journal.position + 1
            if not journal.replaying():
                return answer
        answer = journal.recall(question.index, question.kind, game.plays, game.stream(self.side))
        if answer > 62 or not has(options, answer):
            raise illegal_answer(question.kind, game.plays)
        return answer

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        journal = game.journal
        self._arrive(game, question)
        if journal.rehearsals:
            for adviser in journal.rehearsals.pop(journal.position, []):
                adviser.choose_card(game, question, cards, may_pass)
        if journal.position >= self.unheard:
            answer = self.occupant().choose_card(game, question, cards, may_pass)
            self.unheard = journal.position + 1
            if not journal.replaying():
                return answer
        answer = journal.recall(question.index, question.kind, game.plays, game.stream(self.side))
        if not (may_pass if answer == NO_CARD else cards.holds(answer)):
            raise illegal_answer(question.kind, game.plays)
        return answer

    def _arrive(self, game: Match, question: Question) -> None:
        self.question = question
        game.journal.asked = self.side
        key = game.journal.guess_due()
        if key >= 0:
            stream = Stream()
            stream.seed(key, 0, REDEAL_STREAM)
            redeal(game.state, self.side, stream)
            if self.side == US:
                redeal_set_aside(game.state, stream)
            game.seed_luck(key, 0)


@final
class Stepper:
    def __init__(
        self, rules: Rules, events: vec[Event], opening: Opening, provide: Callable[[int], Player]
    ) -> None:
        self.opening: Final = opening
        self.seats: Final = [Seat(US, provide), Seat(JIHADIST, provide)]
        self.game: Final = Match(rules, events, self.seats[US], self.seats[JIHADIST])
        self.game.journaled = self.game.journal.in_use = True

    def take_up(self, other: Match) -> None:
        """Take the journal and the bookmark of another game of this scenario."""
        self.game.journal.copy_from(other.journal)
        self.game.game_id = other.game_id
        if other.journal.stage != AT_SET_UP:
            self.game.bookmark().copy_from(other.bookmark())

    def give(self, answer: i64) -> None:
        """Answer the question at which the game has stopped."""
        seat = self.seats[self.game.journal.asked]
        self.game.record(seat.side, seat.question, answer)
        seat.unheard = self.game.journal.position

    def run(self) -> Outcome | None:
        """Play from the bookmark to the end, or to a `Pause`."""
        game = self.game
        try:
            self._resume()
            while True:
                play_turn(game)
        except Pause:
            return None
        except GameOver:
            tidy_up(game)
        return Outcome(SIDES[game.winner], REASONS[game.ending])

    def _resume(self) -> None:
        game = self.game
        journal = game.journal
        journal.position = journal.start
        if journal.stage == AT_SET_UP:
            game.forget_moments()
            self.opening.begin(game, journal.key, journal.game_id)
            self.opening.deal(game)
            check_victory(game, JIHADIST)
            return
        game.copy_from(game.bookmark())
        if journal.stage != BETWEEN_PLAYS:
            play_chosen_card(game, game.acting, journal.stage)
            end_play(game)
