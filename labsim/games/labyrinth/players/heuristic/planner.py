"""What both sides' heuristics share: which card to play, for what, and choices within events."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least, prefer
from labsim.core.fast.pile import Pile, zeros
from labsim.games.labyrinth.events.data_event import choice_under_way
from labsim.games.labyrinth.events.jihadist_operations import AdamGadahn
from labsim.games.labyrinth.events.us_diplomacy import BackChannel, TonyBlair
from labsim.games.labyrinth.events.us_governance import UnNationBuilding
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER, Appraisal, real
from labsim.games.labyrinth.players.heuristic.effect_forecasts import (
    effects_worth,
    posture_to_choose,
)
from labsim.games.labyrinth.players.heuristic.endings import ONE_PLAY_LATER, PRESSING
from labsim.games.labyrinth.players.heuristic.event_table import Forecast
from labsim.games.labyrinth.players.heuristic.forecasts import (
    AGREEING,
    AIDING,
    ARMING,
    BACKLASHING,
    BEFRIENDING,
    BESIEGING,
    BLOCKING,
    COURTING,
    DISRUPTING,
    ESTRANGING,
    OPPOSING,
    PERSUADING,
    PLACING,
    PLOTTING,
    REMOVING,
    REROLLING,
    UNDERMINING,
    WORSENING,
    worth_in,
)
from labsim.games.labyrinth.players.heuristic.outcomes import aid_from_a_bid, higher
from labsim.games.labyrinth.players.heuristic.weights import Strategy, Weights
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import CAUCASUS, DONE, NOWHERE, Countries, Country
from labsim.games.labyrinth.rules.card_play import triggers
from labsim.games.labyrinth.rules.constants import (
    ACTIVE,
    ALERT,
    EVENT,
    EVENT_FIRST,
    JIHADIST,
    MAX_VALUE,
    NO,
    NO_CARD,
    OPERATION_FIRST,
    PASS,
    RESERVES,
    US,
    YES,
    Side,
    opponent,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.state import State

ACTIONS: Final[dict[Question, int]] = {
    q.PLACE_CELL: PLACING,
    q.SEEK_RECRUITS: PLACING,
    q.REMOVE_CELL: REMOVING,
    q.ADD_AID: AIDING,
    q.BESIEGE: BESIEGING,
    q.WORSEN: WORSENING,
    q.WIN_OVER: BEFRIENDING,
    q.ESTRANGE: ESTRANGING,
    q.PLACE_PLOT: PLOTTING,
    q.RESOLVE_PLOT: PLOTTING,
    q.ALERT_IN: BLOCKING,
    q.BACKLASH_IN: BACKLASHING,
    q.DISRUPT_IN: DISRUPTING,
    q.SET_POSTURE_OF: AGREEING,
    q.ROLL_POSTURE: REROLLING,
    q.SEEK_WMD: ARMING,
}
"""What happens to the country that a question picks."""


@final
class Plan:
    """The outline of a play. The heuristic fills in the rest as it is asked."""

    def __init__(self) -> None:
        self.card: i64 = NO_CARD
        self.use: i64 = PASS
        self.spends_reserves = False
        self.event_first = False
        self.target: i64 = NOWHERE
        self.score = NEVER

    def copy_from(self, other: Plan) -> None:
        self.card = other.card
        self.use = other.use
        self.spends_reserves = other.spends_reserves
        self.event_first = other.event_first
        self.target = other.target
        self.score = other.score


class Planner(Player):
    """Plans each play and answers by that plan. A higher score is better for its own side."""

    def __init__(self, side: Side, weights: Weights, strategy: Strategy, rules: Rules) -> None:
        super().__init__(side)
        self.sign = 1.0 if side == US else -1.0
        self.w: Final = weights
        self.strategy: Final = strategy
        self.a: Final = Appraisal(weights, strategy, State(rules))
        self.forecasts = vec[Forecast]()

        # For each value from 0 to 3: the best operation, its score and its first target
        self.best_score: Final = vec[float]([NEVER] * (MAX_VALUE + 1))
        self.best_use: Final = zeros(MAX_VALUE + 1)
        self.best_target: Final = zeros(MAX_VALUE + 1)
        self.allowed_uses: i64 = -1
        self.barred_targets: i64 = 0
        self.scored = False
        self.end_in_sight = False
        """Whether an operation may decide the game, or a WMD is in play."""

        self.low_cards: i64 = 0
        """How many cards in hand could use Reserves."""
        self.low_card_sum: i64 = 0
        """The sum of their numbers, which names the card if there is only one."""

        self.plan: Final = Plan()
        self.trial: Final = Plan()
        self.planned_at: i64 = -1

    def start(self, game: Match) -> None:
        if len(self.forecasts) == 0:
            self.forecasts = vec[Forecast](
                [Forecast(event, self.w, game.rules) for event in game.events]
            )
        self.planned_at = -1

    # To be filled in for each side

    def score_operations(self, game: Match) -> None:
        """Call `consider` for each worthwhile operation among `allowed_uses`."""
        raise NotImplementedError

    def answer(self, game: Match, question: Question, options: i64) -> i64:
        """Answer a question about the side's operations; others go to `answer_for_event`."""
        raise NotImplementedError

    def improve_plan(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        """Try the uses of a card that only this side has. `trigger` is part of the plan's score."""

    def improve_plan_near_end(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        """The same with `end_in_sight`. It stands apart to keep the usual case fast."""
        raise NotImplementedError

    def prefers_event_first(self, game: Match, event: Event, use: i64) -> bool:
        """Whether a playable event that the card triggers should come before the operation."""
        return False

    # Operations

    def consider(self, lowest_value: i64, use: i64, target: Country, score: float) -> None:
        """Offer an operation as the best for this value, and for any higher one."""
        while lowest_value <= MAX_VALUE and score > self.best_score[lowest_value]:
            self.consider_at(lowest_value, use, target, score)
            lowest_value += 1

    def consider_at(self, value: i64, use: i64, target: Country, score: float) -> None:
        if score > self.best_score[value]:
            self.best_score[value] = score
            self.best_use[value] = use
            self.best_target[value] = target

    def survey(self, game: Match) -> None:
        if self.a.survey(game.state):
            self.scored = False
        self.low_cards = self.low_card_sum = 0
        hand = game.state.hand(self.side)
        for i in range(hand.size):
            low = i64(game.events[hand.at(i)].ops < MAX_VALUE)
            self.low_cards += low
            self.low_card_sum += low * hand.at(i)

    def rank_operations(self, game: Match, uses: i64, barred_targets: Countries) -> None:
        uses &= game.state.open_uses(self.side)
        if self.scored and uses == self.allowed_uses and barred_targets == self.barred_targets:
            return
        self.scored = True
        self.allowed_uses = uses
        self.barred_targets = barred_targets
        for value in range(i64(MAX_VALUE + 1)):
            self.best_score[value] = NEVER
            self.best_use[value] = PASS
            self.best_target[value] = NOWHERE
        self.score_operations(game)
        self.end_in_sight = self.best_score[MAX_VALUE] > PRESSING or self.a.wmd != 0

    # Cards

    def event_score(self, game: Match, event: Event, side: Side) -> float:
        if (
            event.plots
            and side == JIHADIST
            and game.rules.solitaire
            and event.lacks_plot_site(game)
        ):
            return -self.w.radicalization * real(event.ops)
        return self.sign * self.forecasts[event.number].worth(self.a, side)

    def trigger_score(self, game: Match, event: Event) -> float:
        """The score of the event that playing the card for operations would trigger."""
        side = self.side if event.automatic else event.side
        if isinstance(event, BackChannel) or not event.playable(game, side):
            return 0.0  # Back Channel depends on a hand that the Jihadists cannot see.
        return self.w.triggered_event * self.event_score(game, event, side)

    def reserve_worth(self, without: i64) -> float:
        """A point of Reserves is worth something only while another card could use it."""
        usable = self.low_cards > 1 or (self.low_cards == 1 and self.low_card_sum != without)
        return self.w.reserve if usable else 0.0

    def plan_card(self, game: Match, event: Event, uses: i64, plan: Plan) -> None:
        """The card's best use among these, scored for playing it now rather than later."""
        w = self.w
        ops = event.ops
        uses &= game.state.open_uses(self.side)
        plan.card = event.number
        plan.spends_reserves = False
        plan.event_first = False
        plan.use = self.best_use[ops]
        plan.target = self.best_target[ops]
        plan.score = self.best_score[ops]
        if ops < MAX_VALUE:
            self._weigh_reserves(game, event, uses, plan)

        trigger = 0.0
        timing = -w.keep[ops]
        if triggers(game, event, self.side):
            side = self.side if event.automatic else event.side
            if isinstance(event, BackChannel):
                plan.event_first = self.prefers_event_first(game, event, plan.use)
            elif event.playable(game, side):
                trigger = w.triggered_event * self.event_score(game, event, side)
                plan.event_first = self.prefers_event_first(game, event, plan.use)
            else:
                plan.event_first = True  # before the operation can make it playable
                timing += w.dump * real(ops)
            plan.score += trigger
        elif has(uses, EVENT):
            if event.playable(game, self.side):
                score = w.event * self.event_score(game, event, self.side)
                if score > plan.score:
                    self.adopt(plan, EVENT, NOWHERE, score)
            elif event.enabled:
                timing -= w.wait * real(ops)
        if self.end_in_sight:
            self.improve_plan_near_end(game, event, plan, trigger)
        elif ops == MAX_VALUE or self.side == JIHADIST:  # The US's own use takes a 3 (7.6.2).
            self.improve_plan(game, event, plan, trigger)
        plan.score += timing

    def adopt(self, plan: Plan, use: i64, target: Country, score: float) -> None:
        plan.use = use
        plan.target = target
        plan.score = score
        plan.spends_reserves = False

    def _weigh_reserves(self, game: Match, event: Event, uses: i64, plan: Plan) -> None:
        reserves = game.state.reserves[self.side]
        point = self.reserve_worth(event.number)
        if reserves:
            value = least(MAX_VALUE, event.ops + reserves)
            score = self.best_score[value] - point * real(reserves)
            if score > plan.score:
                self.adopt(plan, self.best_use[value], self.best_target[value], score)
                plan.spends_reserves = True
        score = point * real(least(event.ops, game.state.rules.max_reserves - reserves))
        if has(uses, RESERVES) and score > plan.score:
            self.adopt(plan, RESERVES, NOWHERE, score)

    def save_for_next_card(self, game: Match, event: Event, plan: Plan, trigger: float) -> None:
        """Try Reserves that let the phase's second card pay for an operation that decides."""
        state = game.state
        if state.cards_played or event.ops >= MAX_VALUE or not has(self.allowed_uses, RESERVES):
            return
        saved = least(game.state.rules.max_reserves, state.reserves[self.side] + event.ops)
        hand = state.hand(self.side)
        for i in range(hand.size):
            value = least(MAX_VALUE, game.events[hand.at(i)].ops + saved)
            score = ONE_PLAY_LATER * self.best_score[value] + trigger
            if hand.at(i) != event.number and score > higher(PRESSING, plan.score):
                self.adopt(plan, RESERVES, NOWHERE, score)

    def plan_hand(self, game: Match, cards: Pile) -> None:
        self.survey(game)
        self.rank_operations(game, -1, 0)
        self.plan.card = NO_CARD
        for i in range(cards.size):
            self.plan_card(game, game.events[cards.at(i)], -1, self.trial)
            if self.trial.score > self.plan.score or self.plan.card == NO_CARD:
                self.plan.copy_from(self.trial)
        self.planned_at = moment(game)

    def impose(self, plan: Plan, when: i64) -> None:
        """Have the planner follow this plan at the `moment` given."""
        self.plan.copy_from(plan)
        self.planned_at = when

    def has_plan(self, game: Match) -> bool:
        """Whether the plan is for the card in play, and nothing has happened since."""
        return self.planned_at == moment(game) and self.plan.card == game.card

    def _replan(self, game: Match, uses: i64) -> None:
        self.survey(game)
        # An Alert that this card cannot pay for may still be worth saving for.
        self.rank_operations(game, uses | bit(EVENT) | bit(RESERVES) | bit(ALERT), 0)
        self.plan_card(game, game.events[game.card], uses, self.plan)
        self.planned_at = moment(game)

    def planned_target(self, game: Match, use: i64, options: i64) -> Country:
        """The plan's target for this use if it is among the options, or else NOWHERE."""
        plan = self.plan
        fits = self.has_plan(game) and plan.use == use and has(options, plan.target)
        return plan.target if fits else i64(NOWHERE)

    # Answers

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        if question is q.USE:
            return self._choose_use(game, options)
        if question is q.ORDER:
            if not self.has_plan(game):
                self._replan(game, -1)
            return EVENT_FIRST if self.plan.event_first else OPERATION_FIRST
        if question is q.SPEND_RESERVES:
            return YES if self.plan.spends_reserves and self.has_plan(game) else NO
        return self.answer(game, question, options)

    def _choose_use(self, game: Match, uses: i64) -> i64:
        plan = self.plan
        if game.depth and game.event.number == game.card:  # an operation that an event grants
            self.survey(game)
            self.rank_operations(game, uses, 0)
            value = game.value
            self.adopt(plan, self.best_use[value], self.best_target[value], self.best_score[value])
            if has(uses, RESERVES) and self.reserve_worth(NO_CARD) > plan.score:
                plan.use = RESERVES
            plan.card = game.card
            self.planned_at = moment(game)
        elif not self.has_plan(game) or not has(uses, plan.use):
            self._replan(game, uses)
        return plan.use if has(uses, plan.use) else first(uses)

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        if question is q.CARD and self.planned_at == moment(game):
            return self.plan.card
        if question is q.CARD or question is q.EXTRA_CARD:
            self.plan_hand(game, cards)
            # An extra card is worth the haste only if it does better than it would later.
            return i64(NO_CARD) if may_pass and self.plan.score < 0.0 else self.plan.card
        self.survey(game)
        best: i64 = NO_CARD
        best_score = 0.0 if may_pass else NEVER
        for i in range(cards.size):
            event = game.events[cards.at(i)]
            if question is q.TAKE_CARD and best and event.side == opponent(self.side):
                continue
            score = self._score_card(game, question, event)
            if score > best_score or (best == NO_CARD and not may_pass):
                best = cards.at(i)
                best_score = score
        return best

    def _score_card(self, game: Match, question: Question, event: Event) -> float:
        hostile = triggers(game, event, self.side)
        trigger = self.trigger_score(game, event) if hostile else 0.0
        if question is q.REASSESS_ORDER:
            return 1.0 if trigger == 0.0 else -1.0  # An event that cannot occur yet goes first.
        if question is q.SECOND_CARD:
            ignored = not event.automatic and isinstance(game.event, AdamGadahn)
            return real(event.ops) - trigger if ignored else real(event.ops) + trigger
        worth = self.card_worth(game, event)
        if question is q.REASSESS_WITH:
            return trigger if hostile else -worth
        return worth if question is q.TAKE_CARD else -worth

    def card_worth(self, game: Match, event: Event) -> float:
        """The worth of having the card in hand."""
        as_operations = self.w.keep[event.ops]
        if triggers(game, event, self.side):
            return as_operations + self.trigger_score(game, event)
        if event.playable(game, self.side):
            return higher(as_operations, self.w.event * self.event_score(game, event, self.side))
        return as_operations

    def answer_for_event(self, game: Match, question: Question, options: i64) -> i64:
        self.survey(game)
        a = self.a
        if question.answers == q.A_CELL:
            # The US would rather be rid of a Sleeper, or of Sadr; the Jihadists of an Active cell.
            return first(options if self.side == JIHADIST else prefer(options, ~bit(ACTIVE)))
        if question is q.POSTURE:
            return posture_to_choose(a, self.side, game.subject)
        if question is q.REROLL_POSTURE:
            return YES if self.sign * a.posture_roll(game.subject) > 0.0 else NO
        if question.answers != q.A_COUNTRY:
            return first(options)
        best = first(options)
        best_score = NEVER
        while options:
            country = first(options)
            options &= options - 1
            score = 0.0 if country == DONE else self._score_country(game, question, country)
            if score > best_score:
                best = country
                best_score = score
        return best

    def _score_country(self, game: Match, question: Question, country: Country) -> float:
        if choice := choice_under_way(game):
            worth = effects_worth(self.a, choice.then, self.side, game.card, bit(country), 1)
            return self.sign * worth
        if question is q.ADD_AID and not game.depth:
            return self.sign * aid_from_a_bid(self.a, country)
        action: i64 = ACTIONS.get(question, PLACING)
        if question is q.IRAN_TARGET:
            action = REMOVING if self.side == US else UNDERMINING
        elif question is q.EX_KGB_TARGET:
            action = OPPOSING if country == CAUCASUS else ESTRANGING
        elif isinstance(game.event, TonyBlair):
            action = COURTING
        elif isinstance(game.event, UnNationBuilding):
            action = PERSUADING
        return self.sign * worth_in(self.a, action, country, game.event)


def moment(game: Match) -> i64:
    """A number that changes with each play and each event, to tell when a plan is out of date."""
    return game.serial + game.events_begun
