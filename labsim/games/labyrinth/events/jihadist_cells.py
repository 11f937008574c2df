"""Jihadist events that place cells."""

from __future__ import annotations

from typing import final

from labsim.core.fast.bits import count, has
from labsim.games.labyrinth.events.steps import spread_cells
from labsim.games.labyrinth.rules.board import (
    AFGHANISTAN,
    IRAQ,
)
from labsim.games.labyrinth.rules.constants import JIHADIST, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import PLACE_CELL


@final
class MoqtadaAlSadr(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.with_troops, IRAQ)

    def occur(self, game: Match, side: Side) -> None:
        game.state.add_sadr()


@final
class Opium(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.with_cells, AFGHANISTAN)

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        game.place_cells(AFGHANISTAN, self.cells)
        if has(state.islamist, AFGHANISTAN):
            everyone = game.rules.opium_ignores_funding  # C14
            game.place_cells(
                AFGHANISTAN, state.cells_on_track if everyone else state.available_cells()
            )


@final
class RegionalAlQaeda(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return count(game.state.unmarked_muslim()) >= self.countries

    def occur(self, game: Match, side: Side) -> None:
        cells = self.cells_if_islamist if game.state.islamist else self.cells
        unmarked = game.state.unmarked_muslim()
        game.targets.clear()
        for _i in range(self.countries):
            game.targets.add(game.ask(JIHADIST, PLACE_CELL, unmarked & ~game.targets.as_set()))
        if game.rules.solitaire:
            for i in range(game.targets.size):
                game.place_cells(game.targets.at(i), cells)
        else:
            spread_cells(game, JIHADIST, game.targets.as_set(), cells)
