"""Trials: the rules carry out a plan on a copy of the game, once for each way the dice can fall."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, first, has, least
from labsim.core.fast.pile import Pile, fill
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.players.expert.alike_countries import distinct
from labsim.games.labyrinth.players.expert.effort import SOLITAIRE, TWO_PLAYERS
from labsim.games.labyrinth.players.expert.event_notes import UNMEASURED, UNSEEN, changes, support
from labsim.games.labyrinth.players.expert.plan import CHOICE, MOST_CHOICES, PARTS, UNPLANNED, Plan
from labsim.games.labyrinth.players.expert.value_network import SURE, ValueNetwork
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import UNITED_STATES
from labsim.games.labyrinth.rules.card_play import conduct_operation, play_card
from labsim.games.labyrinth.rules.cards import discard
from labsim.games.labyrinth.rules.constants import (
    ALERT,
    DISCARD,
    HOLD,
    JIHADIST,
    NO_CARD,
    REASSESS,
    UNASSOCIATED,
    US,
    WMD,
    Side,
    opposite,
)
from labsim.games.labyrinth.rules.event import Event, carry_out
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.plot_markers import (
    available_markers,
    could_be,
    country_of,
    marker_of,
    with_marker,
)
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.redeal import redeal
from labsim.games.labyrinth.rules.sequence import CARDS_PER_PHASE, end_play
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import GameOver

# What a trial carries out
OPERATION: Final = 0
"""The plan's operation alone. No card leaves the hand."""
ITS_EVENT: Final = 1
"""The card's event alone, for the side that it belongs to. The card stays in the hand."""
WHOLE_PLAY: Final = 2


@final
class Understudy(Player):
    """Plays a side's part in a trial: by the plan, and where that is silent, by the heuristic."""

    def __init__(self, heuristic: Player) -> None:
        super().__init__(heuristic.side)
        self.heuristic: Final = heuristic
        self.plan = Plan()
        self.improvising = False
        """Whether the heuristic has chosen an operation, whose details then are its own."""
        self.open_question = q.CARD
        self.open_options: i64 = 0
        """The first choice that the plan left to the heuristic, if these are not empty."""

    def choose(self, game: Match, question: Question, options: i64) -> i64:
        answer = self.plan.answer(game, question, options, -1 if self.improvising else 0)
        if answer != UNPLANNED:
            return answer
        if question is q.USE:
            self.improvising = True
        loose = game.depth > 0 or PARTS[question.index] == CHOICE
        if loose and not self.open_options and not self.improvising:
            self.open_question = question
            self.open_options = options
        return self.heuristic.choose(game, question, options)

    def choose_card(self, game: Match, question: Question, cards: Pile, may_pass: bool) -> i64:
        if question is q.REASSESS_WITH and cards.holds(self.plan.second_card):
            return self.plan.second_card
        return self.heuristic.choose_card(game, question, cards, may_pass)


