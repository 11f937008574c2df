"""The sequence of play (6.0), a step at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from labsim.core.fast.bits import each
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.armies import reload_missiles, replace_losses
from labsim.games.terror_war.rules.attacks import fight_battles
from labsim.games.terror_war.rules.board import NOWHERE
from labsim.games.terror_war.rules.constants import (
    COUNTERINSURGENCY,
    NEW_YEAR,
    STEP_COUNT,
    UAV_STEP,
)
from labsim.games.terror_war.rules.counterinsurgency import counter_insurgencies
from labsim.games.terror_war.rules.diplomacy import declare_hostile, run_diplomacy
from labsim.games.terror_war.rules.economy import (
    collect_income,
    mend_broken_force,
    pay_for_energy,
    risk_economy,
    yearly_dos,
)
from labsim.games.terror_war.rules.event import NO_EVENT
from labsim.games.terror_war.rules.insurgents import hide_bin_laden, recruit
from labsim.games.terror_war.rules.intelligence import run_intelligence, station_markers
from labsim.games.terror_war.rules.iran import at_war, resist_invasion
from labsim.games.terror_war.rules.israel import wage_syrian_war
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.movement import (
    move_troops,
    on_tour,
    receive_arrivals,
    station_air_and_sea,
)
from labsim.games.terror_war.rules.offensives import check_offensive_ends, press_offensive
from labsim.games.terror_war.rules.purchases import buy_units, demobilize, return_to_pool
from labsim.games.terror_war.rules.questions import DONE
from labsim.games.terror_war.rules.random_events import roll_events
from labsim.games.terror_war.rules.roster import NOBODY
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strategies import review_strategy
from labsim.games.terror_war.rules.strikes import fly_uav, make_strikes, offer_nuclear_strike
from labsim.games.terror_war.rules.terror import check_for_wmd
from labsim.games.terror_war.rules.victory import (
    check_victory,
    crush_friendly_insurgency,
    roll_for_civil_wars,
)


def _new_year(game: Match) -> None:
    game.rolled.clear()
    reload_missiles(game.state)
    if game.state.crisis_pending:
        risk_economy(game, game.tables.economic_crisis)


def _income(game: Match) -> None:
    state = game.state
    if state.year > game.rules.first_year:
        collect_income(game)
        replace_losses(state)
    state.dos = yearly_dos(state)
    game.tally(t.DO_RECEIVED, state.dos)
    pay_for_energy(game)
    if state.broken_force:
        mend_broken_force(game)


def _purchases(game: Match) -> None:
    buy_units(game)
    if game.rules.demobilization:
        demobilize(game)


def _recruiting(game: Match) -> None:
    if game.state.year > game.rules.first_year:
        recruit(game)


def _arrivals(game: Match) -> None:
    receive_arrivals(game)
    if not (game.state.bin_laden_found and game.rules.bin_laden_stays_found):  # R20, R21
        hide_bin_laden(game.state)


def _enemy_operations(game: Match) -> None:
    """Carry out Phase D, in the order of R94."""
    state = game.state
    pending = each(state.pending)
    state.pending = 0
    check_for_wmd(game)
    game.key_dice(1)
    for event in pending:
        game.events[event].operate(game)
    game.key_dice(2)
    if state.syrian_war:
        wage_syrian_war(game)
    if state.offensive:
        press_offensive(game)
    if at_war(state):
        resist_invasion(game)
    game.key_dice(3)
    for event in pending:
        game.events[event].strike(game)
    for unit in each(on_tour(state)):
        if state.due[unit] <= state.year:
            return_to_pool(state, unit)


def _end_of_turn(game: Match) -> None:
    state = game.state
    crush_friendly_insurgency(game)
    roll_for_civil_wars(game)
    check_offensive_ends(state)
    game.spend_dos(state.dos, t.DO_UNUSED)
    check_victory(game)
    _turn_the_page(state)


def _turn_the_page(state: State) -> None:
    state.year += 1
    state.garrisoned = state.held()
    state.talks_last_turn = state.talks
    state.talks = 0
    state.talks_aided = 0
    state.coin_aided = 0
    state.bribed = 0
    state.strike_leave = 0
    state.struck = 0
    state.uav_support = DONE
    state.event_ignored = False


PROCEDURES: Final[tuple[Callable[[Match], None], ...]] = (
    _new_year,
    review_strategy,
    _income,
    _purchases,
    _recruiting,
    station_markers,
    run_intelligence,
    declare_hostile,
    run_diplomacy,
    station_air_and_sea,
    move_troops,
    fly_uav,
    make_strikes,
    fight_battles,
    counter_insurgencies,
    _arrivals,
    roll_events,
    _enemy_operations,
    _end_of_turn,
)
"""One for each of `constants.STEPS`."""


def play_step(game: Match) -> None:
    """Play the next step. Raises `GameOver` if the game ends."""
    if game.journaled:
        game.mark()
    step = game.state.step
    game.plays += 1
    game.unit, game.place, game.event = NOBODY, NOWHERE, NO_EVENT
    game.spent = 0
    game.local_spent = 0
    game.defensive_strike_offered = False
    game.key_dice(0)
    if game.watched:
        game.watcher.begin_step(game)
    game.player.begin_step(game)
    PROCEDURES[step](game)
    if UAV_STEP <= step <= COUNTERINSURGENCY:
        offer_nuclear_strike(game)
    game.state.step = (step + 1) % STEP_COUNT
    if game.watched:
        game.watcher.end_step(game)


def play_turn(game: Match) -> None:
    """Play the rest of this turn. Raises `GameOver` if the game ends."""
    play_step(game)
    while game.state.step != NEW_YEAR:
        play_step(game)


def play_out(game: Match) -> None:
    """Play the rest of the game."""
    try:
        while True:
            play_step(game)
    except GameOver:
        return
