"""Players whose answers are given beforehand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.answer_tape import Tape, illegal_answer
from labsim.core.fast.bits import each, has
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.rules.board import PRINTED_COUNTRIES, TRACK
from labsim.games.labyrinth.rules.constants import NO_CARD, Side
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import A_COUNTRY, Question

OPEN: Final = -1
"""A script's reply when it leaves a choice open."""


@final
class Playback(Player):
    """Repeats a tape, which both sides may share."""

    def __init__(self, side: Side, tape: Tape) -> None:
        super().__init__(side)
        self.tape = tape

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        answer = self._next(game)
        if question.answers == A_COUNTRY and game.board.size <= answer < TRACK:
            answer += TRACK - PRINTED_COUNTRIES  # 0.1.0 left no room for new countries.
        if answer > 62 or not has(options, answer):
            raise illegal_answer(question.kind, game.plays)
        return answer

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        answer = self._next(game)
        if not (may_pass if answer == NO_CARD else cards.holds(answer)):
            raise illegal_answer(question.kind, game.plays)
        return answer

    def finish(self, game: Match) -> None:
        self._read_notes(game)
        self.tape.check_spent(game.plays)

    def _read_notes(self, game: Match) -> None:
        for line in self.tape.due_notes():
            game.say(line)

    def _next(self, game: Match) -> i64:
        self._read_notes(game)
        return self.tape.next_answer(game.plays)


@final
class ScriptedPlayer(Player):
    """Asks a script first, even where there is only one option, and then another player."""

    def __init__(self, script: Callable[[int, Question, list[int]], int], other: Player) -> None:
        super().__init__(other.side)
        self.hears_forced_choices = True
        self.script = script
        self.other = other

    def start(self, game: Match) -> None:
        self.other.start(game)

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        answers = each(options)
        answer = self.script(self.side, question, answers)
        if answer != OPEN:
            return answer
        return answers[0] if len(answers) == 1 else self.other.choose(game, question, options)

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        answers = cards.to_list()
        if may_pass:
            answers.append(NO_CARD)
        answer = self.script(self.side, question, answers)
        if answer != OPEN:
            return answer
        if len(answers) == 1:
            return answers[0]
        return self.other.choose_card(game, question, cards, may_pass)
