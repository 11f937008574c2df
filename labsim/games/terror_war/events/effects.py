"""What an event's effects do. Each goes as far as the rules allow, and no further."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, has, most
from labsim.games.terror_war.events.unrest import (
    collapse_pakistan,
    lose_a_unit,
    start_civil_war,
)
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.armies import deploy_at_home
from labsim.games.terror_war.rules.bases import close_base
from labsim.games.terror_war.rules.board import ARAB_ALLIES, BASES, IRAN, LOST, SYRIA, Country
from labsim.games.terror_war.rules.hostility import (
    call_off_invasion,
    check_pacification,
    end_hostility,
    start_insurgency,
    turn_hostile,
)
from labsim.games.terror_war.rules.insurgents import havens, recruit_into, remove_insurgent
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.victory import end_civil_war

MOST_EXTRA: Final = 90
"""EP or DO a turn, either way, so that a position can still be written."""


def _ep(game: Match, change: i64) -> None:
    game.earn_ep(most(change, -game.state.ep))
    game.cap_ep()


def _dos(game: Match, change: i64) -> None:
    change = most(change, -game.state.dos)
    game.state.dos += change
    game.tally(t.DO_RECEIVED, change)


def _extra_ep(game: Match, change: i64) -> None:
    game.state.extra_ep = clamp(game.state.extra_ep + change, -MOST_EXTRA, MOST_EXTRA)


def _extra_dos(game: Match, change: i64) -> None:
    game.state.extra_dos = clamp(game.state.extra_dos + change, -MOST_EXTRA, MOST_EXTRA)


def _street(game: Match, change: i64) -> None:
    game.shift_street(change, t.STREET_BY_EVENTS)


def _al_qaeda_ep(game: Match, change: i64) -> None:
    held = game.state.al_qaeda_ep
    game.state.al_qaeda_ep = clamp(held + change, 0, most(held, game.rules.al_qaeda_ep_cap))


def _corruption(game: Match, turns: i64) -> None:
    game.state.corruption_until = most(game.state.corruption_until, game.state.year + turns)


def _broken_force(game: Match, on: i64) -> None:
    game.state.broken_force = on != 0


def _must_change(game: Match, on: i64) -> None:
    game.state.must_change = on != 0


def _crisis_pending(game: Match, on: i64) -> None:
    game.state.crisis_pending = on != 0
    if on:
        game.state.crisis_survived = True


def _crisis_survived(game: Match, on: i64) -> None:
    game.state.crisis_survived = on != 0


def _offensive(game: Match, on: i64) -> None:
    game.state.offensive = on != 0


def _wmd(game: Match, on: i64) -> None:
    game.state.wmd = on != 0


def _pakistan_collapsed(game: Match, on: i64) -> None:
    if on:
        collapse_pakistan(game)
    else:
        game.state.pakistan_collapsed = False
        game.state.wmd_check_due = False


def _syrian_war(game: Match, on: i64) -> None:
    if on:
        _hostile(game, SYRIA, on)
    game.state.syrian_war = on != 0 and has(game.state.hostile, SYRIA)


def _peace_accord(game: Match, on: i64) -> None:
    game.state.peace_accord = on != 0


def _iran_facility(game: Match, on: i64) -> None:
    game.state.facility = on != 0


def _iran_bomb(game: Match, on: i64) -> None:
    game.state.bomb = on != 0
    game.state.bomb_known = True


def _hostile(game: Match, country: Country, on: i64) -> None:
    """Hostility ends as it does with a new regime (R30)."""
    state = game.state
    if on:
        enemies = (game.rules.declarable | bit(SYRIA)) & ~state.conquered & ~state.israeli_conquests
        if has(enemies, country) and not (country == IRAN and state.iran_allied):
            turn_hostile(state, country)
    elif has(state.hostile, country):
        call_off_invasion(state, country)
        end_hostility(state, country)


def _insurgency(game: Match, country: Country, on: i64) -> None:
    state = game.state
    if not on:
        state.insurgency &= ~bit(country)
        check_pacification(game)
    elif has(ARAB_ALLIES | state.restive, country):
        start_insurgency(state, country)
        if has(BASES, country):  # 11.17
            close_base(state, country)


def _civil_war(game: Match, country: Country, on: i64) -> None:
    state = game.state
    if not on:
        end_civil_war(state, country)
    elif state.civil_wars < game.rules.most_civil_wars and not has(state.civil_war, country):
        start_civil_war(game, country)


def _base(game: Match, country: Country, on: i64) -> None:
    state = game.state
    if on:
        state.bases |= bit(country) & BASES & ~state.restive  # 11.17
    elif has(state.bases, country):
        close_base(state, country)


def _oil_down(game: Match, country: Country, change: i64) -> None:
    if has(game.rules.oil, country):
        game.state.oil_down[country] = clamp(game.state.oil_down[country] + change, 0, MOST_EXTRA)


def _army(game: Match, country: Country, change: i64) -> None:
    state = game.state
    for _i in range(-change):
        lose_a_unit(game, country, LOST)
    for _i in range(change):
        lost = state.local.at(LOST) & game.rules.armies[country] & game.rules.local.ground
        if lost:
            deploy_at_home(state, country, bit(first(lost)))


def _al_qaeda(game: Match, country: Country, change: i64) -> None:
    rules = game.rules
    _insurgents(game, country, change, rules.al_qaeda, rules.al_qaeda_round, t.AL_QAEDA_RECRUITS)


def _taliban(game: Match, country: Country, change: i64) -> None:
    rules = game.rules
    _insurgents(game, country, change, rules.taliban, rules.taliban_round, t.TALIBAN_RECRUITS)


def _insurgents(
    game: Match, country: Country, change: i64, nation: Units, lands: vec[i64], tally: i64
) -> None:
    """New ones go only where the yearly deal could put them (7.6.2)."""
    for _i in range(-change):
        present = game.state.insurgents_in(country) & nation
        if present:
            remove_insurgent(game, game.at_random(present))
    if country in lands and has(havens(game.state), country):
        for _i in range(change):
            recruit_into(game, nation, country, tally)


EFFECTS: Final[dict[str, Callable[[Match, i64], None]]] = {
    "ep": _ep,
    "dos": _dos,
    "extra_ep": _extra_ep,
    "extra_dos": _extra_dos,
    "street": _street,
    "al_qaeda_ep": _al_qaeda_ep,
    "corruption": _corruption,
    "broken_force": _broken_force,
    "must_change": _must_change,
    "crisis_pending": _crisis_pending,
    "crisis_survived": _crisis_survived,
    "offensive": _offensive,
    "wmd": _wmd,
    "pakistan_collapsed": _pakistan_collapsed,
    "syrian_war": _syrian_war,
    "peace_accord": _peace_accord,
    "iran_facility": _iran_facility,
    "iran_bomb": _iran_bomb,
}
COUNTRY_EFFECTS: Final[dict[str, Callable[[Match, Country, i64], None]]] = {
    "hostile": _hostile,
    "insurgency": _insurgency,
    "civil_war": _civil_war,
    "base": _base,
    "oil_down": _oil_down,
    "army": _army,
    "al_qaeda": _al_qaeda,
    "taliban": _taliban,
}
