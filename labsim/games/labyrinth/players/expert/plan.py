"""A play as it is planned, which answers the rules' questions in trials and in the game."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first, has, last
from labsim.core.fast.pile import zeros
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import DONE, Country
from labsim.games.labyrinth.rules.constants import (
    DISCARD,
    HOLD,
    NO_CARD,
    PASS,
    PLAY,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import QUESTIONS, Question

UNPLANNED: Final = -1
MOST_CHOICES: Final = 6

# The part of a plan that answers a question about its operation
CHOICE: Final = 0
TARGET: Final = 1
ORIGIN: Final = 2
NEXT_TARGET: Final = 3
NEXT_ORIGIN: Final = 4
OUTLINE: Final = 5
PARTS: Final = zeros(len(QUESTIONS))


def _answered_by(part: i64, questions: list[Question]) -> None:
    for question in questions:
        PARTS[question.index] = part


_answered_by(TARGET, [q.WAR_OF_IDEAS_IN, q.DISRUPT_IN, q.ALERT_IN, q.REGIME_CHANGE_IN, q.DEPLOY_TO])
_answered_by(ORIGIN, [q.DEPLOY_FROM, q.INVADE_FROM, q.WITHDRAW_FROM])
_answered_by(NEXT_TARGET, [q.RECRUIT_IN, q.JIHAD_IN, q.MAJOR_JIHAD_IN, q.PLOT_IN, q.TRAVEL_TO])
_answered_by(NEXT_ORIGIN, [q.TRAVEL_FROM])
_answered_by(OUTLINE, [q.LAST_CARD, q.ORDER, q.USE, q.SPEND_RESERVES, q.TROOPS])


@final
class Plan:
    def __init__(self) -> None:
        self.card: i64 = NO_CARD
        self.second_card: i64 = NO_CARD
        """Of a Reassessment."""
        self.use: i64 = PASS
        self.event_first = False
        self.spends_reserves = False
        self.value: i64 = 0
        """The lowest value that the operation needs."""
        self.targets: i64 = 0
        self.origins: i64 = 0
        """Up to three countries each, a byte for a country: one for each die or travelling cell."""
        self.dice: i64 = 0
        self.troops: i64 = 0
        self.choices: Final = zeros(MOST_CHOICES)
        """Answers to any other questions, each packed with its question."""
        self.chosen: i64 = 0
        self.given: i64 = 0
        """A bit set of the choices that have been used."""
        self.chance: i64 = 0
        self.certain = False
        """Whether its last trial rolled no die and turned up no plot."""

    def reset(self, card: i64, use: i64, value: i64) -> None:
        self.card = card
        self.use = use
        self.value = value
        self.event_first = self.spends_reserves = False
        self.second_card = NO_CARD
        self.targets = self.origins = self.dice = self.troops = self.chosen = self.given = 0

    def copy_from(self, other: Plan) -> None:
        self.reset(other.card, other.use, other.value)
        self.second_card = other.second_card
        self.event_first = other.event_first
        self.spends_reserves = other.spends_reserves
        self.targets = other.targets
        self.origins = other.origins
        self.dice = other.dice
        self.troops = other.troops
        self.chosen = other.chosen
        for i in range(other.chosen):
            self.choices[i] = other.choices[i]
        self.chance = other.chance
        self.certain = other.certain

    def acts_like(self, other: Plan) -> bool:
        """Whether the two are the same operation, whatever their cards."""
        same_places = self.targets == other.targets and self.origins == other.origins
        return same_places and self.use == other.use and self.troops == other.troops

    def aim(self, target: Country, origin: Country) -> None:
        """Add a country to act in, and where the troops or the cell come from."""
        self.targets |= target << (8 * self.dice)
        self.origins |= origin << (8 * self.dice)
        self.dice += 1

    def target(self, die: i64) -> Country:
        return (self.targets >> (8 * die)) & 255 if die < self.dice else i64(DONE)

    def origin(self, die: i64) -> Country:
        return (self.origins >> (8 * die)) & 255 if die < self.dice else i64(DONE)

    def dice_in(self, country: Country) -> i64:
        return _occurrences(self.targets, self.dice, country)

    def cells_from(self, country: Country) -> i64:
        return _occurrences(self.origins, self.dice, country)

    def choose(self, question: Question, answer: i64) -> None:
        self.choices[self.chosen] = (question.index << 8) | answer
        self.chosen += 1

    def answer(self, game: Match, question: Question, options: i64, depth: i64) -> i64:
        """The planned answer, or UNPLANNED. The operation is carried out within `depth` events."""
        part = PARTS[question.index] if game.depth == depth else i64(CHOICE)
        if part == CHOICE:
            return self._choice(question, options)
        if part == OUTLINE:
            answer = self._outline(question, options)
        elif part in (TARGET, NEXT_TARGET):
            answer = self.target(game.targets.size if part == NEXT_TARGET else i64(0))
        else:
            answer = self.origin(game.targets.size if part == NEXT_ORIGIN else i64(0))
        return answer if answer >= 0 and has(options, answer) else i64(UNPLANNED)

    def _outline(self, question: Question, options: i64) -> i64:
        if question is q.USE:
            return self.use
        if question is q.ORDER:
            return i64(self.event_first)
        if question is q.SPEND_RESERVES:
            return i64(self.spends_reserves)
        if question is q.TROOPS:
            return clamp(self.troops, first(options), last(options))
        return self.use if self.use == HOLD or self.use == DISCARD else i64(PLAY)

    def _choice(self, question: Question, options: i64) -> i64:
        for i in range(self.chosen):
            answer = self.choices[i] & 255
            fits = self.choices[i] >> 8 == question.index and has(options, answer)
            if fits and not has(self.given, i):
                self.given |= bit(i)
                return answer
        return UNPLANNED


def _occurrences(countries: i64, length: i64, country: Country) -> i64:
    found: i64 = 0
    for i in range(length):
        found += i64((countries >> (8 * i)) & 255 == country)
    return found
