"""Tells a game: each play with its dice, its reasons and what it changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from labsim.engine.account import Entry
from labsim.engine.game import Scenario
from labsim.games.labyrinth.logs.scribe import Scribe
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.terms import DISCARD, EVENT, HOLD, SIDES, US, USES, Side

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
class Narrator(Scribe):
    def __init__(
        self,
        position: Callable[[Match], Scenario],
        changes: Callable[[Scenario, Scenario], list[str]],
    ) -> None:
        super().__init__(1)
        self.position = position
        self.changes = changes
        self.entries: list[Entry] = []
        self.positions: list[Scenario] = []
        self.before: Scenario = {}
        self.title = ""
        self.step_move = ""
        self.turn: i64 = 0
        self.lines: list[str] = []

    def say(self, game: Match, text: str) -> None:
        self._note_changes(game)
        self.lines.append(text)

    def event_occurs(self, game: Match, card: i64) -> None:
        super().event_occurs(game, card)
        self.say(game, f"Event: {game.events[card].name}")

    def begin_step(self, game: Match, title: str, move: str) -> None:
        self._close_step(game)
        self.title = title
        self.step_move = move
        self.turn = game.state.turn if move else 0

    def begin_play(self, game: Match, side: Side) -> None:
        self._close_step(game)
        super().begin_play(game, side)
        self.positions.append(self.before)

    def end_play(self, game: Match) -> None:
        self._note_changes(game)
        side = SIDES[game.acting]
        title = self._play_title(game)
        lines = tuple(self.lines)
        self.entries.append(Entry(game.state.turn, game.plays, side, title, self.move(game), lines))
        self.lines = []
        self.playing = False

    def end_game(self, game: Match) -> None:
        super().end_game(game)
        self._close_step(game)
        self.positions.append(self.before)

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

    def _close_step(self, game: Match) -> None:
        self._note_changes(game)
        if self.title:
            move = self.step_move or None
            self.entries.append(Entry(self.turn, None, None, self.title, move, tuple(self.lines)))
            self.title = ""
            self.lines = []

    def _note_changes(self, game: Match) -> None:
        now = self.position(game)
        if self.before:
            self.lines += [f"\u21b3 {change}" for change in self.changes(self.before, now)]
        self.before = now
