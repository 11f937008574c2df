"""A narrator's bookkeeping: what is said, what has changed meanwhile, and the positions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from labsim.core.account import Entry

Scenario = dict[str, Any]
"""Not imported from `game`, which the engine's build would then have to read."""


class Chronicle:
    def __init__(
        self, position: Callable[[], Scenario], changes: Callable[[Scenario, Scenario], list[str]]
    ) -> None:
        self.position = position
        self.changes = changes
        self.entries: list[Entry] = []
        self.positions: list[Scenario] = []
        self.latest: Scenario = {}
        self.lines: list[str] = []
        """Those of the entry under way."""

    def catch_up(self) -> None:
        """Add a line for each change since the last look."""
        now = self.position()
        if self.latest:
            self.lines += [f"\u21b3 {change}" for change in self.changes(self.latest, now)]
        self.latest = now

    def say(self, text: str) -> None:
        self.catch_up()
        self.lines.append(text)

    def keep_position(self) -> None:
        """Keep the position of the last look, for `Account.position`."""
        self.positions.append(self.latest)

    def close_entry(
        self, turn: int, play: int | None, side: str | None, title: str, move: str | None
    ) -> None:
        self.entries.append(Entry(turn, play, side, title, move, tuple(self.lines)))
        self.lines = []
