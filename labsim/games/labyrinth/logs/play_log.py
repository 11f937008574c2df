"""Writes the `plays` table."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.logs.notation import Answer, write_move
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import COUNTRY_COUNT
from labsim.games.labyrinth.rules.constants import SIDES, USES, Side
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Watcher
from labsim.games.labyrinth.rules.questions import Question

NOT_TARGETS: Final[set[Question]] = {
    q.DEPLOY_FROM,
    q.INVADE_FROM,
    q.TRAVEL_FROM,
    q.BOT_TRAVEL_FROM,
}


class PlayLog(Watcher):
    """A watcher that keeps a row for each play."""

    def __init__(self, first_turn: i64) -> None:
        self.first_turn = first_turn
        self.rows: list[tuple[int, int, int, str, int, str, list[str], str, bool]] = []
        self.answers: list[Answer] = []
        self.playing = False
        self.played_before: i64 = 0
        self.events = Pile()

    def begin_play(self, game: Match, side: Side) -> None:
        self.answers = []
        self.events.clear()
        self.playing = True
        self.played_before = game.history.size

    def answered(
        self, game: Match, side: Side, question: Question, answer: i64, forced: bool
    ) -> None:
        if self.playing:
            self.answers.append(Answer(side, question, answer, forced, game.depth > 0))

    def event_occurs(self, game: Match, card: i64) -> None:
        self.events.add(card)

    def card(self, game: Match) -> i64:
        """The play's own card, whatever others its event went on to."""
        if game.history.size > self.played_before:
            return game.history.at(self.played_before) >> 1
        return game.card

    def move(self, game: Match) -> str:
        return write_move(
            game.acting, self.card(game), game.use, self.answers, game.rules.solitaire
        )

    def end_play(self, game: Match) -> None:
        self.playing = False
        targets = [
            a.id
            for a in self.answers
            if a.side == game.acting
            and a.question.answers == q.A_COUNTRY
            and a.question not in NOT_TARGETS
            and a.answer < COUNTRY_COUNT
        ]
        self.rows.append(
            (
                game.game_id,
                game.state.turn - self.first_turn + 1,
                game.plays,
                SIDES[game.acting],
                self.card(game),
                USES[game.use],
                targets,
                self.move(game),
                self.events.holds(self.card(game)),
            )
        )

    def end_game(self, game: Match) -> None:
        if self.playing:
            self.end_play(game)
