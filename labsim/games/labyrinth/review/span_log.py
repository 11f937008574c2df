"""Cuts a game into the spans and stages of one side."""

from __future__ import annotations

from labsim.core.reenactment import Span
from labsim.games.labyrinth.logs.play_log import PlayLog
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.constants import JIHADIST, opponent
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Watcher
from labsim.games.labyrinth.rules.questions import Question


class SpanLog(Watcher):
    """Adds to the last of `spans`. If it `opens`, each play of the side begins a new one."""

    def __init__(self, side: int, spans: list[Span], opens: bool) -> None:
        self.side, self.spans, self.opens = side, spans, opens
        self.play_log = PlayLog()
        self.playing = False
        """Whether a play of the side is under way."""
        self.picked_card = False
        self.seen: tuple[int, ...] = ()

    def begin_play(self, game: Match, side: int) -> None:
        self.picked_card = False
        if side != self.side:
            return
        self._look(game)
        self.playing = True
        self.play_log.begin_play(game, side)
        if self.opens:
            bookmark = Match(game.rules, game.events, game.us, game.jihadist)
            bookmark.copy_from(game)
            bookmark.plays -= 1
            self.spans.append(Span(game.plays, bookmark, game.state.turn))

    def answered(
        self, game: Match, side: int, question: Question, answer: int, forced: bool
    ) -> None:
        if self.picked_card and question in (q.ORDER, q.USE):
            self.seen = self._luck_so_far(game)  # The dice have only turned to that card.
        self._look(game)
        self.picked_card = question in (q.CARD, q.LAST_CARD)
        if self.playing:
            self.play_log.answered(game, side, question, answer, forced)
        if forced:
            return
        if side == JIHADIST and game.rules.solitaire:
            self.spans[-1].add_luck()  # The flowchart breaks its ties at random.
            self.spans[-1].answers.append(answer)
        else:
            self.spans[-1].add(side, question.index, answer, self.playing and side == self.side)

    def end_play(self, game: Match) -> None:
        if self.playing:
            self.spans[-1].move = self.play_log.move(game)
        self.playing = False

    def end_game(self, game: Match) -> None:
        self.end_play(game)
        self._look(game)

    def _look(self, game: Match) -> None:
        seen, self.seen = self.seen, self._luck_so_far(game)
        if seen != self.seen:
            self.spans[-1].add_luck()

    def _luck_so_far(self, game: Match) -> tuple[int, ...]:
        """Changes whenever a die is rolled, or anything hidden may have come to light."""
        state = game.state
        cards = state.deck.size, state.shown.size, state.hand(opponent(self.side)).size
        return game.dice.counter, game.shuffle.counter, state.plots.size, *cards
