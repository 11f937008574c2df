"""Labyrinth's `Host`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, Final

from labsim.core.fast.decision import Decision
from labsim.core.fast.journal import Pause
from labsim.core.hosting import Host, Label, Rows
from labsim.core.policy import Option
from labsim.errors import IllegalMove
from labsim.games.labyrinth.data.deck import Card
from labsim.games.labyrinth.hosting.listener import Listener
from labsim.games.labyrinth.hosting.story import Story
from labsim.games.labyrinth.hosting.table import PrintedTable
from labsim.games.labyrinth.hosting.trials import Trials
from labsim.games.labyrinth.hosting.typed_move import TypedMove
from labsim.games.labyrinth.logs.narrator import ASSOCIATIONS, Narrator
from labsim.games.labyrinth.moves.advice import own_move
from labsim.games.labyrinth.moves.reader import ACTORS, USE_NAMES, USES_OF, Move, MoveReader
from labsim.games.labyrinth.moves.refusals import why_not
from labsim.games.labyrinth.players.scripted import OPEN
from labsim.games.labyrinth.players.stepper import Stepper
from labsim.games.labyrinth.playing import verdict
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import DONE
from labsim.games.labyrinth.rules.constants import NO_CARD, SIDES, US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.scenario_files.describe import overview
from labsim.games.labyrinth.scenario_files.hidden import conceal
from labsim.games.labyrinth.scenario_files.position import write_position
from labsim.games.labyrinth.seating import Seating
from labsim.games.labyrinth.view import View
from labsim.wording import capital, count

FIRST: Final = (q.CARD, q.LAST_CARD)
BEFORE_THE_USE: Final = (*FIRST, q.ORDER, q.USE)
NAMES: Final = ("US", "Jihadist")


class LabyrinthHost(Host):
    table_advice = (
        "Deal the Jihadist pile face down. Type cards by number, or by name with commas between. "
        "Each line with \u21b3 is a change to make on the board. labsim picks random countries and "
        "plot markers: put any marker face down, and it will tell you the value."
    )
    example = "43 disrupt iraq"
    routine = ((q.REMOVE_CADRE.kind, "done"),)
    conceal = staticmethod(conceal)

    seating: Seating
    match: Match
    chronicle: Story
    table: PrintedTable | None

    def __init__(
        self, seating: Seating, stepper: Stepper, viewers: Sequence[str], at_table: bool
    ) -> None:
        super().__init__(seating, stepper, viewers, at_table)
        match = stepper.game
        self.reader = MoveReader(match.board, seating.deck)
        self.chronicle = Story(seating.scenario, match, viewers, at_table)
        self.narrator = Narrator(self.chronicle)
        if at_table:
            self.table = PrintedTable(seating.scenario, match, self.reader, self.moments)
        self.move: TypedMove | None = None
        self.mishap: IllegalMove | None = None
        """Why the dice have kept the move from being made as typed."""
        match.watch(Listener(self._hear), True)

    def follow(self, run: Callable[[], object]) -> None:
        if self.table:
            self.table.rewind()
        super().follow(run)
        if self.table and not self.table.request and self.match.winner < 0:
            self.table.check_cards()

    def _hear(self, call: str, arguments: tuple[Any, ...]) -> None:
        game, moments = self.match, self.moments
        if not self.running:
            return
        new = moments.advance(game.journal, game.bookmark().serial)
        if self.table:
            self.table.visit(call, arguments, new)
            if self.table.request:
                raise Pause
        if not new:
            return
        moments.heard = moments.now
        getattr(self.narrator, call)(game, *arguments)
        if call == "receives" and self.viewers:
            side, card, from_deck = arguments
            if from_deck:
                self.chronicle.drawn[SIDES[side]] += 1
            else:
                self.chronicle.say(f"{game.events[card].name} goes to the {NAMES[side]} hand")
        if move := self.move:
            try:
                move.hear(call, arguments)
            except IllegalMove as refusal:
                self.move, self.mishap = None, refusal
            if call == "end_play":
                self.move = None

    def close(self) -> str:
        self.narrator.end_game(self.match)
        return verdict(self.match)

    def break_off(self) -> None:
        request = self.table.request if self.table else None
        if request and request.kind != "die" and not self.narrator.playing:
            self.narrator.begin_step(self.match, "", "")

    @property
    def acting(self) -> str | None:
        return SIDES[self.match.acting] if self.narrator.playing else super().acting

    def under_way(self) -> tuple[int, str]:
        game, narrator = self.match, self.narrator
        if not narrator.playing:
            return narrator.turn, narrator.title
        if game.history.size == narrator.played_before:
            return game.state.turn, ""
        event = game.events[narrator.card(game)]
        who = "The US plays" if game.acting == US else "The Jihadists play"
        return game.state.turn, f"{who} {event.name} ({ASSOCIATIONS[event.side]} {event.ops})"

    def fingerprint(self) -> object:
        position = write_position(self.match, self.seating.scenario)
        facts = ("governance", "alignment", "posture", "troops", "sleepers", "actives", "plots")
        countries = [[country[key] for key in facts] for country in position["countries"].values()]
        return [*(position[key] for key in ("turn", "prestige", "funding", "hands")), countries]

    # A question

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.seating, self.match, self.table.fixes if self.table else {})

    def board(self, view: View, whole: bool) -> list[Rows]:
        tracks, *rest = overview(view.to_dict(), whole)
        other = "Jihadist" if view.side == "us" else "US"
        shown = ", ".join(card.name for card in view.opponent_cards)
        held = count(view.opponent_hand_size, "card") + (f" (seen: {shown})" if shown else "")
        tracks.append(("Cards", f"the {other} holds {held}; {view.deck_size} in the deck"))
        blanks = self.table.blanks if self.table else ()
        hand = [self._card(view, card) for card in view.hand if whole and card not in blanks]
        return [tracks, *rest, [("Hand", ": ".join(label)) for label in hand]]

    def wants_board(self, decision: Decision) -> bool:
        question = self.relay.question
        unchosen = question in BEFORE_THE_USE and not decision.so_far and not self.match.depth
        return question in FIRST or unchosen

    def question(self, view: View, decision: Decision) -> list[str]:
        question, card = self.relay.question, decision.card
        about = [card.name] if card else ["Set-up"] if self.match.setting_up else []
        if card and question not in FIRST and not self.match.depth:
            about.append(f"value {decision.value}")
        if decision.country:
            about.append(view.countries[decision.country].name)
        words = "what to use it for" if question is q.USE else question.text
        asked = f"{', '.join(about)}: {words}" if about else capital(words)
        dice = [option.label for option in decision.so_far if option.country]
        if dice and question.answers == q.A_COUNTRY:
            asked += f" (so far {', '.join(dice)})"
        chosen = all(option.card or option.use for option in decision.so_far[:1])
        fresh = question in BEFORE_THE_USE and chosen and len(decision.so_far) <= 1
        text = [f"\u201c{self.chronicle.faces[card].line}\u201d"] if card and fresh else []
        return [*([] if self.match.depth and question is q.USE else text), f"{asked}?"]

    def labels(self, view: View, decision: Decision) -> list[Label]:
        relay, labels = self.relay, []
        for option, answer in zip(decision.options, relay.choices.answers, strict=True):
            if option.card:
                labels.append(self._card(view, option.card))
            elif relay.question is q.TROOPS:
                labels.append(Label(count(answer, "troop")))
            else:
                odds = self._trials.odds(relay.question, answer)
                labels.append(Label(f"{option.label}: {odds}" if odds else option.label))
        return labels

    def _card(self, view: View, card: Card) -> Label:
        title = f"{card.name} [{card.number}], {ASSOCIATIONS[SIDES.index(card.side)]} {card.ops}"
        if not view.playable(card):
            title += ", event not playable"
        elif card.side not in (view.side, "unassociated"):
            title += ", triggers its event"
        return Label(title, self.chronicle.faces[card].line)

    def refusal(self, decision: Decision, text: str) -> str | None:
        relay, game = self.relay, self.match
        question, options = relay.question, relay.choices.answers
        meant = self.reader.meanings(question, text)
        if question is q.TROOPS and text.isdecimal():
            meant = [int(text[:9])]
        elif question is q.USE and (use := USE_NAMES.get(text)) is not None:
            if use not in USES_OF[SIDES[relay.side]]:
                return f"{text} is for the other side (7.1.2, 8.1.3)"
            meant = [use]
        if not meant:
            return None
        if question.answers == q.A_CARD and meant[0] != NO_CARD:
            where = "in your hand" if question is q.CARD else "among the cards on offer"
            return f"{meant[0]} {game.events[meant[0]].name} is not {where} ({question.rule})"
        return why_not(game, relay.side, question, meant[0], options)

    def aliases(self, view: View, decision: Decision) -> dict[str, Option]:
        relay = self.relay
        options = dict(zip(relay.choices.answers, decision.options, strict=True))
        if relay.question.answers == q.A_USE:
            short = {word: USE_NAMES.find(word) for word in ("woi", "minor-jihad", "reassessment")}
            return {word: options[use] for word, use in short.items() if use in options}
        return {option.card.id: option for option in decision.options if option.card}

    # Whole moves

    def begins_play(self, decision: Decision) -> bool:
        return self.relay.question in FIRST

    def is_play(self, text: str) -> bool:
        return any(USE_NAMES.get(word) is not None for word in text.split()[1:])

    def take_move(self, decision: Decision, text: str, sides: Sequence[str]) -> bool:
        relay, game = self.relay, self.match
        question, side, words = relay.question, SIDES[relay.side], text.split()
        if ACTORS.get(words[0]) is None or len(words) == 1:
            begun = bool(game.card) and USE_NAMES.get(words[0]) is not None
            if not (self.is_play(text) or (begun and (len(words) > 1 or question is not q.USE))):
                return False
            text = f"{side} {game.card} {text}" if begun else f"{side} {text}"
        move = self.reader.read(text)
        if question is q.REMOVE_CADRE and move.cadre is not None:
            self.move = _CadreMove(self.reader, move, game, ())
            return True
        if question not in BEFORE_THE_USE or game.depth:
            raise IllegalMove(f"a whole move does not fit here, where it is {question.text}")
        numbers = [SIDES.index(each) for each in sides]
        typed = partial(TypedMove, self.reader, self._fitted(move), sides=numbers)
        try:
            self._trials.check(typed)
        except IllegalMove as refusal:
            raise IllegalMove(f"{text!r}: {refusal}") from None
        self.move = typed(game)
        return True

    def _fitted(self, move: Move) -> Move:
        """The move, if its cards are those in the hand or on the table."""
        relay, game = self.relay, self.match
        if relay.question in FIRST:
            return own_move(move, game, relay.side)
        if (
            move.actor != SIDES[relay.side]
            or game.events[move.card].name != game.events[game.card].name
        ):
            raise IllegalMove(
                f"{move.text!r}: {game.events[game.card].name} is being played (5.2.2); "
                "`undo` takes a card back"
            )
        move.card = game.card
        return move

    def next_of_move(self, decision: Decision) -> Option | None:
        relay, move, mishap = self.relay, self.move, self.mishap
        self.move = self.mishap = None
        if mishap:
            raise mishap
        if move is None:
            return None
        answer = move.answer(relay.side, relay.question, relay.choices.answers)
        self.move = None if relay.question is q.REMOVE_CADRE else move
        return None if answer == OPEN else relay.choices.option(answer)


class _CadreMove(TypedMove):
    def answer(self, side: int, question: q.Question, options: list[int]) -> int:
        if self.move.cadre not in options or self.move.cadre == DONE:
            raise IllegalMove("there is no Cadre there (4.8.4)")
        return self.move.cadre
