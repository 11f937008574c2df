"""The heuristic US."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, has, last, least, most, prefer, span
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER, real
from labsim.games.labyrinth.players.heuristic.endings import URGENT
from labsim.games.labyrinth.players.heuristic.forecasts import least_agreeing
from labsim.games.labyrinth.players.heuristic.outcomes import (
    courted,
    disrupted,
    higher,
    invaded,
    plot_blocked,
    troops_moved,
    war_of_ideas_rolled,
    withdrawn,
)
from labsim.games.labyrinth.players.heuristic.planner import Plan, Planner
from labsim.games.labyrinth.players.heuristic.weights import Strategy, Weights
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import (
    NOWHERE,
    SCHENGEN,
    TRACK,
    UNITED_STATES,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.card_play import triggers
from labsim.games.labyrinth.rules.constants import (
    ACTIVE,
    ALERT,
    DEPLOY,
    DISCARD,
    DISRUPT,
    FAIR,
    GOOD,
    HOLD,
    JIHADIST,
    MAX_VALUE,
    NO,
    PLAY,
    POOR,
    REASSESS,
    REGIME_CHANGE,
    UNMARKED,
    US,
    WAR_OF_IDEAS,
    WITHDRAW,
    WMD,
    YES,
)
from labsim.games.labyrinth.rules.deployment import (
    able_to_send,
    destinations,
    free_cubes,
    regime_change_targets,
    withdraw_origins,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.plot_markers import FACE_DOWN, wmd_in_play
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import (
    cells_disrupted,
    disrupt_targets,
    may_reassess,
    war_of_ideas_targets,
)

MOVING_TROOPS: Final = {q.DEPLOY_FROM, q.DEPLOY_TO, q.INVADE_FROM, q.INVADE_NOW, q.TROOPS}
FORCED: Final = 400.0
"""The score of a play that a named strategy insists on."""


@final
class UsHeuristic(Planner):
    def __init__(self, weights: Weights, strategy: Strategy, rules: Rules) -> None:
        super().__init__(US, weights, strategy, rules)
        # The best movement of troops that was last looked for
        self.origin: i64 = TRACK
        self.destination: i64 = TRACK
        self.troops: i64 = 0

    def score_operations(self, game: Match) -> None:
        state = game.state
        uses = self.allowed_uses
        wanted = ~self.barred_targets
        if has(uses, WAR_OF_IDEAS):
            self._score_war_of_ideas(state, war_of_ideas_targets(state, MAX_VALUE) & wanted)
        if has(uses, DISRUPT):
            targets = disrupt_targets(state, MAX_VALUE) & wanted
            # A lone Cadre abroad is worth a card only if there is nothing else to Disrupt.
            targets = prefer(targets, state.with_cells | state.with_troops | state.board.muslim)
            while targets:
                country = first(targets)
                targets &= targets - 1
                score = disrupted(self.a, country) + self.w.disrupt
                self.consider(most(1, state.governance(country)), DISRUPT, country, score)
        if has(uses, ALERT):
            targets = state.with_plots & wanted
            while targets:
                country = first(targets)
                targets &= targets - 1
                self.consider(
                    MAX_VALUE, ALERT, country, plot_blocked(self.a, country) + self.w.alert
                )
        if has(uses, DEPLOY):
            self._score_deployments(state, state.board.everywhere | bit(TRACK), wanted, True)
        if has(uses, REGIME_CHANGE) and not self.strategy.never_invades:
            targets = regime_change_targets(state) & wanted
            while targets:
                country = first(targets)
                targets &= targets - 1
                self.consider(MAX_VALUE, REGIME_CHANGE, country, self._invasion(state, country, -1))
        if has(uses, WITHDRAW):
            targets = withdraw_origins(state) & wanted
            while targets:
                country = first(targets)
                targets &= targets - 1
                score = withdrawn(self.a, country, state.cubes[country]) + self.w.withdraw
                self.consider(MAX_VALUE, WITHDRAW, country, score)

    def _score_war_of_ideas(self, state: State, targets: Countries) -> None:
        a = self.a
        modifier = state.prestige_modifier() - state.gwot_penalty()
        # Countries that are Neutral or unmarked, with nothing in them, differ little. Of each kind
        # the most promising stands for all.
        plain = targets & state.board.muslim & ~(state.ally | state.with_aid | state.with_troops)
        muslim = targets & state.board.muslim & ~plain
        muslim |= self._most_promising(plain & state.poor) | self._most_promising(
            plain & state.fair
        )
        muslim |= self._most_promising(plain & ~state.neutral) | (plain & state.good)
        while muslim:
            country = first(muslim)
            muslim &= muslim - 1
            needed = state.governance(country)
            if needed == UNMARKED:
                # A 2-value card is a gamble on the test, for want of a Fair country.
                needed = POOR if targets & state.board.muslim & state.fair else FAIR
            score = war_of_ideas_rolled(a, country, needed, modifier) + self.w.war_of_ideas
            self.consider(needed, WAR_OF_IDEAS, country, score)

        abroad = targets & state.board.non_muslim
        if abroad & state.good:
            self._score_courting(state, abroad & state.good, GOOD)
        readiest = least_agreeing(a, abroad)
        if readiest and not readiest & state.good:
            self._score_courting(state, readiest, FAIR)

    def _most_promising(self, countries: Countries) -> Countries:
        countries = prefer(self.a.board.richest(countries), self.a.beside_good)
        countries = prefer(countries, self.a.state.with_cells)
        return countries & -countries

    def _score_courting(self, state: State, countries: Countries, needed: i64) -> None:
        # Plots reroll Schengen postures, and those of countries with cells.
        countries = prefer(least_agreeing(self.a, countries), ~state.with_cells)
        country = first(prefer(countries, ~SCHENGEN))
        self.consider(needed, WAR_OF_IDEAS, country, courted(self.a, country) + self.w.courting)

    def _score_deployments(
        self, state: State, origins: Countries, hosts: Countries, ranking: bool
    ) -> None:
        """Find the best Deploy, or with `ranking` `consider` each destination's best."""
        a = self.a
        if ranking:
            origins &= self._with_troops_to_spare(state) | bit(TRACK)
            hosts &= state.with_cells | state.cadre | state.regime_change | bit(TRACK)
        hosts &= destinations(state, MAX_VALUE)
        origins = able_to_send(state, 1, origins)
        best = NEVER
        while hosts:
            host = first(hosts)
            hosts &= hosts - 1
            wanted: i64 = (
                i64(0) if host == TRACK else self._needed(state, host) - state.troops(host)
            )
            if ranking and host != TRACK and wanted <= 0:
                continue
            arriving: i64 = 0
            arrival = 0.0
            best_here = NEVER
            rest = origins & ~bit(host)
            if not rest:
                continue
            while rest:
                origin = first(rest)
                rest &= rest - 1
                if host == TRACK:
                    wanted = state.troops(origin) - self._needed(state, origin)
                troops = clamp(wanted, 1, free_cubes(state, origin))
                if troops != arriving:
                    arriving = troops
                    arrival = troops_moved(a, host, troops)
                score = arrival + troops_moved(a, origin, -troops)
                best_here = higher(score, best_here)
                if not ranking and score > best:
                    best = score
                    self.origin = origin
                    self.destination = host
                    self.troops = troops
            if ranking:
                needed: i64 = i64(1) if host == TRACK else state.governance(host)
                self.consider(needed, DEPLOY, host, best_here + self.w.deploy)

    def _with_troops_to_spare(self, state: State) -> Countries:
        found: i64 = 0
        countries = state.with_troops
        while countries:
            country = first(countries)
            countries &= countries - 1
            found |= i64(state.troops(country) > self._needed(state, country)) << country
        return found

    def _needed(self, state: State, country: Country) -> i64:
        """The troops that would do all that troops can there."""
        rules = state.rules
        cells = state.cells(country)
        if has(state.islamist, country):
            return 0
        if has(state.regime_change, country):
            return cells + rules.regime_change_margin
        if not cells and not has(state.cadre, country):
            return 0
        return most(rules.disrupt_troops, cells + MAX_VALUE - rules.major_jihad_margin)

    def _invasion(self, state: State, country: Country, origins: Countries) -> float:
        """The score of the best way to invade, which it remembers."""
        rules = state.rules
        best = NEVER
        enough = state.cells(country) + rules.regime_change_margin - state.troops(country)
        origins = able_to_send(state, rules.regime_change_troops, origins & ~bit(country))
        while origins:
            origin = first(origins)
            origins &= origins - 1
            plenty = clamp(enough, rules.regime_change_troops, free_cubes(state, origin))
            for attempt in range(1 + i64(plenty > rules.regime_change_troops)):
                troops = plenty if attempt else rules.regime_change_troops
                score = invaded(self.a, country, origin, troops)
                if score > best:
                    best = score
                    self.origin = origin
                    self.troops = troops
        if country == self.strategy.invade and state.turn >= self.strategy.by_turn:
            return FORCED
        return best + self.w.regime_change

    def improve_plan(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        if game.state.cards_played or event.ops < MAX_VALUE or not has(self.allowed_uses, REASSESS):
            return
        # The second card's own operation is lost too.
        score = self.a.us_switch() + self.w.reassess - self.w.keep[MAX_VALUE] + trigger
        if self.strategy.goes_soft:
            score = FORCED + trigger if self.a.hard else NEVER
        elif self.strategy.invade != NOWHERE and has(game.state.islamist, self.strategy.invade):
            score = NEVER if self.a.hard else FORCED + trigger
        if score > plan.score and may_reassess(game, event):
            self.adopt(plan, REASSESS, NOWHERE, score)
            plan.event_first = False

    def improve_plan_near_end(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        self.save_for_next_card(game, event, plan, trigger)
        if self.a.wmd and has(game.state.with_cells, UNITED_STATES):
            # No Reassessment: it might set off plots, and would leave no play to Alert them.
            self._beware_of_wmd(game, event, plan, trigger)
        else:
            self.improve_plan(game, event, plan, trigger)

    def _beware_of_wmd(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        """A card that would set off plots in the US must first clear it of cells, or wait."""
        state = game.state
        if not (event.plots and triggers(game, event, US) and event.playable(game, JIHADIST)):
            return
        plan.score -= URGENT / 2.0
        exposed = least(state.actives[UNITED_STATES], cells_disrupted(state, UNITED_STATES))
        if exposed == state.cells(UNITED_STATES) and has(self.allowed_uses, DISRUPT):
            score = disrupted(self.a, UNITED_STATES) + trigger
            if score > plan.score:
                self.adopt(plan, DISRUPT, UNITED_STATES, score)
                plan.event_first = False

    def prefers_event_first(self, game: Match, event: Event, use: i64) -> bool:
        """Cells and plots are better met than awaited; all else would spoil the operation."""
        if event.automatic:
            return self.a.support < 0
        return event.plots > 0 or (event.places_cells and use in (DISRUPT, DEPLOY))

    def answer(self, game: Match, question: Question, options: i64) -> i64:
        if question is q.WAR_OF_IDEAS_IN:
            return self._target(game, WAR_OF_IDEAS, options)
        if question is q.DISRUPT_IN and not game.depth:
            return self._target(game, DISRUPT, options)
        if question is q.DISRUPT_CELL:
            return ACTIVE
        if question is q.LAST_CARD:
            return self._last_card(game)
        if question is q.ALERT_IN and not game.depth:
            return self._target(game, ALERT, options)
        if question is q.WHICH_PLOT:
            if game.subject == UNITED_STATES and wmd_in_play(game.state):
                options = prefer(options, ~span(1, MAX_VALUE))  # These are seen to be no WMD.
            return _worst_looking(options)
        if question is q.REGIME_CHANGE_IN:
            return self._target(game, REGIME_CHANGE, options)
        if question is q.WITHDRAW_FROM:
            return self._target(game, WITHDRAW, options)
        if question is q.SEND_NATO:
            return NO
        if question in MOVING_TROOPS:
            return self._move_troops(game, question, options)
        return self.answer_for_event(game, question, options)

    def _target(self, game: Match, use: i64, options: Countries) -> Country:
        country = self.planned_target(game, use, options)
        if country == NOWHERE:
            self.survey(game)
            self.rank_operations(game, bit(use), ~options)
            country = self.best_target[game.value]
        return country if has(options, country) else first(options)

    def _move_troops(self, game: Match, question: Question, options: i64) -> i64:
        """Answer a question about moving troops. Any may come first, as forced ones are skipped."""
        state = game.state
        self.survey(game)
        subject = game.subject
        # Where only NATO can move, no move is scored, and an earlier game's must not show through.
        self.origin, self.destination, self.troops = TRACK, TRACK, 0
        if question is q.INVADE_NOW:
            wanted = subject == self.strategy.invade or self._invasion(state, subject, -1) > 0.0
            return YES if wanted and not self.strategy.never_invades else NO
        if question is q.INVADE_FROM:
            self._invasion(state, subject, options)
            return self.origin
        if game.operation == WITHDRAW:
            return i64(TRACK) if question is q.DEPLOY_TO else last(options)
        if question is q.TROOPS and (game.operation == REGIME_CHANGE):
            self._invasion(state, subject, bit(game.sending_from))
            return clamp(self.troops, first(options), last(options))
        hosts = bit(subject) if question is q.TROOPS else destinations(state, game.value)
        hosts = prefer(hosts, bit(self.planned_target(game, DEPLOY, hosts)))
        origins = options if question is q.DEPLOY_FROM else state.board.everywhere | bit(TRACK)
        if question is q.DEPLOY_TO:
            origins = bit(subject)
            hosts = prefer(options, hosts)
        elif question is q.TROOPS:
            origins = bit(game.sending_from)
        self._score_deployments(state, origins, hosts, False)
        if question is q.TROOPS:
            return clamp(self.troops, first(options), last(options))
        return first(
            prefer(options, bit(self.origin if question is q.DEPLOY_FROM else self.destination))
        )

    def _last_card(self, game: Match) -> i64:
        if self.has_plan(game):
            return self.plan.use if self.plan.use in (HOLD, DISCARD) else i64(PLAY)
        self.plan_hand(game, game.state.us_hand)
        w = self.w
        event = game.events[game.card]
        hostile = triggers(game, event, US)
        # Take out what only decides the order of cards.
        playing = self.plan.score + w.keep[event.ops]
        if event.enabled and not event.playable(
            game, event.side if event.side == JIHADIST else i64(US)
        ):
            playing += (-w.dump if hostile else w.wait) * real(event.ops)
        discarding = self.trigger_score(game, event) if event.automatic else 0.0
        holding = w.hold * real(event.ops)
        holding += w.hold_event * (self.card_worth(game, event) - w.keep[event.ops])
        if self.a.last_turn and not game.state.jihadist_hand.size:
            holding = 0.0
        if not has(game.rules.open_uses[US], HOLD):
            holding = NEVER
        if playing >= higher(holding, discarding):
            return PLAY
        return HOLD if holding >= discarding else DISCARD


def _worst_looking(looks: i64) -> i64:
    for look in (WMD, FACE_DOWN, MAX_VALUE, FACE_DOWN + 2, 2, FACE_DOWN + 1):
        if has(looks, look):
            return look
    return first(looks)
