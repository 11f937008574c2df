"""Repeats the answers and notes that a user's policy once gave."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.answer_tape import Tape, illegal_answer
from labsim.core.fast.pile import Pile
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.questions import Question


@final
class Playback(Player):
    def __init__(self, tape: Tape) -> None:
        self.tape = tape

    def choose(self, game: Match, question: Question, options: Pile) -> i64:
        self._read_notes(game)
        answer = self.tape.next_answer(game.plays)
        if not options.holds(answer):
            raise illegal_answer(question.kind, game.plays)
        return answer

    def finish(self, game: Match) -> None:
        self._read_notes(game)
        self.tape.check_spent(game.plays)

    def _read_notes(self, game: Match) -> None:
        for line in self.tape.due_notes():
            game.say(line)
