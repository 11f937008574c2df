"""The attacks that the US chooses to make (10.4)."""

from __future__ import annotations

from labsim.core.fast.bits import bit, each, first, has, prefer
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.armies import regroup
from labsim.games.terror_war.rules.bases import fleets_off, flying, supplied
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    ARAB_ALLIES,
    GONE,
    IRAN,
    NOWHERE,
    OBJECTIVES,
    PAKISTAN,
    POOL,
    Place,
    Places,
    objectives_of,
    region_of,
)
from labsim.games.terror_war.rules.combat import begin_battle, fight
from labsim.games.terror_war.rules.garrisons import garrisons_alone
from labsim.games.terror_war.rules.hostility import check_conquests, invade, send_turks_home
from labsim.games.terror_war.rules.insurgents import expose_bin_laden, hide_bin_laden
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.movement import afghan_allies_fight
from labsim.games.terror_war.rules.roster import NOBODY, Units
from labsim.games.terror_war.rules.state import State


def fight_battles(game: Match) -> None:
    """Let the US attack each stack at most once (R81), a garrison's lost objectives first (R41)."""
    state = game.state
    attacked: Places = 0
    while True:
        stacks = attackable(state, game.spent) & ~attacked
        lost: Places = 0
        for country in each(state.garrisoned):
            lost |= stacks & objectives_of(country) & ~state.free_objectives(country)
        game.unit, game.place = NOBODY, NOWHERE
        place = game.ask_place(q.BATTLE, prefer(stacks, lost), not lost)
        if place == NOWHERE:
            break
        attacked |= bit(place)
        _attack(game, place)
        check_conquests(state)
    for country in each(state.turkish_front):
        if not state.army_of(country):
            send_turks_home(state)
    regroup(state)


def attackable(state: State, spent: Units) -> Places:
    """The enemy stacks that some ground unit can still attack."""
    countries = state.theatres() & ~ARAB_ALLIES
    if afghan_allies_fight(state):
        countries |= bit(AFGHANISTAN)
    stacks: Places = 0
    while countries:
        country = first(countries)
        countries &= countries - 1
        stacks |= objectives_of(country) & ~state.free_objectives(country)
        if state.local.at(country) & ~state.face_down():
            stacks |= bit(country)
        if region_of(state.bin_laden) == country:
            stacks |= bit(state.bin_laden)
    for place in each(stacks):
        if not in_reach(state, place) & state.rules.western.ground & ~spent:
            stacks &= ~bit(place)
    return stacks


def in_reach(state: State, place: Place) -> Units:
    """The ground and SOF units that could attack a place."""
    rules, country = state.rules, region_of(place)
    if not supplied(state, country):
        return 0
    units = state.western.within(country) & (rules.western.ground | rules.western.sof)
    if has(state.civil_war & state.conquered, country):  # 11.9
        units &= ~state.western.at(country)
    return within_range(state, units, place)


def within_range(state: State, units: Units, place: Place) -> Units:
    """These units, less the Afghan allies that may not go to the place (12.14)."""
    for ally in each(units & state.rules.afghan_allies):
        if not has(state.rules.western.range[ally], place):
            units &= ~bit(ally)
    return units


def support_for(state: State, place: Place) -> Units:
    """The air units, fleets and UAV that could join a battle there."""
    units = flying(state) | fleets_off(state, region_of(place))
    uavs = state.ready() & state.rules.western.uav
    if uavs and state.uav_support == q.SUPPORT_BATTLE:
        units |= bit(first(uavs))
    return units


def commit(game: Match, units: Units) -> None:
    game.battle.friends.western |= units
    game.spent |= units
    if units & game.rules.western.uav:
        game.state.uav_support = q.DONE


def _attack(game: Match, place: Place) -> None:
    state, battle, country = game.state, game.battle, region_of(place)
    begin_battle(game, place, True)
    _muster_defenders(game, place)
    _muster_attackers(game, place)
    game.key_dice(1 + place)
    if has(state.hostile & ~state.invaded, country):
        invade(game, country)
    lurking = state.bin_laden == place and not state.bin_laden_found
    if has(OBJECTIVES, place):
        _catch_hidden(game, place, lurking)
    if battle.foes.local & ~game.rules.local.missiles or battle.foes.bin_laden:
        game.local_spent |= battle.foes.local
        fight(game)
    if lurking:
        hide_bin_laden(state)  # R20
    if has(OBJECTIVES, place) and not battle.foes.holds_ground(state):
        state.local.move_all(state.enemies_at(place), GONE)
        _advance(game, place)


def _muster_defenders(game: Match, place: Place) -> None:
    """Iran's or Pakistan's air unit also flies to the first battle of its army (10.4.2, R82)."""
    state, rules, foes = game.state, game.rules, game.battle.foes
    foes.local = state.enemies_at(place) & ~state.face_down()
    foes.local &= ~(rules.local.air & game.local_spent)
    foes.bin_laden = state.bin_laden == place and state.bin_laden_found
    for country in (IRAN, PAKISTAN):
        if foes.local & state.army_of(country):
            foes.local |= state.forces_of(country) & rules.local.air & ~game.local_spent


def _muster_attackers(game: Match, place: Place) -> None:
    state, ground = game.state, game.rules.western.ground
    troops = in_reach(state, place) & ground & ~game.spent
    for unit in each(troops):
        game.unit = unit
        troops &= ~bit(unit)
        if not (troops or game.battle.friends.western) or game.agrees(q.JOIN):
            commit(game, bit(unit))
    for unit in each((in_reach(state, place) | support_for(state, place)) & ~ground & ~game.spent):
        game.unit = unit
        if game.agrees(q.JOIN):
            commit(game, bit(unit))


def _catch_hidden(game: Match, place: Place, lurking: bool) -> None:
    """10.4.3: one roll for the stack (R37), and for bin Laden's face-down counter in it (R20)."""
    state, foes = game.state, game.battle.foes
    hidden = state.local.at(place) & state.face_down()
    catchable = lurking and game.rules.tora_bora_capture
    if not (hidden or catchable):
        return
    if not game.roll(game.tables.catch_hidden):
        state.local.move_all(hidden, region_of(place))
        return
    state.face_up |= hidden
    foes.local |= hidden
    if catchable and state.decoy:
        game.say("The counter is a decoy")
        state.bin_laden = POOL
    elif catchable:
        expose_bin_laden(state, place)
        foes.bin_laden = True


def _advance(game: Match, objective: Place) -> None:
    """A garrison's objective may not be left bare, so the last that can advance must (R40)."""
    state, roster = game.state, game.rules.western
    victors = game.battle.friends.western & ~state.western.at(objective)
    for unit in each(victors & roster.ground) + each(victors & roster.sof):
        game.unit = unit
        victors &= ~bit(unit)
        if garrisons_alone(state, unit):
            continue
        needed = has(roster.ground, unit) and _left_bare(state, objective, victors & roster.ground)
        if needed or game.agrees(q.ADVANCE):
            state.western.move(unit, objective)


def _left_bare(state: State, objective: Place, victors: Units) -> bool:
    """Whether it is a garrison's, has no troops, and can get none from these."""
    for unit in each(victors):
        if not garrisons_alone(state, unit):
            return False
    return has(state.garrisoned, region_of(objective)) and not state.troops_at(objective)