@final
class Trials:
    """A copy of the game in which a side tries plans, with all that it cannot see dealt afresh."""

    def __init__(
        self, rules: Rules, events: vec[Event], network: ValueNetwork, own: Player, other: Player
    ) -> None:
        """`own` answers what a plan leaves open, and `other` answers for the other side."""
        self.side: Final[Side] = own.side
        self.network: Final = network
        self.effort: Final = SOLITAIRE if rules.solitaire else TWO_PLAYERS
        self.understudy: Final = Understudy(own)
        us: Player = self.understudy if self.side == US else other
        jihadist: Player = other if self.side == US else self.understudy
        self.game: Final = Match(rules, events, us, jihadist)
        self.root: Final = State(rules)
        self.stream: Final = Stream()
        self.luck: i64 = 0
        self.cards_moved = True
        """Whether the copy's cards may differ from the root's."""
        self.given: i64 = 0
        """The plan's choices that any branch of the last trial asked for."""

        # Of the last trial: its branches, and if it was of an event, what that did on average
        self.branches: i64 = 0
        self.changed: i64 = 0
        self.prestige: i64 = 0
        self.support: i64 = 0
        own.start(self.game)
        other.start(self.game)

    def deal(self, real: Match, card_in_play: i64) -> None:
        """Copy the real position, with a card that has been laid down back in the hand."""
        key = real.stream(self.side).key()
        self.game.seed(key, 0)
        self.stream.seed(key, 0, 4)
        self.luck = self.stream.word()
        self.root.copy_from(real.state)
        if card_in_play != NO_CARD:
            self.root.hand(self.side).add(card_in_play)
        redeal(self.root, self.side, self.stream)
        if self.side == US:
            _hide_no_wmd(self.root)
        self.game.state.copy_from(self.root)
        self.cards_moved = False

    def start_from(self, real: Match, card_in_play: i64) -> None:
        """Deal, and forget what the cards were worth."""
        self.deal(real, card_in_play)
        hand = self.root.hand(self.side)
        notes = self.network.encoding.notes
        fill(notes, UNSEEN)
        for i in range(hand.size):
            notes[hand.at(i)] = UNMEASURED
        for i in range(self.root.discard.size):
            notes[self.root.discard.at(i)] = UNMEASURED
        self.rebase()

    def rebase(self) -> None:
        """Have the network take the position after a play that did nothing as its base."""
        self.restore()
        end_play(self.game)
        self.network.rebase(self.game)
        self.game.state.cards_played = self.root.cards_played

    def restore(self) -> Match:
        """The copy of the game, as it was before any trial."""
        game = self.game
        game.state.revert_to(self.root)
        if self.cards_moved:
            game.state.copy_cards_from(self.root)
        self.cards_moved = False
        game.forget_play()
        game.acting = self.side
        return game

    def chance_without(self, card: i64, reserves: i64) -> i64:
        """The chance if a card just left the hand, with these Reserves."""
        game = self.restore()
        hand = game.state.hand(self.side)
        index = hand.find(card)
        if index >= 0:
            hand.items[index] = hand.pop()  # The other cards keep their slots.
        game.state.reserves[self.side] = reserves
        end_play(game)
        chance = self.network.chance(game, True)
        hand.copy_from(self.root.hand(self.side))
        return chance

    def chance(self, plan: Plan, trial: i64) -> i64:
        """The side's mean chance after a trial, which is also kept on the plan."""
        game = self.game
        understudy = self.understudy
        understudy.plan = plan
        understudy.open_options = self.given = 0
        game.tree.begin(self.effort.finest, self.luck)
        total: i64 = 0
        weight: i64 = 0
        self.branches = self.changed = self.prestige = self.support = 0
        while True:
            self.restore()
            game.dice.counter = game.us_stream.counter = game.jihadist_stream.counter = 0
            understudy.improvising = False
            self.cards_moved = trial != OPERATION
            plan.given = 0
            chance = self._branch(plan, trial)
            self.given |= plan.given
            total += game.tree.weight * chance
            weight += game.tree.weight
            self.branches += 1
            if trial == ITS_EVENT:
                self.changed |= changes(self.root, game.state)
                self.prestige += game.tree.weight * (game.state.prestige - self.root.prestige)
                self.support += game.tree.weight * (support(game.state) - support(self.root))
            if not game.tree.next_branch():
                if trial == ITS_EVENT:
                    self.prestige = (self.prestige + weight // 2) // weight
                    self.support = (self.support + weight // 2) // weight
                plan.chance = total // weight
                plan.certain = self.branches == 1 and plan.use != ALERT
                return plan.chance

    def _branch(self, plan: Plan, trial: i64) -> i64:
        game = self.game
        try:
            self._carry_out(plan, trial)
        except GameOver:
            return SURE * i64(game.winner == self.side)
        end_play(game)
        state = game.state
        with_hand = trial == WHOLE_PLAY or state.us_hand.size != self.root.us_hand.size
        with_hand = with_hand or state.jihadist_hand.size != self.root.jihadist_hand.size
        chance = self.network.chance(game, with_hand)
        if self.side == JIHADIST and has(state.with_plots, UNITED_STATES):
            return _with_wmd_in_us(state, chance)
        return chance

    def _carry_out(self, plan: Plan, trial: i64) -> None:
        game = self.game
        state = game.state
        side = self.side
        if trial == OPERATION:
            game.value = plan.value
            if plan.use == REASSESS:
                state.set_posture(UNITED_STATES, opposite(state.us_posture()))
            else:
                conduct_operation(game, side, plan.use)
        elif trial == ITS_EVENT:
            held = state.hand(side).remove(plan.card)
            event = game.events[plan.card]
            carry_out(game, event, side if event.side == UNASSOCIATED else event.side, False)
            if held:
                state.hand(side).add(plan.card)
        elif plan.use == HOLD:
            state.held = True
        elif plan.use == DISCARD:
            discard(game, side, plan.card)
        else:
            play_card(game, side, plan.card)

    def settle_choices(self, plan: Plan, trial: i64, questions: i64) -> None:
        """Find the best answers to the first questions that the plan's last trial left open."""
        understudy = self.understudy
        for _i in range(questions):
            if not understudy.open_options or plan.chosen == MOST_CHOICES:
                return
            self.settle(plan, trial, understudy.open_question, understudy.open_options)

    def settle(self, plan: Plan, trial: i64, question: Question, options: i64) -> i64:
        """Add the best answer to the plan and give it, or UNPLANNED if no trial asked for it."""
        understudy = self.understudy
        if question.answers == q.A_COUNTRY:
            options = distinct(self.root, options)
        best: i64 = UNPLANNED
        best_chance: i64 = -1
        next_question = question
        next_options: i64 = 0
        before = plan.chance
        while options:
            plan.choose(question, first(options))
            chance = self.chance(plan, trial)
            plan.chosen -= 1
            if chance > best_chance and has(self.given, plan.chosen):
                best = first(options)
                best_chance = chance
                next_question = understudy.open_question
                next_options = understudy.open_options
            options &= options - 1
        plan.chance = before
        if best != UNPLANNED:
            plan.choose(question, best)
            plan.chance = best_chance
        understudy.open_question = next_question
        understudy.open_options = next_options
        return best


def _hide_no_wmd(state: State) -> None:
    """Let no Alert find a face-down WMD, since one deal cannot stand for the odds of that.

    The network still counts each such plot as a possible WMD.
    """
    for i in range(state.plots.size):
        plot = state.plots.at(i)
        others = available_markers(state) & could_be(state, plot) & ~bit(WMD)
        if marker_of(plot) == WMD and others:
            state.available_plots[WMD] += 1
            state.available_plots[first(others)] -= 1
            state.plots.items[i] = with_marker(plot, first(others))


def _with_wmd_in_us(state: State, chance: i64) -> i64:
    """More WMD than the US has plays to Alert is too rare to learn. Only an event can stop them."""
    wmd: i64 = 0
    for i in range(state.plots.size):
        plot = state.plots.at(i)
        wmd += i64(marker_of(plot) == WMD and country_of(plot) == UNITED_STATES)
    if wmd <= least(state.us_hand.size, CARDS_PER_PHASE):
        return chance
    return SURE - (SURE - chance) // 32 * i64(state.us_hand.size > 0)
