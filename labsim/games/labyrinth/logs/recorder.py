"""Plays whole games and keeps their rows."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.logs.metrics import log_cards, log_game, log_turn
from labsim.games.labyrinth.rules.constants import JIHADIST
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.sequence import play_turn, tidy_up
from labsim.games.labyrinth.rules.set_up import Opening
from labsim.games.labyrinth.rules.victory import GameOver, check_victory


@final
class Recorder:
    def __init__(self, game: Match, opening: Opening, logs_turns: bool, logs_cards: bool) -> None:
        self.game = game
        self.opening = opening
        self.logs_turns = logs_turns
        self.logs_cards = game.surveys_hands = logs_cards
        self.games = Pile()
        self.turns = Pile()
        self.cards = Pile()

    def play(self, key: i64, game_id: i64) -> None:
        game = self.game
        turn: i64 = 0
        game.journal.open(key, game_id)
        if game.journaled:
            game.forget_moments()
        try:
            self.opening.begin(game, key, game_id)
            self.opening.deal(game)
            check_victory(game, JIHADIST)
            while True:
                if self.logs_turns:
                    log_turn(self.turns, game, turn)
                turn += 1
                if game.watched:
                    game.watcher.begin_turn(game)
                play_turn(game)
        except GameOver:
            tidy_up(game)
        if self.logs_turns:
            log_turn(self.turns, game, turn)
        log_game(self.games, game, turn)
        if self.logs_cards:
            log_cards(self.cards, game)
        game.us.finish(game)
        game.jihadist.finish(game)
        if game.watched:
            game.watcher.end_game(game)
