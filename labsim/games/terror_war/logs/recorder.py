"""Plays whole games and keeps their rows."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile, zeros
from labsim.games.terror_war.logs.metrics import log_game, log_turn
from labsim.games.terror_war.rules.constants import CANCELLED, VOID
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.sequence import play_turn
from labsim.games.terror_war.rules.set_up import Opening


@final
class Recorder:
    def __init__(
        self, game: Match, opening: Opening, logs_turns: bool, counts_events: bool = False
    ) -> None:
        self.game = game
        self.opening = opening
        self.logs_turns = logs_turns
        self.games = Pile()
        self.turns = Pile()
        self.counts_events = counts_events
        self.cards = Pile()
        self.times_rolled = zeros(len(game.events))
        self.times_occurred = zeros(len(game.events))
        self.times_playable = zeros(len(game.events))

    def play(self, key: i64, game_id: i64) -> None:
        game = self.game
        turn: i64 = 0
        year = self.opening.state.year
        game.journal.open(key, game_id)
        try:
            self.opening.begin(game, key, game_id)
            while True:
                if self.logs_turns:
                    log_turn(self.turns, game, turn, year)
                turn += 1
                year = game.state.year
                play_turn(game)
                self._count_events()
        except GameOver:
            self._count_events()
            if self.logs_turns:
                log_turn(self.turns, game, turn, year)
        log_game(self.games, game, turn, year)
        if self.counts_events:
            self._log_events()
        game.player.finish(game)
        if game.watched:
            game.watcher.end_game(game)

    def _count_events(self) -> None:
        if self.counts_events:
            rolled = self.game.rolled
            for i in range(i64(0), rolled.size, 2):
                event, fate = rolled.at(i), rolled.at(i + 1)
                self.times_rolled[event] += 1
                self.times_occurred[event] += i64(fate not in (VOID, CANCELLED))
                self.times_playable[event] += i64(fate != VOID)

    def _log_events(self) -> None:
        """A row of `cards` for each event that was rolled. The counts then start again."""
        for event in range(i64(len(self.times_rolled))):
            if self.times_rolled[event]:
                self.cards.add(self.game.game_id)
                self.cards.add(event + 1)
                self.cards.add(self.times_rolled[event])
                self.cards.add(self.times_occurred[event])
                self.cards.add(self.times_playable[event])
                self.times_playable[event] = 0
                self.times_rolled[event] = 0
                self.times_occurred[event] = 0
