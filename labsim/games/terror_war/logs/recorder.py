"""Plays whole games and keeps their rows."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.games.terror_war.logs.metrics import log_game, log_turn
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.sequence import play_turn
from labsim.games.terror_war.rules.set_up import Opening


@final
class Recorder:
    def __init__(self, game: Match, opening: Opening, logs_turns: bool) -> None:
        self.game = game
        self.opening = opening
        self.logs_turns = logs_turns
        self.games = Pile()
        self.turns = Pile()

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
        except GameOver:
            if self.logs_turns:
                log_turn(self.turns, game, turn, year)
        log_game(self.games, game, turn, year)
        game.player.finish(game)
        if game.watched:
            game.watcher.end_game(game)
