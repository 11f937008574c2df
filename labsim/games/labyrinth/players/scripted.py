"""Players whose answers are given beforehand."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from labsim.engine.errors import ReplayError
from labsim.engine.fast.bits import each, has
from labsim.engine.fast.pile import Pile
from labsim.engine.game import Answers
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.terms import NO_CARD, US, Side

OPEN: Final = -1
"""A script's reply when it leaves a choice open."""


@final
class Tape:
    """What users' policies said in one game, so that a replay need not run their code."""

    def __init__(self) -> None:
        self.choices = Pile()
        self.notes: list[tuple[int, int, str]] = []
        """Each with the side that wrote it and the number of choices made by then."""
        self.position: i64 = 0

    def clear(self) -> None:
        self.choices.clear()
        self.notes.clear()
        self.position = 0

    def save(self) -> Answers:
        return Answers(
            bytes(self.choices.to_list()), json.dumps(self.notes) if self.notes else None
        )

    def load(self, answers: Answers) -> None:
        self.clear()
        for choice in answers.choices:
            self.choices.add(choice)
        self.notes = [(side, at, text) for side, at, text in json.loads(answers.notes or "[]")]


def note_line(side: Side, text: str) -> str:
    return f"{'US' if side == US else 'Jihadist'} note: {text}"


@final
class Playback(Player):
    """Repeats a tape, which both sides may share."""

    def __init__(self, side: Side, tape: Tape) -> None:
        super().__init__(side)
        self.tape = tape

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        answer = self._next(game)
        if answer > 62 or not has(options, answer):
            raise _misfit(game, question)
        return answer

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        answer = self._next(game)
        if not (may_pass if answer == NO_CARD else cards.holds(answer)):
            raise _misfit(game, question)
        return answer

    def finish(self, game: Match) -> None:
        self._read_notes(game)
        if self.tape.position < self.tape.choices.size:
            raise ReplayError(f"the game ended at play {game.plays}, before its stored answers did")

    def _read_notes(self, game: Match) -> None:
        notes = self.tape.notes
        while notes and notes[0][1] <= self.tape.position:
            side, _at, text = notes.pop(0)
            game.say(note_line(side, text))

    def _next(self, game: Match) -> i64:
        tape = self.tape
        self._read_notes(game)
        if tape.position == tape.choices.size:
            raise ReplayError(f"the stored answers run out at play {game.plays}")
        tape.position += 1
        return tape.choices.at(tape.position - 1)


def _misfit(game: Match, question: Question) -> ReplayError:
    return ReplayError(f"the stored answer to '{question.kind}' in play {game.plays} is not legal")


@final
class Prompted(Player):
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
