"""A watcher that passes all that it hears to one function."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Watcher
from labsim.games.labyrinth.rules.questions import Question


class Listener(Watcher):
    """Calls `hear` with the name of the watcher's method, and its arguments after the game."""

    def __init__(self, hear: Callable[[str, tuple[Any, ...]], None]) -> None:
        super().__init__()
        self.hear = hear

    def begin_play(self, game: Match, side: int) -> None:
        self.hear("begin_play", (side,))

    def end_play(self, game: Match) -> None:
        self.hear("end_play", ())

    def begin_step(self, game: Match, title: str, move: str) -> None:
        self.hear("begin_step", (title, move))

    def answered(
        self, game: Match, side: int, question: Question, answer: int, forced: bool
    ) -> None:
        self.hear("answered", (side, question, answer, forced))

    def event_occurs(self, game: Match, card: int) -> None:
        self.hear("event_occurs", (card,))

    def receives(self, game: Match, side: int, card: int, from_deck: bool) -> None:
        self.hear("receives", (side, card, from_deck))

    def rolled(
        self,
        game: Match,
        purpose: str,
        country: int,
        die: int,
        modifier: int,
        lowest: int,
        highest: int,
    ) -> None:
        self.hear("rolled", (purpose, country, die, modifier, lowest, highest))

    def say(self, game: Match, text: str) -> None:
        self.hear("say", (text,))
