"""Writes the `plays` table."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.games.terror_war.players.options import options_by_answer
from labsim.games.terror_war.rules.board import IDS, NOWHERE
from labsim.games.terror_war.rules.constants import STEPS
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.player import Watcher
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.rules.roster import NOBODY


@final
class PlayLog(Watcher):
    """A watcher that keeps a row for each step."""

    def __init__(self, rules: Rules, first_year: i64) -> None:
        self.all_options = options_by_answer(rules)
        self.first_year = first_year
        self.rows: list[tuple[int, int, int, int, str, list[str], list[str]]] = []
        self.answers: list[str] = []
        self.lines: list[str] = []

    def begin_step(self, game: Match) -> None:
        year, step = game.state.year, STEPS[game.state.step]
        self.answers, self.lines = [], []
        turn = year - self.first_year + 1
        self.rows.append((game.game_id, turn, game.plays, year, step, self.answers, self.lines))

    def answered(self, game: Match, question: Question, answer: i64, forced: bool) -> None:
        if forced:
            return
        words = [question.kind]
        if game.unit != NOBODY:
            words.append(game.rules.western.ids[game.unit])
        if game.place != NOWHERE:
            words.append(IDS[game.place])
        self.answers.append(f"{' '.join(words)}: {self.all_options[answer].id}")

    def say(self, game: Match, text: str) -> None:
        self.lines.append(text)

    def end_game(self, game: Match) -> None:
        """A note at the start of the next game belongs to no row."""
        self.lines = []
