"""A game in progress: the position, the players, the dice, and the steps that need them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, has, least, most
from labsim.core.fast.journal import Journal
from labsim.core.fast.pile import Pile, fill, overwrite, zeros
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.rules.board import NOWHERE, UNITED_STATES, Country
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    ALLY,
    FAIR,
    GOOD,
    HARD,
    ISLAMIST,
    JIHADIST,
    NEUTRAL,
    NO,
    NO_CARD,
    PASS,
    POOR,
    SOFT,
    TALLY_SIZE,
    US,
    USE_COUNT,
    YES,
    Side,
)
from labsim.games.labyrinth.rules.dice_tree import DiceTree
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.player import Player, Watcher
from labsim.games.labyrinth.rules.questions import LOST_CELL, Question
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import (
    NOT_YET,
    cells_victory,
    end_game,
    governance_victory,
    isolation_victory,
)

if TYPE_CHECKING:
    from labsim.games.labyrinth.rules.event import Event

# Kinds of occasion. Each occasion has its own stretch of the random streams.
SET_UP: Final = 0
CARD_PLAY: Final = 1 << 28
PLOTS: Final = 2 << 28
TURN_END: Final = 3 << 28

NO_CHOICE: Final = -1
AUTOMATIC: Final = 6
"""The target number of a roll that cannot fail."""

# What is counted for each card
DRAWN: Final = 0
PLAYED: Final = 1
EVENT_PLAYED: Final = 2
EVENT_TRIGGERED: Final = 3
PLAYABLE: Final = 4
OFFERED: Final = 5
CHOSEN: Final = 6
CARD_COUNTS: Final = 7

STREAMS: Final = 8
"""The purposes that a game's streams take up. Each further deal, or run of dice, has as many."""


