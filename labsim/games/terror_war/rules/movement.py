"""Moving Western units, and bringing new ones in (10.1, 7.3.1)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, first, has, least, most, prefer
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.bases import air_berths, ground_berths
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    ARAB_ALLIES,
    BASES,
    BOXES,
    EGYPT,
    INDIAN_OCEAN,
    KUWAIT,
    POOL,
    SEAS,
    TEL_AVIV,
    TURKEY,
    Countries,
    Places,
    region_of,
)
from labsim.games.terror_war.rules.constants import GARRISON
from labsim.games.terror_war.rules.garrisons import bare_objectives, gap, gaps
from labsim.games.terror_war.rules.hostility import check_conquests, invade, open_to_invasion
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.purchases import send_for
from labsim.games.terror_war.rules.roster import Unit, Units
from labsim.games.terror_war.rules.state import State


def station_air_and_sea(game: Match) -> None:
    state, roster = game.state, game.rules.western
    for fleet in each(state.ready() & roster.fleets & ~state.confined):
        _station(game, fleet, BOXES | _seas_open_to(state, fleet))
    for unit in each(state.ready() & roster.air):
        _station(game, unit, BOXES | air_berths(state, game.spent))


def _station(game: Match, unit: Unit, places: Places) -> None:
    game.unit = unit
    game.state.western.move(unit, game.ask_place(q.STATION, places))
    game.spent |= bit(unit)


def _seas_open_to(state: State, fleet: Unit) -> Places:
    """The seas that a fleet may move to (11.9, 12.9)."""
    shut_out = state.egypt_defeated and state.western.place_of(fleet) != INDIAN_OCEAN
    return SEAS & ~bit(INDIAN_OCEAN) if shut_out or has(state.civil_war, EGYPT) else i64(SEAS)


def afghan_allies_fight(state: State) -> bool:
    """12.14. Their first use is an invasion (R35)."""
    return has(state.theatres() | open_to_invasion(state), AFGHANISTAN)


def mobile_troops(state: State) -> Units:
    """The ground units that can go anywhere."""
    rules = state.rules
    troops = state.ready() & rules.western.ground & ~rules.afghan_allies
    return troops if state.turkish_front else troops & ~rules.turks


def move_troops(game: Match) -> None:
    """Move each unit in turn. `game.spent` holds those that have moved, and the air units."""
    state, roster = game.state, game.rules.western
    game.spent = roster.air
    _date_tours(state)
    if afghan_allies_fight(state):
        for unit in each(state.ready() & game.rules.afghan_allies):
            _move(game, unit)
    for unit in each(mobile_troops(state)):
        _move(game, unit)
    for unit in each(state.ready() & roster.sof):
        _move(game, unit)
    if game.rules.shortfall_loses and gaps(state, state.ready()):
        game.end(GARRISON)
    check_conquests(state)


def _date_tours(state: State) -> None:
    """Before allied SOF move: a tour runs from the turn in which the unit leaves its box (R16)."""
    roster = state.rules.western
    for unit in each(state.ready() & roster.touring & ~state.visiting):
        last_year = state.year + roster.tour[unit] - 1
        if has(BOXES, state.western.place_of(unit)):
            state.due[unit] = last_year
        else:
            state.due[unit] = most(state.year, least(state.due[unit], last_year - 1))


def on_tour(state: State) -> Units:
    """The allied SOF that leave in their `due` year. Those in a box are exempt (6.0 D, 12.1)."""
    exempt = state.western.within_any(BOXES) & ~state.visiting
    return state.ready() & state.rules.western.touring & ~exempt


def _move(game: Match, unit: Unit) -> None:
    state, rules = game.state, game.rules
    places = _destinations(state, unit, game.spent)
    if has(rules.western.ground, unit) and state.garrisoned:
        places = prefer(places, _garrison_duty(state, unit, game.spent))
    game.unit = unit
    place = game.ask_place(q.MOVE, places)
    state.western.move(unit, place)
    game.spent |= bit(unit)
    enters = has(rules.western.ground, unit) and not (
        has(rules.afghan_allies, unit) and place == AFGHANISTAN
    )
    if enters and has(state.hostile & ~state.invaded, region_of(place)):
        invade(game, region_of(place))


def _destinations(state: State, unit: Unit, settled: Units) -> Places:
    roster = state.rules.western
    places = BOXES | bit(KUWAIT) | ground_berths(state, settled)
    places |= _ground_of(state, (state.theatres() | open_to_invasion(state)) & ~ARAB_ALLIES)
    if has(roster.sof, unit):
        places |= state.restive & ~state.pacified & ARAB_ALLIES
    if has(roster.marines, unit):
        places |= SEAS
    if has(state.rules.turks, unit):
        places = (places & ~BASES) | bit(TURKEY)
    if state.syrian_war or state.western.place_of(unit) == TEL_AVIV:  # R49
        places |= bit(TEL_AVIV)
    return places & roster.range[unit]


def _ground_of(state: State, countries: Countries) -> Places:
    """Their open areas, and their objectives that are free of enemies."""
    places = countries
    while countries:
        places |= state.free_objectives(first(countries))
        countries &= countries - 1
    return places


def _garrison_duty(state: State, unit: Unit, settled: Units) -> Places:
    """Where a unit must go if those still to move cannot fill the garrisons without it (R40)."""
    others = mobile_troops(state) & ~settled & ~bit(unit)
    if count(others) >= gaps(state, settled):
        return 0
    needy: Countries = 0
    for country in each(state.garrisoned):
        if gap(state, country, settled) > 0:
            needy |= bit(country)
    may_stay = count(others) >= gaps(state, settled | bit(unit))
    posts = bit(state.western.place_of(unit)) if may_stay else i64(0)
    for country in each(prefer(needy, bit(state.western.region_of(unit)))):
        bare = bare_objectives(state, country, settled)
        posts |= prefer(bare, bit(state.western.place_of(unit))) or _ground_of(state, bit(country))
    return posts


def receive_arrivals(game: Match) -> None:
    state, roster = game.state, game.rules.western
    if state.year == state.terms().free_reserves_year:
        for unit in each(roster.reserves & state.western.at(POOL)):
            send_for(state, unit, 0)
    arriving = state.awaited & ~roster.ground if state.broken_force else state.awaited  # R46
    for unit in each(arriving):
        if state.due[unit] <= state.year:
            game.unit = unit
            state.western.move(unit, game.ask_place(q.ENTRY, _entry_points(state, unit)))
            state.awaited &= ~bit(unit)
            state.due[unit] = state.year + roster.tour[unit] if roster.tour[unit] else i64(0)


def _entry_points(state: State, unit: Unit) -> Places:
    roster = state.rules.western
    if has(roster.touring | roster.uav, unit):
        return bit(roster.home[unit])
    if has(roster.fleets | roster.markers, unit):
        return BOXES
    if has(roster.air, unit):
        return BOXES | (air_berths(state, state.ready()) & ~SEAS)
    places = BOXES | bit(KUWAIT) | ground_berths(state, state.ready())
    return places | (state.invaded & ~state.abandoned) if has(roster.callable, unit) else places
