"""Finding the best plays: each part of a play is tried alone, and then the best sums as wholes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, has, least, most
from labsim.core.fast.pile import Pile, fill, zeros
from labsim.games.labyrinth.players.expert.event_notes import note
from labsim.games.labyrinth.players.expert.jihadist_candidates import JihadistCandidates
from labsim.games.labyrinth.players.expert.operations import Operations
from labsim.games.labyrinth.players.expert.plan import Plan
from labsim.games.labyrinth.players.expert.trials import (
    ITS_EVENT,
    WHOLE_PLAY,
    Trials,
)
from labsim.games.labyrinth.players.expert.us_candidates import try_us_operations
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.rules.card_play import triggers
from labsim.games.labyrinth.rules.constants import (
    DEPLOY,
    DISCARD,
    EVENT,
    HOLD,
    JIHADIST,
    MAX_VALUE,
    NO_CARD,
    PASS,
    PLOT,
    REASSESS,
    REGIME_CHANGE,
    RESERVES,
    UNASSOCIATED,
    US,
    WAR_OF_IDEAS,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.us_operations import may_reassess

MOST_PROPOSALS: Final = 128
UNTRIED: Final = -(1 << 40)
PLAIN_USES: Final = (1 << WAR_OF_IDEAS) | (1 << DEPLOY) | (1 << REGIME_CHANGE) | (1 << RESERVES)


def gain(before: i64, after: i64) -> i64:
    """About how far apart two chances are, in hundredths of log-odds."""
    return (after - before) * 100 // spread((before + after) >> 1)


@final
class Planner:
    """Works on the position that its trials have taken up."""

    def __init__(self, trials: Trials) -> None:
        self.trials: Final = trials
        self.side: Final = trials.side
        self.operations: Final = Operations(trials)
        self.jihadist: Final = JihadistCandidates(self.operations)
        self.trial: Final = Plan()
        self.best: Final = Plan()
        self.proposals: Final = vec[Plan]([Plan() for _ in range(MOST_PROPOSALS + 1)])
        self.proposed: i64 = 0
        self.saving: Final = zeros(MAX_VALUE)
        """By a card's value, what adding that to the Reserves adds to the chance."""

        # For each card, by its number
        cards = len(trials.game.events)
        self.event_plans: Final = vec[Plan]([Plan() for _ in range(cards)])
        self.live: Final = zeros(cards)
        """1 if its event could occur now."""
        self.event_worth: Final = zeros(cards)
        self.without: Final = zeros(cards)
        """What its event adds to the chance, and the chance if it were just gone from the hand."""

    # The parts

    def measure_event(self, card: i64) -> i64:
        """Try a card's event, and give its note."""
        trials = self.trials
        event = trials.game.events[card]
        owner = self.side if event.side == UNASSOCIATED else event.side
        game = trials.restore()
        barred = not (
            has(game.rules.open_uses[self.side], EVENT) or triggers(game, event, self.side)
        )
        self.live[card] = i64(not barred and event.playable(game, owner))
        self.event_worth[card] = 0
        if not self.live[card]:
            return trials.network.encoding.notes[card]
        plan = self.event_plans[card]
        plan.reset(card, EVENT, 0)
        before = trials.network.base_chance
        trials.chance(plan, ITS_EVENT)
        changed, prestige, support = trials.changed, trials.prestige, trials.support
        trials.settle_choices(plan, ITS_EVENT, 1)
        self.event_worth[card] = plan.chance - before
        return note(gain(before, plan.chance), changed, prestige, support)

    def measure_hand(self) -> None:
        """Try every event in the hand, and tell the network their worths."""
        trials = self.trials
        hand = trials.root.hand(self.side)
        for i in range(hand.size):
            self.without[hand.at(i)] = self.measure_event(hand.at(i))
        for i in range(hand.size):
            trials.network.encoding.notes[hand.at(i)] = self.without[hand.at(i)]
        trials.rebase()

    def try_operations(self, uses: i64, value: i64) -> None:
        self.operations.size = 0
        if self.side == US:
            try_us_operations(self.operations, uses, value)
        else:
            self.jihadist.try_operations(uses, value)

    # Their sums

    def propose(self, cards: Pile, uses: i64, may_trigger: bool) -> None:
        """List a play for each way to use each card, with its parts' sum as its chance."""
        trials = self.trials
        state = trials.root
        events = trials.game.events
        reserves = state.reserves[self.side]
        uses &= state.open_uses(self.side)
        self.measure_hand()
        top: i64 = 0
        reassesses = False
        for i in range(cards.size):
            top = most(top, events[cards.at(i)].ops)
            self.without[cards.at(i)] = self.trials.chance_without(cards.at(i), reserves)
            if self.side == US and not reassesses:
                reassesses = may_reassess(trials.restore(), events[cards.at(i)])
        uses = uses if reassesses else uses & ~bit(REASSESS)
        self.try_operations(uses, least(MAX_VALUE, top + reserves))
        self.proposed = 0
        fill(self.saving, UNTRIED)
        for i in range(cards.size):
            self._propose_card(events[cards.at(i)], uses, may_trigger)
        if has(uses, REASSESS):
            self._propose_reassessment(cards)

    def _propose_card(self, event: Event, uses: i64, may_trigger: bool) -> None:
        trials = self.trials
        found = self.operations
        card = event.number
        reserves = trials.root.reserves[self.side]
        hostile = triggers(trials.game, event, self.side)
        trigger = self.event_worth[card] * i64(hostile and may_trigger)
        if self.live[card] and has(uses, EVENT) and (event.automatic or not hostile):
            self._add(self.event_plans[card], card, self.without[card] + self.event_worth[card])
        if has(uses, HOLD):
            self._add_plain(card, HOLD, self.without[card])
        if has(uses, DISCARD):
            self._add_plain(card, DISCARD, self.without[card])

        ordinary = uses & ~bit(REASSESS)
        best = found.best(0, ordinary, event.ops)
        self._add_operation(best, card, self.without[card] + trigger, False)
        if reserves and event.ops < MAX_VALUE:
            dearer = found.best(0, ordinary, event.ops + reserves)
            if dearer != best:
                self._add_operation(
                    dearer, card, self.trials.chance_without(card, 0) + trigger, True
                )
        if trigger < 0 and self.side == JIHADIST and not trials.root.first_plot:  # 8.5.3
            plot = found.best(0, uses & bit(PLOT), event.ops)
            self._add_operation(plot, card, self.without[card], False)
        saved = least(trials.root.rules.max_reserves, reserves + event.ops)
        if event.ops < MAX_VALUE and has(uses, RESERVES):
            usable = trials.root.hand(self.side).size > 1 and saved > reserves
            chance = self.without[card]
            if usable and self.saving[event.ops] == UNTRIED:
                self.saving[event.ops] = trials.chance_without(card, saved) - chance
            chance += self.saving[event.ops] * i64(usable)
            self._add_plain(card, RESERVES, chance + trigger)
        elif best < 0:
            self._add_plain(card, PASS, self.without[card] + trigger)

    def _cost_of(self, card: i64) -> i64:
        """The chance with the card gone, and its event triggered if it is the other side's."""
        hostile = triggers(self.trials.game, self.trials.game.events[card], self.side)
        return self.without[card] + self.event_worth[card] * i64(hostile)

    def _readiest(self, cards: Pile, value: i64, but: i64) -> i64:
        """The card of at least this value that costs least to play, or NO_CARD."""
        best: i64 = NO_CARD
        for i in range(cards.size):
            card = cards.at(i)
            fits = card != but and self.trials.game.events[card].ops >= value
            if fits and (best == NO_CARD or self._cost_of(card) > self._cost_of(best)):
                best = card
        return best

    def _propose_reassessment(self, cards: Pile) -> None:
        hand = self.trials.root.us_hand
        if cards.size < hand.size:
            for i in range(hand.size):
                self.without[hand.at(i)] = self.trials.chance_without(hand.at(i), 0)
        card = self._readiest(cards, MAX_VALUE, NO_CARD)
        second = self._readiest(hand, MAX_VALUE, card)
        chance = self._cost_of(card) + self._cost_of(second) - self.trials.network.base_chance
        index = self.operations.best(0, bit(REASSESS), MAX_VALUE)
        if index >= 0:
            self.operations.plans[index].second_card = second
            self._add_operation(index, card, chance, False)

    def propose_every_operation(self, cards: Pile) -> None:
        """Add a play for each operation that has none, with the card that costs least."""
        usual = self.proposed
        for index in range(self.operations.size):
            plan = self.operations.plans[index]
            card = self._readiest(cards, plan.value, NO_CARD)
            for i in range(usual):
                if self.proposals[i].card == card and self.proposals[i].acts_like(plan):
                    card = NO_CARD
            if card != NO_CARD and plan.use != REASSESS:
                self._add_operation(index, card, self._cost_of(card), False)

    def _add(self, source: Plan, card: i64, chance: i64) -> Plan:
        plan = self.proposals[self.proposed]
        self.proposed += i64(self.proposed < MOST_PROPOSALS)
        plan.copy_from(source)
        plan.card = card
        plan.chance = chance
        # An event that cannot occur goes first, before the operation can make it playable.
        plan.event_first = not self.live[card] and plan.use != REASSESS
        return plan

    def _add_plain(self, card: i64, use: i64, chance: i64) -> None:
        self.trial.reset(card, use, 0)
        self._add(self.trial, card, chance)
        if use in (HOLD, DISCARD):
            self.trials.chance(self.proposals[self.proposed - 1], WHOLE_PLAY)

    def _add_operation(self, index: i64, card: i64, chance: i64, spends_reserves: bool) -> None:
        if index >= 0:
            operation = self.operations.plans[index]
            chance += operation.chance - self.trials.network.base_chance
            self._add(operation, card, chance).spends_reserves = spends_reserves

    # Whole plays

    def bring_forward(self, place: i64) -> Plan:
        """Move the best of the proposals from `place` on to that place."""
        proposals = self.proposals
        best = place
        for i in range(place + 1, self.proposed):
            if proposals[i].chance > proposals[best].chance:
                best = i
        proposals[place], proposals[best] = proposals[best], proposals[place]
        return proposals[place]

    def choose_play(self, measured: bool) -> None:
        """Try the finalists as whole plays, and leave the winner in `best`.

        Unless it is to be `measured`, a plain operation with no rival is taken untried.
        """
        trials = self.trials
        leader = self.bring_forward(0)
        margin = trials.effort.close * spread(leader.chance) // 100
        if not measured and self._is_plain(leader) and not self._has_rival(leader, margin):
            self.best.copy_from(leader)
            return
        understudy = trials.understudy
        question = understudy.open_question
        options: i64 = 0
        for place in range(least(trials.effort.finalists, self.proposed)):
            plan = self.bring_forward(place)
            if place and plan.chance < self.best.chance - margin:
                break
            trials.chance(plan, WHOLE_PLAY)
            if not place or plan.chance > self.best.chance:
                self.best.copy_from(plan)
                question = understudy.open_question
                options = understudy.open_options
        understudy.open_question = question
        understudy.open_options = options
        self.polish(self.best)

    def _is_plain(self, plan: Plan) -> bool:
        """Whether its sum is all there is to it: it triggers nothing, and leaves no choice."""
        hostile = triggers(self.trials.game, self.trials.game.events[plan.card], self.side)
        return has(PLAIN_USES, plan.use) and not (hostile and self.live[plan.card])

    def _has_rival(self, leader: Plan, margin: i64) -> bool:
        """Whether another play comes close. The same operation with a worse card is no rival."""
        for place in range(i64(1), self.proposed):
            plan = self.proposals[place]
            twin = plan.acts_like(leader) and self._is_plain(plan)
            if plan.chance >= leader.chance - margin and not twin:
                return True
        return False

    def shortlist(self, size: i64, every_event: bool = False) -> list[Plan]:
        """The best plays that differ, best first, each tried as a whole."""
        tried = least(self.proposed, 2 * size + 4 * i64(every_event))
        for place in range(tried):
            self.trials.chance(self.bring_forward(place), WHOLE_PLAY)
            self.polish(self.proposals[place])
        self.proposed = tried
        events = self.trials.game.events
        plans = [self.bring_forward(0)]
        for place in range(i64(1), tried):
            plan = self.bring_forward(place)
            last = plans[-1]
            twin = plan.acts_like(last) and events[plan.card].name == events[last.card].name
            if (len(plans) < size or (every_event and plan.use == EVENT)) and not twin:
                plans.append(plan)
        return plans

    def polish(self, plan: Plan) -> None:
        """Settle the small choices of a play that has just been tried, and its order."""
        trials = self.trials
        trials.settle_choices(plan, WHOLE_PLAY, 3)
        hostile = triggers(trials.game, trials.game.events[plan.card], self.side)
        if hostile and self.live[plan.card] and plan.use != EVENT and plan.use < HOLD:
            self.trial.copy_from(plan)
            self.trial.event_first = True
            if plan.use != REASSESS and trials.chance(self.trial, WHOLE_PLAY) > plan.chance:
                plan.copy_from(self.trial)


def spread(chance: i64) -> i64:
    """What a unit of log-odds is worth at this chance: p(1 - p)."""
    return most(1, (chance * (SURE - chance)) >> 30)
