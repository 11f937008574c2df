"""US operations (7.0). Those that move troops are in deployment.py."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least
from labsim.games.labyrinth.rules import deployment
from labsim.games.labyrinth.rules.board import IRAQ, PAKISTAN, SYRIA, Countries, Country
from labsim.games.labyrinth.rules.constants import (
    ACTIVE,
    ALERT,
    ALLY,
    DEPLOY,
    DISRUPT,
    MAX_VALUE,
    REGIME_CHANGE,
    SLEEPER,
    US,
    WAR_OF_IDEAS,
    WITHDRAW,
)
from labsim.games.labyrinth.rules.deployment import surplus, within_reach
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.markers import AL_ANBAR, FATA
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import block_plot, pick_plot
from labsim.games.labyrinth.rules.questions import (
    ALERT_IN,
    DISRUPT_CELL,
    DISRUPT_IN,
    REGIME_CHANGE_IN,
    WAR_OF_IDEAS_IN,
)
from labsim.games.labyrinth.rules.state import State


def us_operations(state: State, value: i64) -> i64:
    """The operations that this value allows, Reserves and Reassessment aside."""
    uses = bit(WAR_OF_IDEAS)  # A Good non-Muslim country is always within reach.
    if state.bound and not war_of_ideas_targets(state, value):
        uses = 0
    if deployment.may_deploy(state, value):
        uses |= bit(DEPLOY)
    if disrupt_targets(state, value):
        uses |= bit(DISRUPT)
    if value >= MAX_VALUE:
        if deployment.regime_change_targets(state):
            uses |= bit(REGIME_CHANGE)
        if deployment.withdraw_origins(state):
            uses |= bit(WITHDRAW)
        if state.with_plots:
            uses |= bit(ALERT)
    return uses


def may_reassess(game: Match, event: Event) -> bool:
    """Whether the US can Reassess: it takes both cards of an Action Phase, each a 3 (7.6.2)."""
    if event.ops < MAX_VALUE or game.depth or game.state.cards_played:
        return False
    hand = game.state.us_hand
    for i in range(hand.size):
        if hand.at(i) != event.number and game.events[hand.at(i)].ops == MAX_VALUE:
            return True
    return False


def conduct_us_operation(game: Match, use: i64) -> None:
    state = game.state
    if use == WAR_OF_IDEAS:
        war_of_ideas(game, game.ask(US, WAR_OF_IDEAS_IN, war_of_ideas_targets(state, game.value)))
    elif use == DISRUPT:
        disrupt(game, game.value)
    elif use == ALERT:
        alert(game, state.with_plots)
    elif use == DEPLOY:
        deployment.deploy(game)
    elif use == REGIME_CHANGE:
        targets = deployment.regime_change_targets(state)
        deployment.regime_change(game, game.ask(US, REGIME_CHANGE_IN, targets))
    else:
        deployment.withdraw(game)


def _survives_test(game: Match, country: Country, value: i64) -> bool:
    """Test the country, and say whether the value is still enough for it (4.9.5)."""
    game.test(country)
    if game.state.governance(country) <= value:
        return True
    game.say("The card's value is too low for that governance, so the operation fails")
    return False


# War of Ideas (7.2)


def war_of_ideas_targets(state: State, value: i64) -> Countries:
    targets = (
        state.board.muslim & ~state.adversary & ~(state.good & state.ally)
    ) | state.board.posture_boxes  # R19
    occupied = state.regime_change
    while occupied:
        if surplus(state, first(occupied)) < 0:
            targets &= ~bit(first(occupied))
        occupied &= occupied - 1
    return targets & within_reach(state, value)


def war_of_ideas(game: Match, country: Country) -> None:
    if has(game.board.non_muslim, country):
        non_muslim_war_of_ideas(game, country)
    elif _survives_test(game, country, game.value):
        roll_war_of_ideas(game, country, game.state.gwot_penalty())


def non_muslim_war_of_ideas(game: Match, country: Country) -> None:
    """War of Ideas in a non-Muslim country (7.2.3)."""
    game.roll_posture(country)
    if game.state.posture(country) == game.state.us_posture():
        game.add_prestige(1)


def local_modifier(state: State, country: Country) -> i64:
    """The War of Ideas modifiers that depend on the country."""
    rules = state.rules
    modifier = rules.aid_modifier * state.aid[country]
    if has(state.fair & state.ally, country):
        modifier += rules.shift_to_good_modifier
    if state.adjacent(country) & state.good & state.ally:
        modifier += rules.adjacent_good_ally_modifier
    return modifier


def roll_war_of_ideas(game: Match, country: Country, gwot_penalty: i64) -> None:
    state = game.state
    modifier = state.prestige_modifier() - gwot_penalty + local_modifier(state, country)
    needed = game.state.rules.war_of_ideas_roll
    total = game.roll("War of Ideas", country, modifier, needed, i64(not state.aid[country]))
    if total >= needed:
        if has(state.ally, country):
            game.improve(country)
        else:
            state.set_alignment(country, ALLY)
    elif total == needed - 1 and not state.aid[country]:
        state.add_aid(country, 1)


# Disrupt (7.4)


def garrisoned(state: State, country: Country) -> bool:
    return state.troops(country) >= state.rules.disrupt_troops


def _under_al_anbar(state: State) -> Countries:
    return bit(IRAQ) | bit(SYRIA) if state.in_effect(AL_ANBAR) else i64(0)


def disrupt_targets(state: State, value: i64) -> Countries:
    present = state.with_mobile_cells | (state.cadre & ~_under_al_anbar(state))  # R4
    open_to_us = state.ally | state.board.non_muslim
    others = present & state.with_troops & ~open_to_us
    while others:
        if garrisoned(state, first(others)):
            open_to_us |= bit(first(others))
        others &= others - 1
    if state.in_effect(FATA) and not has(state.regime_change, PAKISTAN):
        open_to_us &= ~bit(PAKISTAN)  # C16
    return present & open_to_us & within_reach(state, value)


def cells_disrupted(state: State, country: Country) -> i64:
    two = garrisoned(state, country) or has(state.hard, country)
    return 2 if two and not has(_under_al_anbar(state), country) else 1


def disrupt(game: Match, value: i64) -> None:
    state = game.state
    country = game.ask(US, DISRUPT_IN, disrupt_targets(state, value))
    if not _survives_test(game, country, value):
        return
    state.disrupted |= bit(country)
    if garrisoned(state, country):
        game.add_prestige(game.state.rules.disrupt_prestige)
    cells = state.mobile_cells(country)
    if not cells:
        state.remove_cadres(bit(country))

    # All cells are picked before any is affected, so one cell is never both woken and removed.
    actives = state.actives[country]
    sleepers = state.sleepers[country]
    affected = least(cells, cells_disrupted(state, country))
    woken = sleepers
    if affected < cells:
        woken = 0
        for picked in range(affected):
            kinds: i64 = bit(ACTIVE) if picked - woken < actives else i64(0)
            if woken < sleepers:
                kinds |= bit(SLEEPER)
            if game.ask_about(US, DISRUPT_CELL, country, kinds) == SLEEPER:
                woken += 1
    for _i in range(affected - woken):
        game.remove_cell(country, ACTIVE)
    state.activate(country, woken)


# Alert (7.5)


def alert(game: Match, countries: Countries) -> None:
    block_plot(game, pick_plot(game, US, game.ask(US, ALERT_IN, countries)))
