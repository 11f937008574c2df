"""Reading the inputs of a country, and of the plots."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import clamp, has, indicator
from labsim.games.labyrinth.players.expert import features as f
from labsim.games.labyrinth.players.expert.inputs import (
    MOST_PLOTS,
    PLOT_SLOTS,
    SLOTS_OF_A_COUNTRY,
    Inputs,
)
from labsim.games.labyrinth.rules.board import MOROCCO, SCHENGEN, UNITED_STATES, Countries, Country
from labsim.games.labyrinth.rules.constants import JIHADIST, POOR, UNMARKED, WMD
from labsim.games.labyrinth.rules.deployment import surplus
from labsim.games.labyrinth.rules.jihad import cells_short, open_to_jihad
from labsim.games.labyrinth.rules.plot_markers import (
    BACKLASH,
    Plot,
    could_be,
    country_of,
    face_up,
    marker_of,
    wmd_in_play,
)
from labsim.games.labyrinth.rules.recruit import recruit_number
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import garrisoned, local_modifier


def read_country(inputs: Inputs, state: State, country: Country, exposed: Countries) -> None:
    slot = country * SLOTS_OF_A_COUNTRY
    cells = state.cells(country)
    actives = state.actives[country]
    troops = state.troops(country)
    present = has(state.with_cells | state.cadre, country)
    governance = state.governance(country)
    level = (governance if governance != UNMARKED else i64(POOR)) - 1
    inputs.put(slot, f.WHO_HAS_CELLS.two(inputs.stand_ins[country], cells) * i64(present))
    row = f.TROOPS.four(level, troops - 1, (cells + 1) // 2, indicator(state.ally, country))
    inputs.put(slot + 1, row * i64(troops > 0))
    if not has(state.board.muslim, country):
        hard = indicator(state.hard & state.with_cells, country)
        roll = recruit_number(state, country) - 1
        row = f.CELLS_ABROAD.five(level, hard, cells, actives, roll)
        inputs.put(slot + 2, row * i64(present))
        return

    size = state.board.resources[country] - 1
    besieged = indicator(state.besieged, country)
    reach = indicator(exposed, country) * (1 + i64(garrisoned(state, country)))
    inputs.put(slot + 2, f.CELLS.four(level, reach, cells, actives) * i64(present))
    row = f.THREAT.five(size, level, cells_short(state, country), besieged, troops)
    inputs.put(slot + 3, row * indicator(state.with_cells & open_to_jihad(state), country))
    green = indicator(state.green, country)
    row = f.OCCUPATION.four(level - 1, surplus(state, country) + 5, green, size)
    inputs.put(slot + 4, row * indicator(state.regime_change, country))

    # An unmarked country takes the rows of an Islamist Ally, which it cannot be mistaken for.
    box = state.alignment(country) - 1
    if governance == UNMARKED:
        level = POOR
    modifier = local_modifier(state, country)
    if has(state.fair & state.ally, country):
        modifier -= state.rules.shift_to_good_modifier
    if has(state.islamist | (state.good & state.ally), country):
        modifier = 0
    inputs.put(slot + 5, f.PROSPECTS.five(size, level, box, modifier, besieged))
    row = f.WHO_STANDS_HOW.three(inputs.stand_ins[country] - MOROCCO, level, box)
    inputs.put(slot + 6, row * i64(governance != UNMARKED))


def read_plots(inputs: Inputs, state: State) -> None:
    for i in range(i64(MOST_PLOTS)):
        row: i64 = 0
        stake: i64 = 0
        if i < state.plots.size:
            plot = state.plots.at(i)
            country = country_of(plot)
            level = state.governance(country)
            place = 3 + clamp(level, 1, POOR)
            if has(state.board.muslim, country):
                aid = state.aid[country]
                stake = f.PLOT_STAKE.four(
                    state.board.resources[country] - 1, level - 1, aid, inputs.again
                )
            else:
                place = level + 2 * indicator(SCHENGEN, country)
                place *= i64(country != UNITED_STATES)
            known = known_of(inputs, state, plot)
            row = f.PLOT.four(place, known, state.troops(country), inputs.again)
        inputs.put(PLOT_SLOTS + 2 * i, row)
        inputs.put(PLOT_SLOTS + 2 * i + 1, stake)


def known_of(inputs: Inputs, state: State, plot: Plot) -> i64:
    """0 under Backlash, or the marker, or 5 if face down, or 6 if it could then be a WMD."""
    if plot & BACKLASH:
        return 0
    if inputs.side == JIHADIST or face_up(state, plot):
        return marker_of(plot)
    return 5 + i64(has(could_be(state, plot), WMD) and wmd_in_play(state) > 0)
