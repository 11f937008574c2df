"""Air, fleet, missile, UAV and CIA strikes (9.1, 10.9, 10.10, 13.3)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.bases import flying, shield
from labsim.games.terror_war.rules.board import (
    ARAB_ALLIES,
    COUNTRIES,
    FIRED,
    GONE,
    IRAN,
    NOWHERE,
    SEAS,
    SYRIA,
    Countries,
    Place,
    region_of,
)
from labsim.games.terror_war.rules.constants import DRAW_US_NUCLEAR, US_NUCLEAR
from labsim.games.terror_war.rules.insurgents import kill_bin_laden, kill_insurgent
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import NOBODY, Unit, Units
from labsim.games.terror_war.rules.state import State


def strikers(state: State) -> Units:
    """The air units and fleets that can still strike this turn."""
    roster = state.rules.western
    if count(state.struck & ~roster.uav) >= state.rules.us_strike_markers:
        return 0
    return (flying(state) | (state.western.within_any(SEAS) & roster.fleets)) & ~state.struck


def open_skies(state: State) -> Countries:
    """Where air units and fleets may strike (R35, R49), which is never in Egypt (10.11)."""
    countries = state.theatres() & ~ARAB_ALLIES
    return countries | bit(SYRIA) if state.syrian_war else countries


def _offer_targets(game: Match, striker: Unit) -> bool:
    """Make them the options of the next question, and say whether there are any."""
    state, rules, local = game.state, game.rules, game.state.local
    uav = has(rules.western.uav, striker)
    cia = has(rules.western.markers, striker)
    countries = i64(COUNTRIES) if uav else i64(0) if cia else open_skies(state)
    visible = local.within_any(countries) & state.face_up
    hidden = state.face_down() if uav else i64(0)
    if not uav:
        weapons = rules.local.air | rules.local.missiles
        visible |= local.within_any(countries & state.hostile) & weapons
    if cia or has(rules.western.air, striker):  # R28
        reach = bit(state.western.place_of(striker)) if cia else i64(COUNTRIES)
        with_leave = local.within_any(state.strike_leave & reach)
        visible |= with_leave & state.face_up & rules.al_qaeda
        hidden = with_leave & state.face_down()
    game.offer(q.PLACE, local.places_of(hidden))
    game.offer(q.LOCAL, visible)
    if state.bin_laden_found and has(countries, region_of(state.bin_laden)):  # R22
        game.options.add(q.BIN_LADEN)
    if state.facility and has(countries & state.hostile, IRAN):
        game.options.add(q.FACILITY)
    return game.options.size > 0


def _has_target(game: Match, striker: Unit) -> bool:
    found = _offer_targets(game, striker)
    game.options.clear()
    return found


def _strike(game: Match, striker: Unit, may_pass: bool) -> None:
    state, tables = game.state, game.tables
    if not _offer_targets(game, striker):
        return
    if may_pass:
        game.options.add(q.DONE)
    game.unit = striker
    target = game.ask(q.TARGET)
    if target == q.DONE:
        return
    if has(game.rules.western.markers, striker):
        _attack_by_cia(game, striker, target)
        return
    state.struck |= bit(striker)
    uav = has(game.rules.western.uav, striker)
    modifier = tables.facility_drm if target == q.FACILITY else i64(0)
    if uav:
        modifier += tables.uav_strike.drm if target < q.WESTERN else i64(0)
        hit = game.roll(tables.uav_strike, modifier)
    else:
        _use_leave(state, target)
        hit = game.consult(tables.strike, modifier) == "hit"
    if game.attempt(t.US_STRIKES, hit):
        _destroy(game, target, uav)


def _attack_by_cia(game: Match, marker: Unit, target: i64) -> None:
    """Make the CIA's attack, which has an assassination's odds and takes no strike marker (R28)."""
    game.state.strike_leave &= ~bit(game.state.western.place_of(marker))
    if game.attempt(t.US_STRIKES, game.roll(game.tables.cia_attack)):
        _destroy(game, target, False)


def _use_leave(state: State, target: i64) -> None:
    if target < q.WESTERN:
        state.strike_leave &= ~bit(region_of(target - q.PLACE))
    elif target < q.BIN_LADEN:
        state.strike_leave &= open_skies(state) | ~bit(state.local.region_of(target - q.LOCAL))


def _destroy(game: Match, target: i64, by_uav: bool) -> None:
    state = game.state
    means = t.KILLED_BY_UAV if by_uav else t.KILLED_BY_AIR
    if target == q.FACILITY:
        state.facility = False
    elif target == q.BIN_LADEN:
        kill_bin_laden(game, "uav" if by_uav else "air-strike")
    elif target < q.WESTERN:
        hidden = state.local.at(target - q.PLACE) & state.face_down()
        if not by_uav:
            hidden &= game.rules.al_qaeda
        if hidden:
            kill_insurgent(game, game.at_random(hidden), means)
    elif has(game.rules.local.insurgents, target - q.LOCAL):
        kill_insurgent(game, target - q.LOCAL, means)
    else:
        state.local.move(target - q.LOCAL, GONE)


def fly_uav(game: Match) -> None:
    """If the mix has several, each has a mission, but only one gives support (R86)."""
    for uav in each(game.state.ready() & game.rules.western.uav):
        _fly_mission(game, uav)


def _fly_mission(game: Match, uav: Unit) -> None:
    state, tables = game.state, game.tables
    game.unit = uav
    may_support = state.uav_support == q.DONE
    may_hunt = state.year >= game.rules.leadership_strikes_from and not state.bin_laden_dead()
    missions = (
        bit(q.DONE)
        | q.when(_has_target(game, uav), q.STRIKE)
        | q.when(may_hunt, q.LEADERSHIP_STRIKE)
        | q.when(may_support and state.hostile | state.theatres() != 0, q.SUPPORT_BATTLE)
        | q.when(may_support and state.invaded | state.restive != 0, q.SUPPORT_COIN)
    )
    mission = game.ask_word(q.UAV_MISSION, missions)
    if mission == q.STRIKE:
        _strike(game, uav, False)
    elif mission == q.LEADERSHIP_STRIKE:
        hit = game.roll(tables.uav_leader) and game.roll(tables.uav_leader_hit)
        if game.attempt(t.LEADERSHIP_STRIKES, hit):
            kill_bin_laden(game, "leadership-strike")
    elif may_support:
        state.uav_support = mission
    if mission != q.DONE:
        state.struck |= bit(uav)


def make_strikes(game: Match) -> None:
    if game.state.strike_leave:
        for marker in each(game.state.ready() & game.rules.western.markers):
            _strike(game, marker, True)
    for striker in each(strikers(game.state)):
        if strikers(game.state):
            _strike(game, striker, True)


def offer_defensive_strike(game: Match) -> None:
    """Offer a strike once in Phase D, before the first attack on the West (6.0 D, R83)."""
    if game.defensive_strike_offered:
        return
    game.defensive_strike_offered = True
    state = game.state
    able: Units = 0
    for unit in each(strikers(state) | (state.ready() & game.rules.western.uav & ~state.struck)):
        if _has_target(game, unit):
            able |= bit(unit)
    game.unit = NOBODY
    striker = game.ask_western(q.DEFENSIVE_STRIKER, able, True) if able else i64(NOBODY)
    if striker != NOBODY:
        _strike(game, striker, False)


def offer_nuclear_strike(game: Match) -> None:
    """Offer the US a nuclear strike, which always ends the game (R7)."""
    state = game.state
    if game.rules.us_nuclear_strike and state.hostile | state.conquered:
        game.unit, game.place = NOBODY, NOWHERE
        if game.agrees(q.NUCLEAR_STRIKE):
            game.end(DRAW_US_NUCLEAR if game.roll(game.tables.us_nuclear_draw) else US_NUCLEAR)


def in_range(state: State, country: Place, target: Place) -> Units:
    """A country's missiles that can reach a target."""
    missiles = state.forces_of(country) & state.rules.local.missiles
    near = state.rules.are_adjacent(country, region_of(target))
    return missiles if near else missiles & state.rules.local.long_range


def expend(state: State, striker: Unit) -> None:
    """A missile is used up by its strike, for a turn or for good (R43)."""
    roster = state.rules.local
    if has(roster.missiles, striker):
        state.local.move(striker, FIRED if has(roster.returning, striker) else GONE)


def enemy_strike_hits(game: Match, striker: Unit, target: Place, modifier: i64) -> bool:
    expend(game.state, striker)
    modifier += game.tables.fleet_drm * shield(game.state, target)
    return game.consult(game.tables.strike, modifier) == "hit"
