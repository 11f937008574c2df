"""Turns the engine's numbered answers into the `Option`s that policies and moves use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, each
from labsim.core.fast.pile import Pile
from labsim.core.fast.policy_caller import Choices
from labsim.core.policy import Option
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import PRINTED_BOARD, PRINTED_COUNTRIES, TRACK, Board
from labsim.games.labyrinth.rules.constants import CELL_KINDS, NO_CARD, POSTURES, USES
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.markers import MARKER_IDS
from labsim.games.labyrinth.rules.plot_markers import LOOKS
from labsim.games.labyrinth.rules.questions import Question

MOST_TROOPS: Final = 25
REMEMBERED_SETS: Final = 4096
DONE_OPTION: Final = Option("done", "done")


def _plain(ids: Sequence[str]) -> list[Option]:
    return [Option(option_id, option_id.replace("-", " ")) for option_id in ids]


def options_on(board: Board) -> dict[int, list[Option]]:
    """For each kind of answer but cards, the option of each number. Unused ones have no id."""
    countries = [Option(id_, board.names[c], country=id_) for c, id_ in enumerate(board.ids)]
    unused = _plain([""] * (TRACK - board.size))
    plots = [Option(look, look, number=int(look) if look.isdigit() else None) for look in LOOKS]
    return {
        q.A_COUNTRY: [*countries, *unused, Option("track", "the Troops track"), DONE_OPTION],
        q.A_USE: [Option(use, use.replace("-", " "), use=use) for use in USES],
        q.AN_ORDER: _plain(["operation-first", "event-first"]),
        q.YES_OR_NO: _plain(["no", "yes"]),
        q.A_POSTURE: _plain(POSTURES),
        q.A_CELL: _plain(CELL_KINDS),
        q.A_PLOT: plots,
        q.A_NUMBER: [Option(str(n), str(n), number=n) for n in range(MOST_TROOPS + 1)],
        q.AN_EVENT_MARKER: _plain(MARKER_IDS),
    }


PRINTED_OPTIONS: Final = options_on(PRINTED_BOARD)


def option_id(board: Board, question: Question, answer: i64) -> str:
    if question.answers == q.A_CARD:
        return "done" if answer == NO_CARD else str(answer)
    if question.answers == q.A_COUNTRY and answer < board.size:
        return board.ids[answer]
    return PRINTED_OPTIONS[question.answers][answer].id


@final
class OptionCache:
    """Gives the `Choices` for a question, and keeps those of recent sets."""

    def __init__(self, board: Board, events: vec[Event]) -> None:
        self.options = options_on(board) if board.size > PRINTED_COUNTRIES else PRINTED_OPTIONS
        self.cards = [Option(str(e.number), e.name, card=e.card) for e in events]
        self.cards[NO_CARD] = DONE_OPTION
        self.remembered: dict[int, Choices] = {}

    def option(self, question: Question, answer: i64) -> Option:
        if question.answers == q.A_CARD:
            return self.cards[answer]
        return self.of_set(question, bit(answer)).options[0]

    def of_set(self, question: Question, members: i64) -> Choices:
        key = (members << 4) | question.answers
        choices = self.remembered.get(key)
        if choices is None:
            if len(self.remembered) >= REMEMBERED_SETS:
                self.remembered.clear()
            choices = Choices(self.options[question.answers], each(members))
            self.remembered[key] = choices
        return choices

    def of_cards(self, cards: Pile, may_pass: bool) -> Choices:
        answers = cards.to_list()
        if may_pass:
            answers.append(NO_CARD)
        return Choices(self.cards, answers)
