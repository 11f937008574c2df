"""Israel's wars (11.6, 11.7, 11.14, R6, R49 to R51)."""

from __future__ import annotations

from labsim.core.fast.bits import bit, first, has
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.armies import deploy_at_home
from labsim.games.terror_war.rules.bases import shield
from labsim.games.terror_war.rules.board import (
    EGYPT,
    GONE,
    ISRAEL,
    LEBANON,
    LOST,
    NOWHERE,
    POOL,
    SYRIA,
    TEL_AVIV,
    US_BOX,
    Country,
    objectives_of,
)
from labsim.games.terror_war.rules.combat import begin_battle, fight
from labsim.games.terror_war.rules.constants import DRAW_ISRAELI_NUCLEAR
from labsim.games.terror_war.rules.defence import muster_defence
from labsim.games.terror_war.rules.hostility import overrun, turn_hostile
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strikes import expend, in_range, offer_defensive_strike


def wage_syrian_war(game: Match) -> None:
    """Fight a round of the Israeli-Syrian war, which lasts until one side has no ground unit."""
    state = game.state
    if state.army_of(SYRIA):
        _attack_israel(game, SYRIA, True)
    state.syrian_war = state.army_of(SYRIA) != 0 and _defended(state)


def may_fight_israel(state: State, country: Country) -> bool:
    """Countries that have been conquered or are in insurgency sit out."""
    return not has(state.insurgency | state.conquered | state.israeli_conquests, country)


def wage_arab_israeli_war(game: Match) -> None:
    state, roster = game.state, game.rules.local
    reserves = state.local.at(POOL) | state.local.at(LOST)
    deploy_at_home(state, ISRAEL, reserves & game.rules.armies[ISRAEL])
    army = state.army_of(ISRAEL)
    victim = SYRIA if may_fight_israel(state, SYRIA) else EGYPT
    if army & (army - 1) and may_fight_israel(state, victim):
        _provoke(state, victim)
        _attack_neighbour(game, victim, (army & (army - 1)) | _support(state))

    avenger: Country = NOWHERE
    greatest = 0
    for country in (SYRIA, EGYPT):
        strength = roster.total(roster.cf, state.army_of(country))
        if may_fight_israel(state, country) and strength > greatest:
            avenger, greatest = country, strength
    if avenger != NOWHERE:
        _provoke(state, avenger)
        _attack_israel(game, avenger, False)
    if EGYPT in (victim, avenger) and not state.army_of(EGYPT):
        state.egypt_defeated = True  # 12.9


def _provoke(state: State, country: Country) -> None:
    """Egypt's status lapses with its war (R4)."""
    if country == SYRIA:
        turn_hostile(state, SYRIA)


def attack_hezbollah(game: Match) -> None:
    """Attack with one Israeli ground unit and the air unit. The missile flies in any case."""
    state = game.state
    army = state.army_of(ISRAEL)
    _fire_at_israel(game)
    if army:
        air = state.forces_of(ISRAEL) & game.rules.local.air
        _attack_neighbour(game, LEBANON, bit(first(army)) | air)


def hezbollah_retaliates(game: Match) -> None:
    if game.state.army_of(LEBANON) and _defended(game.state):
        _muster_against_israel(game, LEBANON, False)
        game.battle.friends.local &= ~game.rules.local.sof
        fight(game)
    _fire_at_israel(game)


def _fire_at_israel(game: Match) -> None:
    state = game.state
    missiles = in_range(state, LEBANON, ISRAEL)
    if missiles and game.rules.shared_strike_markers:
        expend(state, first(missiles))
        if game.roll(game.tables.hezbollah_missile, game.tables.fleet_drm * shield(state, ISRAEL)):
            game.shift_street(game.rules.street_on_missile_hit, t.STREET_BY_EVENTS)


def _support(state: State) -> Units:
    return state.forces_of(ISRAEL) & (state.rules.local.air | state.rules.local.sof)


def _defended(state: State) -> bool:
    return state.army_of(ISRAEL) | state.troops_at(TEL_AVIV) != 0


def _fight_with_sof(game: Match) -> None:
    """Fight the battle, and then remove any Israeli SOF in it, which helps only once."""
    fight(game)
    game.state.local.move_all(game.battle.friends.local & game.rules.local.sof, GONE)


def _attack_neighbour(game: Match, country: Country, attackers: Units) -> None:
    state, battle = game.state, game.battle
    begin_battle(game, first(objectives_of(country)), True)
    battle.friends.local = attackers
    battle.foes.local = state.army_of(country)
    if battle.foes.local:
        _fight_with_sof(game)
    if battle.friends.holds_ground(state) and not battle.foes.local:
        state.israeli_conquests |= bit(country)
        overrun(state, country)


def _muster_against_israel(game: Match, country: Country, us_reinforces: bool) -> None:
    state, battle, western = game.state, game.battle, game.rules.western
    begin_battle(game, TEL_AVIV, False)
    battle.foes.local = state.army_of(country)
    battle.friends.local = state.army_of(ISRAEL) | _support(state)
    if us_reinforces and state.troops_at(TEL_AVIV):
        offer_defensive_strike(game)
        muster_defence(game, TEL_AVIV)
    else:
        battle.friends.western = state.western.at(TEL_AVIV) & (western.ground | western.sof)


def _attack_israel(game: Match, country: Country, us_reinforces: bool) -> None:
    state = game.state
    if _defended(state):
        _muster_against_israel(game, country, us_reinforces)
        _fight_with_sof(game)
    if state.army_of(country) and not _defended(state):
        _last_resort(game)


def _last_resort(game: Match) -> None:
    """If the nuclear strike fails, play goes on with Israel occupied (R88)."""
    state, roster = game.state, game.rules.local
    deliverable = state.forces_of(ISRAEL) & (roster.air | roster.missiles) != 0
    if deliverable and game.roll(game.tables.israeli_nuclear):
        game.end(DRAW_ISRAELI_NUCLEAR)
    state.israel_occupied = True
    state.local.move_all(game.rules.armies[ISRAEL], GONE)
    state.western.move_all(state.western.at(TEL_AVIV), US_BOX)
