"""The heuristic's answer to each question."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has
from labsim.core.fast.pile import Pile
from labsim.games.terror_war.players.heuristic import budget, counterterrorism, diplomacy, tactics
from labsim.games.terror_war.players.heuristic.deployment import Deployment, station_score
from labsim.games.terror_war.players.heuristic.situation import Situation
from labsim.games.terror_war.players.heuristic.tactics import BattlePlan
from labsim.games.terror_war.players.heuristic.weights import Weights
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.board import NOWHERE, OBJECTIVES, Place, Places, region_of
from labsim.games.terror_war.rules.constants import COUNTERINSURGENCY, TIMEOUT
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.questions import Question
from labsim.games.terror_war.rules.roster import NOBODY, Unit
from labsim.games.terror_war.rules.victory import blocking_hostiles, ending_on_time


@final
class Planner:
    """The heuristic's plans for one match, and its answers by them."""

    def __init__(self, game: Match, weights: Weights, aim: i64) -> None:
        self.game = game
        self.situation = Situation(game.state, weights, aim)
        self.deployment = Deployment(self.situation)
        self.battles = BattlePlan(self.situation)
        self.far_east_war: i64 = [event.id for event in game.events].index("far-east-war")
        self.deployment_play: i64 = -1
        """The play that `deployment` was planned in."""
        self.battles_play: i64 = -1
        """The play that `battles` was planned in."""
        self.last_moved: Unit = NOBODY
        self.troop_worth = 0.0

    def choose(self, question: Question, options: Pile) -> i64:
        if question is q.MOVE:
            return self._move(options)
        if question is q.JOIN:
            return q.YES if self._joins() else q.NO
        self.situation.assess()
        if question is q.BATTLE:
            return self._battle(options)
        if options.at(0) == q.NO:
            return q.YES if self._agrees(question) else q.NO
        if question is q.PURCHASE:
            self.troop_worth = budget.troop_worth(self.situation)
        best = options.at(0)
        best_score = self._score(question, best)
        for i in range(i64(1), options.size):
            score = self._score(question, options.at(i))
            if score > best_score:
                best, best_score = options.at(i), score
        return best

    def _move(self, options: Pile) -> i64:
        """Where a unit moves. It plans again if the last unit went elsewhere than ordered."""
        game, orders, western = self.game, self.deployment.orders, self.game.state.western
        if (
            self.deployment_play != game.plays
            or western.place_of(self.last_moved) != orders[self.last_moved]
        ):
            self.situation.assess()
            self.deployment.plan(game.spent, not game.state.has_occurred(self.far_east_war))
            self.deployment_play = game.plays
        self.last_moved = game.unit
        order = orders[game.unit]
        if options.holds(q.PLACE + order):
            return q.PLACE + order
        if options.holds(q.PLACE + western.place_of(game.unit)):
            return q.PLACE + western.place_of(game.unit)
        for i in range(options.size):
            if region_of(options.at(i) - q.PLACE) == region_of(order):
                return options.at(i)
        return options.at(0)

    def _battle(self, options: Pile) -> i64:
        stacks: Places = 0
        for i in range(options.size):
            if options.at(i) != q.DONE:
                stacks |= bit(options.at(i) - q.PLACE)
        place = self.battles.plan(stacks, self.game.spent)
        self.battles_play = self.game.plays
        return options.at(0) if place == NOWHERE else q.PLACE + place

    def _joins(self) -> bool:
        """Whether a unit joins the battle. One that was not planned gets every unit."""
        game = self.game
        planned = self.battles_play == game.plays
        force = self.battles.forces[game.battle.place] if planned else i64(0)
        stale = force & game.spent & ~game.battle.friends.western != 0
        return stale or not force or has(force, game.unit)

    def _agrees(self, question: Question) -> bool:
        game, situation = self.game, self.situation
        if question is q.ADVANCE or question is q.REINFORCE:
            return not game.state.holds_objective_alone(game.unit)
        if question is q.COIN:
            return counterterrorism.coin_score(situation, game.place) > 0.0
        if question is q.TRY_CHANGE:
            return diplomacy.change_score(situation) > 0.0
        if question is q.PAY_ENERGY:
            return budget.energy_score(situation) > 0.0
        if question is q.HELP_RECOVERY:
            return budget.recovery_score(situation) > 0.0
        if question is q.NUCLEAR_STRIKE:
            return self._is_lost()
        return True

    def _is_lost(self) -> bool:
        """Whether, with its last operation made, the US is about to lose on time."""
        state, situation = self.game.state, self.situation
        overdue = situation.duties != 0 and state.year == state.terms().deadline
        wins = situation.only_hostiles_remain() and not blocking_hostiles(state)
        timed_out = not (situation.turns_left() or wins) and ending_on_time(state) == TIMEOUT
        last_chance = overdue or timed_out
        return last_chance and state.step == COUNTERINSURGENCY

    def _score(self, question: Question, option: i64) -> float:
        game, situation = self.game, self.situation
        place: Place = option - q.PLACE
        if option == q.DONE:
            return diplomacy.hold_score(situation, game) if question is q.DIPLOMACY else 0.0
        if question is q.STATION_MARKER:
            return counterterrorism.station_score(situation, place, game.spent)
        if question is q.STATION or question is q.ENTRY:
            return station_score(situation, game.unit, place)
        if question is q.PURCHASE:
            return budget.purchase_score(situation, option, self.troop_worth)
        if question is q.DIPLOMACY:
            return diplomacy.operation_score(situation, option)
        if question is q.INTELLIGENCE:
            later = count(game.state.markers_in(game.place) & ~game.spent) - 1
            return counterterrorism.intelligence_score(situation, option, game.place, later)
        if question is q.TARGET:
            return counterterrorism.target_score(situation, game.unit, option)
        if question is q.UAV_MISSION:
            return counterterrorism.mission_score(situation, game.unit, option)
        return self._rarer_score(question, option)

    def _rarer_score(self, question: Question, option: i64) -> float:
        game, situation, state = self.game, self.situation, self.game.state
        place: Place = option - q.PLACE
        if question is q.OWN_LOSS:
            return tactics.own_loss_score(state, option)
        if question is q.ENEMY_LOSS:
            return tactics.enemy_loss_score(state, option)
        if question is q.DECLARE:
            return diplomacy.declaration_score(situation, place)
        if question is q.STRATEGY:
            return diplomacy.strategy_score(situation, option)
        if question is q.NEGOTIATE_WITH:
            return diplomacy.country_score(situation, q.NEGOTIATE, place)
        if question is q.BRIBE_COUNTRY:
            return diplomacy.country_score(situation, q.BRIBE, place)
        if question is q.REGIME_CHANGE_IN:
            return diplomacy.country_score(situation, q.REGIME_CHANGE, place)
        if question is q.BASE:
            return diplomacy.country_score(situation, q.BASING, place)
        if question is q.BRIBE_BENEFIT:
            return diplomacy.bought_score(situation, option, game.place)
        if question is q.LEAVE_COUNTRY:
            return 1.0 if has(state.pacified, place) else 0.0
        if question is q.REVEAL_AT:
            return 0.0 if has(OBJECTIVES, place) else 1.0
        if question is q.EVENT_TAKES:
            western = q.WESTERN <= option < q.LOCAL
            return 1.0 if western and has(game.rules.western.touring, option - q.WESTERN) else 0.0
        return -1.0 if question is q.DEMOBILIZE else 1.0


@final
class HeuristicPlayer(Player):
    """Answers through a `Planner`, which it makes anew for each match."""

    def __init__(self, weights: Weights, aim: i64) -> None:
        self.weights = weights
        self.aim = aim
        self.planner: Planner | None = None

    def start(self, game: Match) -> None:
        if self.planner is not None:
            self.planner.deployment_play = -1
            self.planner.battles_play = -1

    def choose(self, game: Match, question: Question, options: Pile) -> i64:
        if self.planner is None or self.planner.game is not game:
            self.planner = Planner(game, self.weights, self.aim)
        self.planner.situation.weights = self.weights
        return self.planner.choose(question, options)
