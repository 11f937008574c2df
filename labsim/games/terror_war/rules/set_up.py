"""Setting up (3.0)."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, each, first, has
from labsim.games.terror_war.rules.board import POOL, US_BOX, Place, place_named, places_named
from labsim.games.terror_war.rules.forces import Forces
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.parameters import CHANCE_SCALE, Rules
from labsim.games.terror_war.rules.roster import Units
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.strategies import adopt

SET_UP_OCCASION: Final = 200


@final
class Opening:
    """A position, with what is left to be drawn for each game."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.undrawn: Units = 0
        """Insurgents on the map that each stand for a random counter of their nation."""
        self.mingled: Units = 0
        """Those of them that also swap nations among themselves."""
        self.draws_bomb = False
        self.draws_decoy = False
        self.draws_diplomacy = False

    def begin(self, game: Match, key: i64, game_id: i64) -> None:
        game.begin(key, game_id)
        state = game.state
        state.copy_from(self.state)
        game.key_dice(SET_UP_OCCASION)
        if self.draws_bomb:
            state.bomb = game.dice.below(CHANCE_SCALE) < game.rules.bomb_chance
        self._draw_insurgents(game)
        if self.draws_decoy:
            state.decoy = game.dice.below(2) == 0
        if self.draws_diplomacy:
            state.extra_dos += 1 if game.die() <= 3 else -1
        game.player.start(game)

    def _draw_insurgents(self, game: Match) -> None:
        state, rules = game.state, game.rules
        state.local.move_all(self.undrawn, POOL)
        state.face_up &= ~self.undrawn
        mingled = self.mingled
        for stand_in in each(self.undrawn):
            like: i64 = game.at_random(mingled) if has(self.mingled, stand_in) else i64(stand_in)
            mingled &= ~bit(like)
            nation = rules.taliban if has(rules.taliban, like) else rules.al_qaeda
            unit = game.at_random(nation & state.local.at(POOL))
            state.local.move(unit, self.state.local.place_of(stand_in))
            if has(self.state.face_up, stand_in):
                state.face_up |= bit(unit)


def printed_opening(rules: Rules, strategy: i64) -> Opening:
    """The set-up of 3.0 under a first strategy, with the variants of 14.4 and 15.0."""
    setup, options = rules.values["setup"], rules.values["options"]
    state = State(rules)
    opening = Opening(state)
    adopt(state, strategy)
    state.ep = clamp(setup["us_ep"] + options["start_ep_delta"], 0, rules.ep_cap)
    state.al_qaeda_ep = setup["aq_ep"]
    street = setup["arab_street"] + options["street_start_delta"]
    state.street = clamp(street, rules.street_min, rules.street_max)
    airbases = rules.values["airbases"]
    state.bases = places_named([key for key in airbases if airbases[key]["open_at_start"]])
    state.extra_dos = {"plus": 1, "minus": -1}.get(options["diplomacy"], 0)

    for placement in setup["placements"]:
        _place(opening, placement)
    cia = rules.western.markers & rules.us
    _set_out(
        state.western, cia, rules.western.size if options["full_intel"] else setup["cia"], US_BOX
    )
    state.fielded = state.western.in_play

    opening.draws_bomb = True
    opening.draws_decoy = options["uncertain_bin_laden"] and state.bin_laden != POOL
    opening.draws_diplomacy = options["diplomacy"] == "roll"
    return opening


def _place(opening: Opening, placement: dict[str, Any]) -> None:
    state, rules = opening.state, opening.state.rules
    place, number = place_named(placement["at"]), placement["count"]
    face_up = placement.get("face") == "up"
    if placement.get("unit") == "bin_laden":
        if number:
            state.bin_laden = place
            state.bin_laden_found = face_up
        return
    if "draw" in placement:
        placed = _set_out(state.local, rules.local.of_nation(placement["draw"]), number, place)
        opening.undrawn |= placed
    else:
        _set_out(state.western, rules.western.of_type(placement["unit"]), number, place)
        placed = _set_out(state.local, rules.local.of_type(placement["unit"]), number, place)
    if face_up:
        state.face_up |= placed & rules.local.insurgents


def _set_out(forces: Forces, counters: Units, number: i64, place: Place) -> Units:
    """Take so many of these counters from the pool, as far as they go."""
    placed: Units = 0
    for _i in range(number):
        if counters & forces.at(POOL):
            unit = first(counters & forces.at(POOL))
            forces.move(unit, place)
            placed |= bit(unit)
    return placed
