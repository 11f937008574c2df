"""The numbers of the `plays` table, in the order of columns.py."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.phrasebook import Phrasebook
from labsim.core.fast.pile import Pile
from labsim.games.terror_war.players.options import options_by_answer
from labsim.games.terror_war.rules.board import IDS, NOWHERE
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
        self.book: Final = Phrasebook()
        self.rows: Final = Pile()
        self.answers: Final = Pile()
        """Those of all steps, end to end. A step's row says how many are its own."""
        self.lines: Final = Pile()
        self.worded: Final[dict[int, int]] = {}
        """The text of each decision met so far, by its numbers."""
        self.in_game = False

    def begin_step(self, game: Match) -> None:
        self.in_game = True
        rows = self.rows
        rows.add(game.game_id)
        rows.add(game.state.year - self.first_year + 1)
        rows.add(game.plays)
        rows.add(game.state.year)
        rows.add(game.state.step)
        rows.add(0)
        rows.add(0)

    def answered(self, game: Match, question: Question, answer: i64, forced: bool) -> None:
        if forced or not self.in_game:
            return
        key = question.index << 48 | (game.unit + 1) << 32 | (game.place + 1) << 16 | answer
        code = self.worded.get(key)
        if code is None:
            code = self.worded[key] = self.book.code(self._wording(game, question, answer))
        self.answers.add(code)
        self.rows.items[self.rows.size - 2] += 1

    def _wording(self, game: Match, question: Question, answer: i64) -> str:
        words = [question.kind]
        if game.unit != NOBODY:
            words.append(game.rules.western.ids[game.unit])
        if game.place != NOWHERE:
            words.append(IDS[game.place])
        return f"{' '.join(words)}: {self.all_options[answer].id}"

    def say(self, game: Match, text: str) -> None:
        if self.in_game:  # A note at the start of a game belongs to no row.
            self.lines.add(self.book.code(text))
            self.rows.items[self.rows.size - 1] += 1

    def end_game(self, game: Match) -> None:
        self.in_game = False
