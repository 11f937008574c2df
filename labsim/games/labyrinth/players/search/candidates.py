"""The plays worth a rollout: the heuristic's best, and enough variety to prove it wrong."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER
from labsim.games.labyrinth.players.heuristic.planner import Plan, Planner
from labsim.games.labyrinth.rules.board import MUSLIM
from labsim.games.labyrinth.rules.constants import (
    ALERT,
    DEPLOY,
    DISCARD,
    DISRUPT,
    EVENT,
    HOLD,
    JIHAD,
    MAJOR_JIHAD,
    MAX_VALUE,
    PASS,
    PLOT,
    REASSESS,
    RECRUIT,
    REGIME_CHANGE,
    RESERVES,
    TRAVEL,
    US,
    WAR_OF_IDEAS,
    WITHDRAW,
)
from labsim.games.labyrinth.rules.match import Match

CARDS_FOR_ONE_AIM: Final = 3
AIMS_FOR_ONE_CARD: Final = 4
TARGETS_TRIED: Final = 3
US_CHOICES: Final = (WAR_OF_IDEAS, DISRUPT, ALERT, DEPLOY, REGIME_CHANGE, WITHDRAW, REASSESS)
JIHADIST_CHOICES: Final = (RECRUIT, TRAVEL, JIHAD, MAJOR_JIHAD, PLOT)


def candidates(game: Match, planner: Planner, cards: Pile, limit: i64) -> list[Plan]:
    """The plays of these cards to try, with the heuristic's own choice first."""
    planner.plan_hand(game, cards)
    chosen = [_copy(planner.plan)]
    if planner.side == US and game.state.us_hand.size == 1 and not game.rules.us_plays_every_card:
        chosen += [_last_card(cards.at(0), HOLD), _last_card(cards.at(0), DISCARD)]

    plans = _plans(game, planner, cards)
    plans.sort(key=by_score)
    # A first pass holds back the near repeats, and a second admits them if there is room.
    for varied in (True, False):
        for plan in plans:
            if len(chosen) < limit and _adds_to(game, chosen, plan, varied):
                chosen.append(plan)
    return chosen


def by_score(plan: Plan) -> float:
    return -plan.score


def _copy(plan: Plan) -> Plan:
    copy = Plan()
    copy.copy_from(plan)
    return copy


def _last_card(card: i64, use: i64) -> Plan:
    plan = Plan()
    plan.card = card
    plan.use = use
    return plan


def _plans(game: Match, planner: Planner, cards: Pile) -> list[Plan]:
    plans: list[Plan] = []
    uses: list[int] = [EVENT, RESERVES, *(US_CHOICES if planner.side == US else JIHADIST_CHOICES)]
    for use in uses:
        barred: i64 = 0
        for attempt in range(i64(TARGETS_TRIED + 1)):
            if attempt == TARGETS_TRIED:
                if use != WAR_OF_IDEAS:
                    break
                barred = MUSLIM
            planner.rank_operations(game, bit(use), barred)
            for i in range(cards.size):
                plan = Plan()
                planner.plan_card(game, game.events[cards.at(i)], bit(use), plan)
                if plan.use == use and plan.score > NEVER / 2.0:
                    plans.append(plan)
            if planner.best_use[MAX_VALUE] == PASS:
                break
            barred |= bit(planner.best_target[MAX_VALUE])
    return plans


def _adds_to(game: Match, chosen: list[Plan], plan: Plan, varied: bool) -> bool:
    same_aim: i64 = 0
    same_card: i64 = 0
    card_id = game.events[plan.card].card.id
    for other in chosen:
        aim = other.use == plan.use and other.target == plan.target
        card = game.events[other.card].card.id == card_id
        if aim and card:
            return False
        same_aim += 1 if aim and plan.use != EVENT else 0
        same_card += 1 if card else 0
    return not varied or (same_aim < CARDS_FOR_ONE_AIM and same_card < AIMS_FOR_ONE_CARD)
