"""Playing a move out to the end of the game, from what its side can see."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from labsim.core.fast.random_streams import Stream
from labsim.errors import IllegalMove
from labsim.games.labyrinth.moves.reader import Move, MoveReader
from labsim.games.labyrinth.moves.script import SAMPLES_TO_FIND_A_FIT, Script
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.player import ExpertPlayer
from labsim.games.labyrinth.players.scripted import OPEN, ScriptedPlayer
from labsim.games.labyrinth.rules.constants import DISCARD, HOLD, US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.plot_markers import marker_of, with_marker
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.redeal import redeal, turn_plots_face_down
from labsim.games.labyrinth.rules.sequence import (
    begin_play,
    end_play,
    play_chosen_card,
    play_turn,
    settle_last_card,
    tidy_up,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import GameOver
from labsim.games.labyrinth.seating import Seating

DEALING: Final = 4
"""The purpose of the random stream that deals what is hidden."""


class Playouts:
    """Takes over a game, and plays it again and again from its present position.

    `expert` makes the choices that a move leaves open, and then the game's own players go on. They
    start afresh each time, so a playout depends only on its move and its sample.
    """

    def __init__(self, seating: Seating, game: Match, expert: ExpertPlayer) -> None:
        self.game, self.expert, self.side = game, expert, expert.side
        self.script = Script(MoveReader(seating.rules.board, seating.deck))
        self.script.game = game
        self.strayed = False
        """Whether the dice of the last playout kept its move from being made as it was named."""
        self._strict = False
        self._tape, self._key, self._stream = seating.tape, game.key, Stream()
        self._own, self._scripted = game.player(self.side), ScriptedPlayer(self._answer, expert)
        self._root, self._sample, self._sample_id = State(game.rules), State(game.rules), 0
        self._root.copy_from(game.state)
        plots: Sequence[int] = seating.opening.state.plots.to_list()
        self._unknown_plots = [i for i, plot in enumerate(plots) if not marker_of(plot)]

    def deal(self, sample: int) -> None:
        """Deal what the side cannot see, and draw the position's unknown plots, as a run does."""
        state, self._sample_id = self._sample, sample
        self._stream.seed(self._key, sample, DEALING)
        state.copy_from(self._root)
        redeal(state, self.side, self._stream)
        for i in self._unknown_plots:
            state.available_plots[marker_of(state.plots.at(i))] += 1
            state.plots.items[i] = with_marker(state.plots.at(i), 0)
        turn_plots_face_down(state, self._stream)

    def wins(self, move: Plan | Move) -> bool:
        """Play the last deal out."""
        game = self.game
        try:
            self._make(move)
            while True:
                play_turn(game)
        except GameOver:
            tidy_up(game)
        game.us.finish(game)
        game.jihadist.finish(game)
        return game.winner == self.side

    def try_out(self, move: Plan | Move) -> None:
        """Make the move alone, on the last deal."""
        try:
            self._make(move)
        except GameOver:
            return

    def check(self, move: Move) -> None:
        """Refuse a move that the rules allow on no deal and no roll of the dice."""
        refusals, self._strict = [], True
        try:
            for sample in range(SAMPLES_TO_FIND_A_FIT):
                self.deal(sample)
                try:
                    return self.try_out(move)
                except IllegalMove as refusal:
                    refusals.append(refusal)
        finally:
            self._strict = False
        raise IllegalMove(f"{move.text!r}: {refusals[0]}")

    def _make(self, move: Plan | Move) -> None:
        game = self.game
        self._tape.clear()
        self.strayed = False
        game.seed(self._key, self._sample_id)
        game.state.copy_from(self._sample)
        for player in (game.us, game.jihadist, self.expert):
            player.start(game)
        self._seat(self._scripted if isinstance(move, Move) else self.expert)
        try:
            begin_play(game, self.side)
            if isinstance(move, Move):
                self._follow_script(move)
            else:
                self._follow_plan(move)
            end_play(game)
        finally:
            self._seat(self._own)

    def _follow_plan(self, plan: Plan) -> None:
        self.expert.follow(self.game, plan)
        if plan.use in (HOLD, DISCARD):
            settle_last_card(self.game, plan.use)
        else:
            play_chosen_card(self.game, self.side, plan.card)

    def _follow_script(self, move: Move) -> None:
        self.script.load(move)
        self.script.play_card()
        try:
            self.script.check_all_used()
        except IllegalMove as refusal:
            self._stray(refusal)

    def _answer(self, side: int, question: Question, options: list[int]) -> int:
        try:
            return OPEN if self.strayed else self.script.answer(side, question, options)
        except IllegalMove as refusal:
            self._stray(refusal)
            return OPEN

    def _stray(self, refusal: IllegalMove) -> None:
        if self._strict:
            raise refusal
        self.strayed = True

    def _seat(self, player: Player) -> None:
        if self.side == US:
            self.game.us = player
        else:
            self.game.jihadist = player
