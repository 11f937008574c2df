"""The answers of both sides in one game, from which the play under way can be made again.

The rules cannot be suspended inside a play. So a game is stepped by going back to its bookmark,
which lies between two plays, repeating the answers given since, and stopping at the next question.
"""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from labsim.core.fast.answer_tape import illegal_answer
from labsim.core.fast.random_streams import WORD, Stream

# Where the bookmark lies. A game may number further stages from 1.
NO_BOOKMARK: Final = -2
AT_SET_UP: Final = -1
BETWEEN_PLAYS: Final = 0

REDEAL_STREAM: Final = 4


class Pause(Exception):
    """Stops play at a question that the caller is to answer. The position stays as it is there."""


@final
class Journal:
    """It is kept only where Python takes part in a game. Forced answers are left out."""

    def __init__(self) -> None:
        self.entries: list[int] = []
        """Each packs an answer, its side, question and play, and where the side's stream stood."""
        self.position: i64 = 0
        """The number of the question under way. It is below `len(entries)` in a replay."""
        self.start: i64 = 0
        """The position at the bookmark."""
        self.stage: i64 = NO_BOOKMARK
        self.key: i64 = -1
        """The game's key, if the entries go back to its set-up."""
        self.game_id: i64 = 0
        self.loose = True
        """Whether plays are made one by one, as by `resolve`. Then only the last is kept."""
        self.in_use = False
        """Until it is, the bookmark stays at the set-up, since moving it slows a batch."""

        # In a stepped game
        self.asked: i64 = 0
        """The side that was last asked."""
        self.guesses: dict[int, tuple[int, int]] = {}
        """Where a side imagined the game: by position, the side and the key of all luck since."""
        self.rehearsals: dict[int, list[Any]] = {}
        """By position, the new players that must hear a question, so that they have their plans."""

    def open(self, key: i64, game_id: i64) -> None:
        """Begin with a game's set-up."""
        self.entries.clear()
        self.key = key
        self.game_id = game_id
        self.loose = False
        self.rewind()

    def rewind(self) -> None:
        self.position = 0
        self.mark(AT_SET_UP)

    def wants_bookmarks(self) -> bool:
        return self.in_use or self.loose

    def mark(self, stage: i64) -> None:
        if self.loose:
            self.entries.clear()
            self.position = 0
        self.start = self.position
        self.stage = stage

    def copy_from(self, other: Journal) -> None:
        self.entries = other.entries.copy()
        self.guesses = other.guesses.copy()
        self.start = other.start
        self.asked = other.asked
        self.stage = other.stage
        self.key = other.key
        self.game_id = other.game_id
        self.loose = False

    def replaying(self) -> bool:
        return self.position < len(self.entries)

    def record(self, side: i64, question: i64, answer: i64, play: i64, stream: Stream) -> None:
        if not self.replaying():
            asked = (side << 8) | (question << 9) | ((play & 0x3FFF) << 16)
            self.entries.append(answer | asked | (stream.counter << 30))
        self.position += 1

    def recall(self, question: i64, kind: str, play: i64, stream: Stream) -> i64:
        """The answer that was given here. The stream moves on as it did when its player thought."""
        entry: i64 = self.entries[self.position]
        if (entry >> 9) & 127 != question:
            raise illegal_answer(kind, play)
        stream.counter = (entry >> 30) & WORD
        return entry & 255

    def read(self, position: i64) -> tuple[int, int, int, int]:
        """An entry's play, side, question and answer."""
        entry: i64 = self.entries[position]
        return (entry >> 16) & 0x3FFF, (entry >> 8) & 1, (entry >> 9) & 127, entry & 255

    def guess_due(self) -> i64:
        """The key by which all that is hidden is dealt afresh at this question, or -1."""
        if self.guesses and self.position in self.guesses:
            return self.guesses[self.position][1]
        return -1
