"""Follows the play under way, so that it can be told or written as a move."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.logs.notation import MoveWriter
from labsim.games.labyrinth.rules.constants import Side
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Watcher
from labsim.games.labyrinth.rules.questions import Question


class PlayLog(Watcher):
    """A watcher that remembers the latest play."""

    def __init__(self) -> None:
        self.writer: Final = MoveWriter()
        self.playing = False
        self.played_before: i64 = 0
        self.events: Final = Pile()

    def begin_play(self, game: Match, side: Side) -> None:
        self.writer.forget()
        self.events.clear()
        self.playing = True
        self.played_before = game.history.size

    def answered(
        self, game: Match, side: Side, question: Question, answer: i64, forced: bool
    ) -> None:
        if self.playing:
            self.writer.hear(game, side, question, answer, forced)

    def event_occurs(self, game: Match, card: i64) -> None:
        self.events.add(card)

    def card(self, game: Match) -> i64:
        """The play's own card, whatever others its event went on to."""
        if game.history.size > self.played_before:
            return game.history.at(self.played_before) >> 1
        return game.card

    def move(self, game: Match) -> str:
        words = self.writer.write(game, self.card(game))
        return " ".join([self.writer.book.texts[word] for word in words.to_list()])

    def end_play(self, game: Match) -> None:
        self.playing = False

    def end_game(self, game: Match) -> None:
        if self.playing:
            self.end_play(game)
