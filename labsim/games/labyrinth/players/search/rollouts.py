"""Rollouts: playing on from a position, with what one side cannot see dealt at random."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import has
from labsim.core.fast.random_streams import Stream
from labsim.core.interrupts import heed_interrupts
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.player import ExpertPlayer
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.rules.board import UNITED_STATES
from labsim.games.labyrinth.rules.constants import DISCARD, HOLD, US, WMD
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.plot_markers import could_be, country_of, marker_of, with_marker
from labsim.games.labyrinth.rules.redeal import redeal
from labsim.games.labyrinth.rules.sequence import (
    begin_play,
    end_play,
    make_play,
    play_chosen_card,
    play_turn,
    play_until,
    settle_last_card,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import GameOver


@final
class Determinization:
    """A copy of the game with the hidden cards and plots guessed, in which a side tries plays.

    `expert` makes the play that is tried, and `own` and `other` play on.
    """

    def __init__(self, expert: ExpertPlayer, own: Player, other: Player) -> None:
        self.expert: Final = expert
        self.own: Final = own
        self.side: Final = own.side
        rules = expert.trials.game.rules
        self.game: Final = Match(rules, expert.trials.game.events, other, other)
        self.root: Final = State(rules)
        self.sample: Final = State(rules)
        self.stream: Final = Stream()
        self.key: i64 = 0
        self.sample_id: i64 = 0
        for player in (expert, own, other):
            player.start(self.game)

    def start_from(self, state: State, key: i64) -> None:
        self.key = key
        self.root.copy_from(state)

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

    def play_out(self, plan: Plan, to_the_end: bool) -> None:
        """Make the play, and perhaps go on to the end of the game."""
        try:
            self._make(plan)
            while to_the_end:
                play_turn(self.game)
        except GameOver:
            if self.game.watched:
                self.game.watcher.end_game(self.game)

    def surprise(self, plan: Plan, planner: ExpertPlayer, plays: i64) -> i64:
        """How much better than the plan's chance the side stands, some plays of its own later.

        The luck of its own dice is left out, since the chance of each play allows for them all.
        """
        game = self.game
        expert = self.expert
        total: i64 = 0
        judged = plan.chance
        rolling = not plan.certain  # A play of its own is under way, whose dice are allowed for.
        try:
            expert.recall_notes(planner)
            self._make(plan)
            for to_come in range(plays - 1, -1, -1):
                after = expert.judge(game)
                total += (after - judged) * i64(not rolling)
                judged = after
                rolling = False
                play_until(game, self.side)
                if self.own is expert:
                    judged = expert.foresee(game)
                    total += judged - after
                    rolling = True
                    if not to_come:
                        return total
                    self._carry_out(expert.planner.best)
                else:
                    make_play(game)
            return total + expert.judge(game) - judged
        except GameOver:
            return total + (SURE * i64(game.winner == self.side) - judged) * i64(not rolling)

    def _make(self, plan: Plan) -> None:
        heed_interrupts()
        game = self.game
        game.seed(self.key, self.sample_id)
        game.state.copy_from(self.sample)
        self._seat(self.expert)
        self._carry_out(plan)
        self._seat(self.own)

    def _carry_out(self, plan: Plan) -> None:
        game = self.game
        begin_play(game, self.side)
        self.expert.follow(game, plan)
        if plan.use in (HOLD, DISCARD):
            settle_last_card(game, plan.use)
        else:
            play_chosen_card(game, self.side, plan.card)
        end_play(game)

    def _seat(self, player: Player) -> None:
        if self.side == US:
            self.game.us = player
        else:
            self.game.jihadist = player
