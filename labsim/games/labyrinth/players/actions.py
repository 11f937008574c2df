"""One fixed list of every answer, with room for a designer's cards and countries."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.pile import zeros
from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.deck import MOST_CARDS
from labsim.games.labyrinth.players.options import MOST_TROOPS
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import DONE, TRACK
from labsim.games.labyrinth.rules.constants import CELL_KINDS, POSTURES, USES
from labsim.games.labyrinth.rules.markers import MARKER_IDS
from labsim.games.labyrinth.rules.plot_markers import LOOKS
from labsim.games.labyrinth.rules.questions import Question

_NEW_COUNTRIES: Final = [f"new-{n + 1}" for n in range(TRACK - len(COUNTRIES))]
_KINDS: Final[list[tuple[int, str, list[str]]]] = [
    (q.A_CARD, "card", [str(number) for number in range(MOST_CARDS + 1)]),
    (q.A_COUNTRY, "country", [*COUNTRIES, *_NEW_COUNTRIES, "track"]),
    (q.A_USE, "use", list(USES)),
    (q.AN_ORDER, "order", ["operation-first", "event-first"]),
    (q.YES_OR_NO, "answer", ["no", "yes"]),
    (q.A_POSTURE, "posture", list(POSTURES)),
    (q.A_CELL, "cell", list(CELL_KINDS)),
    (q.A_PLOT, "plot", [look or "none" for look in LOOKS]),
    (q.A_NUMBER, "number", [str(number) for number in range(MOST_TROOPS + 1)]),
    (q.AN_EVENT_MARKER, "marker", list(MARKER_IDS)),
]
_FIRST: Final = zeros(len(_KINDS))
"""The first action of each kind of answer."""


def _list_actions() -> tuple[str, ...]:
    names: list[str] = []
    for answers, prefix, ids in _KINDS:
        _FIRST[answers] = len(names)
        names += [f"{prefix}:{id_}" for id_ in ids]
    names[0] = "done"
    return tuple(names)


ACTIONS: Final = _list_actions()
"""A card's action is its number."""


def action_of(question: Question, answer: i64) -> i64:
    if question.answers == q.A_COUNTRY and answer == DONE:
        return 0
    return _FIRST[question.answers] + answer
