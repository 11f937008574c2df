"""What Iran does in a war (11.10, 11.11, 12.6, R44)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first, has, last, nth, prefer
from labsim.games.terror_war.rules.bases import shield
from labsim.games.terror_war.rules.board import (
    BAGHDAD,
    BASRA,
    IRAN,
    IRAQ,
    ISRAEL,
    KUWAIT_OIL,
    NAMES,
    OBJECTIVES,
    SAUDI_ARABIA,
    SAUDI_OIL,
    Place,
    region_of,
)
from labsim.games.terror_war.rules.constants import IRANIAN_NUCLEAR
from labsim.games.terror_war.rules.defence import assault, weakest
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strikes import (
    enemy_strike_hits,
    in_range,
    offer_defensive_strike,
)


def try_the_bomb(game: Match) -> None:
    """Turn the chit over. A bomb is used on Israel, and is gone if that fails (R51)."""
    state, roll = game.state, game.tables.iranian_nuclear
    state.bomb_known = True
    if state.bomb:
        game.risk_roll(roll, roll.drm * shield(state, ISRAEL), IRANIAN_NUCLEAR)
        state.bomb = False
    else:
        game.say("Iran has no bomb")


def wage_gulf_war(game: Match) -> None:
    state = game.state
    offer_defensive_strike(game)
    if not at_war(state):  # or else its strikes are those of 12.6
        missiles = in_range(state, IRAN, SAUDI_OIL)
        if missiles and game.rules.iran_strike_markers:
            field = KUWAIT_OIL if state.oil_down[SAUDI_ARABIA] else SAUDI_OIL
            _strike_oil(game, first(missiles), field)
    if has(state.held(), IRAQ):
        _invade_iraq(game)
    try_the_bomb(game)


def _invade_iraq(game: Match) -> None:
    """Half the army attacks each city. The air unit goes where the odds are better (R91)."""
    state = game.state
    army = state.army_of(IRAN)
    if not army:
        return
    south = army & (bit(nth(army, (count(army) - 1) // 2) + 1) - 1)
    north = army & ~south
    if north and _odds(state, north, BAGHDAD) > _odds(state, south, BASRA):
        north |= _air(state)
    else:
        south |= _air(state)
    _attack_city(game, south, BASRA)
    _attack_city(game, north, BAGHDAD)


def _attack_city(game: Match, attackers: Units, city: Place) -> None:
    if attackers and not game.state.enemies_at(city):
        assault(game, attackers, city)


def _odds(state: State, attackers: Units, place: Place) -> i64:
    roster = state.rules.local
    return roster.total(roster.cf, attackers) - state.strength(state.troops_at(place))


def _air(state: State) -> Units:
    return state.forces_of(IRAN) & state.rules.local.air


def at_war(state: State) -> bool:
    return has(state.invaded & state.hostile, IRAN)


def resist_invasion(game: Match) -> None:
    """12.6: the oil is struck, and the whole army attacks the weakest stack in Iran."""
    state = game.state
    offer_defensive_strike(game)
    weapons = in_range(state, IRAN, SAUDI_OIL) | _air(state)
    if weapons and game.rules.iran_strike_markers >= 1:
        striker = first(prefer(weapons, game.rules.local.missiles))
        weapons &= ~bit(striker)
        _strike_oil(game, striker, SAUDI_OIL)
    if weapons and game.rules.iran_strike_markers >= 2:
        _strike_oil(game, first(prefer(weapons, game.rules.local.missiles)), KUWAIT_OIL)

    army = state.army_of(IRAN) & ~game.local_spent
    stacks = weakest(state, state.western.places_of(state.troops_in(IRAN)))
    if army and stacks:
        assault(game, army | (_air(state) & ~game.local_spent), last(prefer(stacks, OBJECTIVES)))


def _strike_oil(game: Match, striker: i64, field: Place) -> None:
    if game.narrating:
        game.say(f"Iran strikes at the {NAMES[field]} field")
    if enemy_strike_hits(game, striker, field, game.tables.facility_drm):
        game.state.oil_down[region_of(field)] = game.rules.oil_strike_turns
