"""Travel (8.3). The journeys of one card are all planned before any is made."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has
from labsim.games.labyrinth.rules.board import DONE, NOWHERE, Countries, Country
from labsim.games.labyrinth.rules.constants import ACTIVE, JIHADIST, SLEEPER
from labsim.games.labyrinth.rules.markers import BIOMETRICS
from labsim.games.labyrinth.rules.match import AUTOMATIC, Match
from labsim.games.labyrinth.rules.questions import (
    BOT_TRAVEL_FROM,
    TRAVEL_FROM,
    TRAVEL_TO,
    TRAVELLER,
)


def clear_journeys(game: Match) -> None:
    game.targets.clear()
    game.origins.clear()
    game.travellers.clear()


def uncommitted(game: Match, country: Country, kind: i64) -> i64:
    """The country's cells of this kind that have no journey planned."""
    cells = game.state.actives[country] if kind == ACTIVE else game.state.sleepers[country]
    for i in range(game.origins.size):
        if game.origins.at(i) == country and game.travellers.at(i) == kind:
            cells -= 1
    return cells


def possible_origins(game: Match) -> Countries:
    origins = game.state.with_mobile_cells
    for i in range(game.origins.size):
        origin = game.origins.at(i)
        if has(origins, origin) and game.origins.count(origin) == game.state.mobile_cells(origin):
            origins &= ~bit(origin)
    return origins


def _within_biometrics(game: Match, country: Country, biometrics: bool) -> Countries:
    return game.state.adjacent(country) | bit(country) if biometrics else i64(-1)


def plan_journeys(
    game: Match, cells: i64, allowed: Countries, biometrics: bool, must: bool
) -> None:
    """Have the Jihadists plan for up to this many cells; if they `must`, for all that can go."""
    clear_journeys(game)
    for planned in range(cells):
        origins = possible_origins(game)
        if biometrics:
            origins &= allowed | game.state.neighbours(allowed)
        if not origins:
            return
        may_stop = planned > 0 and not must
        origin = game.ask(JIHADIST, TRAVEL_FROM, origins | bit(DONE) if may_stop else origins)
        if origin == DONE:
            return
        reachable = allowed & _within_biometrics(game, origin, biometrics)
        destination = game.ask_about(JIHADIST, TRAVEL_TO, origin, reachable)
        kinds: i64 = bit(ACTIVE) if uncommitted(game, origin, ACTIVE) else i64(0)
        # Staying put does something only for an Active cell.
        if uncommitted(game, origin, SLEEPER) and not (kinds and destination == origin):
            kinds |= bit(SLEEPER)
        game.heading_for = destination
        kind = game.ask_about(JIHADIST, TRAVELLER, origin, kinds)
        game.heading_for = NOWHERE
        game.targets.add(destination)
        game.origins.add(origin)
        game.travellers.add(kind)


def plan_origins(game: Match, biometrics: bool) -> i64:
    """Find the solitaire Jihadist a cell for each of `game.targets` (S19).

    Gives the number of destinations left without one.
    """
    state = game.state
    stranded: i64 = 0
    for i in range(game.targets.size):
        destination = game.targets.at(i)
        origins = possible_origins(game) & _within_biometrics(game, destination, biometrics)
        if not origins:
            game.origins.add(NOWHERE)
            game.travellers.add(SLEEPER)
            stranded += 1
            continue
        origin = game.ask_about(JIHADIST, BOT_TRAVEL_FROM, destination, origins)
        kind: i64 = ACTIVE if uncommitted(game, origin, ACTIVE) else SLEEPER  # 9.3.1
        game.origins.add(origin)
        game.travellers.add(kind)

    # The last cell of an Islamist Rule or Regime Change country stays (9.4.2.6.1).
    for i in range(game.targets.size):
        origin = game.origins.at(i)
        if has(state.islamist | state.regime_change, origin) and _empties(game, i):
            if game.narrating:
                game.say(f"The last cell in {state.board.names[origin]} stays there (9.4.2.6.1)")
            game.targets.items[i] = origin
    return stranded


def _empties(game: Match, journey: i64) -> bool:
    origin = game.origins.at(journey)
    leaving: i64 = 0
    for i in range(journey + 1):
        if game.origins.at(i) == origin and game.targets.at(i) != origin:
            leaving += 1
    return leaving == game.state.cells(origin)


def travel_number(game: Match, origin: Country, destination: Country) -> i64:
    """The highest roll that arrives, once the destination has been tested (8.3.1, C2)."""
    state = game.state
    if origin == destination or has(state.islamist, destination):
        return AUTOMATIC
    screened = state.in_effect(BIOMETRICS) and has(state.good, destination)
    if has(state.adjacent(origin), destination) and not screened:
        return AUTOMATIC
    return state.governance(destination)


def make_journeys(game: Match, automatic: bool) -> None:
    state = game.state
    for i in range(game.origins.size):
        if game.origins.at(i) != NOWHERE:
            game.test(game.targets.at(i))
    for i in range(game.origins.size):
        origin = game.origins.at(i)
        destination = game.targets.at(i)
        if origin == NOWHERE:
            continue
        highest: i64 = i64(AUTOMATIC) if automatic else travel_number(game, origin, destination)
        purpose = "Travel"
        if game.narrating:
            purpose = (
                "Travel in place"
                if origin == destination
                else f"Travel from {state.board.names[origin]}"
            )
        arrives = game.succeeds(purpose, destination, highest)
        state.lose_cell(origin, game.travellers.at(i))
        if arrives:
            state.add_sleepers(destination, 1)
