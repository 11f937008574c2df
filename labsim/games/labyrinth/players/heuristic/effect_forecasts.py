"""What an event that is written as data is worth to the US: the sum of its effects, each alone."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, count, each, first, has, least, prefer
from labsim.games.labyrinth.events import effects as e
from labsim.games.labyrinth.events.effects import Effect
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER, SIXTHS, Appraisal, real
from labsim.games.labyrinth.players.heuristic.endings import DECISIVE
from labsim.games.labyrinth.players.heuristic.forecasts import least_agreeing
from labsim.games.labyrinth.players.heuristic.outcomes import (
    CHANCE_OF_FAIR,
    aid_added,
    becoming,
    besieged,
    cells_placed,
    cells_removed,
    hidden_plot_going_off,
    higher,
    improved,
    plot_blocked,
    shifted,
    worsened,
)
from labsim.games.labyrinth.rules.board import UNITED_STATES, Countries, Country
from labsim.games.labyrinth.rules.conditions import plots_at
from labsim.games.labyrinth.rules.constants import (
    FAIR,
    HARD,
    JIHADIST,
    NEUTRAL,
    POOR,
    SOFT,
    UNMARKED,
    US,
    Side,
    opposite,
)
from labsim.games.labyrinth.rules.plot_markers import ANY_MARKER, count_available
from labsim.games.labyrinth.rules.plot_priorities import NO_STEP, first_step, step_countries
from labsim.games.labyrinth.rules.questions import PLACE_CELL, PLACE_PLOT, SET_POSTURE_OF
from labsim.games.labyrinth.rules.victory import NOT_YET, jihadist_victory, us_victory

WORTH_OF_LOG_ODDS: Final = 0.6
"""Of a hundredth, in the heuristic's units."""
DEEPEST_CHOICE: Final = 2
"""A choice within so many others is judged by its first country, or the work would multiply."""


@final
class Outline:
    """One side's effects, with those that no position changes laid out flat, for speed."""

    def __init__(self, effects: vec[Effect]) -> None:
        self.prestige: i64 = 0
        self.funding: i64 = 0
        self.ends: i64 = 0
        """The markers that it may end."""
        flat: list[int] = []
        rest: list[Effect] = []
        for effect in effects:
            self.ends |= _ended(effect)
            if effect.kind == e.PRESTIGE:
                self.prestige += effect.amount
            elif effect.kind == e.FUNDING:
                self.funding += effect.amount
            elif effect.kind == e.EACH and effect.filter.constant and _plain(effect):
                for inner in effect.then:
                    countries = effect.filter.fixed & inner.reach * i64(inner.kind != e.TEST)
                    for country in each(countries):
                        flat += [inner.kind, inner.amount, inner.detail, country]
            elif effect.kind != e.END:
                rest.append(effect)
        self.flat: Final = vec[i64](flat)
        """A kind, an amount, a detail and a country, again and again."""
        self.rest: Final = vec[Effect](rest)

    def worth(self, a: Appraisal, side: Side, card: i64) -> float:
        total = a.prestige(self.prestige) if self.prestige else 0.0
        if self.funding:
            total += a.funding(self.funding)
        for i in range(i64(0), i64(len(self.flat)), 4):
            kind = self.flat[i]
            total += _worth_in(a, kind, self.flat[i + 1], self.flat[i + 2], side, self.flat[i + 3])
        return total + effects_worth(a, self.rest, side, card, 0, 0) if len(self.rest) else total


def _plain(place: Effect) -> bool:
    return all([inner.kind >= e.PLACE_CELLS for inner in place.then])  # noqa: C419


def _ended(effect: Effect) -> i64:
    markers = effect.amount * i64(effect.kind == e.END)
    for inner in effect.then:
        markers |= _ended(inner)
    return markers


def effects_worth(
    a: Appraisal, effects: vec[Effect], side: Side, card: i64, place: Countries, depth: i64
) -> float:
    """`depth` counts the choices that these effects lie within."""
    state = a.state
    total = 0.0
    for i in range(i64(len(effects))):
        effect = effects[i]
        kind = effect.kind
        if kind >= e.PLACE_CELLS:
            countries = place & effect.reach
            while countries:
                total += _worth_in(a, kind, effect.amount, effect.detail, side, first(countries))
                countries &= countries - 1
        elif kind >= e.PRESTIGE:
            total += _worth_once(a, effect, side)
        elif kind == e.CHOOSE:
            total += _best_choice(a, effect, side, card, depth)
        elif kind == e.EACH:
            countries = effect.filter.select(state, -1)
            total += effects_worth(a, effect.then, side, card, countries, depth)
        elif kind == e.IF:
            if effect.condition.holds(state, card):
                total += effects_worth(a, effect.then, side, card, place, depth)
            else:
                total += effects_worth(a, effect.otherwise, side, card, place, depth)
        elif kind == e.WHERE:
            fitting = effect.filter.select(state, place)
            if fitting:
                total += effects_worth(a, effect.then, side, card, fitting, depth)
            if place & ~fitting:
                total += effects_worth(a, effect.otherwise, side, card, place & ~fitting, depth)
        else:
            chance = 1.0 if kind == e.ROLL else SIXTHS[count(effect.amount)]
            total += chance * effects_worth(a, effect.then, side, card, place, depth)
    return total


