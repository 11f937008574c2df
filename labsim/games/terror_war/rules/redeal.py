"""Determinization: dealing afresh all that the US cannot see. Every rollout starts with it."""

from __future__ import annotations

from labsim.core.fast.bits import count, each, has
from labsim.core.fast.pile import Pile
from labsim.core.fast.random_streams import Stream
from labsim.games.terror_war.rules.board import POOL, TALIBAN_LANDS, region_of
from labsim.games.terror_war.rules.parameters import CHANCE_SCALE
from labsim.games.terror_war.rules.state import State


def redeal(state: State, stream: Stream) -> None:
    """Two states that look the same to the US come out the same from equal streams.

    The US knows how many face-down counters each place has, and how many of all are Taliban.
    """
    rules, hidden = state.rules, state.face_down()
    taliban_left = count(hidden & rules.taliban)
    open_to_taliban = count(hidden & state.local.within_any(TALIBAN_LANDS))
    spots = Pile()
    for place in each(state.local.places_of(hidden)):
        for _i in range(count(state.local.at(place) & hidden)):
            spots.add(place)
    state.local.move_all(hidden, POOL)
    for i in range(spots.size):
        spot = spots.at(i)
        nation = rules.al_qaeda
        if has(TALIBAN_LANDS, region_of(spot)):
            if stream.below(open_to_taliban) < taliban_left:
                nation = rules.taliban
                taliban_left -= 1
            open_to_taliban -= 1
        state.local.move(stream.pick(nation & state.local.at(POOL)), spot)

    if not state.bomb_known:
        state.bomb = stream.below(CHANCE_SCALE) < rules.bomb_chance
    lurking = state.bin_laden < POOL and not state.bin_laden_found
    if lurking and rules.values["options"]["uncertain_bin_laden"]:
        state.decoy = stream.below(2) == 0
