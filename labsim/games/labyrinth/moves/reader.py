"""Reading a move. logs/notation.py writes them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from labsim.errors import BadInput, IllegalMove, UnreadableMove
from labsim.games.labyrinth.data.deck import Card
from labsim.games.labyrinth.logs.notation import ARGUMENTS, SWITCHES
from labsim.games.labyrinth.players.options import options_on
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import Board
from labsim.games.labyrinth.rules.constants import (
    ALERT,
    DEPLOY,
    DISCARD,
    DISRUPT,
    EVENT,
    HOLD,
    JIHAD,
    JIHADIST,
    MAJOR_JIHAD,
    NO_CARD,
    PASS,
    PLOT,
    REASSESS,
    RECRUIT,
    REGIME_CHANGE,
    RESERVES,
    TRAVEL,
    US,
    USES,
    WAR_OF_IDEAS,
    WITHDRAW,
)
from labsim.games.labyrinth.rules.questions import Question
from labsim.input.names import Names, T, nearest, slug

STEPS: Final = ("resolve-plots", "end-turn")
BOT: Final = "bot"
REMOVE_CADRE: Final = "remove-cadre"
USES_OF: Final = {
    "us": (
        EVENT,
        WAR_OF_IDEAS,
        DEPLOY,
        REGIME_CHANGE,
        WITHDRAW,
        DISRUPT,
        ALERT,
        REASSESS,
        RESERVES,
        PASS,
        HOLD,
        DISCARD,
    ),
    "jihadist": (EVENT, RECRUIT, TRAVEL, JIHAD, MAJOR_JIHAD, PLOT, RESERVES, PASS),
}
LONGEST_NAME: Final = 7
"""In words: The door of Itjihad was closed has six."""

ACTORS: Final = Names("first word", {word: word for word in (*USES_OF, BOT, *STEPS)})
USE_NAMES: Final = Names(
    "use",
    {USES[use]: use for uses in USES_OF.values() for use in uses},
    {"woi": WAR_OF_IDEAS, "minor-jihad": JIHAD, "reassessment": REASSESS},
)
KINDS: Final = {q.A_COUNTRY: "country", q.A_NUMBER: "number"}


@dataclass
class Move:
    text: str
    actor: str
    """A side, `bot`, or one of the steps."""
    card: int = NO_CARD
    use: int = PASS
    given: dict[Question, list[int]] = field(default_factory=dict)
    """The answers that the move spells out."""
    further: list[str] = field(default_factory=list)
    """The words after `with`."""
    switches: set[Question] = field(default_factory=set)
    cadre: int | None = None

    @property
    def side(self) -> int:
        return US if self.actor == "us" else JIHADIST


class MoveReader:
    def __init__(self, board: Board, deck: Mapping[int, Card]) -> None:
        self.deck = deck
        by_id = {card.id: number for number, card in reversed(list(deck.items()))}
        by_name = {card.name: number for number, card in reversed(list(deck.items()))}
        numbers = {str(number): number for number in deck}
        self.cards = Names("card", by_id, {**by_name, **numbers, "done": NO_CARD})
        self.others = {
            answers: Names(
                KINDS.get(answers, "answer"),
                {option.id: i for i, option in enumerate(options) if option.id},
                {option.label: i for i, option in enumerate(options) if option.id},
            )
            for answers, options in options_on(board).items()
        }

    def names(self, question: Question) -> Names[int]:
        return self.cards if question.answers == q.A_CARD else self.others[question.answers]

    def meanings(self, question: Question, word: str) -> list[int]:
        """The answers that a word could stand for: a card's name means any copy."""
        answer = self.names(question).get(word)
        if answer is None:
            return []
        if question.answers != q.A_CARD or answer == NO_CARD or word.isdigit():
            return [answer]
        return [n for n, card in self.deck.items() if card.name == self.deck[answer].name]

    def read(self, text: str) -> Move:
        try:
            return self._read(text)
        except IllegalMove as refusal:
            raise IllegalMove(f"{text!r}: {refusal}") from None
        except BadInput as error:
            raise UnreadableMove(f"{text!r}: {error}") from None

    def _read(self, text: str) -> Move:
        words = re.sub(r"\s*:\s*", " : ", str(text).replace("+", " +").replace(",", " ")).split()
        switches = {_find_switch(word) for word in words if word.startswith("+")}
        words = [word for word in words if not word.startswith("+")]
        further: list[str] = []
        if "with" in (lower := [word.lower() for word in words]):
            words, further = words[: lower.index("with")], words[lower.index("with") + 1 :]
        move = Move(text, _take(words, ACTORS), switches=switches, further=self._further(further))

        if move.actor == BOT and words:
            move.card = self._card(words)
        elif move.actor == "jihadist" and words and slug(words[0]) == REMOVE_CADRE:
            del words[0]
            move.cadre = _take(words, self.others[q.A_COUNTRY])
        elif move.actor in USES_OF:
            move.card = self._card(words)
            move.use = _take(words, USE_NAMES)
            if move.use not in USES_OF[move.actor]:
                raise IllegalMove(f"{USES[move.use]} is for the other side (7.1.2, 8.1.3)")
            self._arguments(move, words)
        if words:
            raise BadInput(f"{' '.join(words)!r} is left over; further answers go after 'with'")
        if switches and move.actor not in USES_OF:
            raise BadInput("only a side's own play can end in a switch such as +reserves")
        return move

    def _card(self, words: list[str]) -> int:
        if words and words[0].isdigit() and self.cards.get(words[0]) is None:
            raise BadInput(f"no card has the number {words[0]}")
        card = _take(words, self.cards)
        if card == NO_CARD:
            raise BadInput("a card is missing")
        return card

    def _further(self, words: list[str]) -> list[str]:
        every = [self.cards, *self.others.values()]
        known = {word: word for names in every for word in names.ids}
        further = []
        while words:
            for length in range(min(len(words), LONGEST_NAME), 0, -1):
                phrase = " ".join(words[:length])
                if any(names.get(phrase) is not None for names in every):
                    break
            else:
                raise BadInput(f"unknown answer {words[0]!r}; {nearest(words[0], known)}")
            further.append(phrase)
            del words[:length]
        return further

    def _arguments(self, move: Move, words: list[str]) -> None:
        """Questions for which no word is given stay open."""
        questions = ARGUMENTS.get(move.use, ())
        if not words or not questions:
            return
        countries = self.others[q.A_COUNTRY]
        if move.actor == "us":
            for question in questions:
                if words and question is q.TROOPS and words[0].isdecimal():
                    move.given[question] = [int(words.pop(0)[:9])]
                elif words:
                    move.given[question] = [_take(words, self.names(question))]
        elif move.use == TRAVEL:
            origins, destinations = move.given[q.TRAVEL_FROM], move.given[q.TRAVEL_TO] = [], []
            while words:
                origins.append(_take(words, countries))
                if not words or words.pop(0) != ":":
                    raise BadInput("write each journey as FROM:TO")
                destinations.append(_take(words, countries))
        else:
            dice = []
            while words:
                dice.append(_take(words, countries))
            if move.use == MAJOR_JIHAD:
                move.given[q.MAJOR_JIHAD_IN] = [dice.pop(0)]
            move.given[questions[-1]] = dice


def _find_switch(word: str) -> Question:
    return Names("switch", SWITCHES).find(word)


def _take(words: list[str], names: Names[T]) -> T:
    """Remove the longest name that the words begin with."""
    if not words:
        raise BadInput(f"a {names.kind} is missing; a move reads like 'us 43 disrupt iraq'")
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        found = None if ":" in words[:length] else names.get(" ".join(words[:length]))
        if found is not None:
            del words[:length]
            return found
    return names.find(words[0] if words[0] != ":" else "colon")
