"""Where the solitaire Jihadist wants plots (9.4.2.2, S13).

The rules need this as well as the flowchart: an event with no place for its plot is ignored (S14).
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit
from labsim.games.labyrinth.rules.board import PHILIPPINES, UNITED_STATES, Countries
from labsim.games.labyrinth.rules.constants import HARD, MAX_FUNDING
from labsim.games.labyrinth.rules.markers import ABU_SAYYAF
from labsim.games.labyrinth.rules.state import State

IN_THE_US: Final = 0
IN_THE_PHILIPPINES: Final = 1
AT_TROOPS: Final = 2
AT_US_POSTURE: Final = 3
AT_AID: Final = 4
IN_NON_MUSLIM: Final = 5
IN_ANY_OTHER: Final = 6
NO_STEP: Final = 7


def step_countries(state: State, step: i64) -> Countries:
    above_low = state.prestige_modifier() >= 0
    if step == IN_THE_US:
        return bit(UNITED_STATES)
    if step == IN_THE_PHILIPPINES:
        exposed = state.cells(PHILIPPINES) >= state.troops(PHILIPPINES)
        return bit(PHILIPPINES) if above_low and exposed and state.in_effect(ABU_SAYYAF) else i64(0)
    if step == AT_TROOPS:
        return state.with_troops if above_low else i64(0)
    if step == AT_US_POSTURE:
        if state.gwot_penalty():
            return 0
        return state.hard if state.us_posture() == HARD else state.soft
    if step == AT_AID:
        return state.with_aid
    if state.funding >= MAX_FUNDING:
        return 0
    return (
        state.board.non_muslim
        if step == IN_NON_MUSLIM
        else state.board.everywhere & ~state.board.non_muslim
    )


def first_step(state: State, candidates: Countries) -> i64:
    """The first step that has one of these countries, or NO_STEP."""
    step: i64 = 0
    while step < NO_STEP and not step_countries(state, step) & candidates:
        step += 1
    return step
