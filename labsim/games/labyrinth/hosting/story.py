"""The chronicle of a game in which people take part."""

from __future__ import annotations

from collections.abc import Sequence

from labsim.core.game import Scenario
from labsim.games.labyrinth.playing import CardReader
from labsim.games.labyrinth.rules.constants import JIHADIST, US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.scenario_files.describe import SIDES, changes, marker_moves
from labsim.games.labyrinth.scenario_files.hidden import keys_as_seen
from labsim.wording import count


class Story(CardReader):
    """It leaves out what any of `viewers` may not know. `at_table` adds the chores of a board."""

    def __init__(
        self, scenario: Scenario, game: Match, viewers: Sequence[str], at_table: bool
    ) -> None:
        super().__init__(scenario, game)
        self.viewers, self.truth, self.at_table = viewers, self.position, at_table
        self.drawn = dict.fromkeys(SIDES, 0)
        """The cards that each side has drawn since the last look."""
        if viewers:
            self.position = self._as_seen
        if at_table:
            self.changes = lambda old, new: changes(old, new) + marker_moves(old, new)

    def catch_up(self) -> None:
        super().catch_up()
        if any(self.drawn.values()):
            hands = (f"{count(n, 'card')} to the {SIDES[s]}" for s, n in self.drawn.items() if n)
            self.lines.append(f"Deal {' and '.join(hands)}")
            self.drawn = dict.fromkeys(SIDES, 0)

    def close_entry(
        self, turn: int, play: int | None, side: str | None, title: str, move: str | None
    ) -> None:
        if "jihadist" in self.viewers and move and move.endswith(" hold"):
            title = "The US holds its last card"
        # A move names plot markers, and the card that is held.
        super().close_entry(turn, play, side, title, None if self.viewers else move)

    def _as_seen(self) -> Scenario:
        position, side = self.truth(), US if "us" in self.viewers else JIHADIST
        return position | keys_as_seen(position, self.game.state, side)
