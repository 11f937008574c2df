"""Minor and Major Jihad (8.4)."""

from __future__ import annotations

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least
from labsim.games.labyrinth.rules.board import DONE, PAKISTAN, Countries, Country
from labsim.games.labyrinth.rules.constants import (
    ACTIVE,
    ADVERSARY,
    ISLAMIST,
    JIHADIST,
    MAX_VALUE,
    POOR,
    SADR,
)
from labsim.games.labyrinth.rules.markers import BENAZIR_BHUTTO
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import gain_wmd
from labsim.games.labyrinth.rules.questions import (
    ALSO_MAJOR,
    JIHAD_IN,
    LOST_CELL,
    MAJOR_JIHAD_IN,
    USE_SADR,
    Question,
)
from labsim.games.labyrinth.rules.state import State


def open_to_jihad(state: State) -> Countries:
    """The countries where Jihad is allowed, whether or not they have cells."""
    countries = state.board.muslim & ~state.islamist
    return countries & ~bit(PAKISTAN) if state.in_effect(BENAZIR_BHUTTO) else countries


def jihad_targets(state: State) -> Countries:
    return open_to_jihad(state) & state.with_cells


def cells_short(state: State, country: Country) -> i64:
    """How many more cells a Major Jihad needs here."""
    return state.rules.major_jihad_margin + state.troops(country) - state.cells(country)


def major_jihad_targets(state: State) -> Countries:
    found: i64 = 0
    targets = jihad_targets(state)
    while targets:
        found |= i64(cells_short(state, first(targets)) <= 0) << first(targets)
        targets &= targets - 1
    return found


def successes_for_revolution(state: State, country: Country) -> i64:
    """How many successes a Major Jihad needs to bring Islamist Rule here (R2)."""
    rules = state.rules
    last = rules.besieged_successes if has(state.besieged, country) else rules.revolution_successes
    return POOR - state.governance(country) + last


def assign_dice(game: Match, question: Question, countries: Countries) -> None:
    """Add to `game.targets`, up to the value in use and one die for each cell (8.4, 8.5.1)."""
    targets = game.targets
    while targets.size < game.value:
        if targets.size and targets.count(targets.top()) == game.state.cells(targets.top()):
            countries &= ~bit(targets.top())
        country = game.ask(JIHADIST, question, countries | bit(DONE) if targets.size else countries)
        if country == DONE:
            return
        targets.add(country)


def commit_cells(game: Match, country: Country, dice: i64) -> bool:
    """Make Active the cells that support these dice, and say whether Sadr is one of them."""
    state = game.state
    sadr = dice > state.mobile_cells(country)
    if not sadr and has(state.sadr, country) and not game.rules.solitaire:
        sadr = game.confirm(JIHADIST, USE_SADR, country)
    asleep = dice - state.actives[country] - (1 if sadr else 0)
    if asleep > 0:
        state.activate(country, asleep)
    return sadr


def jihad(game: Match, major: bool) -> None:
    state = game.state
    game.targets.clear()
    declared: i64 = 0
    eligible: i64 = major_jihad_targets(state) if major else i64(0)
    if major:
        game.targets.add(game.ask(JIHADIST, MAJOR_JIHAD_IN, eligible))
        declared = game.targets.as_set()
    assign_dice(game, JIHAD_IN, jihad_targets(state))
    others = eligible & game.targets.as_set() & ~declared
    while others:
        if game.confirm(JIHADIST, ALSO_MAJOR, first(others)):
            declared |= bit(first(others))
        others &= others - 1
    roll_jihads(game, declared)


def roll_jihads(game: Match, major: Countries) -> None:
    """Roll the dice of `game.targets`. They are simultaneous (8.1.2), and so are their results."""
    state = game.state
    targets = game.targets
    chosen = targets.as_set()

    # 1. Tests, and cells go Active.
    with_sadr = major & state.sadr
    countries = chosen
    while countries:
        country = first(countries)
        game.test(country)
        if has(major, country):
            state.activate(country, state.sleepers[country])
        elif commit_cells(game, country, targets.count(country)):
            with_sadr |= bit(country)
        countries &= countries - 1

    # 2. The dice
    successes = game.offer
    successes.clear()
    countries = chosen
    while countries:
        country = first(countries)
        purpose = "Major Jihad" if has(major, country) else "Jihad"
        for _i in range(targets.count(country)):
            if game.succeeds(purpose, country, state.governance(country)):
                successes.add(country)
        countries &= countries - 1

    # 3. Their results
    countries = chosen
    while countries:
        country = first(countries)
        won = successes.count(country)
        _settle_jihad(game, country, won, has(major, country), has(with_sadr, country))
        countries &= countries - 1


def _settle_jihad(game: Match, country: Country, successes: i64, major: bool, sadr: bool) -> None:
    state = game.state
    dice = game.targets.count(country)
    governance = state.governance(country)
    supporters = state.actives[country] if major else dice - 1 if sadr else dice

    # Failures cost cells, even in a revolution (8.4.3, R2).
    if game.rules.jihad_loses_cells:
        for _i in range(dice - successes):
            kind: i64 = ACTIVE if supporters else SADR
            if sadr and supporters:
                kind = game.ask_about(JIHADIST, LOST_CELL, country, bit(ACTIVE) | bit(SADR))
            state.lose_cell(country, kind)
            if kind == SADR:
                sadr = False
            else:
                supporters -= 1

    # Successes cost Aid and governance.
    if major and successes >= successes_for_revolution(state, country):
        revolution(state, country)
        return
    state.add_aid(country, -successes)
    state.set_governance(country, least(POOR, governance + successes))
    if major and dice >= MAX_VALUE and governance == POOR:  # 8.4.3.1, R1
        state.besiege(country)
        game.shift_toward_ally(country)


def revolution(state: State, country: Country) -> None:
    """Bring a country under Islamist Rule (8.4.4, 8.4.5)."""
    state.set_regime(country, ISLAMIST, ADVERSARY)
    state.add_funding(state.resources(country))
    if has(state.with_troops, country):
        state.add_prestige(-state.prestige)
    if country == PAKISTAN and state.arsenal:
        state.arsenal = False
        gain_wmd(state, state.rules.wmd_in_arsenal)
