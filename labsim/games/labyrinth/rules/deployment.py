"""Moving troops: Deploy, Regime Change and Withdraw (7.3)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, has, least, span
from labsim.games.labyrinth.rules.board import (
    IRAQ,
    LIBYA,
    NOWHERE,
    PHILIPPINES,
    TRACK,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    ALLY,
    FAIR,
    HARD,
    MAX_VALUE,
    NATO_TROOPS,
    NO,
    POOR,
    REGIME_CHANGE,
    SOFT,
    US,
    YES,
)
from labsim.games.labyrinth.rules.markers import ABU_SAYYAF, IRAQI_WMD, LIBYAN_WMD
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import (
    DEPLOY_FROM,
    DEPLOY_TO,
    INVADE_FROM,
    SEND_NATO,
    TROOPS,
    WITHDRAW_FROM,
)
from labsim.games.labyrinth.rules.state import State


def within_reach(state: State, value: i64) -> Countries:
    """Where a US operation of this value may be tried (7.1.1); a test may yet foil it (4.9.5)."""
    reach = state.good | state.unmarked_muslim()
    if value >= FAIR:
        reach |= state.fair
    return (reach | state.poor if value >= POOR else reach) & state.open_countries()


def surplus(state: State, country: Country) -> i64:
    """The troops beyond those that a Regime Change country must keep; negative if it is short."""
    return state.troops(country) - state.cells(country) - state.rules.regime_change_margin


def free_troops(state: State, origin: Country) -> i64:
    """How many troops, NATO among them, may Deploy out (7.3.1)."""
    if origin == TRACK:
        return state.troops_on_track
    troops = state.troops(origin)
    return clamp(surplus(state, origin), 0, troops) if has(state.regime_change, origin) else troops


def free_cubes(state: State, origin: Country) -> i64:
    if origin == TRACK:
        return state.troops_on_track
    return least(state.cubes[origin], free_troops(state, origin))


def able_to_send(state: State, cubes: i64, among: Countries = -1) -> Countries:
    found = among & (i64(state.troops_on_track >= cubes) << TRACK)
    origins = among & state.with_troops
    while origins:
        found |= i64(free_cubes(state, first(origins)) >= cubes) << first(origins)
        origins &= origins - 1
    return found


def destinations(state: State, value: i64) -> Countries:
    """Where troops may Deploy to with this value (7.3.2, 7.3.3)."""
    hosts = state.ally | bit(PHILIPPINES) if state.in_effect(ABU_SAYYAF) else state.ally
    return (hosts & within_reach(state, value)) | (bit(TRACK) & state.open_countries())


def deploy_origins(state: State, value: i64) -> Countries:
    origins = able_to_send(state, 1)
    if state.nato and free_troops(state, first(state.nato)) >= NATO_TROOPS:
        origins |= state.nato
    hosts = destinations(state, value)
    if hosts & (hosts - 1):
        return origins
    return origins & ~hosts if hosts else i64(0)


def may_deploy(state: State, value: i64) -> bool:
    if state.troops_on_track > 0 and destinations(state, value) & ~bit(TRACK):
        return True
    return deploy_origins(state, value) != 0


def deploy(game: Match) -> None:
    state = game.state
    origin = game.ask(US, DEPLOY_FROM, deploy_origins(state, game.value))
    destination = game.ask_about(
        US, DEPLOY_TO, origin, destinations(state, game.value) & ~bit(origin)
    )
    _send(game, origin, destination, 1, free_troops(state, origin), True)


def regime_change_targets(state: State) -> Countries:
    """Where a 3-value card allows Regime Change (7.3.4, C10)."""
    if state.us_posture() != HARD or not has(state.rules.open_uses[US], REGIME_CHANGE):
        return 0
    targets = state.islamist
    if state.in_effect(IRAQI_WMD):
        targets |= bit(IRAQ)
    if state.in_effect(LIBYAN_WMD):
        targets |= bit(LIBYA)
    targets &= state.open_countries()
    if not targets or state.troops_on_track >= state.rules.regime_change_troops:
        return targets
    origins = able_to_send(state, state.rules.regime_change_troops)
    if not origins:
        return 0
    # The troops cannot come from the target itself.
    return targets if origins & (origins - 1) else targets & ~origins


def regime_change(game: Match, country: Country) -> None:
    state = game.state
    game.operation = REGIME_CHANGE
    fewest = game.state.rules.regime_change_troops
    origin = game.ask_about(US, INVADE_FROM, country, able_to_send(state, fewest) & ~bit(country))
    _send(game, origin, country, fewest, free_troops(state, origin), False)
    state.regime_change |= bit(country)
    state.green |= bit(country)
    game.roll_governance(country, ALLY)
    state.activate(country, state.sleepers[country])
    game.roll_prestige()
    if country == IRAQ:
        state.end_effect(IRAQI_WMD)
    elif country == LIBYA:
        state.end_effect(LIBYAN_WMD)


def withdraw_origins(state: State) -> Countries:
    """Where a 3-value card allows the US to Withdraw from (7.3.5)."""
    return state.regime_change & state.with_troops if state.us_posture() == SOFT else i64(0)


def withdraw(game: Match) -> None:
    state = game.state
    origin = game.ask(US, WITHDRAW_FROM, withdraw_origins(state))
    hosts = destinations(state, MAX_VALUE) & ~bit(origin)  # R18
    _send(game, origin, game.ask_about(US, DEPLOY_TO, origin, hosts), 1, state.troops(origin), True)
    state.add_aid(origin, -state.aid[origin])
    state.besiege(origin)
    game.roll_prestige()


def _send(
    game: Match, origin: Country, destination: Country, fewest: i64, free: i64, nato_counts: bool
) -> None:
    """Move between `fewest` and `free` troops. NATO may leave too, but never arrives (R3)."""
    state = game.state
    game.sending_from = origin
    cubes = state.troops_on_track if origin == TRACK else state.cubes[origin]
    if has(state.nato, origin):
        fewest_beside_nato: i64 = i64(0) if nato_counts else fewest
        options: i64 = bit(NO) if cubes >= fewest else i64(0)
        if free - NATO_TROOPS >= fewest_beside_nato:
            options |= bit(YES)
        game.heading_for = destination
        nato_leaves = game.ask_about(US, SEND_NATO, origin, options) == YES
        game.heading_for = NOWHERE
        if nato_leaves:
            state.move_nato(0)
            fewest = fewest_beside_nato
            free -= NATO_TROOPS
    moved = game.ask_about(US, TROOPS, destination, span(fewest, least(cubes, free)))
    if destination != TRACK:
        game.test(destination)
        state.add_cubes(destination, moved)
    if origin != TRACK:
        state.add_cubes(origin, -moved)
