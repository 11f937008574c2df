"""The heuristic Jihadist of the two-player game."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, last, least, most, prefer
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.events.jihadist_operations import CleanOperatives, SchengenVisas
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER, chance_of, real
from labsim.games.labyrinth.players.heuristic.endings import (
    DECISIVE,
    ONE_PLAY_LATER,
    PRESSING,
    URGENT,
    outruns_alerts,
    wins_by_wmd,
)
from labsim.games.labyrinth.players.heuristic.outcomes import (
    cells_arriving,
    cells_leaving,
    cells_placed,
    higher,
    jihad_rolled,
    jihadist_chance,
    plot_going_off,
)
from labsim.games.labyrinth.players.heuristic.planner import Plan, Planner
from labsim.games.labyrinth.players.heuristic.weights import Strategy, Weights
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import (
    CANADA,
    DONE,
    MOST_COUNTRIES,
    NOWHERE,
    PHILIPPINES,
    RUSSIA,
    SCHENGEN,
    UNITED_STATES,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    EVENT,
    JIHAD,
    JIHADIST,
    MAJOR_JIHAD,
    MAX_VALUE,
    NO,
    PLOT,
    RECRUIT,
    TRAVEL,
    US,
    WMD,
    YES,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.jihad import jihad_targets, major_jihad_targets
from labsim.games.labyrinth.rules.jihadist_operations import jihadist_operations, plot_targets
from labsim.games.labyrinth.rules.markers import BIOMETRICS
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.plot_markers import available_markers, markers_for_value
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.recruit import recruit_number, recruit_sites
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import garrisoned

WAYPOINTS: Final = (1 << UNITED_STATES) | (1 << CANADA) | (1 << RUSSIA) | (1 << PHILIPPINES)


@final
class JihadistHeuristic(Planner):
    def __init__(self, weights: Weights, strategy: Strategy, rules: Rules) -> None:
        super().__init__(JIHADIST, weights, strategy, rules)
        # The dice or journeys assigned so far, and the best one to add
        self.targets = Pile()
        self.origins = Pile()
        self.origin: i64 = NOWHERE
        self.target: i64 = NOWHERE
        self.arrival = vec[float]([0.0] * MOST_COUNTRIES)
        self.plot_score = vec[float]([NEVER] * (MAX_VALUE + 1))
        self.plot_target: i64 = NOWHERE

    def score_operations(self, game: Match) -> None:
        state = game.state
        uses = self.allowed_uses & jihadist_operations(state)
        wanted = ~self.barred_targets
        for value in range(i64(1), MAX_VALUE + 1):
            self.plot_score[value] = NEVER
            if has(uses, RECRUIT):
                sites = recruit_sites(state) & wanted
                score = self._best_site(RECRUIT, sites, value, state.available_cells())
                self.consider_at(value, RECRUIT, self.target, score + self.w.recruit)
            if has(uses, MAJOR_JIHAD):
                score = self._best_site(MAJOR_JIHAD, major_jihad_targets(state) & wanted, value, 0)
                self.consider_at(value, MAJOR_JIHAD, self.target, score + self.w.major_jihad)
        if has(uses, JIHAD):
            self._spread(game, JIHAD, jihad_targets(state), self.w.jihad)
        if has(uses, PLOT):
            self._spread(game, PLOT, plot_targets(state), self.w.plot)
        if has(uses, TRAVEL):
            self._spread(game, TRAVEL, _worth_a_journey(state), self.w.travel)

    def _best_site(self, use: i64, sites: Countries, dice: i64, supply: i64) -> float:
        """The score of the best country in which to roll all the dice."""
        best = NEVER
        while sites:
            country = first(sites)
            sites &= sites - 1
            if use == RECRUIT:
                score = self._recruiting(country, dice, supply)
            else:
                score = -jihad_rolled(
                    self.a, country, least(dice, self.a.state.cells(country)), True
                )
            if score > best:
                best = score
                self.target = country
        return best

    def _recruiting(self, country: Country, dice: i64, supply: i64) -> float:
        chance = real(recruit_number(self.a.state, country)) / 6.0
        expected = 0.0
        for hits in range(i64(1), dice + 1):
            expected -= chance_of(hits, dice, chance) * cells_placed(
                self.a, country, least(hits, supply)
            )
        return expected

    def _spread(self, game: Match, use: i64, countries: Countries, total: float) -> None:
        """Add the best die or journey, one at a time, for as long as that gains anything."""
        self.targets.clear()
        self.origins.clear()
        if use == TRAVEL:
            self._weigh_arrivals(countries)
        for value in range(i64(1), MAX_VALUE + 1):
            allowed = countries & ~self.barred_targets if value == 1 else countries
            if use == TRAVEL:
                gain = self._best_journey(game.state.with_mobile_cells, allowed, False)
            else:
                gain = self._best_die(use, allowed, value)
            if gain > 0.0 or (value == 1 and gain > NEVER):
                total += gain
                self._commit(use)
            if not self.targets.size:
                return
            self.consider_at(value, use, self.targets.at(0), total)
            if use == PLOT:
                self.plot_score[value] = total
                self.plot_target = self.targets.at(0)

    def _commit(self, use: i64) -> None:
        self.targets.add(self.target)
        if use == TRAVEL:
            self.origins.add(self.origin)
            self._weigh_arrivals(bit(self.target))

    def _best_die(self, use: i64, countries: Countries, value: i64) -> float:
        a = self.a
        state = a.state
        best = NEVER
        while countries:
            country = first(countries)
            countries &= countries - 1
            dice = self.targets.count(country)
            if dice == state.cells(country):
                continue
            if use == JIHAD:
                gain = jihad_rolled(a, country, dice, False) - jihad_rolled(
                    a, country, dice + 1, False
                )
            else:
                markers = available_markers(state) & markers_for_value(state, most(value, 2))
                gain = 0.0
                if markers:
                    marker = self._marker_for(country, markers)
                    gain = -jihadist_chance(state, country) * plot_going_off(a, country, marker)
                if dice >= state.actives[country]:
                    gain -= self.w.active_cell
            if gain > best:
                best = gain
                self.target = country
        return best

    def _marker_for(self, country: Country, markers: i64) -> i64:
        """Which plot to place. A WMD is kept for the US, or for troops while Prestige matters."""
        state = self.a.state
        worthy = country == UNITED_STATES or (
            has(state.with_troops, country) and state.prestige > 4
        )
        return last(markers if worthy else prefer(markers, ~bit(WMD)))

    def _weigh_arrivals(self, countries: Countries) -> None:
        while countries:
            country = first(countries)
            countries &= countries - 1
            coming = self.targets.count(country)
            before = cells_arriving(self.a, country, coming)
            self.arrival[country] = before - cells_arriving(self.a, country, coming + 1)

    def _best_journey(self, origins: Countries, destinations: Countries, sure: bool) -> float:
        """The score of the best journey for one more cell. With `sure`, none needs a roll."""
        a = self.a
        state = a.state
        biometrics = state.in_effect(BIOMETRICS) and not sure
        loss = a.scarcity(-1)
        best = NEVER
        while origins:
            origin = first(origins)
            origins &= origins - 1
            gone = self.origins.count(origin)
            if gone == state.mobile_cells(origin):
                continue
            leaving = cells_leaving(a, origin, gone + 1, False) - cells_leaving(
                a, origin, gone, False
            )
            near = state.adjacent(origin)
            rest = destinations & (near | bit(origin)) if biometrics else destinations
            while rest:
                country = first(rest)
                rest &= rest - 1
                gain = self.arrival[country] - leaving
                if country == origin:
                    gain = self.w.active_cell if gone < state.actives[origin] else 0.0
                elif gain <= best:
                    continue
                elif not sure and not has(near & ~state.good if biometrics else near, country):
                    chance = jihadist_chance(state, country)
                    gain -= (1.0 - chance) * (higher(0.0, self.arrival[country]) + loss)
                if gain > best:
                    best = gain
                    self.origin = origin
                    self.target = country
        return best

    def improve_plan(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        if trigger < -PRESSING:
            plan.event_first = False
        if game.state.first_plot or event.side != US or trigger >= 0.0:
            return
        # The turn's first Plot ignores a US event (8.5.3). One that would decide the game is
        # buried at once, before another card takes that Plot.
        score = self.plot_score[event.ops] + (PRESSING if trigger < -URGENT else 0.0)
        if score > plan.score:
            self.adopt(plan, PLOT, self.plot_target, score)
        if plan.use == PLOT:
            plan.event_first = False

    def improve_plan_near_end(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        self.save_for_next_card(game, event, plan, trigger)
        if game.state.available_plots[WMD]:
            self._try_wmd(game, event, plan, trigger)
        self.improve_plan(game, event, plan, trigger)

    def _try_wmd(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        """Try for a WMD in the US that it has too few cards to Alert, or send the cell for one."""
        state = game.state
        use: i64 = PLOT
        chance = 0.0
        if has(state.with_cells, UNITED_STATES):
            if wins_by_wmd(state, event):
                use = EVENT
                chance = 1.0
            elif outruns_alerts(state, 1):
                dice = least(event.ops, state.cells(UNITED_STATES))
                chance = 1.0 - chance_of(0, dice, jihadist_chance(state, UNITED_STATES))
        elif not state.cards_played or not state.us_hand.size:
            clean = isinstance(event, CleanOperatives) and event.enabled and event.cells > 0
            use = i64(EVENT) if clean else i64(TRAVEL)
            origins = state.with_mobile_cells & (-1 if clean else state.adjacent(UNITED_STATES))
            if origins and not state.in_effect(BIOMETRICS) and _holds_wmd_win(game, event.number):
                chance = ONE_PLAY_LATER
        score = chance * DECISIVE + trigger
        if chance > 0.0 and score > plan.score and has(self.allowed_uses, use):
            self.adopt(plan, use, i64(NOWHERE) if use == EVENT else i64(UNITED_STATES), score)

    def prefers_event_first(self, game: Match, event: Event, use: i64) -> bool:
        """Cells and plots are safer placed after the US's event, but Jihad needs its cells now."""
        return use in (RECRUIT, PLOT) and not event.lapsing

    def answer(self, game: Match, question: Question, options: i64) -> i64:
        if question is q.REMOVE_CADRE:
            return self._useless_cadre(game, options)
        if question is q.RECRUIT_IN or question is q.MAJOR_JIHAD_IN:
            return self._one_site(
                game, RECRUIT if question is q.RECRUIT_IN else MAJOR_JIHAD, options
            )
        if question is q.JIHAD_IN or question is q.PLOT_IN:
            return self._next_die(game, JIHAD if question is q.JIHAD_IN else PLOT, options)
        if question is q.TRAVEL_FROM or question is q.TRAVEL_TO:
            return self._next_journey(game, question, options)
        if question is q.PLOT_MARKER:
            self.survey(game)
            return self._marker_for(game.subject, options)
        if question is q.PLACE_PLOT and game.state.available_plots[WMD]:
            options = prefer(options, bit(UNITED_STATES))
        if question is q.WHICH_PLOT:
            return last(options)
        if question is q.ALSO_MAJOR or question is q.USE_SADR:
            return YES if game.operation == PLOT else NO
        return self.answer_for_event(game, question, options)

    def _useless_cadre(self, game: Match, options: Countries) -> Country:
        """A Cadre to give up: one where a Disrupt would earn Prestige, and recruiting is hard."""
        state = game.state
        bait = options & state.with_troops & state.good & ~state.with_cells
        return first(bait) if bait and garrisoned(state, first(bait)) else i64(DONE)

    def _one_site(self, game: Match, use: i64, options: Countries) -> Country:
        if game.targets.size and has(options, game.targets.top()):
            return game.targets.top()
        country = self.planned_target(game, use, options)
        if country != NOWHERE:
            return country
        self.survey(game)
        state = game.state
        supply = state.cells_on_track if game.depth else state.available_cells()
        self.target = first(options)
        self._best_site(use, options & state.board.everywhere, game.value, supply)
        return self.target

    def _next_die(self, game: Match, use: i64, options: Countries) -> Country:
        if game.operation == MAJOR_JIHAD and has(options, game.targets.at(0)):
            return game.targets.at(0)
        if not game.targets.size and self.planned_target(game, use, options) != NOWHERE:
            return self.plan.target
        self.survey(game)
        self.targets.copy_from(game.targets)
        self.target = first(options)
        gain = self._best_die(use, options & game.board.everywhere, game.value)
        return i64(DONE) if gain <= 0.0 and has(options, DONE) else self.target

    def _next_journey(self, game: Match, question: Question, options: Countries) -> Country:
        self.survey(game)
        self.targets.copy_from(game.targets)
        self.origins.copy_from(game.origins)
        visas = isinstance(game.event, SchengenVisas)
        sure = visas or isinstance(game.event, CleanOperatives)
        origins = (
            options & game.board.everywhere if question is q.TRAVEL_FROM else bit(game.subject)
        )
        destinations = (
            options
            if question is q.TRAVEL_TO
            else SCHENGEN
            if visas
            else _worth_a_journey(game.state)
        )
        if not game.targets.size:
            planned = bit(self.planned_target(game, TRAVEL, destinations))
            if sure and game.state.available_plots[WMD] and _holds_wmd_win(game, game.card):
                planned = bit(UNITED_STATES)
            destinations = prefer(destinations, planned)
            if destinations == bit(UNITED_STATES) and not sure:
                origins = prefer(origins, game.state.adjacent(UNITED_STATES))
        self._weigh_arrivals(destinations)
        self.origin = self.target = first(options)
        gain = self._best_journey(origins, destinations, sure)
        if question is q.TRAVEL_TO:
            return self.target
        return i64(DONE) if gain <= 0.0 and has(options, DONE) else self.origin


def _holds_wmd_win(game: Match, besides: i64) -> bool:
    """Whether another card in hand would win by a WMD, given a cell in the US."""
    hand = game.state.jihadist_hand
    for i in range(hand.size):
        if hand.at(i) != besides and wins_by_wmd(game.state, game.events[hand.at(i)]):
            return True
    return False


def _worth_a_journey(state: State) -> Countries:
    """The destinations worth scoring. Of the untested non-Muslim ones, one stands for most."""
    untested = prefer(
        state.board.posture_boxes & ~(state.hard | state.soft), state.neighbours(state.with_cells)
    )
    occupied = state.with_cells | state.with_troops
    return state.board.muslim | occupied | WAYPOINTS | (untested & -untested)
