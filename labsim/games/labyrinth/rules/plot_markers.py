"""Plot markers: Available, on the map or set aside, and what the US knows of them (4.8.1, 9.3)."""

from __future__ import annotations

from typing import Final, TypeAlias

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least, span
from labsim.games.labyrinth.rules.board import PHILIPPINES, UNITED_STATES, Countries, Country
from labsim.games.labyrinth.rules.constants import (
    JIHADIST,
    PLOTS_BLOCKED,
    PLOTS_PLACED,
    US,
    WMD,
    Side,
)
from labsim.games.labyrinth.rules.markers import ABU_SAYYAF, NEST
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import PLOT_MARKER, WHICH_PLOT
from labsim.games.labyrinth.rules.state import State

Plot: TypeAlias = i64
"""A marker on the map, packed with its country, what the US has seen of it, and Backlash."""

BACKLASH: Final = 1 << 11
ANY_MARKER: Final = 0b11110

# What the US has seen. A plot placed by a 1- or 2-value card is at most that, or a WMD.
SEEN_NOTHING: Final = 0
SEEN_VALUE: Final = 3
SEEN: Final = ("nothing", "up-to-1", "up-to-2", "value")

# How a plot looks to a side: as its marker, or as one of these.
FACE_DOWN: Final = 5
UNDER_BACKLASH: Final = 8
LOOKS: Final = ("", "1", "2", "3", "wmd", "face-down", "up-to-1", "up-to-2", "backlash")


def make_plot(country: Country, marker: i64, seen: i64) -> Plot:
    return country | (marker << 6) | (seen << 9)


def country_of(plot: Plot) -> Country:
    return plot & 63


def marker_of(plot: Plot) -> i64:
    return (plot >> 6) & 7


def seen_of(plot: Plot) -> i64:
    return (plot >> 9) & 3


def with_marker(plot: Plot, marker: i64) -> Plot:
    return (plot & ~(7 << 6)) | (marker << 6)


def available_markers(state: State) -> i64:
    markers: i64 = 0
    for marker in range(i64(1), i64(WMD + 1)):
        markers |= i64(state.available_plots[marker] != 0) << marker
    return markers


def count_available(state: State, allowed: i64) -> i64:
    total: i64 = 0
    for marker in range(i64(1), i64(WMD + 1)):
        if has(allowed, marker):
            total += state.available_plots[marker]
    return total


def nth_available(state: State, allowed: i64, index: i64) -> i64:
    for marker in range(i64(1), i64(WMD)):
        if has(allowed, marker):
            index -= state.available_plots[marker]
            if index < 0:
                return marker
    return WMD


def wmd_in_play(state: State) -> i64:
    """How many WMD are Available or on the map. Both sides know this number."""
    total = state.available_plots[WMD]
    for i in range(state.plots.size):
        if marker_of(state.plots.at(i)) == WMD:
            total += 1
    return total


def markers_for_value(state: State, value: i64) -> i64:
    """What a Plot operation of this value may place (8.5.2, 9.3.2)."""
    return i64(ANY_MARKER) if state.rules.solitaire else span(1, value) | bit(WMD)


def under_nest(state: State, plot: Plot) -> bool:
    return state.in_effect(NEST) and country_of(plot) == UNITED_STATES


def face_up(state: State, plot: Plot) -> bool:
    if seen_of(plot) == SEEN_VALUE:
        return True
    if not under_nest(state, plot):
        return False
    return wmd_in_play(state) > 0 if state.rules.solitaire else marker_of(plot) == WMD  # C3


def could_be(state: State, plot: Plot) -> i64:
    """The markers that the US cannot rule out, Available or not."""
    if face_up(state, plot):
        return bit(marker_of(plot))
    markers: i64 = i64(ANY_MARKER) if seen_of(plot) == SEEN_NOTHING else span(1, seen_of(plot))
    return markers & ~bit(WMD) if under_nest(state, plot) else markers | bit(WMD)


