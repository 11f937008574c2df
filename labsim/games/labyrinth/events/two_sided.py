"""Unassociated events that do one thing for the US and another for the Jihadists."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has, prefer
from labsim.games.labyrinth.events.steps import move_tracks, no_plot_site, plant_plots, strike
from labsim.games.labyrinth.rules.board import (
    INDONESIA_MALAYSIA,
    IRAN,
    IRAQ,
    ISRAEL,
    JORDAN,
    LEBANON,
    SYRIA,
    TURKEY,
    YEMEN,
    Countries,
)
from labsim.games.labyrinth.rules.cards import draw
from labsim.games.labyrinth.rules.constants import ALLY, JIHADIST, NEUTRAL, POOR, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.jihad import open_to_jihad
from labsim.games.labyrinth.rules.jihadist_operations import plot_targets
from labsim.games.labyrinth.rules.markers import AL_ANBAR, FATA, PATRIOT_ACT
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import ANY_MARKER, block_all_plots, place_plot
from labsim.games.labyrinth.rules.questions import IRAN_TARGET, PLACE_CELL, WORSEN
from labsim.games.labyrinth.rules.random_country import shia_mix_table
from labsim.games.labyrinth.rules.state import State

ZARQAWI_RANGE: Final = (1 << IRAQ) | (1 << SYRIA) | (1 << LEBANON) | (1 << JORDAN)


def hizballah_range(state: State) -> Countries:
    """The Shia-Mix countries within three links of Lebanon (C21)."""
    return state.board.shia_mix & state.board.within(LEBANON, 3, state.in_effect(PATRIOT_ACT))


def _shia_targets(game: Match, countries: Countries) -> Countries:
    """Roll for and test a Shia-Mix country, and give the closest at Good or else Fair (C22)."""
    state = game.state
    rolled = shia_mix_table(game, game.dice)
    if game.narrating:
        game.say(f"Flowchart: the Shia-Mix table gives {state.board.names[rolled]} (9.4.2.1)")
    game.test(rolled)
    countries = prefer(countries & (state.good | state.fair), state.good)
    return state.closest(rolled, countries) if countries else i64(0)


def _leaders_exposed(state: State) -> bool:
    return not state.islamist and not state.in_effect(FATA | AL_ANBAR)


@final
class GazaWithdrawal(Event):
    def occur(self, game: Match, side: Side) -> None:
        if side == US:
            move_tracks(game, self)
        else:
            game.place_cells(ISRAEL, self.cells)


@final
class Hizballah(Event):
    def occur(self, game: Match, side: Side) -> None:
        if side == US:
            strike(game, US, hizballah_range(game.state), self.cells)
        else:
            game.set_regime(LEBANON, POOR, NEUTRAL)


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
class Kurdistan(Event):
    def occur(self, game: Match, side: Side) -> None:
        if side == US:
            game.state.add_aid(IRAQ, self.aid)
        else:
            game.test(TURKEY)
            game.worsen(game.ask(JIHADIST, WORSEN, bit(TURKEY) | bit(IRAQ)))  # C23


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


@final
class AlQaedaLeader(Event):
    """Zawahiri and Bin Ladin, who differ only in their numbers."""

    def condition(self, game: Match, side: Side) -> bool:
        return side == JIHADIST or _leaders_exposed(game.state)

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        if side == US:
            state.add_funding(self.funding)
            game.add_prestige(self.us_prestige)
        else:
            game.add_prestige(self.prestige_if_islamist if state.islamist else self.prestige)


@final
class Hambali(Event):
    def targets(self, state: State) -> Countries:
        region = bit(INDONESIA_MALAYSIA) | state.adjacent(INDONESIA_MALAYSIA)
        return region & state.with_cells & (state.ally | state.hard)

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0

    def lacks_plot_site(self, game: Match) -> bool:
        state = game.state
        return no_plot_site(state, self.targets(state) & ~state.islamist, ANY_MARKER)

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        if side == US:
            strike(game, US, self.targets(state), self.cells)
            draw(game, US, self.draws)
        else:
            barred: i64 = state.islamist if game.rules.solitaire else i64(0)  # S14
            plant_plots(game, self.targets(state) & ~barred, ANY_MARKER, self.plots)


@final
class Ksm(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return (
            side == JIHADIST
            or game.state.with_plots & (game.state.ally | game.board.non_muslim) != 0
        )

    def lacks_plot_site(self, game: Match) -> bool:
        return no_plot_site(game.state, plot_targets(game.state), ANY_MARKER)

    def occur(self, game: Match, side: Side) -> None:
        if side == US:
            block_all_plots(game, game.state.ally | game.board.non_muslim)
            draw(game, US, self.draws)
        else:
            plant_plots(game, plot_targets(game.state), ANY_MARKER, self.plots)  # C25


@final
class Saleh(Event):
    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        game.test(YEMEN)
        if side == JIHADIST:
            game.shift_toward_adversary(YEMEN)
            state.besiege(YEMEN)
        elif not has(state.islamist, YEMEN):
            state.set_alignment(YEMEN, ALLY)  # C26
            state.add_aid(YEMEN, self.aid)
