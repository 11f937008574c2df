"""Keeps a solitaire game in step with the cards and dice of a printed one.

The engine deals and rolls as ever, but a card that it draws is only a blank. Where a blank comes
into view or a die falls, play stops and the person is asked. Their answer becomes a fix at the
watcher's call before, a swap of cards or a new key for the dice, and the play is made again.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from labsim.core.fast.random_streams import GOLDEN, WORD, Stream
from labsim.core.game import Scenario
from labsim.core.hosting import Moment, Moments, Request, Table
from labsim.errors import BadInput
from labsim.games.labyrinth.moves.reader import MoveReader
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import NOWHERE
from labsim.games.labyrinth.rules.constants import JIHADIST, US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.scenario_files.hidden import keys_as_seen
from labsim.games.labyrinth.scenario_files.position import UNKNOWN, write_position
from labsim.wording import count

Fixes = dict[Moment, list[Callable[[Match], None]]]
ROLL: Final = "roll"
"""The answer that leaves a die to labsim."""


class Look(NamedTuple):
    """The hands at a call of the watcher, each with its top card first."""

    moment: Moment
    hand: list[int]
    pile: list[int]
    shuffled: bool
    """Whether the pile has known cards in an unknown order."""


class PrintedTable(Table):
    def __init__(self, scenario: Scenario, game: Match, reader: MoveReader, at: Moments) -> None:
        self.scenario, self.game, self.reader, self.moments = scenario, game, reader, at
        self.fixes: Fixes = {}
        self.blanks: set[int] = set()
        self.expected: set[int] = set()
        """The cards that have been named to leave a hand in this play."""
        self.before: Look | None = None
        self.playing = False
        self.rolled: Moment | None = None
        """The latest die that has been asked for."""
        self.prestige_dice = 0
        """How many are to come of the two by which Prestige moves."""
        self._checkpoint = scenario, 0
        self._take: Callable[[str], str] = str

    def checkpoint(self) -> tuple[Scenario, int]:
        return self._checkpoint

    def supply(self, text: str) -> str:
        return self._take(text)

    def rewind(self) -> None:
        self.request = self.before = None

    def visit(self, call: str, arguments: tuple[Any, ...], new: bool) -> None:
        """Take a call of the watcher. Play must stop if this leaves a `request`."""
        game = self.game
        for fix in self.fixes.get(self.moments.now, ()):
            fix(game)
        if call == "begin_play" or (call == "begin_step" and arguments[1] == "resolve-plots"):
            self._checkpoint = self._as_seen(), game.plays - (call == "begin_play")
        if new:
            self._check(call, arguments)
        if self.request is None:
            if new:
                self._note(call, arguments)
            self.before = self._look()

    def check_cards(self, drawing: bool = False) -> None:
        """Ask for whatever has come into view since the watcher's last call, within a play."""
        if not (self.playing and (before := self.before)):
            return
        state, at = self.game.state, before.moment
        event = self.game.event.name
        drawn = [card for card in before.hand if card in self.blanks]
        gone = [c for c in before.pile if not (state.jihadist_hand.holds(c) or c in self.expected)]
        shown = [c for c in before.pile if c in self.blanks and (c in gone or state.shown.holds(c))]
        lost = [c for c in before.hand if not (state.us_hand.holds(c) or c in self.expected)]
        by_name = self.game.event.coded and self.game.event.card.like == "axis-of-evil"
        if drawn and not drawing:
            self._ask_hand(drawn, at)
        elif lost and len(before.hand) > 1 and not by_name:
            text = f"{event} takes a card from the US hand at random. Which?"
            self._ask_cards("lost-card", text, lost[:1], at, before.hand)
        elif len(shown) > 1:
            text = f"{event} shows the Jihadist pile. Which {len(shown)} cards are new, top first?"
            self._ask_cards("pile", text, shown, at)
        elif shown or gone:
            self._ask_top((shown or gone)[0], before, f"{event} reveals a Jihadist card. Which?")

    def _check(self, call: str, arguments: tuple[Any, ...]) -> None:
        if call != "begin_play":
            self.check_cards(call == "receives" and arguments[2])
            if call == "rolled" and self.request is None:
                self._check_die(*arguments)
            return
        now = self._look()
        if drawn := [card for card in now.hand if card in self.blanks]:
            self._ask_hand(drawn, now.moment)
        elif arguments[0] == JIHADIST and now.pile[0] not in self.expected:
            self._ask_top(now.pile[0], now, "Turn up the top card of the Jihadist pile. Which?")

    def _note(self, call: str, arguments: tuple[Any, ...]) -> None:
        if call == "receives" and arguments[2]:
            self.blanks.add(arguments[1])
        elif call == "begin_step" and not arguments[1]:  # the set-up, which fills in the unknown
            named = [card for hand in self.scenario["hands"].values() for card in hand or ()]
            now = self._look()
            self.blanks = {*now.hand, *now.pile} - set(named)
        elif call == "answered" and arguments[1].answers == q.A_CARD:
            self.expected.add(arguments[2])
        elif call == "rolled":
            rising = arguments[0] == "Prestige rising"
            self.prestige_dice = 2 if rising else max(0, self.prestige_dice - 1)
        elif call in ("begin_play", "end_play"):
            self.playing = call == "begin_play"
            if not self.playing:
                self.expected.clear()

    def _look(self) -> Look:
        state = self.game.state
        hands = (state.hand(side).to_list()[::-1] for side in (US, JIHADIST))
        return Look(self.moments.now, next(hands), next(hands), state.pile_shuffled)

    def _as_seen(self) -> Scenario:
        position = write_position(self.game, self.scenario)
        position |= keys_as_seen(position, self.game.state, US)
        hands = position["hands"]
        hands["us"] = [UNKNOWN if card in self.blanks else card for card in hands["us"]]
        return position

    # Cards

    def _ask_hand(self, drawn: list[int], at: Moment) -> None:
        held = [self.game.events[c].name for c in self._look().hand[::-1] if c not in self.blanks]
        beside = f", beside {', '.join(held)}" if held else ""
        text = f"Type the {count(len(drawn), 'card')} that the US has drawn{beside}."
        self._ask_cards("hand", text, drawn[::-1], at)

    def _ask_top(self, card: int, look: Look, text: str) -> None:
        """Ask for a card of the pile, unless it can be only one."""
        known = [each for each in look.pile if each not in self.blanks]
        if look.shuffled and len(look.pile) > 1:
            unseen = self._unseen() if len(known) < len(look.pile) else []
            self._ask_cards("card", text, [card], look.moment, known + unseen, look.pile)
        elif card in self.blanks:
            self._ask_cards("card", text, [card], look.moment)

    def _unseen(self) -> list[int]:
        return sorted({*self.game.state.deck.to_list(), *self.blanks})

    def _ask_cards(
        self,
        kind: str,
        text: str,
        slots: list[int],
        at: Moment,
        among: Sequence[int] = (),
        pile: Sequence[int] = (),
    ) -> None:
        """`slots` hold the engine's own cards. `pile` is given if its order is unknown."""

        def take(typed: str) -> str:
            cards = self._read_cards(typed, len(slots), list(among or self._unseen()), kind)
            for i, card in enumerate(cards):
                if pile and card not in pile and slots[i] not in self.blanks:
                    blank = next(each for each in pile if each in self.blanks)
                    self._swap(slots, slots[i], blank, at)  # The known card stays in the pile.
                self._swap(slots, slots[i], card, at)
            self.blanks -= set(cards)
            if kind in ("card", "lost-card"):
                self.expected.update(cards)
            return " ".join(map(str, cards))

        self.request, self._take = Request(kind, text), take

    def _swap(self, slots: list[int], one: int, other: int, at: Moment) -> None:
        self.fixes.setdefault(at, []).append(partial(_swap_cards, one, other))
        slots[:] = [{one: other, other: one}.get(card, card) for card in slots]
        held = self._look()
        if one in self.blanks and other not in (*held.hand, *held.pile, *self.blanks):
            self.blanks ^= {one, other}  # The blank goes back to the deck.

    def _read_cards(self, text: str, most: int, free: list[int], kind: str) -> list[int]:
        parts = filter(None, map(str.strip, text.split(",")))
        words = [w for p in parts for w in (p.split() if re.fullmatch(r"[\d\s]+", p) else [p])]
        if not 0 < len(words) <= most:
            wanted = "a card's number or name" if most == 1 else f"up to {most} numbers or names"
            raise BadInput(f"type {wanted}" + (f", not {len(words)}" if words else ""))
        cards: list[int] = []
        for word in words:
            if word.isdigit() and self.reader.cards.get(word) is None:
                raise BadInput(f"no card has the number {word}")
            if not self.reader.cards.find(word):
                raise BadInput(f"{word!r} is no card")
            meant = self.reader.meanings(q.CARD, word)
            card = next((each for each in meant if each in free and each not in cards), None)
            if card is None:
                where = "is typed twice" if meant[0] in cards else self._whereabouts(meant[0], kind)
                raise BadInput(f"{meant[0]} {self.game.events[meant[0]].name} {where}")
            cards.append(card)
        return cards

    def _whereabouts(self, card: int, kind: str) -> str:
        state = self.game.state
        if kind == "lost-card":
            return "is not in the US hand"
        places = {
            "is in the US hand": state.us_hand,
            "is in the discard pile": state.discard,
            "has left the game": state.removed,
            "is in the Lapsing box": state.lapsing,
            "is being played": self.game.in_play,
        }
        found = (text for text, pile in places.items() if pile.holds(card))
        where = next(found, "does not fit what has been seen of the Jihadist pile")
        return f"{where}; if the table says otherwise, use `undo` or `set`"

    # Dice

    def _check_die(
        self, purpose: str, country: int, die: int, modifier: int, lowest: int, highest: int
    ) -> None:
        before, now = self.before, self.moments.now
        own = purpose != "Shia-Mix table" and self.prestige_dice != 1
        if not (self.asks_dice and own and before and now != self.rolled):
            return
        dice, stream = self.prestige_dice or 1, Stream()
        stream.copy_from(self.game.dice)

        def take(typed: str) -> str:
            faces = re.sub(r"[\s,]", "", typed.lower())
            if faces not in ("", ROLL):
                if not re.fullmatch(f"[1-6]{{{dice}}}", faces):
                    wanted = "a number" if dice == 1 else "two numbers"
                    raise BadInput(f"type {wanted} from 1 to 6, or nothing for labsim to roll")
                key = _key_for(stream, list(map(int, faces)))
                self.fixes.setdefault(before.moment, []).append(partial(_rekey_dice, key))
            self.rolled = now
            return " ".join(faces) if faces.isdigit() else ROLL

        where = "" if country == NOWHERE else f", {self.game.board.names[country]}"
        aim = f"{lowest}" if lowest == highest else f"{lowest}-{highest}"
        needs = f" (succeeds on {aim})" if 0 < lowest <= highest else ""
        text = f"Roll {'a die' if dice == 1 else 'two dice'} for {purpose}{where}{needs}."
        self.request, self._take = Request("die", text), take


def _swap_cards(one: int, other: int, game: Match) -> None:
    state = game.state
    for pile in (state.us_hand, state.jihadist_hand, state.deck):
        cards = pile.to_list()
        pile.clear()
        for card in cards:
            pile.add(other if card == one else one if card == other else card)


def _key_for(stream: Stream, faces: list[int]) -> int:
    """A key with which the stream's last dice would have shown these faces."""
    start = (stream.counter - len(faces) * GOLDEN) & WORD
    for key in itertools.count(stream.high):
        stream.high, stream.counter = key & WORD, start
        if [stream.die() for _ in faces] == faces:
            break
    return stream.high


def _rekey_dice(key: int, game: Match) -> None:
    game.dice.high = key
