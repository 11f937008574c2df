"""Terror strikes and weapons of mass destruction (12.1, 12.2, R47, R48)."""

from __future__ import annotations

from labsim.core.fast.bits import bit, each, least
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.board import EUROPE_BOX, GONE, PAKISTAN, POOL, place_named
from labsim.games.terror_war.rules.constants import WMD
from labsim.games.terror_war.rules.intelligence import intercepted
from labsim.games.terror_war.rules.match import Match


def check_for_wmd(game: Match) -> None:
    state = game.state
    due = state.wmd_check_due or (state.pakistan_collapsed and game.rules.wmd_check_each_turn)
    state.wmd_check_due = False
    if due and not state.wmd and not intercepted(game, PAKISTAN):  # R57
        state.wmd = game.roll(game.tables.wmd_acquire)


def use_wmd(game: Match) -> None:
    """The counter is spent, whatever comes of it."""
    if game.state.wmd:
        game.state.wmd = False
        if not intercepted(game, place_named(game.pick(game.tables.terror_target))):
            game.risk_roll(game.tables.wmd_attack, 0, WMD)


def make_terror_strikes(game: Match) -> None:
    state, rules = game.state, game.rules
    for _i in range(least(state.al_qaeda_ep, rules.most_terror_strikes)):
        state.al_qaeda_ep -= 1
        game.tally(t.TERROR_STRIKES)
        box = place_named(game.pick(game.tables.terror_target))
        result = "none" if intercepted(game, box) else game.consult(game.tables.terror)
        if result == "backfire":
            game.tally(t.TERROR_BACKFIRES)
            game.shift_street(rules.street_on_backfire, t.STREET_BY_TERROR)
        elif result == "success":
            game.tally(t.TERROR_SUCCESSES)
            game.shift_street(rules.street_on_terror, t.STREET_BY_TERROR)
            if box == EUROPE_BOX:
                _fall_out(game)
            else:
                state.terror_loss = least(state.terror_loss + 1, rules.terror_loss_cap)


def _fall_out(game: Match) -> None:
    state, roster = game.state, game.rules.western
    result = game.pick(game.tables.europe_fallout)
    if result == "allied_sof":
        for unit in each(roster.touring & state.western.at(POOL)):
            if state.due[unit] <= state.year:
                state.western.move(unit, roster.home[unit])
                state.due[unit] = state.year + 1
                state.visiting |= bit(unit)
    else:
        ally = roster.of_nation(result)
        state.western.move_all(ally, GONE)
        state.awaited &= ~ally
        for unit in each(ally):
            state.due[unit] = 0
