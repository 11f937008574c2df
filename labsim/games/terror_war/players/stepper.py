"""Plays a game up to the next question for the caller, and takes it up again there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.answer_tape import illegal_answer
from labsim.core.fast.journal import AT_SET_UP, REDEAL_STREAM, Pause
from labsim.core.fast.pile import Pile
from labsim.core.fast.random_streams import Stream
from labsim.core.policy import Outcome
from labsim.games.terror_war.rules.constants import REASONS, WINNERS
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.questions import PURCHASE, Question
from labsim.games.terror_war.rules.redeal import redeal
from labsim.games.terror_war.rules.sequence import play_turn
from labsim.games.terror_war.rules.set_up import Opening


@final
class Seat(Player):
    """Answers from the journal while a step is made again. Its player notices none of that."""

    def __init__(self, provide: Callable[[int], Player]) -> None:
        self.provide: Final = provide
        self.player: Player | None = None
        self.unheard: i64 = 0
        """The position of the first question that the player has yet to hear."""
        self.question = PURCHASE

    def occupant(self) -> Player:
        if self.player is None:
            self.player = self.provide(0)
        return self.player

    def start(self, game: Match) -> None:
        self.occupant()

    def begin_step(self, game: Match) -> None:
        if game.journal.position >= self.unheard:
            self.occupant().begin_step(game)

    def choose(self, game: Match, question: Question, options: Pile) -> i64:
        journal = game.journal
        self.question = question
        key = journal.guess_due()
        if key >= 0:
            stream = Stream()
            stream.seed(key, 0, REDEAL_STREAM)
            redeal(game.state, stream)
            game.seed_luck(key, 0)
        if journal.rehearsals:
            for adviser in journal.rehearsals.pop(journal.position, []):
                adviser.choose(game, question, options)
        if journal.position >= self.unheard:
            answer = self.occupant().choose(game, question, options)
            self.unheard = journal.position + 1
            if not journal.replaying():
                return answer
        answer = journal.recall(question.index, question.kind, game.plays, game.stream)
        if not options.holds(answer):
            raise illegal_answer(question.kind, game.plays)
        return answer


@final
class Stepper:
    def __init__(self, like: Match, opening: Opening, provide: Callable[[int], Player]) -> None:
        self.opening: Final = opening
        self.seats: Final = [Seat(provide)]
        self.game: Final = Match(like.rules, like.events, self.seats[0], like)
        self.game.journaled = self.game.journal.in_use = True

    def take_up(self, other: Match) -> None:
        """Take the journal and the bookmark of another game of this scenario."""
        self.game.journal.copy_from(other.journal)
        self.game.game_id = other.game_id
        if other.journal.stage != AT_SET_UP:
            self.game.bookmark().copy_from(other.bookmark())

    def give(self, answer: i64) -> None:
        """Answer the question at which the game has stopped."""
        self.game.record(self.seats[0].question, answer)
        self.seats[0].unheard = self.game.journal.position

    def run(self) -> Outcome | None:
        """Play from the bookmark to the end, or to a `Pause`."""
        game = self.game
        journal = game.journal
        journal.position = journal.start
        game.options.clear()
        try:
            if journal.stage == AT_SET_UP:
                self.opening.begin(game, journal.key, journal.game_id)
            else:
                game.copy_from(game.bookmark())
            while True:
                play_turn(game)
        except Pause:
            return None
        except GameOver:
            return Outcome(WINNERS[game.ending], REASONS[game.ending])
