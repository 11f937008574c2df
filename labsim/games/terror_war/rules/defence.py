"""Enemy attacks on the West (10.5, 13.2, R54)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, each, has
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.armies import seize
from labsim.games.terror_war.rules.attacks import commit, support_for, within_range
from labsim.games.terror_war.rules.board import BOXES, OBJECTIVES, SEAS, Place, Places, region_of
from labsim.games.terror_war.rules.combat import begin_battle, fight
from labsim.games.terror_war.rules.garrisons import garrisons_alone
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import NOBODY, Unit, Units
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strikes import offer_defensive_strike


def weakest(state: State, places: Places) -> Places:
    """The places among these that are most weakly held before any reinforcement."""
    found: Places = 0
    lowest: i64 = 0
    for place in each(places):
        strength = state.strength(state.troops_at(place))
        if not found or strength < lowest:
            found, lowest = bit(place), strength
        elif strength == lowest:
            found |= bit(place)
    return found


def assault(game: Match, attackers: Units, place: Place) -> Units:
    """Attack a Western stack, or take an empty objective. Gives the surviving attackers."""
    state, battle = game.state, game.battle
    begin_battle(game, place, False)
    battle.foes.local = attackers
    if state.troops_at(place):
        offer_defensive_strike(game)
        battle.foes.local &= state.local.in_play
        if battle.foes.holds_ground(state):
            muster_defence(game, place)
            fight(game)
    game.local_spent |= attackers
    if has(OBJECTIVES, place) and not state.troops_at(place):
        victor = _spare_attacker(state, battle.foes.local)
        if victor != NOBODY:
            seize(state, victor, place)
    return battle.foes.local


def muster_defence(game: Match, place: Place) -> None:
    """The stack, and whatever the US sends to it (R85)."""
    state, roster = game.state, game.rules.western
    land = roster.ground | roster.sof
    commit(game, state.western.at(place) & land)
    offshore = state.western.within_any(SEAS | BOXES) & roster.marines & state.ready()
    nearby = within_range(state, state.western.within(region_of(place)) & land, place)
    for unit in each((nearby | offshore | support_for(state, place)) & ~game.spent):
        game.unit = unit
        if not garrisons_alone(state, unit) and game.agrees(q.REINFORCE):
            commit(game, bit(unit))
            if has(land, unit):
                state.western.move(unit, place)


def _spare_attacker(state: State, survivors: Units) -> Unit:
    """The one that takes the objective: from the open, or else from the largest stack.

    An insurgent does not give up one objective for another (R93).
    """
    roster = state.rules.local
    best: Unit = NOBODY
    most_company: i64 = 0
    for unit in each(survivors & (roster.ground | roster.insurgents)):
        place = state.local.place_of(unit)
        company = (
            count(state.local.at(place) & survivors) if has(OBJECTIVES, place) else roster.size
        )
        if company > most_company and (company > 1 or has(roster.ground, unit)):
            best, most_company = unit, company
    return best
