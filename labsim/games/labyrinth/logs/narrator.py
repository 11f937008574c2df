"""Tells a game: each play with its dice, its reasons and what it changed."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.narration import Chronicle
from labsim.games.labyrinth.logs.play_log import PlayLog
from labsim.games.labyrinth.rules.constants import DISCARD, EVENT, HOLD, SIDES, US, USES, Side
from labsim.games.labyrinth.rules.match import Match

USE_PHRASES: Final = {
    "event": "for the event",
    "war-of-ideas": "for War of Ideas",
    "deploy": "to Deploy",
    "regime-change": "for Regime Change",
    "withdraw": "to Withdraw",
    "disrupt": "to Disrupt",
    "alert": "to Alert",
    "reassess": "for Reassessment",
    "recruit": "to Recruit",
    "travel": "to Travel",
    "jihad": "for Minor Jihad",
    "major-jihad": "for Major Jihad",
    "plot": "to Plot",
    "reserves": "for Reserves",
    "pass": "with no operation",
    "radicalization": "for Radicalization",
}
ASSOCIATIONS: Final = ("US", "Jihadist", "Unassociated")


@final
class Narrator(PlayLog):
    def __init__(self, chronicle: Chronicle) -> None:
        super().__init__()
        self.chronicle = chronicle
        self.title = ""
        self.step_move = ""
        self.turn: i64 = 0

    def say(self, game: Match, text: str) -> None:
        self.chronicle.say(text)

    def event_occurs(self, game: Match, card: i64) -> None:
        super().event_occurs(game, card)
        self.say(game, f"Event: {game.events[card].name}")

    def begin_step(self, game: Match, title: str, move: str) -> None:
        self._close_step()
        self.title = title
        self.step_move = move
        self.turn = game.state.turn if move else 0

    def begin_play(self, game: Match, side: Side) -> None:
        self._close_step()
        super().begin_play(game, side)
        self.chronicle.keep_position()

    def end_play(self, game: Match) -> None:
        self.chronicle.catch_up()
        side = SIDES[game.acting]
        title = self._play_title(game)
        self.chronicle.close_entry(game.state.turn, game.plays, side, title, self.move(game))
        self.playing = False

    def end_game(self, game: Match) -> None:
        super().end_game(game)
        self._close_step()
        self.chronicle.keep_position()

    def _play_title(self, game: Match) -> str:
        event = game.events[self.card(game)]
        card = f"{event.name} ({ASSOCIATIONS[event.side]} {event.ops})"
        if game.use in (HOLD, DISCARD):
            return f"The US {USES[game.use]}s its last card, {card}"
        phrase = USE_PHRASES[USES[game.use]]
        if game.acting == US:
            return f"The US plays {card} {phrase}"
        both = game.rules.solitaire and game.use != EVENT and self.events.holds(event.number)
        return f"The Jihadists play {card} {'for the event, then ' if both else ''}{phrase}"

    def _close_step(self) -> None:
        self.chronicle.catch_up()
        if self.title:
            self.chronicle.close_entry(self.turn, None, None, self.title, self.step_move or None)
            self.title = ""
