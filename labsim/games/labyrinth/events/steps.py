"""Conditions and steps that several events share."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first
from labsim.games.labyrinth.rules.board import Countries, Country
from labsim.games.labyrinth.rules.constants import HARD, JIHADIST, SOFT, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import available_markers, place_plot
from labsim.games.labyrinth.rules.plot_priorities import NO_STEP, first_step
from labsim.games.labyrinth.rules.questions import (
    ESTRANGE,
    PLACE_CELL,
    PLACE_PLOT,
    POSTURE,
    REMOVE_CELL,
    SET_POSTURE_OF,
)
from labsim.games.labyrinth.rules.state import State


def move_tracks(game: Match, event: Event) -> None:
    game.state.add_funding(event.funding)
    game.add_prestige(event.prestige)


def insurgencies(state: State) -> Countries:
    """The Regime Change countries that have a cell."""
    return state.regime_change & state.with_cells


def strike(game: Match, side: Side, countries: Countries, cells: i64) -> None:
    """Remove cells from one of these countries, if any has one."""
    countries &= game.state.with_cells
    if countries:
        game.remove_cells(side, game.ask(side, REMOVE_CELL, countries), cells)


def choose_posture(game: Match, country: Country) -> None:
    game.state.set_posture(country, game.ask_about(US, POSTURE, country, bit(HARD) | bit(SOFT)))


def choose_any_posture(game: Match, countries: Countries) -> Country:
    country = game.ask(US, SET_POSTURE_OF, countries)
    choose_posture(game, country)
    return country


def spread_cells(game: Match, side: Side, countries: Countries, cells: i64) -> None:
    """Place this many in each. If the track runs short, the side says who gets them."""
    state = game.state
    placed = game.offer
    placed.clear()
    short = state.cells_on_track < cells * count(countries)
    while countries and cells and state.cells_on_track:
        country = game.ask(side, PLACE_CELL, countries) if short else first(countries)
        game.place_cells(country, 1)
        placed.add(country)
        if placed.count(country) == cells:
            countries &= ~bit(country)


def estrange_an_ally(game: Match) -> None:
    if game.state.ally:
        game.shift_toward_adversary(game.ask(JIHADIST, ESTRANGE, game.state.ally))


def no_plot_site(state: State, sites: Countries, markers: i64) -> bool:
    """Whether the solitaire Jihadist lacks a marker or a country for an event's plot (S14)."""
    return not available_markers(state) & markers or first_step(state, sites) == NO_STEP


def plant_plots(game: Match, sites: Countries, markers: i64, plots: i64) -> None:
    """The Jihadists place plots in one of the sites, if there is a site and a marker."""
    if sites and available_markers(game.state) & markers:
        country = game.ask(JIHADIST, PLACE_PLOT, sites)
        for _i in range(plots):
            place_plot(game, country, markers)


def other_cards(game: Match, side: Side, event: Event) -> i64:
    """The size of a hand, not counting the event's own card."""
    hand = game.state.hand(side)
    return hand.size - hand.count(event.number)
