"""The effects of an event that is written as data, and how they are carried out."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least
from labsim.games.labyrinth.events.steps import spread_cells
from labsim.games.labyrinth.rules.board import NOWHERE, Countries, Country
from labsim.games.labyrinth.rules.cards import discard_at_random, draw
from labsim.games.labyrinth.rules.conditions import EVERY_COUNTRY, Condition, Filter, plots_at
from labsim.games.labyrinth.rules.constants import (
    HARD,
    ISLAMIST,
    JIHADIST,
    MOST_IN_HAND,
    NEUTRAL,
    SOFT,
    UNMARKED,
    Side,
    opposite,
)
from labsim.games.labyrinth.rules.jihad import revolution
from labsim.games.labyrinth.rules.markers import OIL_PRICE_SPIKE
from labsim.games.labyrinth.rules.match import NO_CHOICE, Match
from labsim.games.labyrinth.rules.plot_markers import (
    ANY_MARKER,
    available_markers,
    block_all_plots,
    block_plot,
    pick_plot,
    place_plot,
)
from labsim.games.labyrinth.rules.plot_priorities import NO_STEP, first_step
from labsim.games.labyrinth.rules.questions import EVENT_COUNTRY, PLACE_PLOT, POSTURE, Question
from labsim.games.labyrinth.rules.victory import check_victory

# What an effect does. These hold further effects, in `then`.
CHOOSE: Final = 0
EACH: Final = 1
IF: Final = 2
WHERE: Final = 3
ROLL: Final = 4
RESULT: Final = 5
"""One of a roll's. Its amount is a bit set of faces."""
# These act once.
PRESTIGE: Final = 6
ROLL_PRESTIGE: Final = 7
FUNDING: Final = 8
DRAW: Final = 9
DISCARD: Final = 10
"""Its detail is the side that discards."""
END: Final = 11
# These act in the countries of the CHOOSE or EACH that holds them.
PLACE_CELLS: Final = 12
REMOVE_CELLS: Final = 13
CLEAR_CELLS: Final = 14
"""With a detail of 1 it leaves no Cadre."""
PLACE_PLOTS: Final = 15
BLOCK_PLOTS: Final = 16
CLEAR_PLOTS: Final = 17
AID: Final = 18
BESIEGE: Final = 19
CADRE: Final = 20
IMPROVE: Final = 21
WORSEN: Final = 22
REGIME: Final = 23
"""Its amount is a governance and its detail an alignment. UNMARKED leaves that part as it is."""
SHIFT: Final = 24
SET_POSTURE: Final = 25
TEST: Final = 26

# In place of a governance or a posture
ROLLED: Final = 5
CHOSEN: Final = 6
LIKE_US: Final = 7
UNLIKE_US: Final = 8

MOST_AID: Final = 99
ALWAYS: Final = Condition(JIHADIST, (0, 0), [], ([], []), [])


@final
class Effect:
    """One effect. It is put together once for a scenario, and never changes in a game."""

    def __init__(self, kind: i64, amount: i64 = 0, detail: i64 = 0, reach: Countries = -1) -> None:
        self.kind: Final = kind
        self.amount: Final = amount
        self.detail: Final = detail
        self.reach: Final = reach
        """The countries in which it means anything. It passes over the rest."""
        self.then = vec[Effect]()
        self.otherwise = vec[Effect]()
        self.filter: Filter = EVERY_COUNTRY
        """Of CHOOSE, EACH and WHERE."""
        self.condition: Condition = ALWAYS
        """Of IF."""

        # Of CHOOSE, whose amount is its place among the event's `choices`
        self.question: Question = EVENT_COUNTRY
        self.aims = vec[Effect]()
        """The effects within it that act on the country chosen. The first gives the question."""


def carry_out_effects(game: Match, side: Side, effects: vec[Effect], place: Countries) -> None:
    state = game.state
    for i in range(i64(len(effects))):
        effect = effects[i]
        kind = effect.kind
        if kind >= PLACE_CELLS:
            _act_in(game, side, effect, place & effect.reach)
        elif kind == CHOOSE:
            carry_out_effects(game, side, effect.then, _choose(game, side, effect))
        elif kind == EACH:
            carry_out_effects(game, side, effect.then, effect.filter.select(state, -1))
        elif kind == IF:
            holds = effect.condition.holds(state, game.card)
            carry_out_effects(game, side, effect.then if holds else effect.otherwise, place)
        elif kind == WHERE:
            fitting = effect.filter.select(state, place)
            if fitting:
                carry_out_effects(game, side, effect.then, fitting)
            if place & ~fitting:
                carry_out_effects(game, side, effect.otherwise, place & ~fitting)
        elif kind == ROLL:
            _roll(game, side, effect, place)
        else:
            _act_once(game, side, effect)


