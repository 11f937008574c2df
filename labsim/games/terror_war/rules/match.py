"""A game under way: the state, with the player, the dice and the steps that need them."""

from __future__ import annotations

from typing import Final, NoReturn, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, count, first, has, least, most, nth
from labsim.core.fast.journal import BETWEEN_PLAYS, Journal
from labsim.core.fast.pile import Pile, fill, overwrite, zeros
from labsim.core.fast.random_streams import Stream
from labsim.games.terror_war.rules import tallies as t
from labsim.games.terror_war.rules.battle import Battle
from labsim.games.terror_war.rules.board import NOWHERE, Place, Places
from labsim.games.terror_war.rules.constants import STEP_COUNT, UNDER_WAY
from labsim.games.terror_war.rules.event import NO_EVENT, Event, EventTable
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.player import Dice, Player, Watcher
from labsim.games.terror_war.rules.questions import DONE, LOCAL, NO, PLACE, WESTERN, YES, Question
from labsim.games.terror_war.rules.roster import NOBODY, Unit, Units
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.rules.tables import Pick, Roll, Table

DICE_STREAM: Final = 1
PLAYER_STREAM: Final = 2
OCCASIONS_A_STEP: Final = 256


class GameOver(Exception):
    """Stops play at once. `Match.ending` says how the game ended."""


def _tables(rules: Rules, events: vec[Event]) -> vec[EventTable]:
    periods = sorted(rules.values["event_tables"].values(), key=lambda table: table["years"])
    return vec[EventTable]([EventTable(table, events) for table in periods])