def look(state: State, plot: Plot, side: Side) -> i64:
    if plot & BACKLASH:
        return UNDER_BACKLASH
    if side != US or face_up(state, plot):
        return marker_of(plot)
    return FACE_DOWN + seen_of(plot)


def pick_plot(game: Match, side: Side, country: Country) -> i64:
    """Have a side pick one of a country's plots, and give its index.

    Among plots that look alike the dice decide, so their order gives nothing away.
    """
    state = game.state
    looks: i64 = 0
    for i in range(state.plots.size):
        if country_of(state.plots.at(i)) == country:
            looks |= bit(look(state, state.plots.at(i), side))
    wanted = game.ask_about(side, WHICH_PLOT, country, looks)
    alike: i64 = 0
    for i in range(state.plots.size):
        plot = state.plots.at(i)
        if country_of(plot) == country and look(state, plot, side) == wanted:
            alike |= bit(i)
    return game.dice.pick(alike)


def put_on_map(state: State, plot: Plot) -> None:
    state.available_plots[marker_of(plot)] -= 1
    state.plots.add(plot)
    state.with_plots |= bit(country_of(plot))


def place_plot(game: Match, country: Country, allowed: i64) -> None:
    """Place one Available marker of those allowed, if there is one."""
    state = game.state
    markers = available_markers(state) & allowed
    if not markers:
        return
    game.test(country)
    if game.rules.solitaire:
        marker = nth_available(state, markers, game.dice.below(count_available(state, markers)))
    else:
        marker = game.ask_about(JIHADIST, PLOT_MARKER, country, markers)
    seen: i64 = SEEN_NOTHING
    if allowed == bit(marker):
        seen = SEEN_VALUE
    elif not has(allowed, 3):
        seen = 2 if has(allowed, 2) else 1
    put_on_map(state, make_plot(country, marker, seen))
    game.tally[PLOTS_PLACED] += 1
    if (
        country == PHILIPPINES
        and state.in_effect(ABU_SAYYAF)
        and state.troops(country) <= state.cells(country)
    ):
        game.add_prestige(-1)  # C13


def take_off_map(state: State, index: i64) -> None:
    """Remove a plot: a numbered marker becomes Available again, and a WMD leaves the game."""
    marker = marker_of(state.plots.take_at(index))
    if marker != WMD:
        state.available_plots[marker] += 1
    state.with_plots = 0
    for i in range(state.plots.size):
        state.with_plots |= bit(country_of(state.plots.at(i)))
    balance_markers(state)


def block_plot(game: Match, index: i64) -> None:
    if game.narrating:
        marker = marker_of(game.state.plots.at(index))
        game.say(f"The blocked plot was a {'WMD' if marker == WMD else str(marker)}")
    take_off_map(game.state, index)
    game.tally[PLOTS_BLOCKED] += 1


def block_all_plots(game: Match, countries: Countries) -> None:
    for i in range(game.state.plots.size - 1, -1, -1):
        if has(countries, country_of(game.state.plots.at(i))):
            block_plot(game, i)


def gain_wmd(state: State, markers: i64) -> None:
    most_in_play = state.rules.wmd_from_events + state.rules.wmd_in_arsenal
    state.available_plots[WMD] += least(markers, most_in_play - wmd_in_play(state))
    balance_markers(state)


def balance_markers(state: State) -> None:
    """With one player, keep a numbered marker aside for each WMD in play (9.3.3, S15)."""
    if not state.rules.solitaire:
        return
    aside = state.plots_set_aside
    owed = wmd_in_play(state) - aside[1] - aside[2] - aside[3]
    while owed > 0 and available_markers(state) & ~bit(WMD):
        lowest = first(available_markers(state))
        state.available_plots[lowest] -= 1
        aside[lowest] += 1
        owed -= 1
    while owed < 0:
        highest: i64 = 3 if aside[3] else 2 if aside[2] else 1
        aside[highest] -= 1
        state.available_plots[highest] += 1
        owed += 1
