"""Unassociated events that do one thing for the US and another for the Jihadists."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has, prefer
from labsim.games.labyrinth.events.steps import move_tracks, strike
from labsim.games.labyrinth.rules.board import (
    IRAN,
    IRAQ,
    JORDAN,
    LEBANON,
    SYRIA,
    Countries,
)
from labsim.games.labyrinth.rules.constants import JIHADIST, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.jihad import open_to_jihad
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import place_plot
from labsim.games.labyrinth.rules.questions import IRAN_TARGET, PLACE_CELL, WORSEN
from labsim.games.labyrinth.rules.random_country import shia_mix_table
from labsim.games.labyrinth.rules.state import State

ZARQAWI_RANGE: Final = (1 << IRAQ) | (1 << SYRIA) | (1 << LEBANON) | (1 << JORDAN)


def _shia_targets(game: Match, countries: Countries) -> Countries:
    """Roll for and test a Shia-Mix country, and give the closest at Good or else Fair (C22)."""
    state = game.state
    rolled = shia_mix_table(game, game.dice)
    if game.narrating:
        game.say(f"Flowchart: the Shia-Mix table gives {state.board.names[rolled]} (9.4.2.1)")
    game.test(rolled)
    countries = prefer(countries & (state.good | state.fair), state.good)
    return state.closest(rolled, countries) if countries else i64(0)


@final
class Iran(Event):
    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        bot = side == JIHADIST and game.rules.solitaire
        countries = _shia_targets(game, state.board.shia_mix) if bot else state.board.shia_mix
        if not countries:
            return
        country = game.ask(side, IRAN_TARGET, countries)
        game.test(country)
        exposed = (
            ~state.islamist if game.rules.later_event_prevails else open_to_jihad(state)
        )  # R10
        if side == US:
            strike(game, US, bit(country) | bit(IRAN), self.cells)
        elif has(exposed, country):
            game.undermine(country, self.name, self.dice)


@final
class JayshAlMahdi(Event):
    def targets(self, state: State) -> Countries:
        return state.board.shia_mix & state.with_troops & state.with_cells

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        countries = self.targets(game.state)
        if side == US:
            strike(game, US, countries, self.cells)
            return
        if game.rules.solitaire:
            countries = _shia_targets(game, countries)
        if countries:
            game.worsen(game.ask(JIHADIST, WORSEN, countries))


@final
class Zarqawi(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.with_troops & ZARQAWI_RANGE != 0

    def occur(self, game: Match, side: Side) -> None:
        if side == US:
            move_tracks(game, self)
        else:
            country = game.ask(JIHADIST, PLACE_CELL, game.state.with_troops & ZARQAWI_RANGE)
            game.place_cells(country, self.cells)
            place_plot(game, country, bit(2))