def _choose(game: Match, side: Side, choice: Effect) -> Countries:
    state = game.state
    options = choice.filter.select(state, -1)
    if choice.question is PLACE_PLOT:
        if len(choice.aims) == 1 and not available_markers(state):
            return 0
        if side == JIHADIST and game.rules.solitaire:  # S14
            options &= ~state.islamist
            if first_step(state, options) == NO_STEP:
                return 0
    if not options:
        return 0
    game.choice = choice.amount
    country = game.ask(side, choice.question, options)
    game.choice = NO_CHOICE
    return bit(country)


def _roll(game: Match, side: Side, table: Effect, place: Countries) -> None:
    """The table's amount has the faces at which its result changes."""
    country: i64 = first(place) if place and not place & (place - 1) else i64(NOWHERE)
    if len(table.then) == 1 and has(table.then[0].amount, 6):
        die = game.roll(game.event.name, country, 0, first(table.then[0].amount))
    else:
        die = game.roll_on_table(game.event.name, country, table.amount)
    for i in range(i64(len(table.then))):
        if has(table.then[i].amount, die):
            carry_out_effects(game, side, table.then[i].then, place)


def _act_once(game: Match, side: Side, effect: Effect) -> None:
    state = game.state
    kind = effect.kind
    if kind == PRESTIGE:
        game.add_prestige(effect.amount)
    elif kind == FUNDING:
        state.add_funding(effect.amount)
    elif kind == ROLL_PRESTIGE:
        game.roll_prestige()
    elif kind == DRAW:
        draw(game, side, least(effect.amount, MOST_IN_HAND - state.hand(side).size))
    elif kind == DISCARD:
        discard_at_random(game, effect.detail, effect.amount)
    else:
        state.end_effect(effect.amount)
        if effect.amount & OIL_PRICE_SPIKE:
            state.oil_price_spikes = 0
        check_victory(game, side)


def _act_in(game: Match, side: Side, effect: Effect, countries: Countries) -> None:
    state = game.state
    kind = effect.kind
    if kind == PLACE_CELLS and countries & (countries - 1):
        spread_cells(game, side, countries, effect.amount)
    elif kind == CLEAR_PLOTS:
        block_all_plots(game, countries)
    elif kind == CADRE and effect.amount:
        state.add_cadres(countries & ~state.with_cells)
    elif kind == CADRE:
        state.remove_cadres(countries)
    elif kind == CLEAR_CELLS:  # R17: one change
        while countries & state.with_cells:
            state.remove_all_cells(first(countries & state.with_cells))
        state.remove_cadres(countries * effect.detail)
        check_victory(game, side)
    else:
        while countries:
            _act_in_one(game, side, effect, first(countries))
            countries &= countries - 1


def _act_in_one(game: Match, side: Side, effect: Effect, country: Country) -> None:
    state = game.state
    kind = effect.kind
    amount = effect.amount
    if kind == PLACE_CELLS:
        game.place_cells(country, amount)
    elif kind == REMOVE_CELLS:
        game.remove_cells(side, country, amount)
    elif kind == PLACE_PLOTS:
        for _i in range(amount):
            place_plot(game, country, ANY_MARKER)
    elif kind == BLOCK_PLOTS:
        for _i in range(least(amount, plots_at(state, country))):
            block_plot(game, pick_plot(game, side, country))
    elif kind == AID:
        state.add_aid(country, least(amount, MOST_AID - state.aid[country]))
    elif kind == BESIEGE and amount:
        state.besiege(country)
    elif kind == BESIEGE:
        state.relieve(country)
    elif kind == IMPROVE:
        game.improve(country)
    elif kind == WORSEN:
        game.worsen(country)
    elif kind == REGIME:
        _set_regime(game, side, country, amount, effect.detail)
    elif kind == SHIFT and amount < 0:
        game.shift_toward_ally(country)
    elif kind == SHIFT:
        game.shift_toward_adversary(country)
    elif kind == SET_POSTURE:
        _set_posture(game, side, country, amount)
    else:
        game.test(country)


def _set_regime(game: Match, side: Side, country: Country, level: i64, box: i64) -> None:
    state = game.state
    if level == ISLAMIST:
        if not has(state.islamist, country):
            revolution(state, country)
            check_victory(game, side)
    elif level == UNMARKED:
        game.test(country)
        state.set_alignment(country, box)
    else:
        if box == UNMARKED:
            box = state.alignment(country) if state.alignment(country) else i64(NEUTRAL)
        if level == ROLLED:
            game.roll_governance(country, box)
        else:
            game.set_regime(country, level, box)


def _set_posture(game: Match, side: Side, country: Country, posture: i64) -> None:
    state = game.state
    if posture == ROLLED:
        game.roll_posture(country)
        return
    if posture == CHOSEN:
        posture = game.ask_about(side, POSTURE, country, bit(HARD) | bit(SOFT))
    elif posture >= LIKE_US:
        posture = state.us_posture() if posture == LIKE_US else opposite(state.us_posture())
    state.set_posture(country, posture)
