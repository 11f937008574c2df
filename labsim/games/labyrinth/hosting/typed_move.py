"""A whole move, typed at the prompt, as the answers to a play's questions."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from labsim.errors import IllegalMove
from labsim.games.labyrinth.moves.reader import Move, MoveReader
from labsim.games.labyrinth.moves.script import Script
from labsim.games.labyrinth.players.scripted import OPEN
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.constants import DISCARD, HOLD, PLAY
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import Question


class TypedMove:
    """It answers only for `sides`, and with OPEN where the move does not say."""

    def __init__(self, reader: MoveReader, move: Move, game: Match, sides: Collection[int]) -> None:
        self.move, self.sides, self.script = move, sides, Script(reader)
        self.script.game = game
        self.script.load(move)
        self.begun = False

    def answer(self, side: int, question: Question, options: list[int]) -> int:
        move, keeps = self.move, self.move.use in (HOLD, DISCARD)
        if not self.begun:
            self.begun = True
            if keeps and not (question is q.LAST_CARD and move.use in options):
                self.script.check_keeping()
                raise IllegalMove("the card is being played already; `undo` takes that back")
            self.script.check_switches()
        if question is q.LAST_CARD:
            return move.use if keeps else PLAY
        if question is q.CARD:
            if move.card not in options:
                raise IllegalMove("this scenario's `opening` does not allow that card")
            return move.card
        return self.script.answer(side, question, options) if side in self.sides else OPEN

    def hear(self, call: str, arguments: tuple[Any, ...]) -> None:
        """Take a call of the watcher. The move may spell out answers that are forced."""
        if call == "answered" and arguments[3]:
            side, question, answer, _ = arguments
            self.answer(side, question, [answer])
        elif call == "end_play":
            self.script.check_all_used()