def _best_choice(a: Appraisal, choice: Effect, side: Side, card: i64, depth: i64) -> float:
    """The solitaire Jihadist is taken to choose well, but for cells, which it places at random."""
    state = a.state
    countries = choice.filter.select(state, -1)
    if choice.question is PLACE_PLOT and side == JIHADIST and state.rules.solitaire:
        countries &= ~state.islamist
        step = first_step(state, countries)
        countries &= i64(0) if step == NO_STEP else step_countries(state, step)
    elif choice.question is SET_POSTURE_OF and side == US and _only_agrees(a, choice, countries):
        countries = least_agreeing(a, countries)
        countries &= -countries
    elif choice.question is PLACE_CELL and side == JIHADIST and state.rules.solitaire:
        countries = prefer(countries, state.with_cells)
        countries &= -countries
    if depth >= DEEPEST_CHOICE:
        countries &= -countries
    if not countries:
        return effects_worth(a, choice.then, side, card, 0, depth + 1)
    sign = 1.0 if side == US else -1.0
    best = NEVER
    aim = choice.then[0] if len(choice.then) == 1 else choice
    alone = aim.kind >= e.PLACE_CELLS and not countries & ~aim.reach
    while countries:
        if alone:
            worth = _worth_in(a, aim.kind, aim.amount, aim.detail, side, first(countries))
        else:
            worth = effects_worth(a, choice.then, side, card, bit(first(countries)), depth + 1)
        best = higher(best, sign * worth)
        countries &= countries - 1
    return sign * best


def _only_agrees(a: Appraisal, choice: Effect, countries: Countries) -> bool:
    """Whether the US does no more than choose a posture, so that one country stands for all."""
    alone = len(choice.then) == 1 and choice.then[0].kind == e.SET_POSTURE
    return alone and choice.then[0].amount == e.CHOSEN and not countries & ~a.board.posture_boxes


def _worth_once(a: Appraisal, effect: Effect, side: Side) -> float:
    kind = effect.kind
    amount = effect.amount
    if kind == e.PRESTIGE:
        return a.prestige(amount)
    if kind == e.FUNDING:
        return a.funding(amount)
    if kind == e.ROLL_PRESTIGE:
        return a.prestige_roll()
    if kind == e.DRAW:
        return real(amount) * (a.w.us_card if side == US else -a.w.jihadist_card)
    if kind == e.END:
        return 0.0  # `Forecast` counts the rules that change.
    if effect.detail == JIHADIST:
        return real(least(amount, a.state.jihadist_hand.size)) * a.w.jihadist_card
    return -real(clamp(a.state.us_hand.size - 1, 0, amount)) * a.w.us_card


def _worth_in(
    a: Appraisal, kind: i64, amount: i64, detail: i64, side: Side, country: Country
) -> float:
    state = a.state
    if kind == e.PLACE_CELLS:
        return cells_placed(a, country, amount)
    if kind == e.REMOVE_CELLS:
        return cells_removed(a, country, amount)
    if kind == e.CLEAR_CELLS:
        return cells_removed(a, country, state.cells(country))
    if kind == e.PLACE_PLOTS:
        plots = least(amount, count_available(state, ANY_MARKER))
        return hidden_plot_going_off(a, country) * real(plots)
    if kind in (e.BLOCK_PLOTS, e.CLEAR_PLOTS):
        return plot_blocked(a, country) if plots_at(state, country) else 0.0
    if kind == e.AID:
        return aid_added(a, country, amount)
    if kind == e.BESIEGE:
        return besieged(a, country, amount != 0)
    if kind == e.CADRE:
        a.look(country)
        a.cadre = amount != 0
        return a.change()
    if kind == e.IMPROVE:
        return improved(a, country)
    if kind == e.WORSEN:
        return worsened(a, country, 1, 0)
    if kind == e.SHIFT:
        return shifted(a, country, amount)
    if kind == e.REGIME:
        box = detail
        if box == UNMARKED and state.alignment(country) == UNMARKED:
            box = NEUTRAL
        if amount != e.ROLLED:
            return becoming(a, country, amount, box)
        fair = CHANCE_OF_FAIR * becoming(a, country, FAIR, box)
        return fair + (1.0 - CHANCE_OF_FAIR) * becoming(a, country, POOR, box)
    if kind == e.TEST:
        return 0.0
    if amount == e.ROLLED:
        return a.posture_roll(country)
    if amount == e.CHOSEN:
        amount = posture_to_choose(a, side, country)
    elif amount >= e.LIKE_US:
        amount = state.us_posture() if amount == e.LIKE_US else opposite(state.us_posture())
    return a.posture(country, amount)


def posture_to_choose(a: Appraisal, side: Side, country: Country) -> i64:
    agrees = side == US
    if country == UNITED_STATES:
        agrees = (a.us_switch() > 0.0) != agrees
    return i64(HARD) if agrees == has(a.state.hard, UNITED_STATES) else i64(SOFT)


def rules_changed(a: Appraisal, begun: i64, ended: i64) -> float:
    """The worth of a marker's coming, or of markers' going, through the rules that they alter."""
    state = a.state
    before = state.rules
    after = before.after(begun, ended)
    state.rules = after
    wins = i64(us_victory(state) != NOT_YET) - i64(jihadist_victory(state) != NOT_YET)
    state.rules = before
    gain = a.alterations.of(after).worth(state) - a.alterations.of(before).worth(state)
    return DECISIVE * real(wins) + WORTH_OF_LOG_ODDS * float(gain)
