"""The insurgents' attacks (11.19, 11.20, R54)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, prefer
from labsim.games.terror_war.rules.board import (
    AFGHANISTAN,
    IRAQ,
    KANDAHAR,
    PAKISTAN,
    TORA_BORA,
    Country,
    Place,
)
from labsim.games.terror_war.rules.defence import assault, weakest
from labsim.games.terror_war.rules.hostility import check_pacification, start_insurgency
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.state import State


def press_offensive(game: Match) -> None:
    """Every insurgent in Afghanistan and Pakistan attacks. Those on objectives keep them."""
    state = game.state
    targets = weakest(state, state.free_objectives(AFGHANISTAN))
    if targets:
        state.local.move_all(state.insurgents_in(PAKISTAN), AFGHANISTAN)
        check_pacification(game)
        _attack(game, AFGHANISTAN, first(prefer(prefer(targets, bit(KANDAHAR)), bit(TORA_BORA))))


def check_offensive_ends(state: State) -> None:
    if not (state.insurgents_in(AFGHANISTAN) and state.free_objectives(AFGHANISTAN)):
        state.offensive = False


def attack_in_iraq(game: Match) -> None:
    targets = weakest(game.state, game.state.free_objectives(IRAQ))
    if targets:
        _attack(game, IRAQ, game.at_random(targets))


def _attack(game: Match, country: Country, objective: Place) -> None:
    state = game.state
    attackers = state.insurgents_in(country)
    state.face_up |= attackers
    survivors = assault(game, attackers, objective) if attackers else i64(0)
    if survivors & game.rules.al_qaeda and has(state.pacified, country):  # 10.11, R19
        start_insurgency(state, country)