@final
class Match:
    """The game being played. One is made for a matchup, and reset for each of its games."""

    def __init__(
        self, rules: Rules, events: vec[Event], player: Player, like: Match | None = None
    ) -> None:
        """`like` is a game of the same scenario, whose event tables need not be made again."""
        self.rules = rules
        self.tables = rules.tables
        self.state = State(rules)
        self.events = events
        self.event_tables: vec[EventTable] = like.event_tables if like else _tables(rules, events)
        self.player = player
        self.dice = Dice()
        self.stream = Stream()
        """The player's own luck."""
        self.watcher = Watcher()
        self.watched = False
        self.narrating = False

        self.game_id: i64 = 0
        self.ending: i64 = UNDER_WAY
        self.plays: i64 = 0
        """Steps begun."""
        self.decisions: i64 = 0
        self.tallies = zeros(len(t.TALLIES))
        self.rolled = Pile()
        """This turn's events: the number of each, then what became of it."""
        self.bin_laden_died: i64 = 0
        self.bin_laden_killed_by = ""

        # What the question under way is about
        self.options = Pile()
        self.unit: Unit = NOBODY
        """A Western counter."""
        self.place: Place = NOWHERE
        self.event: i64 = NO_EVENT
        self.battle = Battle()

        # Within one step
        self.spent: Units = 0
        """The Western counters that have had their move, operation or battle."""
        self.local_spent: Units = 0
        self.defensive_strike_offered = False

        self.journal: Final = Journal()
        self.journaled = False
        self._bookmark: Match | None = None

    def begin(self, key: i64, game_id: i64) -> None:
        """Forget the last game, and take this one's luck. The state is left to the caller."""
        self.game_id = game_id
        self.seed_luck(key, game_id)
        self.ending = UNDER_WAY
        self.plays = 0
        self.decisions = 0
        fill(self.tallies, 0)
        self.rolled.clear()
        self.bin_laden_died = 0
        self.bin_laden_killed_by = ""

    def seed_luck(self, key: i64, game_id: i64) -> None:
        self.dice.stream.seed(key, game_id, DICE_STREAM)
        self.stream.seed(key, game_id, PLAYER_STREAM)

    def bookmark(self) -> Match:
        """The game as it was when the journal was last marked."""
        if self._bookmark is None:
            self._bookmark = Match(self.rules, self.events, self.player, self)
        return self._bookmark

    def mark(self) -> None:
        if self.journal.wants_bookmarks():
            self.journal.mark(BETWEEN_PLAYS)
            self.bookmark().copy_from(self)

    def copy_from(self, other: Match) -> None:
        """Copy a game that is between two steps, with its luck and its record."""
        self.state.copy_from(other.state)
        self.dice.stream.copy_from(other.dice.stream)
        self.stream.copy_from(other.stream)
        self.ending = other.ending
        self.plays = other.plays
        self.decisions = other.decisions
        overwrite(self.tallies, other.tallies)
        self.rolled.copy_from(other.rolled)
        self.bin_laden_died = other.bin_laden_died
        self.bin_laden_killed_by = other.bin_laden_killed_by

    def watch(self, watcher: Watcher, narrating: bool) -> None:
        self.watcher = watcher
        self.watched = True
        self.narrating = narrating

    def say(self, text: str) -> None:
        if self.narrating:
            self.watcher.say(self, text)

    def end(self, ending: i64) -> NoReturn:
        self.ending = ending
        raise GameOver

    # Dice

    def key_dice(self, occasion: i64) -> None:
        """Give an occasion within this step its own luck, which variants of the game share."""
        step = self.state.year * STEP_COUNT + self.state.step
        self.dice.stream.jump(step * OCCASIONS_A_STEP + occasion)

    def die(self) -> i64:
        return 1 + self.dice.below(6)

    def at_random(self, members: i64) -> i64:
        """A member of a set that is not empty."""
        if members & (members - 1) == 0:
            return first(members)
        return nth(members, self.dice.below(count(members)))

    def total(self, roll: Roll, modifier: i64) -> i64:
        face = self.die()
        if self.narrating:
            self._tell(roll.name, face, modifier, "yes" if roll.succeeds(face + modifier) else "no")
        return face + modifier

    def roll(self, roll: Roll, modifier: i64 = 0) -> bool:
        return roll.succeeds(self.total(roll, modifier))

    def attempt(self, tally: i64, success: bool) -> bool:
        self.tallies[tally] += 1
        if success:
            self.tallies[tally + 1] += 1
        return success

    def consult(self, table: Table, modifier: i64 = 0) -> str:
        face = self.die()
        result = table.result(face + modifier)
        if self.narrating:
            self._tell(table.name, face, modifier, result)
        return result

    def pick(self, pick: Pick) -> str:
        face = self.die()
        if self.narrating:
            self._tell(pick.name, face, 0, pick.faces[face - 1])
        return pick.faces[face - 1]

    def risk_roll(self, roll: Roll, modifier: i64, ending: i64) -> None:
        """A roll whose success loses the game."""
        self._face_peril(roll.faces(modifier))
        if self.roll(roll, modifier):
            self.end(ending)

    def risk_table(self, table: Table, modifier: i64, fatal: str, ending: i64) -> str:
        self._face_peril(table.faces(fatal, modifier))
        result = self.consult(table, modifier)
        if result == fatal:
            self.end(ending)
        return result

    def _face_peril(self, faces: i64) -> None:
        if faces:
            self.tallies[t.PERILS] += 1
            self.tallies[t.FATAL_FACES] += faces
            if self.narrating:
                self.say(f"The next die loses the game on {faces} of its 6 faces")

    def _tell(self, name: str, face: i64, modifier: i64, result: str) -> None:
        modified = f" {'+' if modifier > 0 else '-'} {abs(int(modifier))}" if modifier else ""
        self.say(f"{name}: rolls {face}{modified}, {result.replace('_', ' ')}")

    # Questions

    def offer(self, base: i64, members: i64) -> None:
        """Add to the options of the next `ask`."""
        while members:
            self.options.add(base + first(members))
            members &= members - 1

    def ask(self, question: Question) -> i64:
        options = self.options
        forced = options.size == 1
        if forced:
            answer = options.at(0)
        else:
            self.decisions += 1
            answer = self.player.choose(self, question, options)
            if self.journaled:
                self.record(question, answer)
        options.clear()
        if self.watched:
            self.watcher.answered(self, question, answer, forced)
        return answer

    def record(self, question: Question, answer: i64) -> None:
        self.journal.record(0, question.index, answer, self.plays, self.stream)

    def ask_word(self, question: Question, words: i64) -> i64:
        self.offer(0, words & ~self.state.barred_words)
        return self.ask(question)

    def agrees(self, question: Question) -> bool:
        barred = has(self.state.barred_offers, question.index)
        return not barred and self.ask_word(question, bit(NO) | bit(YES)) == YES

    def ask_place(self, question: Question, places: Places, may_pass: bool = False) -> Place:
        """Ask the US for one of some places. NOWHERE is a pass."""
        return self._ask_member(question, PLACE, places, may_pass)

    def ask_western(self, question: Question, units: Units, may_pass: bool = False) -> Unit:
        """Ask the US for one of some Western units. NOBODY is a pass."""
        return self._ask_member(question, WESTERN, units, may_pass)

    def ask_local(self, question: Question, units: Units) -> Unit:
        return self._ask_member(question, LOCAL, units, False)

    def _ask_member(self, question: Question, base: i64, members: i64, may_pass: bool) -> i64:
        if may_pass:
            self.options.add(DONE)
        self.offer(base, members)
        answer = self.ask(question)
        return i64(-1) if answer == DONE else answer - base

    # Tracks

    def tally(self, tally: i64, amount: i64 = 1) -> None:
        self.tallies[tally] += amount

    def spend_ep(self, amount: i64, purpose: i64) -> None:
        self.state.ep -= amount
        self.tallies[purpose] += amount

    def lose_ep(self, amount: i64, cause: i64) -> None:
        self.spend_ep(least(amount, self.state.ep), cause)

    def earn_ep(self, amount: i64) -> None:
        """Add EP. The stock may stand above its cap until `cap_ep` is called."""
        self.state.ep = most(0, self.state.ep + amount)
        self.tallies[t.EP_EARNED] += amount

    def cap_ep(self) -> None:
        self.spend_ep(most(0, self.state.ep - self.rules.ep_cap), t.EP_WASTED)

    def spend_dos(self, amount: i64, purpose: i64) -> None:
        self.state.dos -= amount
        self.tallies[purpose] += amount

    def shift_street(self, amount: i64, cause: i64) -> None:
        state = self.state
        street = clamp(state.street + amount, self.rules.street_min, self.rules.street_max)
        self.tallies[cause] += street - state.street
        state.street = street
