"""The odds of the die that an answer leads to, found by trying each of its faces."""

from __future__ import annotations

import re
from collections import Counter
from typing import Final

from labsim.core.fast.journal import Pause
from labsim.core.fast.pile import Pile
from labsim.core.fast.random_streams import run_key
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.player import Dice, Player, Watcher
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.seating import Seating
from labsim.wording import percent

DEALS: Final = 3
"""Of what is face down, never the true one. Odds that differ between them are only "about"."""
ROLL: Final = re.compile(r"(.*): rolls \d(?: [+-] \d+)?, (.*)")
BATTLE: Final = re.compile(r"Battle at .*?, (.*?): .* defender (\d+), attacker (\d+)")


class Odds:
    def __init__(self, seating: Seating, real: Match) -> None:
        self.real, self.player = real, _Trial()
        self.stepper = seating.stepper(lambda side: self.player)
        self.stepper.game.dice = _LoadedDie(self.player)
        self.stepper.game.watch(_Reader(self.player), True)

    def of(self, answer: int) -> str:
        """Empty if a further choice comes first. For a battle, all that can still join do."""
        if answer == q.DONE or not self._try(answer, 0, 1):
            return ""
        deals = [[self._try(answer, deal, face) for face in range(1, 7)] for deal in range(DEALS)]
        lines = [line for deal in deals for line in deal]
        about = "" if deals.count(deals[0]) == DEALS else "about "
        if all(battles := list(map(BATTLE.match, lines))):
            fights = [each for each in battles if each]
            dealt, taken = (sum(int(each[i]) > 0 for each in fights) / len(lines) for i in (2, 3))
            return (
                f"{'' if about else fights[0][1] + ', '}{about}{percent(dealt)} that the defender "
                f"loses a unit, {percent(taken)} that the attacker does"
            )
        rolls = [found for found in map(ROLL.fullmatch, lines) if found]
        results = Counter(found[2] for found in rolls)
        if results.keys() <= {"yes", "no"}:
            return f"{rolls[0][1]} {about}{percent(results['yes'] / len(lines))}" if rolls else ""
        told = (f"{result} {percent(times / len(lines))}" for result, times in results.items())
        return f"{rolls[0][1]}: {about}{', '.join(told)}"

    def _try(self, answer: int, deal: int, face: int) -> str:
        """The line that tells of the first die after this answer, if it shows this face."""
        player, journal = self.player, self.stepper.game.journal
        player.first, player.face, player.arrived, player.line = answer, face, False, ""
        self.stepper.take_up(self.real)
        journal.guesses[len(journal.entries)] = 0, run_key(-1 - deal)
        self.stepper.seats[0].unheard = len(journal.entries)
        self.stepper.run()
        return player.line


class _Trial(Player):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.face, self.arrived, self.line = 0, 1, False, ""

    def choose(self, game: Match, question: Question, options: Pile) -> int:
        if not self.arrived:
            self.arrived = True
            return self.first
        if question not in (q.JOIN, q.REINFORCE):
            raise Pause
        return q.YES


class _LoadedDie(Dice):
    def __init__(self, trial: _Trial) -> None:
        super().__init__()
        self.trial = trial

    def below(self, limit: int) -> int:
        return (
            self.trial.face - 1 if self.trial.arrived and limit == 6 else self.stream.below(limit)
        )


class _Reader(Watcher):
    def __init__(self, trial: _Trial) -> None:
        super().__init__()
        self.trial = trial

    def say(self, game: Match, text: str) -> None:
        if self.trial.arrived and not text.startswith("The next die"):
            self.trial.line = text if ROLL.fullmatch(text) or BATTLE.match(text) else ""
            raise Pause

    def end_step(self, game: Match) -> None:
        if self.trial.arrived:
            raise Pause
