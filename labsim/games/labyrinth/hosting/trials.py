"""Tries answers to the question under way, with other dice and a fresh deal of what is hidden.

So neither the odds nor a refusal can give away what is to come.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, Final

from labsim.core.fast.journal import Pause
from labsim.core.hosting import Moments
from labsim.errors import IllegalMove
from labsim.games.labyrinth.hosting.listener import Listener
from labsim.games.labyrinth.hosting.table import Fixes
from labsim.games.labyrinth.hosting.typed_move import TypedMove
from labsim.games.labyrinth.moves.random_key import own_key
from labsim.games.labyrinth.players.flowchart.player import FlowchartPlayer
from labsim.games.labyrinth.players.random_player import RandomPlayer
from labsim.games.labyrinth.players.scripted import ScriptedPlayer
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import DONE
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST
from labsim.games.labyrinth.rules.dice_tree import WHOLE
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.seating import Seating
from labsim.wording import percent

Answering = Callable[[int, Question, list[int]], int]
Hearing = Callable[[str, tuple[Any, ...]], None]

TESTS: Final = {"Fair governance": "Fair", "Hard posture": "Hard"}
"""The rolls that test a country, and a short name for the success of each."""
TRIES_OF_A_MOVE: Final = 60


class Trials:
    def __init__(self, seating: Seating, real: Match, fixes: Fixes) -> None:
        self.real, self.fixes, self.moments = real, fixes, Moments()
        self.stepper = seating.stepper(self._provide)
        self.game = self.stepper.game
        self.game.watch(Listener(self._heard), True)
        self.arrived = False
        self.answer: Answering
        self.hear: Hearing

    def check(self, move: Callable[[Match], TypedMove]) -> None:
        """Raise `IllegalMove` unless some dice allow the whole of a move."""
        refusals = []
        for sample in range(TRIES_OF_A_MOVE):
            typed = move(self.game)
            try:
                self._run(sample, typed.answer, typed.hear)
            except IllegalMove as refusal:
                refusals.append(refusal)
            else:
                return
        raise refusals[0]

    def odds(self, question: Question, answer: int) -> str:
        """The exact chance of the roll that an answer leads to, with any test before it."""
        if question.answers not in (q.A_COUNTRY, q.A_USE) or answer == DONE:
            return ""
        tree, chances = self.game.tree, Counter[str]()
        tree.begin(0, 0)
        while True:
            watch = _RollWatch(self.game, question, answer)
            tree.walking = False
            self._run(0, watch.answer, watch.hear)
            chances.update({purpose: tree.weight * won for purpose, won in watch.rolls.items()})
            if not tree.next_branch():
                break
        tree.walking = False
        told = [purpose for purpose in chances if purpose not in TESTS] or list(chances)
        plain = question.answers == q.A_COUNTRY and len(told) == 1
        names = (TESTS.get(purpose, "" if plain else purpose) for purpose in told)
        odds = (percent(chances[purpose] / WHOLE) for purpose in told)
        return ", ".join(" ".join(pair).strip() for pair in zip(names, odds, strict=True))

    def _run(self, sample: int, answer: Answering, hear: Hearing) -> None:
        """Play to the end of the play or step under way."""
        self.answer, self.hear, self.arrived = answer, hear, False
        self.stepper.take_up(self.real)
        journal = self.game.journal
        journal.guesses[len(journal.entries)] = journal.asked, own_key("play", sample)
        for seat in self.stepper.seats:
            seat.unheard = len(journal.entries)
        self.moments.rewind()
        self.stepper.run()

    def _provide(self, side: int) -> Player:
        bot = side == JIHADIST and self.game.rules.solitaire
        return ScriptedPlayer(self._asked, FlowchartPlayer(side) if bot else RandomPlayer(side))

    def _asked(self, side: int, question: Question, options: list[int]) -> int:
        self.arrived = True
        return self.answer(side, question, options)

    def _heard(self, call: str, arguments: tuple[Any, ...]) -> None:
        if self.arrived:
            self.hear(call, arguments)
            if call in ("begin_play", "end_play", "begin_step"):
                raise Pause
            return
        self.moments.advance(self.game.journal, self.game.bookmark().serial)
        for fix in self.fixes.get(self.moments.now, ()):
            fix(self.game)


class _RollWatch:
    """Gives one answer, and goes on to its roll by the shortest way."""

    def __init__(self, game: Match, question: Question, answer: int) -> None:
        self.game, self.question, self.first = game, question, answer
        self.country = answer if question.answers == q.A_COUNTRY else None
        self.begun = False
        self.events = int(self.country is None and answer == EVENT)
        """How many events may yet begin before the rolls are another's."""
        self.earlier = 0
        """How many cells were bound for the country already."""
        self.rolls: dict[str, bool] = {}

    def answer(self, side: int, question: Question, options: list[int]) -> int:
        if not self.begun:
            self.begun = self.game.tree.walking = True
            self.earlier = self.game.targets.count(self.first) if question is q.TRAVEL_TO else 0
            return self.first
        if question.answers == q.A_COUNTRY and DONE in options:
            return DONE
        if self.country is None or self.question is q.TRAVEL_FROM:
            raise Pause
        return options[0]

    def hear(self, call: str, arguments: tuple[Any, ...]) -> None:
        if call == "event_occurs":
            if not self.events:
                raise Pause
            self.events -= 1
        elif call == "say" and self.earlier:
            self.earlier -= arguments[0].endswith(f"{self.game.board.names[self.first]}: no roll")
        elif call == "rolled" and self.country in (None, arguments[1]):
            purpose, _, die, _, lowest, highest = arguments
            if self.earlier and purpose not in TESTS:
                self.earlier -= 1
                return
            if lowest:
                name = (
                    "Travel" if self.question is q.TRAVEL_TO and purpose not in TESTS else purpose
                )
                self.rolls.setdefault(name, lowest <= die <= highest)
            if purpose not in TESTS or (
                self.country is None and self.events == 0 and self.game.depth
            ):
                raise Pause
