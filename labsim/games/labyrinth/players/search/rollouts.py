"""Rollouts: playing on from a position, with what one side cannot see dealt at random."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import has
from labsim.core.fast.random_streams import Stream
from labsim.core.interrupts import heed_interrupts
from labsim.games.labyrinth.players.heuristic.planner import Plan, Planner, moment
from labsim.games.labyrinth.rules.board import UNITED_STATES
from labsim.games.labyrinth.rules.constants import DISCARD, HOLD, US, WMD
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.plot_markers import could_be, country_of, marker_of, with_marker
from labsim.games.labyrinth.rules.redeal import redeal
from labsim.games.labyrinth.rules.sequence import (
    begin_play,
    end_play,
    play_chosen_card,
    play_turn,
    settle_last_card,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import GameOver


@final
class Determinization:
    """A copy of the game with the hidden cards and plots guessed, in which a side tries plays."""

    def __init__(self, real: Match, own: Planner, other: Player) -> None:
        self.own = own
        self.side = own.side
        us: Player = own if own.side == US else other
        jihadist: Player = other if own.side == US else own
        self.game = Match(real.rules, real.events, us, jihadist)
        self.root = State(real.rules)
        self.sample = State(real.rules)
        self.stream = Stream()
        self.key: i64 = 0
        self.sample_id: i64 = 0
        own.start(self.game)
        other.start(self.game)

    def start_from(self, real: Match, key: i64) -> None:
        """Start from the real position as it was before the play under way."""
        self.key = key
        self.root.copy_from(real.state)
        self.root.hand(self.side).add_all(real.in_play)
        self.deal(0)
        self.reset()

    def deal(self, sample_id: i64) -> None:
        """Guess at all that is hidden. Every play tried on this guess gets the same dice."""
        self.sample_id = sample_id
        self.stream.seed(self.key, sample_id, 4)
        self.sample.copy_from(self.root)
        redeal(self.sample, self.side, self.stream)

    def suspect_wmd(self) -> None:
        """Bias the last deal: a Jihadist who picks the markers likely sends a WMD to the US."""
        if self.side != US or self.game.rules.solitaire:
            return
        state = self.sample
        for i in range(state.plots.size):
            plot = state.plots.at(i)
            possible = state.available_plots[WMD] > 0 and has(could_be(state, plot), WMD)
            if possible and country_of(plot) == UNITED_STATES and self.stream.die() > 2:
                state.available_plots[marker_of(plot)] += 1
                state.available_plots[WMD] -= 1
                state.plots.items[i] = with_marker(plot, WMD)

    def reset(self) -> None:
        self.game.seed(self.key, self.sample_id)
        self.game.state.copy_from(self.sample)

    def play_out(self, plan: Plan, to_the_end: bool) -> None:
        """Make the play and go on to the end of the turn, or of the game."""
        heed_interrupts()
        game = self.game
        self.reset()
        try:
            begin_play(game, self.side)
            self.own.impose(plan, moment(game))
            if plan.use in (HOLD, DISCARD):
                settle_last_card(game, plan.use)
            else:
                play_chosen_card(game, self.side, plan.card)
            end_play(game)
            play_turn(game)
            while to_the_end:
                play_turn(game)
        except GameOver:
            if game.watched:
                game.watcher.end_game(game)