@final
class Match:
    """The game being played. One is made for a matchup, and reset for each of its games."""

    def __init__(self, rules: Rules, events: vec[Event], us: Player, jihadist: Player) -> None:
        self.rules: Final = rules
        """The scenario's. Read the numbers that a lasting event can change in `state.rules`."""
        self.board: Final = rules.board
        self.events: Final = events
        """Each card's event, by the card's number."""
        self.state: Final = State(rules)
        self.us = us
        self.jihadist = jihadist
        self.watcher = Watcher()
        self.watched = False
        self.narrating = False

        # Luck lies outside the state, so that a copy of the state cannot foresee it.
        self.shuffle: Final = Stream()
        self.dice: Final = Stream()
        self.us_stream: Final = Stream()
        self.jihadist_stream: Final = Stream()
        self.tree: Final = DiceTree()
        """In a player's trials, it takes the place of the dice."""
        self.cards_apart = False
        """Whether cards are picked at random by the luck of the shuffle, not by the dice."""
        self.key: i64 = 0
        self.game_id: i64 = 0
        self.times_played: Final = zeros(len(events))
        self.plot_rounds: i64 = 0

        self.setting_up = False
        self.surveys_hands = False

        # The play under way
        self.acting: i64 = JIHADIST
        self.card: i64 = NO_CARD
        self.value: i64 = 0
        self.use: i64 = PASS
        self.operation: i64 = PASS
        """The operation under way, which within an event may differ from the card's use."""
        self.event: Event = events[NO_CARD]
        self.depth: i64 = 0
        """How many events are being carried out, one within another."""
        self.subject: i64 = NOWHERE
        """The country that the next question is about."""
        self.choice: i64 = NO_CHOICE
        """Which of its `choices` the event is asking about."""
        self.sending_from: i64 = NOWHERE
        """Where the troops that are being moved start."""
        self.heading_for: i64 = NOWHERE
        """The destination, during a question whose subject is where the troops or cell start."""
        self.in_play: Final = Pile()
        self.occurred: Final = Pile()
        """The cards in play whose event has occurred."""
        self.leaving: Final = Pile()
        """Those of them that will be removed from the game."""
        self.first_plot_card: i64 = NO_CARD
        """The card in play that is bound for the 1st Plot box."""
        self.targets: Final = Pile()
        """The country of each die, or the destination of each cell, of the operation."""
        self.origins: Final = Pile()
        self.travellers: Final = Pile()
        self.offer: Final = Pile()
        """Room for the options of a question."""

        # The record
        self.winner: i64 = -1
        self.ending: i64 = -1
        self.plays: i64 = 0
        self.decisions: i64 = 0
        self.serial: i64 = 0
        """Changes with each play or step."""
        self.events_begun: i64 = 0
        self.events_before_play: i64 = 0
        self.history: Final = Pile()
        self.tally: Final = zeros(TALLY_SIZE)
        self.card_tally: Final = zeros(len(events) * CARD_COUNTS)

        self.journal: Final = Journal()
        self.journaled = False
        self._bookmark: Match | None = None

    def seed(self, key: i64, game_id: i64) -> None:
        """Forget the last game. The state is left to the caller."""
        self.game_id = game_id
        self.seed_luck(key, game_id)
        fill(self.times_played, 0)
        fill(self.tally, 0)
        fill(self.card_tally, 0)
        self.plot_rounds = 0
        self.plays = 0
        self.decisions = 0
        self.forget_play()

    def seed_luck(self, key: i64, game_id: i64) -> None:
        self.key = key
        self.shuffle.seed(key, game_id, 0)
        self.dice.seed(key, game_id, 1)
        self.us_stream.seed(key, game_id, 2)
        self.jihadist_stream.seed(key, game_id, 3)

    def vary_luck(self, cards: i64, dice: i64) -> None:
        """Take another of this game's deals, and of its runs of dice. The players keep theirs."""
        self.shuffle.seed(self.key, self.game_id, cards * STREAMS)
        self.dice.seed(self.key, self.game_id, dice * STREAMS + 1)
        self.cards_apart = True

    def card_luck(self) -> Stream:
        return self.shuffle if self.cards_apart else self.dice

    def forget_moments(self) -> None:
        """Count plays and events afresh, so that a replay from the set-up counts them alike."""
        self.serial = 0
        self.events_begun = 0
        self._forget_operation()

    def bookmark(self) -> Match:
        """The game as it was when the journal was last marked."""
        if self._bookmark is None:
            self._bookmark = Match(self.rules, self.events, self.us, self.jihadist)
        return self._bookmark

    def mark(self, stage: i64) -> None:
        self._forget_operation()
        if self.journal.wants_bookmarks():
            self.journal.mark(stage)
            self.bookmark().copy_from(self)

    def copy_from(self, other: Match) -> None:
        """Copy a game that is between two plays, with its luck and its record."""
        self.forget_play()
        self._forget_operation()
        self.state.copy_from(other.state)
        self.shuffle.copy_from(other.shuffle)
        self.dice.copy_from(other.dice)
        self.us_stream.copy_from(other.us_stream)
        self.jihadist_stream.copy_from(other.jihadist_stream)
        self.cards_apart = other.cards_apart
        self.key = other.key
        overwrite(self.times_played, other.times_played)
        self.plot_rounds = other.plot_rounds
        self.acting = other.acting
        self.plays = other.plays
        self.decisions = other.decisions
        self.serial = other.serial
        self.events_begun = other.events_begun
        self.events_before_play = other.events_before_play
        self.history.copy_from(other.history)
        overwrite(self.tally, other.tally)
        overwrite(self.card_tally, other.card_tally)

    def _forget_operation(self) -> None:
        """The rules leave these lying about, but an observation shows them."""
        self.operation = PASS
        self.sending_from = NOWHERE
        self.heading_for = NOWHERE
        self.targets.clear()
        self.origins.clear()

    def forget_play(self) -> None:
        """Forget the cards played and any result, even of a play that was cut short."""
        self.winner = -1
        self.ending = -1
        self.history.clear()
        self.in_play.clear()
        self.occurred.clear()
        self.leaving.clear()
        self.first_plot_card = NO_CARD
        self.clear_play()

    def clear_play(self) -> None:
        self.card = NO_CARD
        self.value = 0
        self.use = PASS
        self.event = self.events[NO_CARD]
        self.depth = 0
        self.subject = NOWHERE
        self.choice = NO_CHOICE
        self.serial += 1
        self.events_before_play = self.events_begun

    def watch(self, watcher: Watcher, narrating: bool) -> None:
        self.watcher = watcher
        self.watched = True
        self.narrating = narrating

    def say(self, text: str) -> None:
        if self.narrating:
            self.watcher.say(self, text)

    def count_use(self, side: Side, use: i64) -> None:
        self.tally[side * USE_COUNT + use] += 1

    def uncount_use(self, side: Side, use: i64) -> None:
        self.tally[side * USE_COUNT + use] -= 1

    def count_card(self, card: i64, what: i64) -> None:
        self.card_tally[card * CARD_COUNTS + what] += 1

    # Questions

    def player(self, side: Side) -> Player:
        return self.us if side == US else self.jihadist

    def stream(self, side: Side) -> Stream:
        return self.us_stream if side == US else self.jihadist_stream

    def ask(self, side: Side, question: Question, options: i64) -> i64:
        return self.ask_about(side, question, NOWHERE, options)

    def ask_about(self, side: Side, question: Question, subject: Country, options: i64) -> i64:
        player = self.player(side)
        self.subject = subject
        forced = options & (options - 1) == 0
        if forced and not player.hears_forced_choices:
            answer = first(options)
        else:
            answer = player.choose(self, question, options)
        self._note(side, question, answer, forced)
        return answer

    def confirm(self, side: Side, question: Question, subject: Country) -> bool:
        return self.ask_about(side, question, subject, bit(NO) | bit(YES)) == YES

    def ask_card(self, side: Side, question: Question, cards: Pile, may_pass: bool) -> i64:
        player = self.player(side)
        self.subject = NOWHERE
        forced = cards.size == (0 if may_pass else 1)
        if forced and not player.hears_forced_choices:
            answer = cards.at(0) if cards.size else i64(NO_CARD)
        else:
            answer = player.choose_card(self, question, cards, may_pass)
        self._note(side, question, answer, forced)
        return answer

    def _note(self, side: Side, question: Question, answer: i64, forced: bool) -> None:
        if not forced:
            self.decisions += 1
            if self.journaled:
                self.record(side, question, answer)
        if self.watched:
            self.watcher.answered(self, side, question, answer, forced)

    def record(self, side: Side, question: Question, answer: i64) -> None:
        self.journal.record(side, question.index, answer, self.plays, self.stream(side))

    # Dice

    def turn_to(self, occasion: i64) -> None:
        self.dice.jump(occasion)
        if self.cards_apart:
            self.shuffle.jump(occasion)
        self.us_stream.jump(occasion)
        self.jihadist_stream.jump(occasion)

    def turn_to_card(self, card: i64) -> None:
        """Key the dice by the card, the pass through the deck and its plays in that pass."""
        times = self.times_played[card] + 1
        if times >> 12 != self.state.deck_pass:
            times = self.state.deck_pass << 12
        self.times_played[card] = times
        self.turn_to(CARD_PLAY | (card << 16) | times)

    def roll(
        self, purpose: str, country: Country, modifier: i64, needed: i64, near: i64 = 0
    ) -> i64:
        """Roll a modified die that must be high. To miss by `near` has a result of its own."""
        face = needed - modifier
        die = self.tree.die(face - near, face) if self.tree.walking else self.dice.die()
        if not self.watched:
            return die + modifier
        self.watcher.rolled(self, purpose, country, die, modifier, most(1, face), 6)
        if self.narrating:
            where = "" if country == NOWHERE else f", {self.board.names[country]}"
            total = f" {'+' if modifier > 0 else '-'} {abs(int(modifier))} = {die + modifier}"
            self.say(f"{purpose}{where}: rolls {die}{total if modifier else ''} (needs {needed}+)")
        return die + modifier

    def succeeds(self, purpose: str, country: Country, highest: i64) -> bool:
        """Roll a Jihadist die, which must be low (8.1.1)."""
        die = self.tree.die(highest + 1, highest + 1) if self.tree.walking else self.dice.die()
        if not self.watched:
            return die <= highest
        if highest < AUTOMATIC:
            self.watcher.rolled(self, purpose, country, die, 0, 1, highest)
        if self.narrating:
            needs = "1" if highest == 1 else f"1-{highest}"
            result = f"rolls {die} (needs {needs}), {'success' if die <= highest else 'failure'}"
            name = self.board.names[country]
            self.say(f"{purpose}, {name}: {result if highest < AUTOMATIC else 'no roll'}")
        return die <= highest

    def roll_on_table(self, purpose: str, country: Country, results: i64) -> i64:
        """Roll a die on which a new result begins at each face of a bit set."""
        die = self.tree.die_with(results) if self.tree.walking else self.dice.die()
        self.show_die(purpose, country, die)
        if self.narrating:
            where = "" if country == NOWHERE else f", {self.board.names[country]}"
            self.say(f"{purpose}{where}: rolls {die}")
        return die

    def show_die(self, purpose: str, country: Country, die: i64) -> None:
        """Tell the watcher of a die that neither succeeds nor fails."""
        if self.watched:
            self.watcher.rolled(self, purpose, country, die, 0, 0, 0)

    def success_number(self, country: Country) -> i64:
        """Test the country, and give the highest Jihadist roll that succeeds there."""
        self.test(country)
        governance = self.state.governance(country)
        return i64(AUTOMATIC) if governance == ISLAMIST else governance

    def roll_governance(self, country: Country, alignment: i64) -> None:
        needed = self.state.rules.fair_test_roll
        fair = self.roll("Fair governance", country, 0, needed) >= needed
        if fair:
            self.state.improved |= bit(country)  # C19: any roll that gives Fair
        self.set_regime(country, FAIR if fair else POOR, alignment)

    def roll_posture(self, country: Country) -> None:
        modifier: i64 = self.state.rules.us_posture_modifier if country == UNITED_STATES else i64(0)
        needed = self.state.rules.hard_posture_roll
        hard = self.roll("Hard posture", country, modifier, needed) >= needed
        self.state.set_posture(country, HARD if hard else SOFT)

    def roll_prestige(self) -> None:
        modifier: i64 = -1 if self.state.gwot_penalty() else 0  # M2
        needed = self.state.rules.prestige_rise_roll
        rises = self.roll("Prestige rising", NOWHERE, modifier, needed) >= needed
        one = self.tree.lower_of_two() if self.tree.walking else self.dice.die()
        other = one if self.tree.walking else self.dice.die()
        self.show_die("Prestige", NOWHERE, one)
        self.show_die("Prestige", NOWHERE, other)
        if self.narrating:
            self.say(f"Prestige {'rises' if rises else 'drops'} by the lower of {one} and {other}")
        self.add_prestige(least(one, other) if rises else -least(one, other))

    def test(self, country: Country) -> None:
        """Test a country if it is unmarked: roll its governance or posture (4.9.4)."""
        state = self.state
        if has(state.board.muslim & ~(state.ally | state.neutral | state.adversary), country):
            self.roll_governance(country, NEUTRAL)
        elif has(state.board.non_muslim & ~(state.hard | state.soft), country):
            self.roll_posture(country)

    # Changes that can win the game, and then end it at once (R17)

    def add_prestige(self, change: i64) -> None:
        self.state.add_prestige(change)
        self._end_on(isolation_victory(self.state))

    def set_governance(self, country: Country, level: i64) -> None:
        """Set any governance but Islamist Rule, which only a Jihad brings."""
        state = self.state
        state.set_governance(country, level)
        self._end_on(isolation_victory(state) if level == POOR else governance_victory(state))

    def set_regime(self, country: Country, governance: i64, alignment: i64) -> None:
        self.state.set_alignment(country, alignment)
        self.set_governance(country, governance)

    def remove_cell(self, country: Country, kind: i64) -> None:
        self.state.remove_cell(country, kind)
        self._end_on(cells_victory(self.state))

    def _end_on(self, ending: i64) -> None:
        if ending != NOT_YET and not self.setting_up:
            end_game(self, ending)

    # Changes that test their country first

    def place_cells(self, country: Country, cells: i64) -> None:
        """Place cells from the track, whatever the Funding, as far as it lasts (4.7.4.2)."""
        cells = least(cells, self.state.cells_on_track)
        if cells > 0:
            self.test(country)
            self.state.add_sleepers(country, cells)
            self.state.remove_cadres(bit(country))

    def remove_cells(self, side: Side, country: Country, cells: i64) -> None:
        """Remove cells by an event of this side, which picks them."""
        for _i in range(least(cells, self.state.cells(country))):
            kind = self.ask_about(side, LOST_CELL, country, self.state.cell_kinds(country))
            self.remove_cell(country, kind)

    def improve(self, country: Country) -> None:
        self.test(country)
        governance = self.state.governance(country)
        if governance != GOOD:
            self.set_governance(country, governance - 1)

    def worsen(self, country: Country) -> None:
        """Worsen a country's governance by one level, but never beyond Poor."""
        self.test(country)
        governance = self.state.governance(country)
        if governance < POOR:
            self.set_governance(country, governance + 1)

    def undermine(self, country: Country, purpose: str, dice: i64) -> None:
        """Roll with no cell at stake. Each success costs one Aid and one level (8.5.6)."""
        highest = self.success_number(country)
        successes: i64 = 0
        for _i in range(dice):
            if self.succeeds(purpose, country, highest):
                successes += 1
        self.state.add_aid(country, -successes)
        if successes and highest < POOR:
            self.set_governance(country, least(POOR, highest + successes))

    def shift_toward_ally(self, country: Country) -> None:
        self._shift(country, -1)

    def shift_toward_adversary(self, country: Country) -> None:
        self._shift(country, 1)

    def _shift(self, country: Country, boxes: i64) -> None:
        self.test(country)
        alignment = self.state.alignment(country) + boxes
        self.state.set_alignment(country, clamp(alignment, ALLY, ADVERSARY))
