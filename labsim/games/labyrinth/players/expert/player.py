"""The `expert` player: it plans a play when first asked, and again when an event has intervened."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has
from labsim.core.fast.pile import Pile, overwrite
from labsim.games.labyrinth.players.expert.event_notes import UNMEASURED
from labsim.games.labyrinth.players.expert.plan import CHOICE, OUTLINE, PARTS, UNPLANNED, Plan
from labsim.games.labyrinth.players.expert.planner import Planner
from labsim.games.labyrinth.players.expert.trials import ITS_EVENT, Trials
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.cards import random_card
from labsim.games.labyrinth.rules.constants import (
    DISCARD,
    EVENT,
    HOLD,
    JIHADIST,
    NO_CARD,
    PASS,
    REASSESS,
    UNASSOCIATED,
    opponent,
)
from labsim.games.labyrinth.rules.markers import ITJIHAD_US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.sequence import may_keep_card

ANY_PLAY: Final = (1 << HOLD) - 1
KEEPING: Final = (1 << HOLD) | (1 << DISCARD)


class ExpertPlayer(Player):
    """What no trial can weigh, such as a set-up's choices, it leaves to the heuristic."""

    def __init__(self, trials: Trials, heuristic: Player) -> None:
        super().__init__(heuristic.side)
        self.heuristic: Final = heuristic
        self.trials: Final = trials
        self.planner: Final = Planner(self.trials)
        self.cards: Final = Pile()
        self.plan: Final = Plan()
        self.aside: Final = Plan()
        self.best_chance: i64 = -1
        """Of the last whole play that it planned."""

        # When the plan was made
        self.serial: i64 = -1
        self.events_begun: i64 = 0
        self.depth: i64 = 0

    def start(self, game: Match) -> None:
        self.heuristic.start(game)
        self.serial = -1

    def plan_play(self, game: Match, cards: Pile, uses: i64) -> None:
        """Plan a whole play of one of these cards."""
        self.take_up(game)
        self.planner.propose(cards, uses, True)
        self.follow(game, self.pick(game, cards))

    def pick(self, game: Match, cards: Pile) -> Plan:
        """Choose among the planner's proposals."""
        self.planner.choose_play(True)
        if not game.depth:
            self.best_chance = self.planner.best.chance
        return self.planner.best

    def take_up(self, game: Match) -> None:
        """Have the trials start from the position, as it was before the card in play was."""
        self.trials.start_from(game, game.card if game.in_play.holds(game.card) else i64(NO_CARD))

    def judge(self, game: Match) -> i64:
        """Its chance just after its own play, with the events in hand as it last measured them."""
        trials = self.trials
        trials.deal(game, NO_CARD)
        return trials.network.rebase(trials.restore())

    def recall_notes(self, other: ExpertPlayer) -> None:
        overwrite(self.trials.network.encoding.notes, other.trials.network.encoding.notes)

    def foresee(self, game: Match) -> i64:
        """The chance of its best play, which is due."""
        hand = game.state.hand(self.side)
        if self.side == JIHADIST and game.state.in_effect(ITJIHAD_US):
            self.cards.clear()
            self.cards.add(random_card(game, self.side))
            hand = self.cards
        keeps = may_keep_card(game, self.side)
        game.clear_play()
        self.plan_play(game, hand, ANY_PLAY | KEEPING if keeps else ANY_PLAY)
        return self.best_chance

    def follow(self, game: Match, plan: Plan) -> None:
        self.plan.copy_from(plan)
        self.serial = game.serial
        self.events_begun = game.events_begun
        self.depth = game.depth

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        planned = self.serial == game.serial
        if question is q.CARD:
            if not planned:
                self.plan_play(game, cards, ANY_PLAY)
            return self.plan.card
        if question is q.REASSESS_WITH and planned and cards.holds(self.plan.second_card):
            return self.plan.second_card
        if question is q.DISCARD_CARD or question is q.TAKE_CARD:
            return self._card_to_move(game, cards, question is q.TAKE_CARD)
        return self.heuristic.choose_card(game, question, cards, may_pass)

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        planned = self.serial == game.serial and self.plan.card == game.card
        fresh = planned and self.events_begun == game.events_begun
        opens = question is q.LAST_CARD or question is q.ORDER or question is q.USE
        if opens and not fresh:
            self._plan_card(game, question, options)
        elif question is q.USE and not has(options, self.plan.use):
            self._plan_operation(game, options)
        elif not game.depth and PARTS[question.index] != CHOICE:
            astray = not fresh or self.plan.use != game.operation
            if astray and PARTS[question.index] != OUTLINE:  # A subclass has chosen the use.
                self._plan_operation(game, bit(game.operation))
        answer: i64 = UNPLANNED
        if self.serial == game.serial:
            answer = self.plan.answer(game, question, options, self.depth)
        if answer == UNPLANNED and game.depth and not opens:
            answer = self._choice_in_event(game, question, options)
        return self.heuristic.choose(game, question, options) if answer == UNPLANNED else answer

    def _plan_card(self, game: Match, question: Question, options: i64) -> None:
        """Plan for the card in play, which was not its choice or has had its event."""
        self.cards.clear()
        self.cards.add(game.card)
        if game.depth and game.event.number == game.card:
            self._plan_operation(game, options)  # An event grants it.
        elif question is q.USE and game.occurred.holds(game.card):
            self._plan_rest(game, options)
        elif question is q.LAST_CARD:
            self.plan_play(game, self.cards, ANY_PLAY | KEEPING)
        elif question is q.USE:
            self.plan_play(game, self.cards, options)
        else:
            self.plan_play(game, self.cards, ANY_PLAY & ~bit(REASSESS) if game.depth else ANY_PLAY)

    def _plan_rest(self, game: Match, uses: i64) -> None:
        """Plan the operation of a card whose event has come first."""
        planner = self.planner
        self.take_up(game)
        planner.propose(self.cards, uses & ~bit(EVENT), False)
        self.follow(game, planner.bring_forward(0))

    def _plan_operation(self, game: Match, uses: i64) -> None:
        """Plan an operation with the value in use."""
        planner = self.planner
        self.trials.start_from(game, NO_CARD)
        planner.try_operations(uses & ~bit(REASSESS), game.value)
        best = planner.operations.best(0, uses, game.value)
        self.aside.reset(NO_CARD, PASS, 0)
        self.follow(game, planner.operations.plans[best] if best >= 0 else self.aside)
        self.plan.card = game.card

    def _choice_in_event(self, game: Match, question: Question, options: i64) -> i64:
        """Try each answer by having the event occur once more, from the position as it now is."""
        event = game.event
        in_operation = self.depth == game.depth and self.serial == game.serial
        if in_operation or event.side == opponent(self.side):
            return UNPLANNED
        self.trials.start_from(game, NO_CARD)
        owner = self.side if event.side == UNASSOCIATED else event.side
        if not event.playable(self.trials.restore(), owner):
            return UNPLANNED
        self.aside.reset(event.number, EVENT, 0)
        return self.trials.settle(self.aside, ITS_EVENT, question, options)

    def _card_to_move(self, game: Match, cards: Pile, taking: bool) -> i64:
        """The card that is best taken into the hand, or best lost from it."""
        trials = self.trials
        planner = self.planner
        trials.start_from(game, NO_CARD)
        planner.measure_hand()
        hand = trials.root.hand(self.side)
        notes = trials.network.encoding.notes
        best: i64 = NO_CARD
        best_chance: i64 = -1
        for i in range(cards.size):
            card = cards.at(i)
            if not taking:
                chance = trials.chance_without(card, trials.root.reserves[self.side])
            elif best == NO_CARD or game.events[card].side != opponent(self.side):
                hand.add(card)
                trials.cards_moved = True
                notes[card] = UNMEASURED
                trials.rebase()
                notes[card] = planner.measure_event(card)
                chance = trials.chance_without(NO_CARD, trials.root.reserves[self.side])
                hand.pop()
            else:
                continue
            if chance > best_chance:
                best = card
                best_chance = chance
        return best
